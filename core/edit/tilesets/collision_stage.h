// A map of one tile, on which the object tools edit that tile's collision shapes.
#pragma once

#include "core/edit/tool.h"

namespace lozenge {

/// Its top layer holds the shapes, in the coordinates in which the tileset stores them. The tile may not exist.
Map collisionStage(const Tileset &tileset, int id);
inline const ObjectList &stageShapes(const Map &stage) { return stage.layers.back().objects; }
WorldRect stagePictureBounds(const Map &stage);
/// The box around the tile's picture and its cell.
WorldRect stageBounds(const Map &stage);

/// A shape around the pixels that are not transparent.
void addBoxAroundArt(ToolContext &context);
/// The copies go a little aside, as the next cell is off the tile.
void duplicateShapes(ToolContext &context);

} // namespace lozenge
