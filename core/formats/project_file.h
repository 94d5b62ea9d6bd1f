// The enums and classes of a Tiled project. Nothing else in such a file is used; its commands are never run.
#pragma once

#include "core/base/result.h"
#include "core/map/property_types.h"

class QJsonArray;

namespace lozenge {

/// The nearest .tiled-project in the map's folder or above it. Empty when there is none.
QString findProject(const QString &mapPath);
Result<PropertyTypes> loadPropertyTypes(const QString &projectPath);
/// Adds those of a project's "propertyTypes". Default files are found from `folder`.
void addPropertyTypes(PropertyTypes &types, const QJsonArray &definitions, const QString &folder = {});

} // namespace lozenge
