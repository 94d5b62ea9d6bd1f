#include "core/map/gids.h"

#include "core/map/conventions.h"

#include <numeric>
#include <ranges>

namespace lozenge {
namespace {

using TileNumbering = std::function<int(int id)>;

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

/// A gid below every tileset goes past the last one, where it still names no tile. False if the gids would run out.
bool moveTilesets(Map &map, const std::vector<qint64> &firstGids)
{
    const MapTileset &last = map.tilesets.back();
    const qint64 end =
        firstGids.back() + std::max<qint64>(last.tileset->idLimit(), qint64{highestGid(map)} + 1 - last.firstGid);
    if (end + map.tilesets.front().firstGid > GidRange().end)
        return false;
    renumberGids(map, {}, [&](Gid gid) {
        const TileRef tile = map.tileRef(gid);
        return static_cast<Gid>(tile ? firstGids[tile.entry - map.tilesets.data()] + tile.id : end + gid);
    });
    for (const auto [entry, firstGid] : std::views::zip(map.tilesets, firstGids))
        entry.firstGid = static_cast<Gid>(firstGid);
    return true;
}

bool hasFirstGids(const Map &map, const std::vector<qint64> &firstGids)
{
    return std::ranges::equal(map.tilesets, firstGids, {}, &MapTileset::firstGid);
}

int withColumns(int id, int from, int to) { return id < 0 || id % from >= to ? -1 : id / from * to + id % from; }

/// The entry of `after` that stands for this one of `before`.
const MapTileset *successorOf(const MapTileset &entry, const Map &before, const Map &after)
{
    const auto isSame = [&](const MapTileset &other) {
        const QString &path = entry.tileset->source.path;
        return path.isEmpty() ? other.tileset == entry.tileset : other.tileset->source.path == path;
    };
    const MapTileset *inPlace =
        before.tilesets.size() == after.tilesets.size() ? &after.tilesets[&entry - before.tilesets.data()] : nullptr;
    if (inPlace && isSame(*inPlace))
        return inPlace;
    const auto found = std::ranges::find_if(after.tilesets, isSame);
    return found == after.tilesets.end() ? inPlace : &*found;
}

} // namespace

GidRange gidsOf(const Map &map, const MapTileset &entry)
{
    return {entry.firstGid, &entry == &map.tilesets.back() ? GidRange().end : (&entry + 1)->firstGid};
}

bool usesGids(const Map &map, GidRange range)
{
    bool used = false;
    forEachGid(map, range, [&used](Gid, const Object *) { used = true; });
    return used;
}

Gid highestGid(const Map &map)
{
    Gid highest = 0;
    forEachGid(map, {}, [&highest](Gid gid, const Object *) { highest = std::max(highest, gid); });
    return highest;
}

QSet<int> renumberGids(Map &map, GidRange range, const std::function<Gid(Gid)> &renumber)
{
    std::array<std::pair<Gid, Gid>, 1024> recent{}; // Spares most cells the call.
    const auto renumbered = [&](Gid gid) {
        const Gid plain = withoutFlags(gid);
        if (plain == 0 || !range.contains(plain))
            return gid;
        auto &[from, to] = recent[plain % recent.size()];
        if (std::exchange(from, plain) != plain)
            to = renumber(plain);
        return to == 0 ? 0 : to | (gid & kGidFlags);
    };
    QSet<int> orphans;
    for (Layer *layer : map.allLayers()) {
        for (const ChunkKey key : layer->cells.keys()) {
            if (std::ranges::any_of(*layer->cells.find(key), [&](Gid gid) { return renumbered(gid) != gid; })) {
                TileChunk &chunk = layer->cells.edit(key);
                std::ranges::transform(chunk, chunk.begin(), renumbered);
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
    return orphans;
}

bool mendFirstGids(Map &map)
{
    std::vector<qint64> firstGids;
    qint64 next = 1;
    qint64 shift = 0; // Gaps never shrink, as cells may name tiles that a tileset has lost or cannot be read for.
    for (const MapTileset &entry : map.tilesets) {
        firstGids.push_back(firstGids.empty() ? 1 : std::max(next, entry.firstGid + shift));
        shift = firstGids.back() - entry.firstGid;
        next = firstGids.back() + entry.tileset->idLimit();
    }
    return !hasFirstGids(map, firstGids) && moveTilesets(map, firstGids);
}

Map withPackedGids(Map map)
{
    std::vector<qint64> spans;
    for (const MapTileset &entry : map.tilesets) {
        const bool unknown = !entry.tileset->loadError.isEmpty() && &entry != &map.tilesets.back();
        spans.push_back(unknown ? gidsOf(map, entry).end - entry.firstGid : entry.tileset->idLimit());
    }
    const auto packed = [&spans] {
        std::vector<qint64> firstGids(spans.size());
        std::exclusive_scan(spans.begin(), spans.end(), firstGids.begin(), qint64{1});
        return firstGids;
    };
    if (hasFirstGids(map, packed()))
        return map;
    forEachGid(map, {}, [&](Gid gid, const Object *) {
        if (const TileRef tile = map.tileRef(gid)) {
            qint64 &span = spans[tile.entry - map.tilesets.data()];
            span = std::max<qint64>(span, tile.id + 1);
        }
    });
    moveTilesets(map, packed());
    return map;
}

int followTileId(const Tileset &from, const Tileset &to, int id)
{
    const auto [undone, done] = std::ranges::mismatch(from.renumberings, to.renumberings);
    for (const ColumnChange change : std::ranges::subrange(undone, from.renumberings.end()) | std::views::reverse)
        id = withColumns(id, change.to, change.from);
    for (const ColumnChange change : std::ranges::subrange(done, to.renumberings.end()))
        id = withColumns(id, change.from, change.to);
    return id;
}

QSet<int> updateTileset(Map &map, std::size_t index, Cow<Tileset> version)
{
    const Cow<Tileset> old = std::exchange(map.tilesets[index].tileset, std::move(version));
    mendFirstGids(map);
    const MapTileset &entry = map.tilesets[index];
    if (old->renumberings == entry.tileset->renumberings)
        return {};
    const GidRange range = gidsOf(map, entry);
    return renumberGids(map, range, [&](Gid gid) {
        const int id = followTileId(*old, *entry.tileset, static_cast<int>(gid - range.first));
        return id >= 0 && range.contains(range.first + id) ? range.first + id : 0;
    });
}

Gid followGid(const Map &before, const Map &after, Gid gid)
{
    const TileRef tile = before.tileRef(gid);
    if (!tile)
        return gid;
    const MapTileset *entry = successorOf(*tile.entry, before, after);
    if (!entry)
        return 0;
    const bool isSameFile = entry->tileset->source.path == tile.tileset().source.path;
    const int id = isSameFile ? followTileId(tile.tileset(), *entry->tileset, tile.id) : tile.id;
    return id < 0 ? 0 : (entry->firstGid + id) | (gid & kGidFlags);
}

void renumberTileRecords(Tileset &tileset, const TileNumbering &newId)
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

} // namespace lozenge
