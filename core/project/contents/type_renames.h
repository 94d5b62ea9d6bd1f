// Carrying a change to a project's enums and classes into the files that use them.
#pragma once

#include "core/map/part_walk.h"
#include "core/map/property_types.h"

#include <QHash>

namespace lozenge {

/// Everything is keyed by the names from before.
struct TypeRenames {
    struct EnumChange {
        EnumType after;
        QList<int> newPlaces; ///< For each old value; -1 when it is gone.
    };

    PropertyTypes before;
    QHash<QString, QString> types;
    QHash<QString, QHash<QString, QString>> members;
    QHash<QString, EnumChange> enums;

    bool isEmpty() const { return types.isEmpty() && members.isEmpty() && enums.isEmpty(); }
    /// What leads back from `after`, the types as they then are.
    TypeRenames reversed(const PropertyTypes &after) const;

    /// The properties of a thing of that class. What cannot be carried without losing a value is left as it is, and
    /// the reason goes to `fault`.
    Properties carried(Properties properties, const QString &className, QString *fault = nullptr) const;
    /// For walkParts(). It refers to this object.
    PartVisitor visitor(Reach reach, QString *fault = nullptr) const;
};

} // namespace lozenge
