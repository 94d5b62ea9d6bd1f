// Taking the brush's tiles from the map.
#pragma once

#include "core/edit/tiles/tile_options.h"
#include "core/edit/tool.h"

namespace lozenge {

/// A click takes the tile in the cell or, if that is empty, the one seen there. A drag takes a box as a stamp.
std::unique_ptr<Drag> beginTilePick(ToolContext &context, const Input &input, const TileOptions &options,
                                    bool switchToBrush);
/// False when there is no terrain under the point.
bool pickTerrain(ToolContext &context, WorldPoint point);

/// Makes the stamp the brush, for the tool that places objects too.
void setStamp(Document &document, Stamp stamp);

} // namespace lozenge
