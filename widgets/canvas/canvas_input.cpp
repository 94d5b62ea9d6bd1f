#include "widgets/canvas/canvas_parts.h"

#include "core/edit/arrow_keys.h"
#include "core/map/qt_geometry.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScopedValueRollback>

namespace lozenge {
namespace {

Qt::KeyboardModifier modifierOfKey(int key)
{
    switch (key) {
    case Qt::Key_Shift:
        return Qt::ShiftModifier;
    case Qt::Key_Control:
        return Qt::ControlModifier;
    case Qt::Key_Alt:
        return Qt::AltModifier;
    default:
        return Qt::NoModifier;
    }
}

bool userIsTyping()
{
    const QWidget *focus = QApplication::focusWidget();
    return focus
        && (focus->inherits("QLineEdit") || focus->inherits("QAbstractSpinBox") || focus->inherits("QPlainTextEdit"));
}

} // namespace

Input Canvas::input() const
{
    return {m_camera.toWorld(m_pointer.value_or(ScreenPoint{})), m_parts->drag ? m_parts->button : Qt::NoButton,
            m_parts->modifiers};
}

bool Canvas::viewportEvent(QEvent *event)
{
    if (!m_parts)
        return false;
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        return handleMouse(static_cast<QMouseEvent *>(event));
    case QEvent::Wheel: {
        const auto &wheel = *static_cast<QWheelEvent *>(event);
        m_pointer = toScreenPoint(wheel.position());
        m_parts->navigator.wheel(wheel, m_workspace.isChecked(QStringLiteral("settings.wheelScrolls")));
        return true;
    }
    case QEvent::NativeGesture: {
        const auto &gesture = *static_cast<QNativeGestureEvent *>(event);
        m_pointer = toScreenPoint(gesture.position());
        m_parts->navigator.gesture(gesture);
        return true;
    }
    case QEvent::Leave:
        if (m_pointer && !m_parts->drag) {
            m_pointer.reset();
            refresh();
            emit pointerMoved();
        }
        return true;
    case QEvent::ContextMenu:
        return true;
    default:
        return QGraphicsView::viewportEvent(event);
    }
}

bool Canvas::handleMouse(QMouseEvent *event)
{
    Parts &parts = *m_parts;
    const bool press = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    m_editor.activate(*this);
    // The canvas takes the keyboard when it is pointed at, so that Space and the modifiers work after a click in a
    // panel.
    if (!hasFocus() && (press || (isActiveWindow() && !userIsTyping())))
        setFocus(Qt::MouseFocusReason);
    m_pointer = toScreenPoint(event->position());
    parts.modifiers = event->modifiers();

    const Camera before = m_camera;
    if (!parts.navigator.mouse(*event)) {
        if (press && parts.drag)
            parts.drag.reset();
        else if (press)
            pressTool(*event);
        else if (parts.drag && !event->buttons().testFlag(parts.button))
            releaseTool();
    }
    if (parts.drag && !parts.edgeScroll.isActive() && !viewport()->rect().contains(event->position().toPoint()))
        parts.edgeScroll.start();
    if (m_camera == before) {
        refresh();
        emit pointerMoved();
    }
    return true;
}

void Canvas::pressTool(const QMouseEvent &event)
{
    Tool *tool = m_editor.tool();
    if (!tool || (event.button() != Qt::LeftButton && event.button() != Qt::RightButton))
        return;
    const QScopedValueRollback running(m_parts->inTool, true);
    ToolContext context = toolContext();
    m_parts->button = event.button();
    m_parts->drag = tool->press(
        context, {input().world, event.button(), event.modifiers(), event.type() == QEvent::MouseButtonDblClick});
}

void Canvas::releaseTool()
{
    const QScopedValueRollback running(m_parts->inTool, true);
    const Input last = input();
    const std::unique_ptr<Drag> drag = std::move(m_parts->drag);
    ToolContext context = toolContext();
    drag->update(context, last);
    drag->finish(context, last);
}

void Canvas::cancelDrag()
{
    if (m_parts->inTool)
        return;
    m_parts->drag.reset();
    refresh();
}

void Canvas::scrollTowardsPointer()
{
    const ScreenPoint point = m_pointer.value_or(ScreenPoint{});
    const Vec beyond = point
        - ScreenPoint{std::clamp(point.x, 0.0, m_camera.viewport.x), std::clamp(point.y, 0.0, m_camera.viewport.y)};
    if (!m_parts->drag || beyond == Vec{}) {
        m_parts->edgeScroll.stop();
        return;
    }
    Camera camera = m_camera;
    camera.pan(
        {-std::round(std::clamp(beyond.x / 4, -20.0, 20.0)), -std::round(std::clamp(beyond.y / 4, -20.0, 20.0))});
    setCamera(camera, true);
}

bool Canvas::handleKey(QKeyEvent *event)
{
    Parts &parts = *m_parts;
    const bool press = event->type() == QEvent::KeyPress;
    if (const Qt::KeyboardModifier modifier = modifierOfKey(event->key())) {
        parts.modifiers = event->modifiers();
        parts.modifiers.setFlag(modifier, press);
    } else if (event->key() == Qt::Key_Space) {
        if (!event->isAutoRepeat())
            parts.navigator.space(press);
    } else if (!press) {
        return false;
    } else if (event->key() == Qt::Key_Escape && parts.drag) {
        parts.drag.reset();
    } else if (ToolContext context = toolContext();
               parts.drag || !m_editor.tool() || !m_editor.tool()->key(context, event->key(), event->modifiers())) {
        if (arrowKeyWay(event->key()) == Vec{})
            return false;
        Camera camera = m_camera;
        camera.pan(arrowKeyWay(event->key()) * (event->modifiers().testFlag(Qt::ShiftModifier) ? -256 : -64));
        setCamera(camera, true);
    }
    refresh();
    return true;
}

bool Canvas::event(QEvent *event)
{
    if (!m_parts)
        return QGraphicsView::event(event);
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        // Esc abandons a drag before it does anything else.
        if (m_parts->drag && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape)
            event->accept();
        return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return handleKey(static_cast<QKeyEvent *>(event)) || QGraphicsView::event(event);
    case QEvent::FocusOut:
        m_parts->navigator.release();
        return true;
    case QEvent::FocusIn:
        return true;
    case QEvent::Hide:
        m_pointer.reset();
        m_parts->animation.stop();
        break;
    case QEvent::Show:
    case QEvent::PaletteChange:
    case QEvent::ScreenChangeInternal:
        refresh();
        break;
    default:
        break;
    }
    return QGraphicsView::event(event);
}

} // namespace lozenge
