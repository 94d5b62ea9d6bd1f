// The enums and classes of a Tiled project. Nothing else in such a file is used; its commands are never run.
#pragma once

#include "core/base/result.h"
#include "core/map/properties.h"

#include <QMap>
#include <QStringList>

class QJsonArray;

namespace lozenge {

struct EnumType {
    QStringList values;
    bool storedAsInt = false; ///< The value's index or, with flags, a bit for each value. Else names and commas.
    bool flags = false;
};

struct ClassType {
    Properties members; ///< With their default values.
    QStringList useAs;  ///< Such as "property", "object", "tile", "layer", "map". Empty for all.
};

/// By the name that Property::customType or a className gives.
struct PropertyTypes {
    QMap<QString, EnumType> enums;
    QMap<QString, ClassType> classes;
};

/// The nearest .tiled-project in the map's folder or above it. Empty when there is none.
QString findProject(const QString &mapPath);
Result<PropertyTypes> loadPropertyTypes(const QString &projectPath);
/// Adds those of a project's "propertyTypes". Default files are found from `folder`.
void addPropertyTypes(PropertyTypes &types, const QJsonArray &definitions, const QString &folder = {});

} // namespace lozenge
