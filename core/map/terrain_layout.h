#pragma once

#include "core/geometry/grid.h"
#include "core/map/tileset.h"

namespace lozenge {

bool isSixSided(const TerrainSet &set);

/// Where a terrain set's marks sit on a grid's cells, and which neighbours share each.
class TerrainLayout {
public:
    struct Share {
        Axial at; ///< From the cell.
        int index = 0;
    };
    /// An edge or a corner.
    struct Site {
        int index = 0; ///< In TerrainMarks.
        int side = 0;  ///< Edge i runs from corner i to corner i + 1.
        bool isCorner = false;
        Axial toward;              ///< An edge's direction, or the sum of those beside a corner.
        Vec offset;                ///< From the cell's centre.
        std::vector<Share> shares; ///< This cell's comes first.
    };

    /// The grid may be turned. On hexagons a four-sided set uses the four neighbours in the next rows or columns,
    /// as in Tiled. On four-sided cells a six-sided set has no sites.
    TerrainLayout(const Grid &grid, const TerrainSet &set);

    const std::vector<Site> &sites() const { return m_sites; }
    /// The cells that share any site with a cell.
    std::vector<Axial> neighbours() const;
    /// `offset` is from the cell's centre. There must be sites.
    const Site &nearest(Vec offset) const;
    /// The part of the cell that the site stands for, from its centre.
    std::vector<Vec> patch(const Site &site) const;

    /// This terrain at every site.
    TerrainMarks filled(int terrain) const;
    /// The marks of a tile that is turned or mirrored in this way. Empty if sites do not land on sites.
    std::optional<TerrainMarks> moved(const TerrainMarks &marks, LatticeMap symmetry) const;

private:
    std::vector<Site> m_sites;
    std::vector<Vec> m_corners;
    bool m_mixed = false;
};

} // namespace lozenge
