// Painting on a stack.
#pragma once

#include "core/edit/heights/flat_stack.h"
#include "core/edit/tiles/flood.h"
#include "core/edit/tiles/ink.h"

namespace lozenge {

/// The kind of standing layer on which this tile goes: its lozenge.layer, else one that holds it, else "Props".
/// Empty for a block, which replaces the top of its column.
std::optional<QString> surfaceKindOf(const Map &map, const PlacedLayer &stack, Gid gid);

/// Makes an ink for the target's id work on the stack's surface. It changes no cell further than `reach` from its own.
std::shared_ptr<const Ink> surfaceInk(std::shared_ptr<const Ink> ink, PaintTarget target, FlatOptions options,
                                      int reach);

/// A fill spreads over ground of one level and one kind of block, and there over like tiles of the current kind.
FloodArea plateauAt(const Map &map, int stackId, const FlatOptions &options, Cell start, bool matchVariants);

/// The cells whose centres, on a stack those of their columns' tops, lie in the polygon.
CellSet cellsSeenInPolygon(const Map &map, const PlacedLayer &layer, std::span<const WorldPoint> polygon);

/// Raises marks that were made for level ground onto the target's columns. An outline goes clockwise.
std::vector<Mark> liftedMarks(std::vector<Mark> marks, const PaintTarget &target);

} // namespace lozenge
