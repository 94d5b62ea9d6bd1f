#include "widgets/canvas/navigator.h"

#include "core/map/qt_geometry.h"
#include "widgets/canvas/canvas.h"

#include <QMouseEvent>

#include <numbers>

namespace lozenge {

double steppedZoom(double zoom, int steps)
{
    for (; steps != 0; steps -= steps > 0 ? 1 : -1) {
        const double nudged = zoom * (steps > 0 ? 1.05 : 0.95);
        const double power = std::exp2(std::floor(std::log2(nudged)));
        const bool pastMiddle = nudged >= 1.5 * power;
        zoom = power * (steps > 0 ? (pastMiddle ? 2 : 1.5) : (pastMiddle ? 1.5 : 1));
    }
    return zoom;
}

double caughtAngle(double degrees, bool inSteps)
{
    if (inSteps)
        return std::round(degrees / 15) * 15;
    return std::abs(std::remainder(degrees, 360)) < 3 ? 0 : degrees;
}

double Navigator::bearing(ScreenPoint point) const
{
    const Vec way = point - (ScreenPoint{} + m_canvas.camera().viewport / 2);
    return std::atan2(way.y, way.x) * 180 / std::numbers::pi;
}

bool Navigator::mouse(const QMouseEvent &event)
{
    const ScreenPoint point = toScreenPoint(event.position());
    Camera camera = m_canvas.camera();
    if (event.type() == QEvent::MouseButtonPress || event.type() == QEvent::MouseButtonDblClick) {
        if (m_button != Qt::NoButton)
            return true;
        if (event.button() != Qt::MiddleButton && !(m_spaceHeld && event.button() == Qt::LeftButton))
            return false;
        m_button = event.button();
        m_rotating = event.modifiers().testFlag(Qt::ShiftModifier);
        m_freeAngle = camera.angle;
        m_spaceTap.invalidate();
    } else if (m_button == Qt::NoButton) {
        return false;
    } else if (event.type() == QEvent::MouseButtonRelease) {
        if (event.button() != m_button)
            return false;
        m_button = Qt::NoButton;
    } else if (m_rotating) {
        // About the view's centre, so the picture follows the pointer like a turntable.
        m_freeAngle += bearing(point) - bearing(m_last);
        camera.rotateAt(ScreenPoint{} + camera.viewport / 2,
                        caughtAngle(m_freeAngle, event.modifiers().testFlag(Qt::AltModifier)));
        m_canvas.setCamera(camera, true);
    } else {
        camera.pan(point - m_last);
        m_canvas.setCamera(camera, true);
    }
    m_last = point;
    return true;
}

void Navigator::wheel(const QWheelEvent &event, bool wheelScrolls)
{
    constexpr int kNotch = 120;
    Camera camera = m_canvas.camera();
    const QPoint turned = event.angleDelta();
    const bool trackpad = event.phase() != Qt::NoScrollPhase || !event.pixelDelta().isNull() || turned.x() != 0;
    const bool sideways = event.modifiers().testFlag(Qt::ShiftModifier);
    if (!event.modifiers().testFlag(Qt::ControlModifier) && (trackpad || wheelScrolls || sideways)) {
        const QPointF by = event.pixelDelta().isNull() ? turned / 2 : event.pixelDelta();
        camera.pan(toVec(sideways && by.x() == 0 ? by.transposed() : by));
        m_canvas.setCamera(camera, true);
    } else if (turned.y() % kNotch == 0) {
        m_canvas.zoomBy(turned.y() / kNotch);
    } else {
        m_canvas.zoomTo(camera.zoom * std::exp2(turned.y() / (2.0 * kNotch)));
    }
}

void Navigator::gesture(const QNativeGestureEvent &event)
{
    Camera camera = m_canvas.camera();
    if (event.gestureType() == Qt::BeginNativeGesture) {
        m_freeAngle = camera.angle;
    } else if (event.gestureType() == Qt::ZoomNativeGesture) {
        m_canvas.zoomTo(camera.zoom * (1 + event.value()));
    } else if (event.gestureType() == Qt::RotateNativeGesture) {
        m_freeAngle += event.value();
        camera.rotateAt(toScreenPoint(event.position()),
                        caughtAngle(m_freeAngle, event.modifiers().testFlag(Qt::AltModifier)));
        m_canvas.setCamera(camera, true);
    } else if (event.gestureType() == Qt::PanNativeGesture) {
        camera.pan(toVec(event.delta()));
        m_canvas.setCamera(camera, true);
    }
}

void Navigator::space(bool down)
{
    constexpr int kLongestTap = 250; // Milliseconds.
    m_spaceHeld = down;
    if (down)
        m_spaceTap.start();
    else if (m_spaceTap.isValid() && m_spaceTap.elapsed() < kLongestTap && !m_canvas.isDragging())
        m_canvas.fitMap();
}

void Navigator::release()
{
    m_spaceHeld = false;
    m_button = Qt::NoButton;
    m_spaceTap.invalidate();
}

Qt::CursorShape Navigator::cursor() const
{
    return m_button == Qt::NoButton ? Qt::OpenHandCursor : Qt::ClosedHandCursor;
}

} // namespace lozenge
