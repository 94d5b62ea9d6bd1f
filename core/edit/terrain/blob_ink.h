// Sets of 47 tiles, in which a cell either has the terrain or not, and its tile shows which neighbours have it too.
#pragma once

#include "core/edit/terrain/terrain_tiles.h"
#include "core/edit/tiles/ink.h"

namespace lozenge {

/// Whether these are the marks of a blob tile: one terrain, and at a corner only if on both edges beside it.
bool isBlobShape(const TerrainMarks &marks);
bool isBlobSet(const TerrainSet &set);
/// Paints whole cells. The tile for a cell on its own is the terrain's picture, if that has no marks.
std::shared_ptr<const Ink> blobInk(const Map &map, PaintTarget target, TerrainChoice choice, InkSettings settings);

} // namespace lozenge
