#pragma once

#include "core/formats/file_io.h"
#include "core/map/map.h"

namespace lozenge {

/// A Lua file that returns the map in the shape of Tiled's export. Tilesets are embedded, templates are resolved
/// and cells are plain numbers. Art that has no file is written beside it, under a free name.
Result<> exportLua(const Map &map, const QString &path, Progress *progress = nullptr);
/// Only the text, of a map that needs none of that.
Result<> printLua(const Map &map, const QString &path, const ByteSink &sink, Progress *progress = nullptr);

} // namespace lozenge
