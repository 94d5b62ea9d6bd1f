#pragma once

#include "core/geometry/pickers.h"
#include "core/map/stack.h"
#include "core/map/view.h"

namespace lozenge {

/// A layer as a game sees it: never turned, and with the columns and rows of the map's game, if it has one.
struct GameLayer : ShiftedGrid {
    CellRect limits; ///< Empty on an infinite map.
    Vec factor{1, 1};
    Vec parallaxOrigin;
    Heights heights; ///< On a stack: what `blocks` has.

    /// Row by row from 0; -1 off the map and on infinite maps.
    qint64 indexOf(Cell cell) const
    {
        return limits.contains(cell) ? qint64{cell.row} * limits.width() + cell.column : -1;
    }
    std::optional<Cell> cellOf(qint64 index) const;
    friend bool operator==(const GameLayer &, const GameLayer &) = default;
};

GameLayer gameLayer(const Map &map, View view, int layerId);

} // namespace lozenge
