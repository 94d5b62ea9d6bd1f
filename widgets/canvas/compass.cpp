#include "widgets/canvas/compass.h"

#include "widgets/canvas/canvas.h"
#include "widgets/canvas/navigator.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <numbers>

namespace lozenge {

Compass::Compass(Canvas &canvas) : QAbstractButton(&canvas), m_canvas(canvas)
{
    setFixedSize(44, 44);
    setFocusPolicy(Qt::NoFocus);
    setCursor(Qt::PointingHandCursor);
    setAccessibleName(tr("Compass"));
    setToolTip(tr("Drag to rotate the view. Click to set it upright."));
    connect(this, &QAbstractButton::clicked, this, [this] {
        if (!m_dragged)
            m_canvas.rotateTo(0);
    });
}

void Compass::paintEvent(QPaintEvent * /*event*/)
{
    const ThemeColors colors = themeColors();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(rect()).center());
    painter.setPen(colors.border);
    painter.setBrush(colors.window);
    painter.drawEllipse(QPointF(), 20, 20);
    painter.rotate(m_canvas.camera().angle);
    painter.setPen(QPen(colors.mutedText, 1.2));
    painter.drawLine(QLineF(-16, 0, -12.5, 0));
    painter.drawLine(QLineF(16, 0, 12.5, 0));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors.bad);
    painter.drawPolygon(QPolygonF({{0, -15}, {5.5, 0}, {-5.5, 0}}));
    painter.setBrush(colors.mutedText);
    painter.drawPolygon(QPolygonF({{0, 15}, {5.5, 0}, {-5.5, 0}}));
}

void Compass::mousePressEvent(QMouseEvent *event)
{
    m_pressedAt = event->position();
    m_dragged = false;
    QAbstractButton::mousePressEvent(event);
}

void Compass::mouseMoveEvent(QMouseEvent *event)
{
    event->accept();
    m_dragged = m_dragged || (event->position() - m_pressedAt).manhattanLength() > 4;
    if (!m_dragged || !event->buttons().testFlag(Qt::LeftButton))
        return;
    const QPointF way = event->position() - QRectF(rect()).center();
    const double degrees = std::atan2(way.x(), -way.y()) * 180 / std::numbers::pi;
    m_canvas.rotateTo(caughtAngle(degrees, event->modifiers().testFlag(Qt::AltModifier)));
}

} // namespace lozenge
