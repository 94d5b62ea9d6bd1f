// The ways in which games turn a pixel into a cell, mistakes included, to compare with the exact answer.
#pragma once

#include "blocks.h"

namespace lozenge {

enum class Picker : std::uint8_t {
    NearestCentre,
    CubeRounding,
    AxisRounding, ///< Rounds q and r each to the nearest whole number.
    Nebuchadnezzar,
    FifeRectangles,
    NoCornerTest, ///< Takes interlocking cells for rows of bricks.
    Truncating,
    OtherParity,
    SignedRemainder, ///< Tests for a shifted row with `row % 2 == 1`.
    WholePixel,      ///< Fallout's.
    NoLayerOffset,
    NoParallax,
    NoHeight, ///< Picks on level 0, whatever stands in front.
};

/// An unturned grid, and how far its layer is drawn from it.
struct ShiftedGrid {
    Grid grid;
    Vec offset;
    Vec parallax;
    Blocks blocks; ///< None on level ground. Equality does not look at them.

    Vec shift() const { return offset + parallax; }
    /// The exact answer.
    Pick pick(WorldPoint point) const { return pickBlock(grid, blocks, point - shift()); }
    friend bool operator==(const ShiftedGrid &a, const ShiftedGrid &b)
    {
        return a.grid == b.grid && a.offset == b.offset && a.parallax == b.parallax;
    }
};

/// Those that a game with this grid might use.
std::vector<Picker> pickersFor(const ShiftedGrid &layer);
/// `picker` is one of pickersFor(layer).
Cell pickAs(Picker picker, const ShiftedGrid &layer, WorldPoint point);
bool picksWrongly(Picker picker, const ShiftedGrid &layer, WorldPoint point);
/// The share of the area that goes to a wrong cell, in [0, 1], over the two by two cells that start at `first`.
double wrongShare(Picker picker, const ShiftedGrid &layer, Cell first);

/// How far the point is inside the cell's outline, in pixels: 0 on an edge, negative outside.
double depthInside(const Grid &grid, Axial cell, WorldPoint point);

} // namespace lozenge
