#include "core/edit/tilesets/tileset_edits.h"

#include "core/edit/objects/object_store.h"
#include "core/map/gids.h"

namespace lozenge {
namespace {

std::size_t tilesetIndex(const Map &map, Gid firstGid)
{
    return static_cast<std::size_t>(std::ranges::find(map.tilesets, firstGid, &MapTileset::firstGid)
                                    - map.tilesets.begin());
}

GidRange gidsAt(const Map &map, Gid firstGid) { return gidsOf(map, map.tilesets[tilesetIndex(map, firstGid)]); }

void removeOrphans(Map &map, const QSet<int> &ids)
{
    if (!ids.isEmpty())
        removeObjects(map, ids);
}

void declareImageSize(Tileset &tileset)
{
    tileset.declaredColumns = tileset.columns();
    tileset.declaredTileCount = tileset.tileCount();
    tileset.image.declaredSize = tileset.image.pixels.size();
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
    if (after.tileCount() != before->tileCount() || after.columns() != before->columns()) {
        after.declaredTileCount = after.tileCount();
        after.declaredColumns = after.columns();
    }
    // Another image does not say what the ids count in: until the user decides, they count as before.
    const bool isRecut =
        after.tileSize != before->tileSize || after.margin != before->margin || after.spacing != before->spacing;
    if (!isRecut && after.image.file != before->image.file && before->isAtlas()
        && after.columns() != before->numberedColumns()) {
        const QSize declared = before->image.declaredSize;
        after.image.declaredSize = declared.isEmpty() ? before->image.pixels.size() : declared;
    }
    removeOrphans(map, updateTileset(map, tilesetIndex(map, firstGid), Cow(std::move(after))));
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
    // A template still names the old tileset, so its instances have to state their tiles.
    const GidRange range = gidsAt(map, firstGid);
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            const Object &object = layer->objects[index];
            if (object.source && object.source->tileset && range.contains(object.gid)
                && object.source->tileset->tileset->source.path != replacement.source.path)
                layer->objects.edit(index).overrides |= TileField;
        }
    }
    map.tilesets[tilesetIndex(map, firstGid)].tileset = Cow(std::move(replacement));
    mendFirstGids(map);
}

void removeTileset(Map &map, Gid firstGid)
{
    if (!findTileset(map, firstGid))
        return;
    removeOrphans(map, renumberGids(map, gidsAt(map, firstGid), [](Gid) { return Gid{0}; }));
    map.tilesets.erase(map.tilesets.begin() + static_cast<std::ptrdiff_t>(tilesetIndex(map, firstGid)));
    mendFirstGids(map);
}

qint64 countUses(const Map &map, Gid firstGid, const QList<int> &ids)
{
    const QSet<int> wanted(ids.begin(), ids.end());
    qint64 count = 0;
    forEachGid(map, gidsAt(map, firstGid), [&](Gid gid, const Object *) {
        count += wanted.isEmpty() || wanted.contains(static_cast<int>(gid - firstGid)) ? 1 : 0;
    });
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
    const auto newId = [&gone](int id) { return gone.contains(id) ? -1 : id; };
    removeOrphans(map, renumberGids(map, gidsAt(map, firstGid), [&](Gid gid) {
                      return gone.contains(static_cast<int>(gid - firstGid)) ? 0 : gid;
                  }));
    editTileset(map, firstGid, [&newId](Tileset &tileset) { renumberTileRecords(tileset, newId); });
}

bool misfitsImage(const Tileset &tileset)
{
    return tileset.isAtlas() && !tileset.image.pixels.isNull() && tileset.numberedColumns() != tileset.columns();
}

void adjustToImage(Map &map, Gid firstGid)
{
    editTileset(map, firstGid, [](Tileset &tileset) {
        const Tileset before = tileset;
        tileset.renumberings.append({std::max(1, tileset.numberedColumns()), std::max(1, tileset.columns())});
        renumberTileRecords(tileset, [&](int id) {
            const int moved = followTileId(before, tileset, id);
            return moved < before.tileCount() ? moved : -1;
        });
        declareImageSize(tileset);
    });
}

void keepTileIds(Map &map, Gid firstGid) { editTileset(map, firstGid, declareImageSize); }

} // namespace lozenge
