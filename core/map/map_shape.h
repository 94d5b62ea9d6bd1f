#pragma once

#include "core/map/map.h"

namespace lozenge {

/// The ground that a map covers, without what is on it.
struct MapShape {
    GridSpec spec;
    int rows = 0;   ///< Map::height.
    CellRect cells; ///< Map::extent().
    bool infinite = false;
    Vec origin; ///< Map::origin().

    static MapShape of(const Map &map);
    /// For a map of which only the size in pixels is known: one cell.
    static MapShape box(QSize size);

    /// As Map::grid().
    Grid grid() const { return makeGrid(spec, rows).translated(origin); }
    /// Tiled frames an infinite map by whole blocks of 16 cells.
    CellRect framedCells() const;
    /// The box around those cells, in Tiled's frame.
    QRect frame() const;

    friend bool operator==(const MapShape &, const MapShape &) = default;
};

} // namespace lozenge
