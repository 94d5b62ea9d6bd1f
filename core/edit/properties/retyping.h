#pragma once

#include "core/formats/project_file.h"

#include <optional>

namespace lozenge {

/// The property with the type of `blank`, one of blankProperties(). Empty when its value cannot be said in that type.
/// Text that stands for a file is a path from `folder`.
std::optional<Property> retyped(const Property &property, const Property &blank, const PropertyTypes &types,
                                const QString &folder);

} // namespace lozenge
