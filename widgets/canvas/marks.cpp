#include "widgets/canvas/marks.h"

#include "core/map/qt_geometry.h"

#include <QGuiApplication>
#include <QPainter>

namespace lozenge {
namespace {

constexpr double kHandleRadius = 3.5;
constexpr double kArrowHead = 10;
constexpr QColor kHalo(10, 12, 18, 150);

/// Marks lie on the user's art, not on the theme, so their colours are fixed.
QColor toneColor(Mark::Tone tone)
{
    switch (tone) {
    case Mark::Tone::Good:
        return {92, 230, 130};
    case Mark::Tone::Bad:
        return {255, 92, 88};
    case Mark::Tone::Faint:
        return {255, 255, 255, 150};
    case Mark::Tone::Accent:
        break;
    }
    return {120, 196, 255};
}

QPolygonF onScreen(const Camera &camera, const Mark &mark)
{
    return toQt(camera.transform()).map(toQt(std::span(mark.points)));
}

QRectF labelBox(const QFontMetricsF &metrics, QPointF centre, const QString &text)
{
    QRectF box(QPointF(), metrics.size(0, text) + QSizeF(12, 4));
    box.moveCenter(centre);
    return box;
}

void strokeWithHalo(QPainter &painter, const QPolygonF &points, bool closed, const QColor &color)
{
    painter.setBrush(Qt::NoBrush);
    for (const QPen &pen : {QPen(kHalo, 3.2), QPen(color, 1.5)}) {
        painter.setPen(pen);
        if (closed)
            painter.drawPolygon(points);
        else
            painter.drawPolyline(points);
    }
}

void paintArrow(QPainter &painter, const QPolygonF &points, const QColor &color)
{
    const QPointF tip = points.last();
    const Vec way = toVec(points.first() - tip);
    strokeWithHalo(painter, points, false, color);
    if (length(way) > 0) {
        const Vec back = way * (kArrowHead / length(way));
        strokeWithHalo(painter, QPolygonF({tip + toQt(rotated(back, 25)), tip, tip + toQt(rotated(back, -25))}), false,
                       color);
    }
}

void paintMark(QPainter &painter, const QPolygonF &points, const Mark &mark)
{
    const QColor color = toneColor(mark.tone);
    switch (mark.kind) {
    case Mark::Kind::Area:
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(color.red(), color.green(), color.blue(), mark.tone == Mark::Tone::Faint ? 30 : 75));
        painter.drawPolygon(points);
        [[fallthrough]];
    case Mark::Kind::Outline:
    case Mark::Kind::Path:
        strokeWithHalo(painter, points, mark.kind != Mark::Kind::Path, color);
        break;
    case Mark::Kind::Arrow:
        paintArrow(painter, points, color);
        break;
    case Mark::Kind::Handles:
    case Mark::Kind::Dots:
        painter.setPen(QPen(kHalo.darker(), 1.2));
        painter.setBrush(mark.kind == Mark::Kind::Handles && mark.tone == Mark::Tone::Accent ? Qt::white : color);
        for (const QPointF point : points) {
            const double rounding = mark.kind == Mark::Kind::Dots ? kHandleRadius : 1;
            const QPointF half(kHandleRadius, kHandleRadius);
            painter.drawRoundedRect(QRectF(point - half, point + half), rounding, rounding);
        }
        break;
    case Mark::Kind::Label:
        if (mark.tone == Mark::Tone::Bad)
            paintLabel(painter, points.first(), mark.text, {150, 32, 30, 230});
        else
            paintLabel(painter, points.first(), mark.text);
        break;
    }
}

QRect reachOf(const QPolygonF &points, const Mark &mark)
{
    constexpr double kFar = 1e6; // Keeps the box within an int.
    const QRectF box = mark.kind == Mark::Kind::Label
        ? labelBox(QFontMetricsF(QGuiApplication::font()), points.first(), mark.text)
        : points.boundingRect();
    const double margin = mark.kind == Mark::Kind::Arrow ? kArrowHead + 2 : 6;
    return (box.adjusted(-margin, -margin, margin, margin) & QRectF(-kFar, -kFar, 2 * kFar, 2 * kFar)).toAlignedRect();
}

QRect viewOf(const Camera &camera) { return QRectF(QPointF(), toQt(camera.viewport)).toAlignedRect(); }

} // namespace

void paintMarks(QPainter &painter, const Camera &camera, std::span<const Mark> marks)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Mark &mark : marks) {
        const QPolygonF points = onScreen(camera, mark);
        if (!points.isEmpty() && reachOf(points, mark).intersects(viewOf(camera)))
            paintMark(painter, points, mark);
    }
    painter.restore();
}

QRegion marksRegion(const Camera &camera, std::span<const Mark> marks)
{
    constexpr std::size_t kMostSeparateBoxes = 16;
    QRegion region;
    QRect all;
    for (const Mark &mark : marks) {
        const QRect reach = mark.points.empty() ? QRect() : reachOf(onScreen(camera, mark), mark) & viewOf(camera);
        if (marks.size() <= kMostSeparateBoxes)
            region += reach;
        else
            all |= reach;
    }
    return region + all;
}

void paintLabel(QPainter &painter, QPointF centre, const QString &text, const QColor &plate)
{
    const QRectF box = labelBox(QFontMetricsF(painter.font()), centre, text);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plate);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
    painter.restore();
}

} // namespace lozenge
