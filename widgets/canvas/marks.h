#pragma once

#include "core/edit/tool.h"

class QFontMetricsF;
class QPainter;

namespace lozenge {

/// `painter` is in the view's logical pixels.
void paintMarks(QPainter &painter, const Camera &camera, std::span<const Mark> marks);
/// What lies in the box of a line on the screen, without the points that are under a pixel from the one before. Where
/// it leaves the box it runs along the edge.
QPolygonF clippedLine(QPolygonF points, bool closed, const QRectF &box);
/// The logical pixels that paintMarks() may touch.
QRegion marksRegion(const Camera &camera, std::span<const Mark> marks);
/// The plate of such a label.
QRectF labelBox(const QFontMetricsF &metrics, QPointF centre, const QString &text);
/// Upright text on a plate, readable over any art.
void paintLabel(QPainter &painter, QPointF centre, const QString &text, const QColor &plate = {20, 22, 28, 215});

} // namespace lozenge
