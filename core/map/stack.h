// Heights: a stack is a group whose layers are offset upwards by whole steps. docs/heights.md describes it for users.
#pragma once

#include "core/base/result.h"
#include "core/geometry/blocks.h"
#include "core/map/map.h"

namespace lozenge {

/// The class of a group that is a stack.
inline constexpr QLatin1StringView kStackClass{"lozenge.stack"};
/// Stack, int: the pixels from one level to the next.
inline constexpr QLatin1StringView kStepProperty{"lozenge.step"};
/// The class of a tile layer in a stack that holds blocks. The stack's other layers hold what stands on their level.
inline constexpr QLatin1StringView kLevelClass{"lozenge.level"};
/// Tile, int: it is a block, and this tile of its tileset fills the column under it.
inline constexpr QLatin1StringView kSideProperty{"lozenge.side"};
/// Tile, int: it is a ramp from the level below, which rises in this one of Grid::directions().
inline constexpr QLatin1StringView kRampProperty{"lozenge.ramp"};
/// Walker or stack, int: the most levels that a walker goes up or down in one step, without a ramp.
inline constexpr QLatin1StringView kClimbProperty{"lozenge.climb"};
/// Walker or stack, int: the free levels that a walker needs over the ground.
inline constexpr QLatin1StringView kHeadroomProperty{"lozenge.headroom"};

inline constexpr int kMaxLevels = 256;
inline constexpr int kMaxStep = 4096;

/// 0 when the layer is no stack.
int stepOf(const Layer &layer);
/// The level of a layer that is this far from its stack. One between two levels counts to the upper.
int levelAtOffset(Vec offset, int step);
/// The stack that this layer is, or is in. Null when there is none.
const Layer *stackAround(const Map &map, int layerId);
bool hasStack(const Map &map);
/// Fails with the cause when a group of the stack's class has no step, too many levels, or blocks between levels.
Result<> checkStack(const Layer &stack);
Error tooManyLevels(qint64 levels);

/// A layer of a stack that is not a group.
struct StackPart {
    const Layer *layer = nullptr;
    int level = 0;
    bool holdsBlocks = false;
    bool visible = true; ///< As far as the layers within the stack decide.

    /// What the layers for the same things on other levels share with it: its name, without the level's number.
    QString kind() const;
};

/// In file order.
std::vector<StackPart> partsOf(const Layer &stack);
/// Whether a layer at this offset from a stack holds blocks.
bool holdsBlocks(const Layer &layer, Vec offset, int step);

/// The shown blocks of a stack, as a value.
struct Heights {
    int step = 0;
    CellRect limits;
    std::vector<TileData> levels;

    static Heights of(const Layer &stack, CellRect limits, int highestLevel = kMaxLevels);

    int count() const { return static_cast<int>(levels.size()); }
    Gid at(Cell cell, int level) const
    {
        return level >= 0 && level < count() && limits.contains(cell) ? levels[level].at(cell) : 0;
    }
    /// The level of the block on which something stands that comes from level `from`: the top of the blocks that touch
    /// the highest one at or below it, or else the lowest one. So only bridges and arches make `from` matter. -1 when
    /// the column is empty.
    int surface(Cell cell, int from = kMaxLevels) const;
    /// It refers to this.
    Blocks blocks() const;

    friend bool operator==(const Heights &, const Heights &) = default;
};

/// A stack with its level 0, not yet inserted.
Layer makeStack(Map &map, const QString &name, int step);
/// The layer for this level's blocks, made if there is none. References to the stack's other layers may go stale.
Layer &blocksLayer(Map &map, int stackId, int level);
/// Likewise for what stands on a level. A new one is made after the others of its kind.
Layer &standingLayer(Map &map, int stackId, int level, LayerKind type, const QString &kind);
/// Drops the empty layers above level 0, unless one is the last of its kind or has settings of its own.
void dropEmptyLevels(Layer &stack);

} // namespace lozenge
