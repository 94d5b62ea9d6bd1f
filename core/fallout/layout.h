// Where the parts of a Fallout map are in an ordinary map.
#pragma once

#include "core/geometry/grid.h"
#include "core/map/map.h"

namespace lozenge::fallout {

inline constexpr int kElevations = 3;
/// Tile ids have 12 bits. A cell's gid is its id plus one.
inline constexpr int kTileIds = 4096;
inline constexpr int kEmptyTile = 1;

bool hasFalloutGrid(const Map &map);
/// 19 for Fallout 1, 20 for Fallout 2.
int versionOf(const Map &map);
/// Three elevations of empty layers, with no header.
Map emptyLayout();
/// An object layer that snaps to hexes, not yet inserted.
Layer makeHexLayer(Map &map, const QString &name);
/// Lists every tile id, and leaves the pictures to Map::game. It belongs at first gid 1.
Tileset gameTileset();
bool listsGameTiles(const Map &map);

/// Between the positions that objects store and hexes.
class HexPlaces {
public:
    struct Place {
        int hex = -1;   ///< -1 off the map.
        QPoint residue; ///< Whole pixels from the hex's centre.
    };

    HexPlaces();
    /// The hex's centre. Hex -1 lies just off the north corner.
    Vec positionOf(int hex) const;
    Place placeAt(Vec position) const;

private:
    Grid m_grid;
    Affine m_toWorld;
    Affine m_toStored;
};

} // namespace lozenge::fallout
