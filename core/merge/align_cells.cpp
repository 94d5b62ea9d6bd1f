#include "core/merge/alignment.h"

#include "core/map/gids.h"
#include "core/merge/likeness.h"

#include <map>
#include <ranges>

namespace lozenge::merge {
namespace {

struct Landmark {
    const TileData *later;
    Cell cell;
    Gid gid;
};

/// Tiles from all over the map, its edges included. Those that differ from their neighbours say most.
std::vector<Landmark> landmarksOf(const Map &base, const Map &version)
{
    constexpr int kSteps = 12;
    std::vector<Landmark> landmarks;
    for (const Layer *layer : base.allLayers()) {
        const Layer *later = version.findLayer(layer->id);
        if (!later || layer->kind != LayerKind::Tiles)
            continue;
        const CellRect used = layer->cells.usedCells();
        for (int step = 0; step < kSteps * kSteps && !used.empty(); ++step) {
            Cell cell{used.left + (used.width() - 1) * (step % kSteps) / (kSteps - 1),
                      used.top + (used.height() - 1) * (step / kSteps) / (kSteps - 1)};
            const Gid gid = layer->cells.at(cell);
            landmarks.push_back({&later->cells, cell, gid});
            const int end = std::min(used.right, cell.column + 256);
            while (cell.column < end && layer->cells.at(cell) == gid)
                ++cell.column;
            if (cell.column < end)
                landmarks.push_back({&later->cells, cell, layer->cells.at(cell)});
        }
    }
    std::erase_if(landmarks, [](const Landmark &landmark) { return landmark.gid == 0; });
    return landmarks;
}

/// How many of the first objects have moved by each number of columns and rows.
std::map<Cell, int> objectShifts(const Map &base, const Map &version)
{
    const auto cellOf = [](const Map &map, const Object &object) {
        return map.grid().pick(map.objectProjection()(WorldPoint{} + object.position)).cell;
    };
    std::map<Cell, int> votes;
    for (const Layer *layer : base.allLayers()) {
        const Layer *later = version.findLayer(layer->id);
        for (int index = 0; later && index < std::min({layer->objects.size(), later->objects.size(), 20}); ++index) {
            const Cell from = cellOf(base, layer->objects[index]);
            const Cell to = cellOf(version, later->objects[index]);
            votes[{to.column - from.column, to.row - from.row}] += layer->objects[index].id == later->objects[index].id;
        }
    }
    return votes;
}

enum Side : std::uint8_t { Ours, Base, Theirs };
/// One tileset, as each version has it.
using TilesetSlot = std::array<std::optional<MapTileset>, 3>;

/// From the surest sign that two entries are one tileset to the weakest, which is a replacement.
bool isOneTileset(const MapTileset &a, const MapTileset &b, int doubt)
{
    const Tileset &first = *a.tileset;
    const Tileset &second = *b.tileset;
    const bool sameImage = same(first.image.file, second.image.file);
    if (doubt == 0 && (!first.source.empty() || !second.source.empty()))
        return same(first.source, second.source);
    if (doubt == 0)
        return first.name == second.name && sameImage;
    if (doubt == 1)
        return (first.name == second.name && first.source.empty() && second.source.empty())
            || (sameImage && first.isAtlas());
    return a.firstGid == b.firstGid;
}

void fillSlots(std::vector<TilesetSlot> &found, const Map &map, Side side, Side model)
{
    std::vector<MapTileset> left = map.tilesets;
    for (int doubt = 0; doubt < 3; ++doubt) {
        std::erase_if(left, [&](const MapTileset &entry) {
            const auto slot = std::ranges::find_if(found, [&](const TilesetSlot &each) {
                const std::optional<MapTileset> &known = each[model] || doubt > 0 ? each[model] : each[Ours];
                return !each[side] && known && isOneTileset(*known, entry, doubt);
            });
            return slot != found.end() && ((*slot)[side] = entry).has_value();
        });
    }
    for (const MapTileset &entry : left)
        found.emplace_back()[side] = entry;
}

/// A sheet in the map that one side has widened counts in those columns on every side.
void alignColumns(TilesetSlot &slot, const std::array<Map *, 3> &maps)
{
    if (std::ranges::any_of(slot, [](const auto &entry) { return !entry || !entry->tileset->source.empty(); }))
        return;
    const auto columnsOf = [&slot](Side side) { return slot[side]->tileset->numberedColumns(); };
    const Tileset model = *slot[columnsOf(Ours) != columnsOf(Base) ? Ours : Theirs]->tileset;
    for (const Side side : {Ours, Base, Theirs}) {
        const Tileset old = *slot[side]->tileset;
        const ColumnChange change{old.numberedColumns(), model.numberedColumns()};
        if (change.from >= change.to || change.from <= 0 || !old.isAtlas() || old.tileSize != model.tileSize
            || old.margin != model.margin || old.spacing != model.spacing)
            continue;
        Tileset widened = old;
        widened.renumberings.append(change);
        renumberTileRecords(widened, [&, to = widened](int id) { return followTileId(old, to, id); });
        Map &map = *maps[side];
        const auto entry = std::ranges::find(map.tilesets, slot[side]->tileset, &MapTileset::tileset);
        Tileset roomy = widened;
        roomy.image = model.image;
        roomy.declaredTileCount = model.tileCount();
        updateTileset(map, entry - map.tilesets.begin(), Cow(roomy));
        slot[side]->tileset = entry->tileset = Cow(widened);
    }
}

} // namespace

CellRect frameWithin(const Map &base, const Map &version)
{
    const int wider = version.width - base.width;
    const int taller = version.height - base.height;
    Cell best;
    if (!base.infinite && !version.infinite && (wider != 0 || taller != 0)) {
        const std::vector<Landmark> landmarks = landmarksOf(base, version);
        std::map<Cell, int> votes = objectShifts(base, version);
        int fewest = std::numeric_limits<int>::max();
        const auto consider = [&](Cell shift) {
            int misses = votes.contains(shift) ? -votes[shift] : 0;
            for (auto each = landmarks.begin(); each != landmarks.end() && misses < fewest; ++each)
                misses += each->later->at({each->cell.column + shift.column, each->cell.row + shift.row}) != each->gid;
            if (misses < fewest)
                std::tie(fewest, best) = std::pair(misses, shift);
        };
        // The usual ones come first: they win a tie, and cut the search short.
        for (int anchor = 0; anchor < 9; ++anchor)
            consider({wider * (anchor % 3) / 2, taller * (anchor / 3) / 2});
        for (int row = std::min(0, taller); row <= std::max(0, taller); ++row) {
            for (int column = std::min(0, wider); column <= std::max(0, wider); ++column)
                consider({column, row});
        }
    }
    return {-best.column, -best.row, version.width - best.column, version.height - best.row};
}

void alignTilesets(Map &base, Map &ours, Map &theirs)
{
    const std::array maps{&ours, &base, &theirs};
    const auto match = [&] {
        std::vector<TilesetSlot> found;
        fillSlots(found, ours, Ours, Ours);
        fillSlots(found, base, Base, Ours);
        fillSlots(found, theirs, Theirs, Base);
        return found;
    };
    for (TilesetSlot &slot : match())
        alignColumns(slot, maps);

    std::array<QHash<Gid, Gid>, 3> moves; // First gids, from old to new.
    Gid next = 1;
    const std::vector<TilesetSlot> all = match();
    for (const TilesetSlot &slot : all) {
        const Gid firstGid = std::max(next, slot[Ours] ? slot[Ours]->firstGid : 0);
        const bool isSettled = &slot == &all.back() || std::ranges::all_of(slot, [&](const auto &entry) {
            return entry && entry->firstGid == firstGid && entry->tileset->loadError.isEmpty();
        });
        next = firstGid + 1;
        for (const auto [entry, map, moved] : std::views::zip(slot, maps, moves)) {
            if (!entry)
                continue;
            moved.insert(entry->firstGid, firstGid);
            next = std::max(next, firstGid + entry->tileset->idLimit());
            // A tileset that cannot be read, such as one that arrives with this merge, is as long as its room.
            const GidRange range = gidsOf(*map, *map->tileRef(entry->firstGid).entry);
            if (!entry->tileset->loadError.isEmpty() && range.end != GidRange().end)
                next = std::max(next, firstGid + range.end - range.first);
            if (!isSettled || (range.end == GidRange().end && &slot != &all.back()))
                forEachGid(*map, range,
                           [&](Gid gid, const Object *) { next = std::max(next, firstGid + gid - range.first + 1); });
        }
    }
    for (const auto [map, moved] : std::views::zip(maps, moves)) {
        if (std::ranges::all_of(map->tilesets,
                                [&](const MapTileset &entry) { return moved[entry.firstGid] == entry.firstGid; }))
            continue;
        renumberGids(*map, {}, [&](Gid gid) {
            const TileRef tile = map->tileRef(gid);
            return tile ? moved[tile.entry->firstGid] + tile.id : gid;
        });
        for (MapTileset &entry : map->tilesets)
            entry.firstGid = moved[entry.firstGid];
        std::ranges::sort(map->tilesets, {}, &MapTileset::firstGid);
    }
}

} // namespace lozenge::merge
