// Objects' and tiles' shapes, in whatever frame an engine wants them.
#pragma once

#include "core/exports/engines/stage.h"

namespace lozenge::engines {

/// The same shape, where `toTarget` takes the geometry's world. What that shears or mirrors becomes a polygon.
Object movedShape(const Object &object, const ObjectGeometry &geometry, const Affine &toTarget);
/// The collision shapes of a figure's tile, when its first still fills `box`.
std::vector<Object> collisionShapes(const Map &map, const Figure &figure, WorldRect box);
/// The outline of such a shape, from its position and with its rotation.
QPolygonF outlineOf(const Object &shape);
/// Polygons that neither cross themselves nor lack an area. A polyline gives a thin one for each of its lines.
QList<QPolygonF> solidsOf(const Object &shape);

} // namespace lozenge::engines
