// The fields of custom properties, at any depth, with what they inherit.
#pragma once

#include "core/edit/properties/fields.h"

namespace lozenge {

/// The custom properties of one thing.
struct Holder {
    struct Base {
        QString name; ///< Such as "class Door".
        Properties properties;
    };

    Properties own;
    std::vector<Base> bases; ///< The weakest first.
};

/// Calls its second argument on each of the things, and keeps what that did to `own`.
using HolderEditor = std::function<void(Map &, const std::function<void(Holder &)> &)>;

/// A heading, then a field for each property that any of them has. `map` names the objects that are referred to.
void appendCustomFields(Fields &fields, const Map &map, std::vector<Holder> holders, HolderEditor edit,
                        const SharedTypes &types);

/// The members of that class, if there is one.
void addClassBase(Holder &holder, const QString &className, const PropertyTypes &types);

} // namespace lozenge
