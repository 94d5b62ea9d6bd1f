#include "core/edit/tilesets/tileset_edits.h"

#include "core/edit/objects/object_store.h"
#include "core/map/conventions.h"

namespace lozenge {
namespace {

using TileNumbering = std::function<int(int id)>; ///< -1 for a tile that is gone.

std::size_t tilesetIndex(const Map &map, Gid firstGid)
{
    return static_cast<std::size_t>(std::ranges::find(map.tilesets, firstGid, &MapTileset::firstGid)
                                    - map.tilesets.begin());
}

/// The first gid that is not this tileset's.
Gid endOfTileset(const Map &map, Gid firstGid)
{
    const std::size_t next = tilesetIndex(map, firstGid) + 1;
    return next < map.tilesets.size() ? map.tilesets[next].firstGid : withoutFlags(~Gid{0}) + 1;
}

/// `renumber` sees gids in [first, end), without flags. Cells and objects for which it gives 0 are removed.
void renumberGids(Map &map, Gid first, Gid end, const std::function<Gid(Gid)> &renumber)
{
    const auto affected = [=](Gid gid) { return withoutFlags(gid) >= first && withoutFlags(gid) < end; };
    const auto renumbered = [&](Gid gid) {
        const Gid plain = affected(gid) ? renumber(withoutFlags(gid)) : withoutFlags(gid);
        return plain == 0 && affected(gid) ? 0 : plain | (gid & kGidFlags);
    };
    QSet<int> orphans;
    for (Layer *layer : map.allLayers()) {
        for (const ChunkKey key : layer->cells.keys()) {
            if (std::ranges::any_of(*layer->cells.find(key), affected)) {
                for (Gid &gid : layer->cells.edit(key))
                    gid = renumbered(gid);
            }
        }
        for (int index = 0; index < layer->objects.size(); ++index) {
            const Object &object = layer->objects[index];
            if (const Gid gid = renumbered(object.gid); gid == 0 && object.gid != 0)
                orphans.insert(object.id);
            else if (gid != object.gid)
                layer->objects.edit(index).gid = gid;
        }
    }
    if (!orphans.isEmpty())
        removeObjects(map, orphans);
}

bool isCrowded(const Map &map, Gid firstGid)
{
    return firstGid + static_cast<Gid>(findTileset(map, firstGid)->idLimit()) > endOfTileset(map, firstGid);
}

/// For the size that the image had when the tileset was last saved.
int columnsAsDeclared(Tileset tileset)
{
    tileset.image.pixels = {};
    tileset.declaredColumns = 0;
    return tileset.columns();
}

void makeRoomAfter(Map &map, Gid firstGid)
{
    if (!isCrowded(map, firstGid))
        return;
    const Gid next = endOfTileset(map, firstGid);
    const Gid shift = firstGid + static_cast<Gid>(findTileset(map, firstGid)->idLimit()) - next;
    renumberGids(map, next, withoutFlags(~Gid{0}) + 1, [shift](Gid gid) { return gid + shift; });
    for (MapTileset &entry : map.tilesets) {
        if (entry.firstGid >= next)
            entry.firstGid += shift;
    }
}

void renumberTileRecord(Tile &tile, const TileNumbering &newId)
{
    for (Frame &frame : tile.animation)
        frame.tile = newId(frame.tile);
    tile.animation.removeIf([](const Frame &frame) { return frame.tile < 0; });
    QStringList facings = textProperty(tile.properties, kFacingsProperty).split(u',', Qt::SkipEmptyParts);
    for (QString &facing : facings)
        facing = QString::number(newId(facing.toInt()));
    if (facings.contains(u"-1"))
        removeProperty(tile.properties, kFacingsProperty);
    else if (!facings.isEmpty())
        setProperty(tile.properties, Property::ofText(kFacingsProperty, facings.join(u',')));
}

template <class Value>
QMap<int, Value> withNewIds(const QMap<int, Value> &byId, const TileNumbering &newId)
{
    QMap<int, Value> result;
    for (auto each = byId.begin(); each != byId.end(); ++each) {
        if (const int id = newId(each.key()); id >= 0)
            result.insert(id, each.value());
    }
    return result;
}

void renumberTilesetRecords(Tileset &tileset, const TileNumbering &newId)
{
    const auto follow = [&newId](int &id) { id = id < 0 ? id : newId(id); };
    tileset.tiles = withNewIds(tileset.tiles, newId);
    for (Tile &tile : tileset.tiles)
        renumberTileRecord(tile, newId);
    std::ranges::for_each(tileset.tileOrder, follow);
    tileset.tileOrder.removeAll(-1);
    for (TerrainSet &set : tileset.terrainSets) {
        set.marks = withNewIds(set.marks, newId);
        follow(set.tile);
        for (Terrain &terrain : set.terrains)
            follow(terrain.tile);
    }
}

void renumberTileUses(Map &map, Gid firstGid, const TileNumbering &newId)
{
    renumberGids(map, firstGid, endOfTileset(map, firstGid), [&](Gid gid) {
        const int id = newId(static_cast<int>(gid - firstGid));
        return id < 0 ? 0 : firstGid + static_cast<Gid>(id);
    });
}

} // namespace

const Tileset *findTileset(const Map &map, Gid firstGid)
{
    const std::size_t index = tilesetIndex(map, firstGid);
    return index < map.tilesets.size() ? &*map.tilesets[index].tileset : nullptr;
}

bool isEditable(const Tileset &tileset)
{
    return tileset.loadError.isEmpty() && (tileset.isAtlas() || tileset.tileCount() == tileset.tiles.size());
}

void editTileset(Map &map, Gid firstGid, const std::function<void(Tileset &)> &change)
{
    const Tileset *before = findTileset(map, firstGid);
    if (!before)
        return;
    Tileset after = *before;
    change(after);
    if (after == *before)
        return;
    const bool grew = after.idLimit() > before->idLimit();
    if (after.tileCount() != before->tileCount() || after.columns() != before->columns()) {
        after.declaredTileCount = after.tileCount();
        after.declaredColumns = after.columns();
    }
    map.tilesets[tilesetIndex(map, firstGid)].tileset = Cow(std::move(after));
    if (grew)
        makeRoomAfter(map, firstGid);
}

void editTiles(Map &map, Gid firstGid, const QList<int> &ids, const std::function<void(Tile &)> &change)
{
    editTileset(map, firstGid, [&](Tileset &tileset) {
        for (const int id : ids) {
            if (!tileset.hasTile(id))
                continue;
            change(tileset.editTile(id));
            if (tileset.isAtlas() && *tileset.tile(id) == Tile{})
                tileset.tiles.remove(id);
        }
    });
}

void replaceTileset(Map &map, Gid firstGid, Tileset replacement)
{
    if (!findTileset(map, firstGid))
        return;
    map.tilesets[tilesetIndex(map, firstGid)].tileset = Cow(std::move(replacement));
    makeRoomAfter(map, firstGid);
}

void removeTileset(Map &map, Gid firstGid)
{
    if (!findTileset(map, firstGid))
        return;
    renumberTileUses(map, firstGid, [](int) { return -1; });
    map.tilesets.erase(map.tilesets.begin() + static_cast<std::ptrdiff_t>(tilesetIndex(map, firstGid)));
}

qint64 countUses(const Map &map, Gid firstGid, const QList<int> &ids)
{
    const Gid end = endOfTileset(map, firstGid);
    const QSet<int> wanted(ids.begin(), ids.end());
    const auto uses = [&](Gid gid) {
        const Gid plain = withoutFlags(gid);
        return plain >= firstGid && plain < end
            && (wanted.isEmpty() || wanted.contains(static_cast<int>(plain - firstGid)));
    };
    qint64 count = 0;
    for (const Layer *layer : map.allLayers()) {
        for (const ChunkKey key : layer->cells.keys())
            count += std::ranges::count_if(*layer->cells.find(key), uses);
        for (const Object &object : layer->objects)
            count += uses(object.gid) ? 1 : 0;
    }
    return count;
}

void addTiles(Tileset &collection, const QList<ImageRef> &images)
{
    for (const ImageRef &image : images) {
        const int id = collection.idLimit();
        collection.editTile(id).image = image;
        collection.tileOrder.append(id);
        collection.tileSize = collection.tileSize.expandedTo(image.pixels.size());
    }
}

void removeTiles(Map &map, Gid firstGid, const QList<int> &ids)
{
    const QSet<int> gone(ids.begin(), ids.end());
    const TileNumbering newId = [&gone](int id) { return gone.contains(id) ? -1 : id; };
    renumberTileUses(map, firstGid, newId);
    editTileset(map, firstGid, [&newId](Tileset &tileset) { renumberTilesetRecords(tileset, newId); });
}

bool misfitsImage(const Map &map, Gid firstGid)
{
    const Tileset &tileset = *findTileset(map, firstGid);
    if (!tileset.isAtlas() || tileset.image.pixels.isNull() || tileset.image.declaredSize.isEmpty()
        || tileset.image.declaredSize == tileset.image.pixels.size())
        return false;
    return columnsAsDeclared(tileset) != tileset.columns() || isCrowded(map, firstGid);
}

bool followTilesets(Brush &brush, const Map &before, const Map &after)
{
    if (std::ranges::equal(before.tilesets, after.tilesets, {}, &MapTileset::firstGid, &MapTileset::firstGid))
        return false;
    // With as many tilesets as before, they have only moved; otherwise those that are left have not.
    const auto follow = [&](Gid gid) -> Gid {
        const TileRef tile = before.tileRef(gid);
        if (tile && before.tilesets.size() == after.tilesets.size())
            return gid - tile.entry->firstGid + after.tilesets[tilesetIndex(before, tile.entry->firstGid)].firstGid;
        return !tile || findTileset(after, tile.entry->firstGid) ? gid : 0;
    };
    const Brush old = brush;
    for (Stamp::Piece &piece : brush.stamp.pieces)
        piece.gid = follow(piece.gid);
    if (brush.stamp != old.stamp)
        brush.stamp.pieces.removeIf([](const Stamp::Piece &piece) { return piece.gid == 0; });
    brush.terrain.firstGid = follow(brush.terrain.firstGid);
    if (brush.object && brush.object->gid != 0) {
        brush.object->gid = follow(brush.object->gid);
        if (brush.object->gid == 0)
            brush.object.reset();
    }
    return brush != old;
}

void adjustToImage(Map &map, Gid firstGid)
{
    const Tileset *tileset = findTileset(map, firstGid);
    if (!tileset)
        return;
    const int columnsBefore = std::max(1, columnsAsDeclared(*tileset));
    const int columns = tileset->columns();
    const int count = tileset->tileCount();
    const TileNumbering newId = [=](int id) {
        const qint64 moved = qint64{id} / columnsBefore * columns + id % columnsBefore;
        return id % columnsBefore < columns && moved < count ? static_cast<int>(moved) : -1;
    };
    makeRoomAfter(map, firstGid);
    renumberTileUses(map, firstGid, newId);
    editTileset(map, firstGid, [&](Tileset &edited) {
        renumberTilesetRecords(edited, newId);
        edited.declaredColumns = columns;
        edited.declaredTileCount = count;
        edited.image.declaredSize = edited.image.pixels.size();
    });
}

} // namespace lozenge
