// Changing a stack's blocks, with what stands on them.
#pragma once

#include "core/map/stack.h"
#include "core/map/view.h"

#include <QSet>

#include <map>

namespace lozenge {

/// Calls visit(cell, gid before, gid after) where the two differ.
template <class Visit>
void forEachChangedTile(const TileData &before, const TileData &after, Visit visit)
{
    static const TileChunk blank{};
    for (const ChunkKey key : after.changedSince(before)) {
        const TileChunk &was = before.find(key) ? *before.find(key) : blank;
        const TileChunk &now = after.find(key) ? *after.find(key) : blank;
        for (int i = 0; i < kChunkSide * kChunkSide; ++i) {
            if (was[i] != now[i])
                visit(Cell{key.cells().left + i % kChunkSide, key.cells().top + i / kChunkSide}, was[i], now[i]);
        }
    }
}

/// The shown blocks of the stack, on the map's cells.
Heights heightsOf(const Map &map, int stackId);

/// Where something goes that is put down at a point.
struct Foothold {
    Cell cell;
    int level = 0;    ///< 0 where a stack has no ground, and on other layers.
    WorldPoint point; ///< The one given or, from the side of a cliff, the middle of its top.
};
Foothold footholdAt(const PlacedLayer &layer, WorldPoint point);

/// Gathers changes to a stack. finish() writes them to the map, making and dropping levels as needed.
class ColumnEditor {
public:
    ColumnEditor(Map &map, int stackId);

    /// With the changes so far.
    const Heights &heights() const { return m_heights; }
    /// The level is in [0, kMaxLevels). Cells off the map are left alone.
    void setBlock(Cell cell, int level, Gid gid);
    /// What stands on this cell at level `from` goes to level `to`.
    void carry(Cell cell, int from, int to);
    /// Moves the top of a column from level `from`, or -1 for none, to `to`. It keeps its top tile, gets its side tile
    /// below, and what stands on it rides along. It stops under a block overhead. `land` is for an empty column.
    void moveTop(Cell cell, int from, int to, Gid land);
    /// Replaces the top block, and the side tiles of the old one under it.
    void replaceTop(Cell cell, int level, Gid gid);
    void finish();

private:
    void carryTiles(const std::vector<StackPart> &parts);
    void carryObjects();

    Map &m_map;
    int m_stackId;
    Heights m_before;
    Heights m_heights;
    std::map<int, TileData> m_carried; ///< By the level that is left: the level that is reached, plus 1.
};

/// Moves objects of a stack to the layers of their kind on other levels. `levelFor` gets each with its cell and level.
void moveToLevels(Map &map, int stackId, const std::function<bool(int level)> &looksAt,
                  const std::function<int(const Object &, Cell, int level)> &levelFor);
/// Puts those of the objects that are in a stack on the ground of their cells. Under or on a bridge, `from` decides as
/// in Heights::surface(); without it each object's own level does.
void settleObjects(Map &map, const QSet<int> &ids, std::optional<int> from = {});
/// Does that for the objects that an edit has added or moved. For a document to follow its edits with.
void settleMovedObjects(const Map &before, Map &after);

} // namespace lozenge
