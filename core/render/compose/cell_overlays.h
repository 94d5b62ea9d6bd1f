// What a view draws for the cells of one layer, under and over the art.
#pragma once

#include "core/geometry/camera.h"
#include "core/map/cell_set.h"
#include "core/map/view.h"
#include "core/render/raster/surface.h"

class QPainter;

namespace lozenge {

/// Replaces all of the clip: `paper` on the map's cells, and `surround` elsewhere.
void fillPaper(const Surface &surface, const PlacedLayer &map, QRgb paper, QRgb surround);
void drawGridLines(const Surface &unshifted, const PlacedLayer &layer);
void drawSelectedCells(const Surface &unshifted, const PlacedLayer &layer, const CellSet &cells, const QColor &accent);

/// Writes "column,row" on each cell that has room for it, upright at any view angle.
class CoordinateLabels {
public:
    /// The painter and the area are in the view's logical pixels.
    void paint(QPainter &painter, QRect area, const Camera &camera, const PlacedLayer &layer, double pixelRatio);

private:
    void makeGlyphs(double pixelRatio);

    std::vector<QImage> m_glyphs;
};

} // namespace lozenge
