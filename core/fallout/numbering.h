// How the engine and FIFE number squares and hexes.
#pragma once

#include "core/geometry/grid_kinds.h"

namespace lozenge {
struct Map;
struct PlacedLayer;
} // namespace lozenge

namespace lozenge::fallout {

inline constexpr int kSquareCount = kFalloutSquares * kFalloutSquares;
inline constexpr int kHexCount = kFalloutHexes * kFalloutHexes;

struct CellNumbers {
    Cell engine;    ///< The engine's column and row.
    int index = -1; ///< The engine's square or hex number; -1 off the map.
    Cell fife;      ///< FIFE's x and y.
    bool isHex = false;
};

/// Of a cell of the floor or the roof.
constexpr CellNumbers squareNumbers(Cell cell)
{
    const Cell engine{kFalloutSquares - 1 - cell.column, cell.row};
    const bool onMap = CellRect{0, 0, kFalloutSquares, kFalloutSquares}.contains(cell);
    return {engine, onMap ? engine.row * kFalloutSquares + engine.column : -1, cell, false};
}

/// Of a cell of falloutHexGrid().
constexpr CellNumbers hexNumbers(Cell cell)
{
    const bool onMap = CellRect{0, 0, kFalloutHexes, kFalloutHexes}.contains(cell);
    return {cell, onMap ? cell.row * kFalloutHexes + cell.column : -1, cell, true};
}

constexpr Cell cellOfSquare(int number)
{
    return {kFalloutSquares - 1 - number % kFalloutSquares, number / kFalloutSquares};
}

constexpr Cell cellOfHex(int number) { return {number % kFalloutHexes, number / kFalloutHexes}; }

/// The square to which the engine assigns a hex. It is not always the one under the hex's centre.
constexpr Cell squareOfHex(Cell hex) { return {kFalloutSquares - 1 - (hex.column >> 1), hex.row >> 1}; }

/// Of a cell of this layer's grid. Empty unless the map is a Fallout map.
std::optional<CellNumbers> engineNumbers(const Map &map, const PlacedLayer &layer, Cell cell);

} // namespace lozenge::fallout
