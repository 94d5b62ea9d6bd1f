#pragma once

#include "core/edit/tiles/flood.h"
#include "core/edit/tiles/ink.h"
#include "core/edit/tiles/tile_options.h"
#include "core/edit/tool.h"

namespace lozenge {

/// The options must outlive the tool.
std::shared_ptr<Tool> makeBrushTool(const TileOptions &options);
std::shared_ptr<Tool> makeTerrainTool(const TileOptions &options);
std::shared_ptr<Tool> makeEraserTool(const TileOptions &options);
std::shared_ptr<Tool> makeFillTool(const TileOptions &options);
std::shared_ptr<Tool> makeShapeTool(const TileOptions &options);

/// The gestures of the brush and of the shape tool, for any ink. `text` names the undo step.
std::unique_ptr<Drag> beginStroke(ToolContext &context, const Input &input, std::shared_ptr<const Ink> ink,
                                  QString text);
std::unique_ptr<Drag> beginShape(Axial start, const TileOptions &options, std::shared_ptr<const Ink> ink, QString text);

/// The cells of the current layer that are like this one, for the fill, the wand and the same-tile tool. On a stack
/// they are those of one plateau, and `painted` says which of the tiles that stand there count.
FloodArea floodAreaAt(const ToolContext &context, const TileOptions &options, const Pick &pick, Gid painted = 0);
FloodArea floodAreaAt(const ToolContext &context, const TileOptions &options, Cell start);
/// "3 × 4"
QString boxSizeText(const Grid &grid, Axial from, Axial to, BoxSides sides);

} // namespace lozenge
