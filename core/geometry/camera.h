#pragma once

#include "spaces.h"

namespace lozenge {

/// screen = rotate((world - centre) * zoom, angle) + viewport / 2
struct Camera {
    static constexpr double kMaxZoom = 32;

    WorldPoint centre;
    double zoom = 1;
    double angle = 0; ///< Degrees clockwise, in (-180, 180].
    Vec viewport;     ///< Logical pixels.

    ScreenPoint toScreen(WorldPoint point) const;
    WorldPoint toWorld(ScreenPoint point) const;
    /// World to screen, for a painter.
    Affine transform() const;
    /// The box around all that the viewport shows.
    WorldRect visibleWorld() const;

    /// Moves the picture by this many screen pixels.
    void pan(Vec by);
    /// Puts `world` at `screen`.
    void hold(WorldPoint world, ScreenPoint screen);
    /// These two keep what is at `fixed` in place.
    void zoomAt(ScreenPoint fixed, double newZoom);
    void rotateAt(ScreenPoint fixed, double newAngle);
    /// The zoom at which the area just fits, at the present angle, inside a margin of screen pixels.
    double fittingZoom(WorldRect area, double margin) const;

    friend bool operator==(const Camera &, const Camera &) = default;
};

/// Turns clockwise on screen. Exact at multiples of 90 degrees.
Vec rotated(Vec vector, double degrees);

/// How far a layer with these parallax factors is drawn from its place. `camera` is the view's centre, measured
/// from the parallax origin.
constexpr Vec parallaxShift(Vec factor, Vec camera) { return {(1 - factor.x) * camera.x, (1 - factor.y) * camera.y}; }

} // namespace lozenge
