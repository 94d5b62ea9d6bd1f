// Shapes as sets of cells, on any grid. Axial values and points are those of `grid`, which may be turned.
#pragma once

#include "core/geometry/grid.h"
#include "core/map/cell_set.h"

namespace lozenge {

/// What the sides of a box follow. The two differ only where rows or columns are staggered.
enum class BoxSides : std::uint8_t { RowsAndColumns, Lattice };

/// The grid whose rows and columns a box follows. Turning hexagons slants the file's rows, so there it has those of the
/// view. Axial values stay the same.
Grid boxGrid(const Grid &grid);

/// As Grid::line(), but each step crosses an edge, never a corner.
std::vector<Axial> edgePath(const Grid &grid, Axial from, Axial to);
/// The offsets that a round brush covers. Size 1 is one cell, and each step adds one all round.
std::vector<Axial> brushOffsets(const Grid &grid, int size);
CellSet cellsAt(const Grid &grid, std::span<const Axial> cells);

/// The cells within `limits` whose centres lie inside the polygon.
CellSet cellsInPolygon(const Grid &grid, std::span<const WorldPoint> polygon, CellRect limits);
/// These three span the same opposite corners. The first gives the parallelogram that the box's cells fill.
std::array<WorldPoint, 4> boxCorners(const Grid &grid, Axial from, Axial to, BoxSides sides);
CellSet boxCells(const Grid &grid, Axial from, Axial to, BoxSides sides, CellRect limits);
CellSet ellipseCells(const Grid &grid, Axial from, Axial to, BoxSides sides, CellRect limits);
/// The cells at most `radius` edges from the middle.
CellSet discCells(const Grid &grid, Axial middle, int radius, CellRect limits);

/// The cells of the set that have a neighbour outside it. With `acrossCorners`, touching at a corner counts, and
/// the result is then joined by edges.
CellSet rimOf(const Grid &grid, const CellSet &cells, bool acrossCorners);
CellSet rimOf(const Grid &grid, const CellSet &cells, std::span<const Axial> neighbours);

} // namespace lozenge
