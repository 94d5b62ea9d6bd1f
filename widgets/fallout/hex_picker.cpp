#include "widgets/fallout/hex_picker.h"

#include "core/fallout/game/directions.h"
#include "core/fallout/numbering.h"
#include "core/map/qt_geometry.h"
#include "widgets/canvas/marks.h"
#include "widgets/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace lozenge {

HexPicker::HexPicker(std::function<void(int)> picked) : m_picked(std::move(picked))
{
    setCursor(Qt::CrossCursor);
    setMinimumHeight(160);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void HexPicker::showMap(const Map &map, int hex)
{
    m_scene.setMap(map);
    m_centre = falloutHexGrid().centre(fallout::cellOfHex(std::clamp(hex, 0, fallout::kHexCount - 1)));
    showText({});
}

void HexPicker::showText(const QString &text)
{
    m_text = text;
    update();
}

void HexPicker::setArrival(fallout::Arrival arrival)
{
    m_arrival = arrival;
    if (arrival.hex >= 0 && isVisible() && !QRectF(rect()).contains(placeOf(arrival.hex)))
        m_centre = falloutHexGrid().centre(fallout::cellOfHex(arrival.hex));
    update();
}

Camera HexPicker::camera() const
{
    Camera camera;
    camera.centre = m_centre;
    camera.zoom = m_zoom;
    camera.viewport = {1.0 * width(), 1.0 * height()};
    return camera;
}

QPointF HexPicker::placeOf(int hex) const
{
    return toQt(camera().toScreen(falloutHexGrid().centre(fallout::cellOfHex(hex))));
}

void HexPicker::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (!m_text.isEmpty()) {
        painter.fillRect(rect(), themeColors().base);
        painter.setPen(themeColors().mutedText);
        painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, m_text);
        return;
    }
    const double ratio = devicePixelRatioF();
    QImage picture(size() * ratio, QImage::Format_RGB32);
    picture.fill(themeColors().base);
    const WorldPoint corner = camera().toWorld({0, 0});
    const double scale = m_zoom * ratio;
    m_scene.draw(picture, picture.rect(), {scale, std::llround(corner.x * scale), std::llround(corner.y * scale)},
                 {{.elevation = m_arrival.elevation, .showRoofs = false}});
    picture.setDevicePixelRatio(ratio);
    painter.drawImage(QPoint(), picture);
    if (m_arrival.hex < 0)
        return;
    const Grid hexes = falloutHexGrid();
    const Axial hex = hexes.toAxial(fallout::cellOfHex(m_arrival.hex));
    const WorldPoint centre = hexes.centre(hex);
    paintMarks(painter, camera(),
               std::vector<Mark>{{Mark::Kind::Area, Mark::Tone::Good, hexes.outline(hex)},
                                 {Mark::Kind::Arrow,
                                  Mark::Tone::Good,
                                  {centre, centre + fallout::directionStep(m_arrival.direction) * 1.5}}});
}

void HexPicker::mousePressEvent(QMouseEvent *event)
{
    m_pressed = event->position();
    m_panned = false;
}

void HexPicker::mouseMoveEvent(QMouseEvent *event)
{
    const QPointF way = event->position() - m_pressed;
    if (!m_panned && way.manhattanLength() < QApplication::startDragDistance())
        return;
    m_panned = true;
    m_pressed = event->position();
    m_centre = m_centre - toVec(way) / m_zoom;
    update();
}

void HexPicker::mouseReleaseEvent(QMouseEvent *event)
{
    const WorldPoint point = camera().toWorld({event->position().x(), event->position().y()});
    if (const int hex = fallout::hexNumbers(falloutHexGrid().pick(point).cell).index;
        hex >= 0 && !m_panned && m_text.isEmpty() && event->button() == Qt::LeftButton)
        m_picked(hex);
}

void HexPicker::wheelEvent(QWheelEvent *event)
{
    const ScreenPoint pointer{event->position().x(), event->position().y()};
    const WorldPoint before = camera().toWorld(pointer);
    m_zoom = std::clamp(m_zoom * std::pow(1.4, event->angleDelta().y() / 120.0), 0.1, 3.0);
    m_centre = m_centre + (before - camera().toWorld(pointer));
    update();
}

} // namespace lozenge
