// Reading and changing a property inside classes and lists.
#pragma once

#include "core/edit/properties/custom_fields.h"

namespace lozenge {

/// A member's name, or an item's index.
struct PathStep {
    QString name;
    int index = -1;
};
using PropertyPath = QList<PathStep>;

struct ResolvedProperty {
    Property property; ///< With the type that its class gives it.
    QString inheritedFrom;
    bool overrides = false; ///< It is the holder's own, and hides an inherited value.
};

std::optional<ResolvedProperty> resolveProperty(const Holder &holder, const PropertyPath &path,
                                                const PropertyTypes &types);
/// The steps that lead on from there: to the holder's properties when `path` is empty.
QList<PathStep> stepsFrom(const Holder &holder, const PropertyPath &path, const PropertyTypes &types);
/// The holder's own property there, made from the inherited one if need be. Null when there is neither.
Property *ownProperty(Holder &holder, const PropertyPath &path, const PropertyTypes &types);
/// The members or items there; for an empty path, the holder's own properties.
Properties *ownMembers(Holder &holder, const PropertyPath &path, const PropertyTypes &types);

} // namespace lozenge
