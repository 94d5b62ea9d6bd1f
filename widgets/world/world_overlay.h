#pragma once

#include <QRect>

class QPainter;

namespace lozenge {

class Canvas;
class WorldView;

/// The outlines and names of a world's maps, and the gaps where one cannot be read.
void paintWorldOverlay(QPainter &painter, const Canvas &canvas, QRect exposed, WorldView &view);

} // namespace lozenge
