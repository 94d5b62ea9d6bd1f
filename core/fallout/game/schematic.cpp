#include "core/fallout/game/schematic.h"

#include "core/fallout/game/directions.h"
#include "core/geometry/grid_kinds.h"
#include "core/map/qt_geometry.h"

#include <QPainter>

namespace lozenge::fallout {
namespace {

quint32 scrambled(int value)
{
    const quint32 mixed = static_cast<quint32>(value + 1) * 0x9E3779B1U;
    return (mixed ^ mixed >> 15) * 0x85EBCA6BU >> 16;
}

/// Draws about the centre of a hex, on a canvas that is cropped afterwards.
class MarkerPainter {
public:
    explicit MarkerPainter(int turn) : m_image(64, 80, QImage::Format_ARGB32_Premultiplied)
    {
        const Grid hexes = falloutHexGrid().warped(falloutFloorGrid().turned(turn).turnAffine());
        for (const Vec corner : hexes.corners())
            m_hex.append(toQt(corner));
        m_image.fill(Qt::transparent);
        m_painter.begin(&m_image);
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.translate(kCentre);
    }

    QPolygonF hex(double scale) const { return QTransform::fromScale(scale, scale).map(m_hex); }

    void shape(const QPolygonF &outline, const QColor &fill, const QColor &edge = Qt::transparent, double width = 1)
    {
        use(fill, edge, width);
        m_painter.drawPolygon(outline);
    }

    void oval(QPointF centre, QSizeF radii, const QColor &fill, const QColor &edge = Qt::transparent, double width = 1)
    {
        use(fill, edge, width);
        m_painter.drawEllipse(centre, radii.width(), radii.height());
    }

    void line(QPointF from, QPointF to, const QColor &colour, double width)
    {
        use(Qt::transparent, colour, width);
        m_painter.drawLine(from, to);
    }

    /// Lit from the upper left. Each face is stroked in its own colour, so that neighbours join without seams.
    void block(const QPolygonF &base, double height, const QColor &top)
    {
        const QPointF up(0, -height);
        for (qsizetype index = 0; index < base.size(); ++index) {
            const QPointF from = base[index];
            const QPointF to = base[(index + 1) % base.size()];
            if (to.x() >= from.x())
                continue;
            const QColor side = top.darker(to.y() < from.y() ? 138 : 172);
            shape(QPolygonF({from, to, to + up, from + up}), side, side, 0.6);
        }
        shape(base.translated(up), top, top, 0.6);
    }

    Picture finish()
    {
        m_painter.end();
        QRect used;
        for (int y = 0; y < m_image.height(); ++y) {
            const auto *pixels = reinterpret_cast<const QRgb *>(m_image.constScanLine(y));
            for (int x = 0; x < m_image.width(); ++x)
                used |= pixels[x] != 0 ? QRect(x, y, 1, 1) : QRect();
        }
        return {m_image.copy(used), QRect({}, used.size()), used.topLeft() - kCentre};
    }

private:
    static constexpr QPoint kCentre{32, 56};

