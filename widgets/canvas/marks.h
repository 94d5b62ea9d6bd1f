#pragma once

#include "core/edit/tool.h"

class QPainter;

namespace lozenge {

/// `painter` is in the view's logical pixels.
void paintMarks(QPainter &painter, const Camera &camera, std::span<const Mark> marks);
/// The logical pixels that paintMarks() may touch.
QRegion marksRegion(const Camera &camera, std::span<const Mark> marks);
/// Upright text on a plate, readable over any art.
void paintLabel(QPainter &painter, QPointF centre, const QString &text, const QColor &plate = {20, 22, 28, 215});

} // namespace lozenge
