#include "core/exports/engines/shapes.h"

#include "core/edit/tilesets/collision_stage.h"
#include "core/geometry/camera.h"
#include "core/map/qt_geometry.h"
#include "core/map/turn_flags.h"

#include <QLineF>
#include <QPainterPath>

#include <numbers>
#include <ranges>

namespace lozenge::engines {
namespace {

constexpr int kPiecesOfAQuarter = 6;

bool onlyRotates(const Affine &map)
{
    return length(map.yAxis - Vec{-map.xAxis.y, map.xAxis.x}) < 1e-9 && std::abs(length(map.xAxis) - 1) < 1e-9;
}

double areaOf(const QPolygonF &polygon)
{
    double twice = 0;
    for (qsizetype i = 0; i < polygon.size(); ++i)
        twice += cross(toVec(polygon[i]), toVec(polygon[(i + 1) % polygon.size()]));
    return std::abs(twice) / 2;
}

bool crossesItself(const QPolygonF &polygon)
{
    const qsizetype count = polygon.size();
    for (qsizetype i = 0; i < count; ++i) {
        for (qsizetype k = i + 2; k < count - (i == 0 ? 1 : 0); ++k) {
            if (QLineF(polygon[i], polygon[i + 1]).intersects({polygon[k], polygon[(k + 1) % count]}, nullptr)
                == QLineF::BoundedIntersection)
                return true;
        }
    }
    return false;
}

QPolygonF withoutRepeats(QPolygonF polygon)
{
    polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
    if (polygon.size() > 1 && polygon.isClosed())
        polygon.removeLast();
    return polygon;
}

} // namespace

Object movedShape(const Object &object, const ObjectGeometry &geometry, const Affine &toTarget)
{
    const Affine whole = toTarget * geometry.toWorld;
    Object shape = object;
    shape.foreign.reset();
    shape.position = whole.shift;
    if (onlyRotates(whole) && object.shape != ObjectShape::Capsule) {
        shape.rotation = std::round(std::atan2(whole.xAxis.y, whole.xAxis.x) * 180e6 / std::numbers::pi) / 1e6;
        return shape;
    }
    std::vector<WorldPoint> outline;
    appendOwnOutline(outline, object, geometry, kPiecesOfAQuarter);
    shape.rotation = 0;
    shape.size = {};
    shape.points.clear();
    if (outline.size() < 2) {
        shape.shape = ObjectShape::Point;
        return shape;
    }
    shape.shape = object.shape == ObjectShape::Polyline ? ObjectShape::Polyline : ObjectShape::Polygon;
    for (const WorldPoint point : outline)
        shape.points.append(whole.linear(point - WorldPoint{}));
    return shape;
}

std::vector<Object> collisionShapes(const Map &map, const Figure &figure, WorldRect box)
{
    const TileRef ref = map.tileRef(figure.gid);
    const Tile *tile = recordOf(map, figure.gid);
    if (!tile || tile->collision.empty())
        return {};
    const Map stage = collisionStage(ref.tileset(), ref.id);
    const PlacedLayer layer = placeLayer(stage, {}, stage.layers.back().id);
    const QSize picture = map.picture(figure.gid).rect.size();
    const WorldPoint middle =
        stage.grid().centre(Cell{}) + tileAnchor(stage.spec) + Vec{1.0 * picture.width(), -1.0 * picture.height()} / 2;

    const Flips flips = Flips::of(figure.gid, flagsTurnBySixths(map.spec));
    const QSize texture = figure.stills.front().texture->size();
    const auto shown = [&](Vec way) {
        way = flips.transposed ? Vec{way.y, way.x} : way;
        way = rotated({flips.horizontal ? -way.x : way.x, flips.vertical ? -way.y : way.y}, 60.0 * flips.sixths);
        return Vec{way.x * box.width() / texture.width(), way.y * box.height() / texture.height()};
    };
    Affine toBox{shown({1, 0}), shown({0, 1}), {}};
    toBox.shift = box.centre() - toBox(middle);
    std::vector<Object> shapes;
    for (const Object &object : layer.layer->objects)
        shapes.push_back(movedShape(object, objectGeometry(stage, layer, object), toBox));
    return shapes;
}

QPolygonF outlineOf(const Object &shape)
{
    ObjectGeometry geometry;
    geometry.box =
        shape.points.isEmpty() ? toWorldRect(QRectF({}, toQt(shape.size)).normalized()) : WorldRect{0, 0, 1, 1};
    std::vector<WorldPoint> points;
    appendOwnOutline(points, shape, geometry, kPiecesOfAQuarter);
    QPolygonF outline;
    for (const WorldPoint point : points)
        outline.append(toQt(rotated(point - WorldPoint{}, shape.rotation)));
    return outline;
}

QList<QPolygonF> solidsOf(const Object &shape)
{
    const QPolygonF outline = outlineOf(shape);
    QList<QPolygonF> solids;
    if (shape.shape == ObjectShape::Polyline) {
        for (const auto [from, to] : outline | std::views::pairwise) {
            const QPointF way = to - from;
            const QPointF aside = QPointF(-way.y(), way.x()) / std::max(2 * length(toVec(way)), 1e-9);
            solids.append(QPolygonF({from - aside, to - aside, to + aside, from + aside}));
        }
    } else if (const QPolygonF polygon = withoutRepeats(outline); !crossesItself(polygon)) {
        solids.append(polygon);
    } else {
        QPainterPath path;
        path.addPolygon(polygon);
        for (const QPolygonF &part : path.simplified().toSubpathPolygons())
            solids.append(withoutRepeats(part));
    }
    solids.removeIf([](const QPolygonF &polygon) { return !(areaOf(polygon) > 0.01); });
    return solids;
}

} // namespace lozenge::engines