    void use(const QColor &fill, const QColor &edge, double width)
    {
        m_painter.setBrush(fill);
        m_painter.setPen(QPen(edge, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }

    QImage m_image;
    QPainter m_painter;
    QPolygonF m_hex;
};

QColor translucent(QRgb colour, int alpha) { return {qRed(colour), qGreen(colour), qBlue(colour), alpha}; }

QColor sceneryColour(int shade)
{
    constexpr std::array<QRgb, kMarkerShades> kColours{0x8FB573, 0x74A88A, 0xA9B56C, 0x7FA9A6, 0xB79E6E, 0x9DBB8B};
    return kColours[shade];
}

void drawCritter(MarkerPainter &painter, QPointF facing)
{
    const QColor body(0xF0605A);
    const QColor edge(0x5A1C1A);
    const QPointF side(-facing.y() * 2, facing.x() / 2);
    painter.oval({}, {11, 5.5}, translucent(0x3A1210, 170), body, 1.2);
    painter.shape(QPolygonF({facing * 0.75, facing * 0.3 + side * 0.2, facing * 0.3 - side * 0.2}), QColor(0xFFE3DE),
                  edge, 0.8);
    painter.shape(QPolygonF({{-3.5, 0}, {-6.5, -17}, {-4, -21}, {4, -21}, {6.5, -17}, {3.5, 0}, {0, 1.2}}), body, edge);
    painter.oval({0, -26}, {4.6, 4.6}, body.lighter(125), edge);
}

void drawPassage(MarkerPainter &painter)
{
    for (int step = 0; step < 3; ++step)
        painter.block(painter.hex(0.9 - 0.24 * step).translated(0, -5.0 * step), 5, QColor(0xB9A0FF));
}

void drawItem(MarkerPainter &painter)
{
    painter.oval({}, {6, 3}, translucent(0, 80));
    painter.shape(QPolygonF({{0, 0}, {-6, -8}, {0, -16}, {6, -8}}), QColor(0xFFD84D), QColor(0x6B5200));
    painter.shape(QPolygonF({{0, -1}, {0, -15}, {5.2, -8}}), QColor(0xE0A81E));
}

void drawFlatMarker(MarkerPainter &painter, Marker marker, int shade)
{
    switch (marker) {
    case Marker::Decal:
        return painter.oval({}, {6, 3}, translucent(sceneryColour(shade).rgb(), 150));
    case Marker::ExitGrid:
        painter.shape(painter.hex(0.9), translucent(0x2FBF71, 190), QColor(0x9BF5C2));
        return painter.shape(painter.hex(0.35), QColor(0xE4FFF0));
    case Marker::Blocker:
        painter.shape(painter.hex(0.86), translucent(0x2B2926, 135), translucent(0xD9D2C3, 110));
        painter.line({-4, -2}, {4, 2}, translucent(0xD9D2C3, 190), 1.2);
        return painter.line({-4, 2}, {4, -2}, translucent(0xD9D2C3, 190), 1.2);
    case Marker::ScrollBlocker:
        return painter.shape(painter.hex(0.55), translucent(0x3F86D9, 150), translucent(0x8EC1FF, 200));
    case Marker::Light:
        painter.oval({}, {11, 5.5}, translucent(0xFFE9A0, 70));
        return painter.oval({}, {4.5, 2.4}, QColor(0xFFF6CF));
    case Marker::Script:
        painter.oval({}, {12, 6}, translucent(0x5E1F55, 160), QColor(0xFF7BE0), 1.6);
        return painter.oval({}, {4, 2}, QColor(0xFFD0F4));
    default:
        return painter.oval({}, {6, 3}, QColor(0xA8B0BC), QColor(0x30343C));
    }
}

} // namespace

QColor schematicColour(int tileId)
{
    constexpr std::array<QRgb, 10> kGrounds{0x877B66, 0x6E747D, 0x7B6D61, 0x707A6A, 0x827970,
                                            0x687677, 0x897E6B, 0x746E78, 0x787A67, 0x7F6F65};
    const QColor ground(kGrounds[scrambled(tileId / 32) % kGrounds.size()]);
    return ground.lighter(93 + static_cast<int>(scrambled(tileId) % 15));
}

QImage schematicTile(int tileId, bool ribbed)
{
    // In the square's own picture, these two are 0 along its upper edges and reach 192 and 128 along its lower ones.
    const auto along = [](int x, int y) { return 3 * x - 4 * (y - 12); };
    const auto across = [](int x, int y) { return x + 4 * (y - 12); };
    const QColor colour = schematicColour(tileId);
    const QRgb fill = colour.rgb();
    const QRgb edge = colour.darker(109).rgb();
    std::array<QRgb, 6> ribs{};
    std::ranges::transform(std::array{98, 114, 128, 132, 124, 110}, ribs.begin(),
                           [&](int light) { return colour.lighter(light).rgb(); });
    QImage image(80, 36, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < image.height(); ++y) {
        auto *pixels = reinterpret_cast<QRgb *>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            const bool inside = along(x, y) >= 0 && along(x, y) < 192 && across(x, y) >= 0 && across(x, y) < 128;
            const bool onEdge = along(x, y) < 4 || across(x, y) >= 124;
            const QRgb ground = ribbed ? ribs[floorMod(along(x, y), 48) / 8] : fill;
            pixels[x] = !inside ? 0 : onEdge ? edge : ground;
        }
    }
    return image;
}

Picture markerPicture(Marker marker, int direction, int shade, int turn)
{
    MarkerPainter painter(turn);
    switch (marker) {
    case Marker::Wall:
        painter.block(painter.hex(1), 20, QColor(0xDDD6C6));
        break;
    case Marker::Scenery:
        painter.block(painter.hex(0.66), 11, sceneryColour(shade));
        break;
    case Marker::Clutter:
        painter.block(painter.hex(0.36), 4, sceneryColour(shade));
        break;
    case Marker::Door:
        painter.block(painter.hex(0.8), 24, QColor(0xF2A444));
        break;
    case Marker::Passage:
        drawPassage(painter);
        break;
    case Marker::Critter:
        drawCritter(painter, toQt(directionStep(direction, turn)));
        break;
    case Marker::Item:
        drawItem(painter);
        break;
    default:
        drawFlatMarker(painter, marker, shade);
    }
    return painter.finish();
}

} // namespace lozenge::fallout
