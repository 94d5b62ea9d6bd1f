// What a view draws for the cells of one layer, under and over the art.
#pragma once

#include "core/geometry/camera.h"
#include "core/map/cell_set.h"
#include "core/map/view.h"
#include "core/render/art/cell_shape.h"
#include "core/render/raster/surface.h"

#include <QHash>

class QPainter;

namespace lozenge {

/// Replaces all of the clip: `paper` on the map's cells, and `surround` elsewhere.
void fillPaper(const Surface &surface, const PlacedLayer &map, QRgb paper, QRgb surround);
void drawGridLines(const Surface &unshifted, const PlacedLayer &layer);
void drawSelectedCells(const Surface &unshifted, const PlacedLayer &layer, const CellSet &cells, const QColor &accent);

/// The same marks for the blocks of a stack, one top at a time, so that what is in front hides them.
class TopMarks {
public:
    /// The grid lines and the selection are for `current`, if it is a stack. The colours are for any.
    TopMarks(const Surface &surface, const Map &map, const PlacedLayer &current, bool gridLines,
             const CellSet &selected, const QColor &accent, HeightDisplay display);

    bool empty() const { return m_lineStrength == 0 && !m_selected && !m_coloured; }
    void draw(const PlacedLayer &level, WorldPoint centre, Cell cell) const;

private:
    bool isRamp(Gid gid) const;

    const Map &m_map;
    Surface m_surface;
    const PlacedLayer &m_current;
    CellShape m_shape;
    unsigned m_lineStrength;
    const CellSet *m_selected;
    QColor m_accent;
    bool m_coloured;
    mutable QHash<Gid, bool> m_ramps;
};

/// Writes "column,row" on each cell that has room for it, or on a stack its level, upright at any view angle.
class CoordinateLabels {
public:
    /// The painter and the area are in the view's logical pixels.
    void paint(QPainter &painter, QRect area, const Camera &camera, const PlacedLayer &layer, double pixelRatio,
               bool levels = false);

private:
    void makeGlyphs(double pixelRatio);

    std::vector<QImage> m_glyphs;
};

} // namespace lozenge
