// JSON gives the members of a class no types. Only the project knows that one is a file, an object or a colour.
#pragma once

#include "core/base/result.h"
#include "core/formats/file_paths.h"
#include "core/map/property_types.h"

namespace lozenge {

/// Those of the nearest project. None when there is no project.
Result<PropertyTypes> propertyTypesNear(const QString &path);

/// Gives the members of a class's value, at any depth, the types that `types` declares, where their values fit.
/// `paths` is of the file that held the value.
void applyMemberTypes(Property &value, const PropertyTypes &types, FilePaths &paths);

/// Null when `types` has no such class or member.
const Property *declaredMember(const PropertyTypes &types, const QString &className, const QString &name);

} // namespace lozenge
