#pragma once

#include "core/geometry/camera.h"

#include <QElapsedTimer>

#include <optional>

class QMouseEvent;
class QNativeGestureEvent;
class QWheelEvent;

namespace lozenge {

class Canvas;

/// The zoom `steps` rungs away on the ladder of powers of two and one and a half times them.
double steppedZoom(double zoom, int steps);
/// Catches at 0 degrees or, when `inSteps`, goes by 15.
double caughtAngle(double degrees, bool inSteps);

/// Turns mouse, wheel, trackpad and the space bar into camera moves.
class Navigator {
public:
    explicit Navigator(Canvas &canvas) : m_canvas(canvas) {}

    /// True when the event was a camera move, and so is not the tool's.
    bool mouse(const QMouseEvent &event);
    void wheel(const QWheelEvent &event, bool wheelScrolls);
    void gesture(const QNativeGestureEvent &event);
    /// A tap fits the map; holding it pans.
    void space(bool down);
    void release();

    /// A move is going on, or the next press would begin one.
    bool isActive() const { return m_button != Qt::NoButton || m_spaceHeld; }
    Qt::CursorShape cursor() const;

private:
    double bearing(ScreenPoint point) const;

    Canvas &m_canvas;
    Qt::MouseButton m_button = Qt::NoButton;
    bool m_rotating = false;
    bool m_spaceHeld = false;
    QElapsedTimer m_spaceTap; ///< Valid while the press could still be a tap.
    ScreenPoint m_last;
    double m_freeAngle = 0; ///< The angle before it is caught.
};

} // namespace lozenge
