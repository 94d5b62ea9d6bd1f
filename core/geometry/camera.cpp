#include "camera.h"

#include <numbers>

namespace lozenge {

Vec rotated(Vec vector, double degrees)
{
    const double radians = degrees * std::numbers::pi / 180;
    double cosine = std::cos(radians);
    double sine = std::sin(radians);
    if (std::fmod(degrees, 90) == 0) {
        cosine = std::round(cosine);
        sine = std::round(sine);
    }
    return {vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

ScreenPoint Camera::toScreen(WorldPoint point) const
{
    return ScreenPoint{} + rotated((point - centre) * zoom, angle) + viewport / 2;
}

WorldPoint Camera::toWorld(ScreenPoint point) const
{
    return centre + rotated(Vec{point.x, point.y} - viewport / 2, -angle) / zoom;
}

Affine Camera::transform() const
{
    return {rotated({zoom, 0}, angle), rotated({0, zoom}, angle), toScreen({}) - ScreenPoint{}};
}

WorldRect Camera::visibleWorld() const
{
    WorldRect area;
    for (const ScreenPoint corner : {ScreenPoint{}, {viewport.x, 0}, {0, viewport.y}, {viewport.x, viewport.y}})
        area = area.united(WorldRect::of(toWorld(corner)));
    return area;
}

void Camera::pan(Vec by) { centre = centre - rotated(by, -angle) / zoom; }

void Camera::hold(WorldPoint world, ScreenPoint screen)
{
    centre = world - rotated(Vec{screen.x, screen.y} - viewport / 2, -angle) / zoom;
}

void Camera::zoomAt(ScreenPoint fixed, double newZoom)
{
    const WorldPoint held = toWorld(fixed);
    zoom = newZoom;
    hold(held, fixed);
}

void Camera::rotateAt(ScreenPoint fixed, double newAngle)
{
    const WorldPoint held = toWorld(fixed);
    angle = std::remainder(newAngle, 360);
    if (angle == -180)
        angle = 180;
    hold(held, fixed);
}

double Camera::fittingZoom(WorldRect area, double margin) const
{
    const Vec across = rotated({std::max(area.width(), 1.0), 0}, angle);
    const Vec down = rotated({0, std::max(area.height(), 1.0)}, angle);
    return std::min(std::max(viewport.x - 2 * margin, 1.0) / (std::abs(across.x) + std::abs(down.x)),
                    std::max(viewport.y - 2 * margin, 1.0) / (std::abs(across.y) + std::abs(down.y)));
}

} // namespace lozenge
