// Art drawn by code for any cell, so that a new map is ready to paint.
#pragma once

#include "core/map/map.h"

namespace lozenge::starter {

/// The layers that the tiles ask for.
inline constexpr QLatin1StringView kGroundLayer{"Ground"};
inline constexpr QLatin1StringView kRoadsLayer{"Roads"};
inline constexpr QLatin1StringView kPropsLayer{"Props"};

/// The values of the terrain set "Ground", from low to high.
enum GroundTerrain : std::uint8_t { Water = 1, Sand, Grass };

struct Options {
    /// For maps with one floor layer, a roof layer and an object layer: roads are drawn on grass, tile 1 is left
    /// blank, and the tiles ask for the layers "floor", "roof" and "objects".
    bool falloutLayers = false;
};

/// Grass, sand, water, road, stone and roof, with the terrain sets "Ground" and "Roads".
Tileset groundTileset(const GridSpec &spec, Options options = {});
/// What stands on one cell, with the terrain set "Walls".
Tileset propsTileset(const GridSpec &spec, Options options = {});
/// Houses that cover four cells.
Tileset housesTileset(const GridSpec &spec, Options options = {});

/// The tiles of the map that have this lozenge.name.
QList<Gid> tilesNamed(const Map &map, QAnyStringView name);

} // namespace lozenge::starter
