#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

namespace lozenge {

/// A Lua file that returns the map in the shape of Tiled's export. Tilesets are embedded, templates are resolved
/// and cells are plain numbers. Art that has no file is written beside it, under a free name.
Result<> exportLua(const Map &map, const QString &path, Progress *progress = nullptr);

} // namespace lozenge
