// Making stamps, and repeating one over an area.
#pragma once

#include "core/map/cell_set.h"
#include "core/map/map.h"
#include "core/project/brush.h"

#include <QHash>

namespace lozenge {

struct TileBlock;

/// Moves the pieces so that the pointer holds the stamp by its middle.
Stamp centred(Stamp stamp);
/// Its tiles and objects, with the gids of its own map. A building comes whole.
Stamp stampOf(const TileBlock &block);
/// Tiles by their column and row on a sheet. They stay neighbours: along the lattice on four-sided cells, and as
/// interlocking rows and columns on hexagons.
Stamp sheetStamp(const Grid &grid, const std::vector<std::pair<Cell, Gid>> &tiles);
/// In the numbering of `to`, which gets the tilesets that it lacks.
Stamp translatedStamp(Stamp stamp, const Map &from, Map &to);

/// One layer of a stamp, repeated without end.
class StampPattern {
public:
    /// The first repeat has its top-left in `corner`.
    StampPattern(const Grid &grid, const Stamp &stamp, int layer, Cell corner);
    /// 0 where the stamp has a hole.
    Gid at(Axial cell) const { return m_tiles.value(slotOf(cell - m_origin)); }

private:
    /// The repeats lie at multiples of (width, 0) and (lean, height).
    void setPeriods(Axial first, Axial second);
    qint64 slotOf(Axial offset) const;

    Axial m_origin;
    qint64 m_width = 1;
    qint64 m_lean = 0;
    int m_height = 1;
    QHash<qint64, Gid> m_tiles;
};

} // namespace lozenge
