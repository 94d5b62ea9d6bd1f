// The enums and classes of a Tiled project. Its commands are never run.
#pragma once

#include "core/base/result.h"
#include "core/map/property_types.h"

class QJsonArray;

namespace lozenge {

/// The nearest .tiled-project in the map's folder or above it. Empty when there is none.
QString findProject(const QString &mapPath);
Result<PropertyTypes> loadPropertyTypes(const QString &projectPath);
/// A class's "members", or the "properties" of a project or a world. Files are found from `folder`.
Properties propertiesFromJson(const QJsonArray &list, const QString &folder);
/// Adds those of a project's "propertyTypes". Default files are found from `folder`.
void addPropertyTypes(PropertyTypes &types, const QJsonArray &definitions, const QString &folder = {});

} // namespace lozenge
