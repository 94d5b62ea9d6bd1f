// Properties by which one object names another.
#pragma once

#include "core/edit/objects/object_store.h"

namespace lozenge {

struct Reference {
    ObjectSlot from;
    ObjectSlot to;
};

/// Those that lead to an object of the map, from any depth of classes and lists.
std::vector<Reference> findReferences(const Map &map);
/// Replaces each id other than 0 that the properties name.
void changeReferences(Properties &properties, const std::function<int(int)> &newId);

} // namespace lozenge
