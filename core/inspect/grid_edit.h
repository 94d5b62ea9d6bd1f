#pragma once

#include "core/base/result.h"
#include "core/geometry/fife_values.h"
#include "core/map/map.h"

namespace lozenge {

Result<> canChangeGrid(const Map &map);
/// The map with one of its grid's three values changed. Cells keep their columns and rows.
Result<Map> withFifeValue(Map map, Vec FifeValues::*which, Vec value);

} // namespace lozenge
