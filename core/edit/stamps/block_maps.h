// A block as a map of its own, which is how it leaves the program: on the system's clipboard, or as a stamp's file.
#pragma once

#include "core/edit/tiles/tile_block.h"
#include "core/formats/map_file.h"

namespace lozenge {

/// The smallest map that holds it, with only the layers and tilesets that it uses.
Result<Map> croppedMapOf(const TileBlock &block);
/// All of a map's tiles and objects.
TileBlock blockOf(Map map);

/// A TMX map in which everything is where it was. Art that has no file is inside.
Result<QByteArray> blockText(const TileBlock &block);
Result<TileBlock> parseBlock(QByteArray text, const LoadOptions &options = {});

} // namespace lozenge
