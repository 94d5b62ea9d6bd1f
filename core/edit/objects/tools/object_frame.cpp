#include "core/edit/objects/tools/object_frame.h"

#include <numbers>

namespace lozenge {
namespace {

constexpr double kRoomForSideGrip = 44;    // Screen pixels.
constexpr double kRoomForCornerGrips = 12; // Screen pixels.
constexpr double kRotationReach = 20;      // Screen pixels.

bool hasExtent(const Object &object)
{
    return object.gid != 0 || hasPoints(object) || (object.shape != ObjectShape::Point && object.size != Vec{});
}

} // namespace

std::vector<Vec> ObjectFrame::grips(double zoom) const
{
    const double width = length(at({1, 0}) - at({0, 0})) * zoom;
    const double height = length(at({0, 1}) - at({0, 0})) * zoom;
    if (std::max(width, height) < kRoomForCornerGrips)
        return {};
    std::vector<Vec> found{{1, 1}, {0, 1}, {1, 0}, {0, 0}};
    if (!uniform && width >= kRoomForSideGrip && height > 0)
        found.insert(found.end(), {{0.5, 0}, {0.5, 1}});
    if (!uniform && height >= kRoomForSideGrip / 2 && width > 0)
        found.insert(found.end(), {{0, 0.5}, {1, 0.5}});
    return found;
}

WorldPoint ObjectFrame::rotationHandle(double zoom) const
{
    return at({0.5, 0}) - toWorld.yAxis * (kRotationReach / zoom / length(toWorld.yAxis));
}

std::vector<Mark> ObjectFrame::marks(double zoom) const
{
    Mark handles{Mark::Kind::Handles};
    for (const Vec grip : grips(zoom))
        handles.points.push_back(at(grip));
    if (handles.points.empty())
        return {};
    return {{Mark::Kind::Outline, Mark::Tone::Faint, {at({0, 0}), at({1, 0}), at({1, 1}), at({0, 1})}},
            {Mark::Kind::Path, Mark::Tone::Faint, {at({0.5, 0}), rotationHandle(zoom)}},
            {Mark::Kind::Dots, Mark::Tone::Accent, {rotationHandle(zoom)}},
            std::move(handles)};
}

std::optional<ObjectFrame> frameAround(const std::vector<SeenObject> &objects)
{
    WorldRect bounds;
    for (const SeenObject &each : objects) {
        const PlacedLayer &layer = each.placer->layer();
        if (each.placer->ownGrid() || layer.locked || !layer.visible || layer.below)
            return {};
        const ObjectGeometry geometry = each.placer->geometry(*each.object);
        if (objects.size() == 1)
            return hasExtent(*each.object) ? std::optional(ObjectFrame{geometry.toWorld, geometry.box}) : std::nullopt;
        bounds = bounds.united(geometry.worldBounds());
    }
    return bounds.empty() ? std::nullopt : std::optional(ObjectFrame{{}, bounds, true});
}

Qt::CursorShape resizeCursor(const ObjectFrame &frame, Vec grip, const Camera &camera)
{
    const Vec outward = rotated(frame.toWorld.linear(grip - Vec{0.5, 0.5}), camera.angle);
    constexpr std::array cursors{Qt::SizeHorCursor, Qt::SizeFDiagCursor, Qt::SizeVerCursor, Qt::SizeBDiagCursor};
    return cursors[floorMod(qRound(std::atan2(outward.y, outward.x) * 4 / std::numbers::pi), 4)];
}

bool hasPoints(const Object &object)
{
    return object.gid == 0 && (object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline);
}

std::vector<WorldPoint> pointHandles(const SeenObject &placed)
{
    const Affine toWorld = placed.placer->geometry(*placed.object).toWorld;
    std::vector<WorldPoint> points;
    for (const Vec point : placed.object->points)
        points.push_back(toWorld(WorldPoint{} + point));
    return points;
}

std::vector<WorldPoint> insertionHandles(const SeenObject &placed)
{
    const std::vector<WorldPoint> points = pointHandles(placed);
    const std::size_t open = placed.object->shape == ObjectShape::Polyline ? 1 : 0;
    std::vector<WorldPoint> middles;
    for (std::size_t i = 0; i + open < points.size(); ++i)
        middles.push_back(points[i] + (points[(i + 1) % points.size()] - points[i]) / 2);
    return middles;
}

std::vector<Mark> pointMarks(const SeenObject &placed, const QSet<int> &chosen)
{
    std::vector<Mark> marks{{Mark::Kind::Dots, Mark::Tone::Accent, insertionHandles(placed)},
                            {Mark::Kind::Handles, Mark::Tone::Accent, pointHandles(placed)},
                            {Mark::Kind::Handles, Mark::Tone::Good}};
    for (const int point : chosen)
        marks[2].points.push_back(marks[1].points[point]);
    return marks;
}

Mark outlineMark(const Placer &placer, const Object &object, Mark::Tone tone)
{
    std::vector<WorldPoint> points = placer.outline(object);
    if (points.size() == 1)
        return {Mark::Kind::Dots, tone, std::move(points)};
    const bool open = hasPoints(object) && object.shape == ObjectShape::Polyline;
    return {open ? Mark::Kind::Path : Mark::Kind::Outline, tone, std::move(points)};
}

} // namespace lozenge
