// The grids that files can name. Nothing else in the geometry knows one kind from another.
#pragma once

#include "grid.h"

namespace lozenge {

enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };
enum class StaggerAxis : std::uint8_t { X, Y };
enum class StaggerIndex : std::uint8_t { Odd, Even };
enum class RenderOrder : std::uint8_t { RightDown, RightUp, LeftDown, LeftUp };

/// A grid in the words of TMX. Sizes are whole pixels.
struct GridSpec {
    Orientation orientation = Orientation::Orthogonal;
    int cellWidth = 32;
    int cellHeight = 32;
    int hexSide = 0;
    StaggerAxis staggerAxis = StaggerAxis::Y;
    StaggerIndex staggerIndex = StaggerIndex::Odd;
    int skewX = 0;
    int skewY = 0;
    RenderOrder renderOrder = RenderOrder::RightDown;

    friend bool operator==(const GridSpec &, const GridSpec &) = default;
};

/// Whether the cells have any area. makeGrid() needs that.
bool isValid(const GridSpec &spec);
/// `mapRows` matters on isometric maps, whose origin moves right with it.
Grid makeGrid(const GridSpec &spec, int mapRows);
/// From a cell's centre to where the bottom-left corner of its tile's picture goes.
Vec tileAnchor(const GridSpec &spec);
/// From the coordinates in which objects are stored to world pixels.
Affine objectProjection(const GridSpec &spec, int mapRows);
/// The box that a picture of these cells covers, by Tiled's rules.
WorldRect pictureFrame(const GridSpec &spec, int mapRows, CellRect cells);

inline constexpr int kFalloutSquares = 100; ///< Floor and roof cells a side.
inline constexpr int kFalloutHexes = 200;   ///< Hexes a side.
inline constexpr Vec kFalloutOrigin{0, 12}; ///< The west corner in the engine's world frame.
inline constexpr Vec kFalloutRoofOffset{0, -96};

/// Fallout's floor as an oblique map. Cells are in FIFE's order: column = 99 - the engine's.
GridSpec falloutFloorSpec();
Grid falloutFloorGrid();
Grid falloutRoofGrid();
/// Cells are the engine's: hex number = row * 200 + column.
Grid falloutHexGrid();

} // namespace lozenge
