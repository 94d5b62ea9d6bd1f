// Taking the brush's tiles from the map.
#pragma once

#include "core/edit/tiles/tile_options.h"
#include "core/edit/tool.h"

namespace lozenge {

/// A click takes the tile that is seen or, with Shift, the current layer's. A drag takes a box as a stamp.
std::unique_ptr<Drag> beginTilePick(ToolContext &context, const Input &input, const TileOptions &options,
                                    bool switchToBrush);
/// False when there is no terrain under the point.
bool pickTerrain(ToolContext &context, WorldPoint point);

/// Makes the stamp the brush, for the tool that places objects too.
void setStamp(Document &document, Stamp stamp);
/// As that, for a stamp in the gids of `source`. The map borrows the tilesets that it lacks until they are used.
void setForeignStamp(Document &document, const Stamp &stamp, const Map &source);

} // namespace lozenge
