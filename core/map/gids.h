// Walking and renumbering the gids of a whole map.
#pragma once

#include "core/map/map.h"

#include <QSet>

#include <algorithm>
#include <functional>

namespace lozenge {

/// Gids without flags, from `first` up to but not including `end`.
struct GidRange {
    Gid first = 1;
    Gid end = withoutFlags(~Gid{0}) + 1;

    constexpr bool contains(Gid gid) const { return withoutFlags(gid) - first < end - first; }
};

/// From the tileset's first gid to the next tileset's.
GidRange gidsOf(const Map &map, const MapTileset &entry);

/// Calls visit(gid, object) for each cell and object in the range. The gid has no flags; `object` is null for a cell.
template <class Visit>
void forEachGid(const Map &map, GidRange range, Visit visit)
{
    for (const Layer *layer : map.allLayers()) {
        layer->cells.anyChunk([&](const TileChunk &chunk) {
            for (const Gid gid : chunk) {
                if (range.contains(gid))
                    visit(withoutFlags(gid), static_cast<const Object *>(nullptr));
            }
            return false;
        });
        for (const Object &object : layer->objects) {
            if (range.contains(object.gid))
                visit(withoutFlags(object.gid), &object);
        }
    }
}

bool usesGids(const Map &map, GidRange range);
/// 0 for a map with no tiles.
Gid highestGid(const Map &map);

/// `renumber` sees gids without flags, and the flags are kept. A cell for which it gives 0 is emptied. Such objects
/// are left alone, and their ids returned. Chunks and objects that do not change stay shared.
QSet<int> renumberGids(Map &map, GidRange range, const std::function<Gid(Gid)> &renumber);

/// Moves tilesets, with their cells and objects, as little as it takes for the first to begin at 1 and for none to
/// reach into the next. False when they were in order.
bool mendFirstGids(Map &map);
/// Also closes every gap, as some loaders count tiles instead of reading first gids.
Map withPackedGids(Map map);

/// The id that a tile of `from` has in `to`, a version of the same tileset whose sheet may have been renumbered.
/// -1 when its place is no longer on the sheet.
int followTileId(const Tileset &from, const Tileset &to, int id);
/// Puts another version of a tileset in its place, and keeps every cell and object on its art.
/// Returns the ids of the objects whose art is gone.
QSet<int> updateTileset(Map &map, std::size_t index, Cow<Tileset> version);
/// The gid that shows the same art in a later version of the map, whose tilesets may have moved, changed or gone; or 0.
Gid followGid(const Map &before, const Map &after, Gid gid);

/// Gives new ids to the records, frames, facings and terrain marks of a tileset. -1 drops a tile's.
void renumberTileRecords(Tileset &tileset, const std::function<int(int id)> &newId);

} // namespace lozenge
