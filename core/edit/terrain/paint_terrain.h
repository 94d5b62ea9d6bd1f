// Painting meaning, and letting the terrain set choose the art.
#pragma once

#include "core/edit/tiles/ink.h"

namespace lozenge {

/// Gives every corner and edge of these cells the terrain, and mends the tiles around them. A set of edges with bare
/// sites, such as roads, only links the cells to each other. Does nothing if the map has no such terrain.
void paintTerrain(Map &map, int layerId, TerrainChoice choice, const CellSet &cells, std::uint32_t seed = 0);
/// Along straight lines between the waypoints, as the brush does: a road, or a band of whole cells.
void paintTerrainPath(Map &map, int layerId, TerrainChoice choice, std::span<const Cell> waypoints,
                      std::uint32_t seed = 0);

/// Why this terrain cannot be painted on this map. Empty if it can.
QString terrainProblem(const Map &map, TerrainChoice choice);
/// There must be no such problem.
std::shared_ptr<const Ink> terrainInk(const Map &map, PaintTarget target, TerrainChoice choice, InkSettings settings);

/// The choice if the map has it, else the map's first terrain, else none.
TerrainChoice validTerrain(const Map &map, TerrainChoice choice);
/// The terrain of the corner or edge nearest to the point, preferring the set of `current`.
std::optional<TerrainChoice> terrainAt(const Map &map, const PlacedLayer &placed, WorldPoint point,
                                       TerrainChoice current);
/// A tile that shows the terrain: the one that the file names, else the one with most of it. 0 if there is none.
Gid terrainSample(const Map &map, TerrainChoice choice);

} // namespace lozenge
