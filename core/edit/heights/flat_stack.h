// How edits that know nothing of height follow the surface: they work on a stack that has been pressed flat.
#pragma once

#include "core/map/cell_set.h"
#include "core/map/stack.h"

namespace lozenge {

struct FlatOptions {
    /// Decides between a bridge and the ground under it, as in Heights::surface().
    int from = kMaxLevels;
    /// Columns whose surface is above this level are not changed.
    int ceiling = kMaxLevels;
    /// At least these cells are flattened, and changes far from them are dropped. Empty for all.
    std::optional<CellRect> area;
    /// The kind of standing tiles whose layer takes the stack's id, in place of the blocks'. It need not exist yet.
    std::optional<QString> current;
};

/// A map whose stack is replaced by a group of ordinary layers: one with the top block of each column, under the
/// stack's id and name, and one for each kind of tile that stands on those blocks. Its object layers lose their
/// offsets.
class FlatStack {
public:
    FlatStack(const Map &source, int stackId, FlatOptions options = {});

    /// To be edited. Layers that are added to the group count as new kinds.
    Map map;

    int blocksId() const { return m_blocksId; }
    /// The ids of the standing tiles' layers, bottom first. They are the same for any area.
    const std::vector<int> &standingIds() const { return m_standingIds; }
    /// Of the top block; -1 for an empty column.
    int levelAt(Cell cell) const { return static_cast<int>(m_levels.at(cell)) - 1; }
    /// Each cell's level plus 1.
    const TileData &levels() const { return m_levels; }

    /// `map`, with the stack back in it and each change on the level of its cell.
    Map draped() const;

private:
    void flattenChunk(ChunkKey key, const Heights &heights, TileData &blocks);
    void drapeTiles(Map &result, const Layer &before, const Layer &after) const;

    Layer m_stack;
    Layer m_flat; ///< The group as it was made.
    FlatOptions m_options;
    int m_blocksId;
    std::vector<int> m_standingIds;
    TileData m_levels;
};

/// For work on a whole map that finds its layers by name, as rules do. When the map's lowest tile layer is in a stack,
/// `edit` gets the map with that stack pressed flat, and the layers that it adds come to stand on the surface.
Map editSurface(const Map &map, const std::function<Map(const Map &)> &edit);
/// The map as that gives it to `edit`.
Map surfaceOf(const Map &map);

} // namespace lozenge
