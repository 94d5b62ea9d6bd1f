// Enums and classes, as a project or a game defines them.
#pragma once

#include "core/map/properties.h"

#include <QColor>
#include <QHash>
#include <QMap>
#include <QStringList>

namespace lozenge {

struct EnumType {
    QStringList values;
    bool storedAsInt = false; ///< The value's index or, with flags, a bit for each value. Else names and commas.
    bool flags = false;
};

struct ClassType {
    Properties members; ///< With their default values.
    QStringList useAs;  ///< Such as "property", "object", "tile", "layer", "map". Empty for all.
    QColor color;       ///< Of its objects' shapes. Invalid when there is none.
};

/// By the name that Property::customType or a className gives.
struct PropertyTypes {
    QMap<QString, EnumType> enums;
    QMap<QString, ClassType> classes;
};

using ClassColors = QHash<QString, QColor>;
/// Of the classes that objects can have.
ClassColors classColorsOf(const PropertyTypes &types);

} // namespace lozenge
