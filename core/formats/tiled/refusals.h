// Why a load or a save stops: it was cancelled, or a limit was passed.
#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

#include <string_view>

namespace lozenge::tiled {

class Element;

Error cancelledError();
void stopIfCancelled(const Progress *progress);
QString tooManyLayers();
QString tooManyObjects();
QString tooManyTilesets();
QString tooManyCells();
QString tooDeep();
/// Why a map, layer or chunk cannot have this size; else empty.
QString sizeFault(int width, int height);
/// Why we would refuse to open this map; else empty.
QString limitFault(const Map &map);
void requireWithin(const Element &element, std::string_view name, qint64 value, qint64 lowest, qint64 highest);

} // namespace lozenge::tiled
