#include "widgets/canvas/marks.h"

#include "core/map/qt_geometry.h"

#include <QGuiApplication>
#include <QPainter>
#include <QSet>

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

/// Qt's time for one wide line grows faster than its length, so a long one goes in pieces.
void strokeWithHalo(QPainter &painter, const QPolygonF &points, bool closed, const QColor &color)
{
    constexpr qsizetype kLongestPiece = 64;
    painter.setBrush(Qt::NoBrush);
    for (const QPen &pen : {QPen(kHalo, 3.2), QPen(color, 1.5)}) {
        painter.setPen(pen);
        if (closed && points.size() <= kLongestPiece) {
            painter.drawPolygon(points);
            continue;
        }
        for (qsizetype first = 0; first + 1 < points.size(); first += kLongestPiece - 1)
            painter.drawPolyline(&points[first], static_cast<int>(std::min(kLongestPiece, points.size() - first)));
        if (closed)
            painter.drawLine(points.last(), points.first());
    }
}

void paintArrow(QPainter &painter, const QPolygonF &points, const QColor &color, const QRectF &view)
{
    const QPointF tip = points.last();
    const Vec way = toVec(points.first() - tip);
    strokeWithHalo(painter, clippedLine(points, false, view), false, color);
    if (length(way) > 0 && view.contains(tip)) {
        const Vec back = way * (kArrowHead / length(way));
        strokeWithHalo(painter, QPolygonF({tip + toQt(rotated(back, 25)), tip, tip + toQt(rotated(back, -25))}), false,
                       color);
    }
}

/// Of those that would hide each other, only the first is drawn. Which that is does not depend on the clip.
void paintHandles(QPainter &painter, const QPolygonF &points, const Mark &mark, const QRectF &view)
{
    constexpr int kSide = 10;
    const double pitch = points.size() > 500 ? 2 * kHandleRadius + 2 : 1;
    const double ratio = painter.device()->devicePixelRatio();
    QImage handle(QSize(kSide, kSide) * ratio, QImage::Format_ARGB32_Premultiplied);
    handle.setDevicePixelRatio(ratio);
    handle.fill(Qt::transparent);
    QPainter maker(&handle);
    maker.setRenderHint(QPainter::Antialiasing);
    maker.setPen(QPen(kHalo.darker(), 1.2));
    maker.setBrush(mark.kind == Mark::Kind::Handles && mark.tone == Mark::Tone::Accent ? Qt::white
                                                                                       : toneColor(mark.tone));
    const double rounding = mark.kind == Mark::Kind::Dots ? kHandleRadius : 1;
    const double inset = kSide / 2.0 - kHandleRadius;
    maker.drawRoundedRect(QRectF(inset, inset, 2 * kHandleRadius, 2 * kHandleRadius), rounding, rounding);
    maker.end();
    QSet<QPoint> taken;
    for (const QPointF point : points) {
        if (!view.contains(point) || taken.contains((point / pitch).toPoint()))
            continue;
        taken.insert((point / pitch).toPoint());
        painter.drawImage(point.toPoint() - QPoint(kSide / 2, kSide / 2), handle);
    }
}

void paintMark(QPainter &painter, QPolygonF points, const Mark &mark, const QRectF &view)
{
    const QColor color = toneColor(mark.tone);
    if (mark.kind == Mark::Kind::Area || mark.kind == Mark::Kind::Outline || mark.kind == Mark::Kind::Path)
        points = clippedLine(std::move(points), mark.kind != Mark::Kind::Path, view);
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
        paintArrow(painter, points, color, view);
        break;
    case Mark::Kind::Handles:
    case Mark::Kind::Dots:
        paintHandles(painter, points, mark, view);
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

QPolygonF clippedLine(QPolygonF points, bool closed, const QRectF &box)
{
    const auto keep = [&](auto depth) {
        QPolygonF kept;
        for (qsizetype i = 0; i < points.size(); ++i) {
            const QPointF to = points.at(i);
            const QPointF from = i > 0 ? points.at(i - 1) : closed ? points.constLast() : to;
            if ((depth(from) >= 0) != (depth(to) >= 0))
                kept.append(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
            if (depth(to) >= 0)
                kept.append(to);
        }
        points = std::move(kept);
    };
    if (!box.contains(points.boundingRect())) {
        keep([&](QPointF point) { return point.x() - box.left(); });
        keep([&](QPointF point) { return box.right() - point.x(); });
        keep([&](QPointF point) { return point.y() - box.top(); });
        keep([&](QPointF point) { return box.bottom() - point.y(); });
    }
    points.erase(
        std::unique(points.begin(), points.end(), [](QPointF a, QPointF b) { return (a - b).manhattanLength() < 1; }),
        points.end());
    return points;
}

void paintMarks(QPainter &painter, const Camera &camera, std::span<const Mark> marks)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QRect view = viewOf(camera).adjusted(-16, -16, 16, 16);
    const QRect exposed = painter.hasClipping() ? painter.clipBoundingRect().toAlignedRect() : view;
    for (const Mark &mark : marks) {
        QPolygonF points = onScreen(camera, mark);
        if (!points.isEmpty() && reachOf(points, mark).intersects(exposed))
            paintMark(painter, std::move(points), mark, view);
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

QRectF labelBox(const QFontMetricsF &metrics, QPointF centre, const QString &text)
{
    QRectF box(QPointF(), metrics.size(0, text) + QSizeF(12, 4));
    box.moveCenter(centre);
    return box;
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
