// The game's walls run in two ways: along a column of hexes, with one piece for each, or zigzag along a row, where a
// wide piece on the even columns alternates with a narrow one on the odd.
#pragma once

#include "core/map/cell_set.h"
#include "core/map/map.h"

#include <array>

namespace lozenge::fallout {

class WallPieces {
public:
    /// Finds the fellows of `chosen` among the prototypes near it. Where there is none, it stands in itself.
    WallPieces(const Map &map, const Object &chosen);

    static bool isWall(const Object &object);
    /// The piece for one of the wall's hexes.
    const Object &at(Cell hex, const CellSet &wall) const;

private:
    Object m_chosen;
    std::array<Object, 3> m_pieces; ///< Wide, narrow, and for a column.
};

} // namespace lozenge::fallout
