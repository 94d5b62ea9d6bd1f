// A grid in TMX's words, for outputs that borrow them.
#pragma once

#include "core/geometry/grid_kinds.h"

#include <QVariant>

namespace lozenge {

QString orientationName(Orientation orientation);
/// The fields that only some orientations have, such as "staggeraxis". Values are strings or ints.
QList<std::pair<const char *, QVariant>> gridFields(const GridSpec &spec);

} // namespace lozenge
