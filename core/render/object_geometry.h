// Where objects are drawn. The compositor and the object tools share it.
#pragma once

#include "core/map/view.h"

namespace lozenge {

struct ObjectGeometry {
    /// The object's position in the view's world, about which it rotates.
    WorldPoint anchor;
    /// From the object's own frame (its position at zero, before rotation, in the units of its size and points).
    Affine toWorld;
    /// In its own frame: the box of its picture, text, shape or points.
    WorldRect box;
    /// Null for shapes and text.
    Picture picture;

    WorldRect worldBounds() const;
};

ObjectGeometry objectGeometry(const Map &map, const PlacedLayer &layer, const Object &object);
/// A closed or, for polylines, open outline in the view's world. A point object gives one point.
std::vector<WorldPoint> objectOutline(const Object &object, const ObjectGeometry &geometry);
/// The stored position that puts the object's anchor at this point of the view's world.
Vec positionFor(const Map &map, const PlacedLayer &layer, const Object &object, WorldPoint anchor);

} // namespace lozenge
