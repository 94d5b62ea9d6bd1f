#pragma once

#include "core/edit/terrain/terrain_tiles.h"
#include "core/edit/tiles/symmetry.h"
#include "core/project/brush.h"

#include <QHash>

namespace lozenge {

/// Finds what a tile becomes when its surroundings are turned or mirrored: its next facing, the terrain tile with the
/// moved marks, or itself with other flags.
class TileTurner {
public:
    enum class Purpose : std::uint8_t {
        Stamp, ///< The user asks for turned art, so flags are used wherever they can mean that.
        Map,   ///< Art must still fit its cell, and what stands tall stays upright.
    };
    struct Turned {
        Gid gid = 0;
        Axial shift; ///< Added to the moved cell, so that a footprint covers the moved cells.
    };

    /// `change` is on `grid`, which may be turned. The map must outlive this.
    TileTurner(const Map &map, const Grid &grid, const Reorientation &change, Purpose purpose);

    Turned operator()(Gid gid);
    const Reorientation &change() const { return m_change; }

private:
    Gid turnedGid(Gid gid);
    std::optional<Gid> terrainMatch(Gid gid);
    Axial footprintShift(Gid before, Gid after) const;

    const Map &m_map;
    Grid m_grid;
    Reorientation m_change;
    Purpose m_purpose;
    bool m_keepsOutline;
    QHash<Gid, Turned> m_known;
    std::map<std::pair<Gid, int>, TerrainTiles> m_terrains;
};

/// About the cell under the pointer.
Stamp turnedStamp(const Map &map, const Grid &grid, Stamp stamp, const Reorientation &change);

} // namespace lozenge
