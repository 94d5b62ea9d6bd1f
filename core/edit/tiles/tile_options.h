#pragma once

#include "core/edit/tiles/cell_shapes.h"

namespace lozenge {

enum class ShapeKind : std::uint8_t { Line, Box, Ellipse, Ring };
/// What a new selection does to the present one.
enum class Combine : std::uint8_t { Replace, Add, Subtract, Intersect };

/// The controls in the tile tools' option rows. The tools share one copy.
struct TileOptions {
    static constexpr int kMaxBrushSize = 16;

    bool useTerrain = false;   ///< For fills and shapes.
    bool eraseTerrain = false; ///< For the terrain tool.
    bool random = false;
    bool rightClickErases = false;
    bool allLayers = false;    ///< For erasing, picking an area, and working on a selection.
    bool matchVariants = true; ///< Tiles with the same name or terrain marks count as one.
    bool filled = true;
    bool alongLattice = false;
    bool lasso = false;
    bool everywhere = false; ///< The wand takes like tiles whether they are joined or not.
    Combine combine = Combine::Replace;
    ShapeKind shape = ShapeKind::Box;
    int brushSize = 1;
    int density = 100; ///< The percentage of cells that random mode paints.
    int terrainSize = 1;
    int eraserSize = 1;

    BoxSides boxSides() const { return alongLattice ? BoxSides::Lattice : BoxSides::RowsAndColumns; }
    friend bool operator==(const TileOptions &, const TileOptions &) = default;
};

} // namespace lozenge
