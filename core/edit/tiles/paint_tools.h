#pragma once

#include "core/edit/tiles/flood.h"
#include "core/edit/tiles/tile_options.h"
#include "core/edit/tool.h"

namespace lozenge {

/// The options must outlive the tool.
std::shared_ptr<Tool> makeBrushTool(const TileOptions &options);
std::shared_ptr<Tool> makeTerrainTool(const TileOptions &options);
std::shared_ptr<Tool> makeEraserTool(const TileOptions &options);
std::shared_ptr<Tool> makeFillTool(const TileOptions &options);
std::shared_ptr<Tool> makeShapeTool(const TileOptions &options);

/// The cells of the current layer that are like this one, for the fill, the wand and the same-tile tool.
FloodArea floodAreaAt(const ToolContext &context, const TileOptions &options, Cell start);
/// "3 × 4"
QString boxSizeText(const Grid &grid, Axial from, Axial to, BoxSides sides);

} // namespace lozenge
