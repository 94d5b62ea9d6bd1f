// What a tile looks like from another side.
#pragma once

#include "core/map/map.h"

namespace lozenge {

/// The tile that the gid's lozenge.facings names for this many steps, or else the gid.
Gid facingOf(const Map &map, Gid gid, int turn);

struct TurnedTile {
    enum class Art : std::uint8_t {
        Right,    ///< It was drawn for this side, or looks the same from all.
        Unturned, ///< It has terrain marks, which have to turn, and its set has no tile with them turned.
        Unknown
    };

    Gid gid = 0;
    Art art = Art::Right;
};

/// As facingOf(); a tile with no facings gives way to the one in its terrain set that has its marks turned.
TurnedTile turnedTile(const Map &map, Gid gid, int turn);
std::vector<Axial> footprintOfGid(const Map &map, Gid gid);

} // namespace lozenge
