// Making stacks, and undoing that.
#pragma once

#include "core/map/stack.h"

namespace lozenge {

/// The step that suits the starter blocks on these cells.
int usualStep(const GridSpec &spec);
/// Adds a stack of starter blocks, one level deep, on top of the map's layers, and returns its id.
int addStack(Map &map);
/// Replaces the empty layers of a new map with such a stack.
Map withHills(Map blank);

/// A box around cells on level 0, grown to hold the map's highest and lowest blocks over them.
WorldRect withStackHeights(const Map &map, WorldRect box);

/// Makes a stack of layers that are evenly offset upwards, and returns its id. They are a group's, or those given, or
/// with one layer all beside it. The lowest tile layer at each offset holds the blocks. The picture stays the same.
Result<int> treatAsStack(Map &map, const QList<int> &layerIds);
/// Leaves an ordinary group of offset layers.
void treatAsGroup(Map &map, int stackId);

} // namespace lozenge
