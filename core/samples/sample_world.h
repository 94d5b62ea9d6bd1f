#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

namespace lozenge {

/// Cuts the map into so many across and down, and writes them into the world's folder with tilesets that they share.
/// The middle one comes first. The world's own file is written last.
Result<> writeAsWorld(Map map, QSize pieces, const QString &worldPath);

} // namespace lozenge
