#pragma once

#include "core/render/raster/surface.h"

#include <span>
#include <vector>

namespace lozenge {

/// Pixels at their final size, which know the clear and the opaque part of each row.
class Sprite {
public:
    /// Clear. Draw on surface(), then call finish().
    Sprite(int width, int height);
    Surface surface();
    void finish();

    int width() const { return m_width; }
    int height() const { return m_height; }
    std::size_t bytes() const { return sizeof(Sprite) + m_pixels.size() * sizeof(QRgb) + m_rows.size() * sizeof(Row); }

    /// With its top-left at this pixel.
    void draw(const Surface &surface, int x, int y, Ink ink) const;
    /// Only the pixels whose centres lie in the polygon.
    void drawWithin(const Surface &surface, int x, int y, Ink ink, std::span<const Vec> polygon) const;

private:
    /// [begin, end) holds all that is not clear. [solidBegin, solidEnd) is opaque, and starts and ends a multiple of
    /// four pixels from `begin`.
    struct Row {
        int begin = 0;
        int solidBegin = 0;
        int solidEnd = 0;
        int end = 0;
    };

    const QRgb *pixels(int y) const { return m_pixels.data() + qsizetype{y} * m_stride; }
    void copyRows(const Surface &surface, int x, int y, int firstRow, int endRow) const;
    void blendRows(const Surface &surface, int x, int y, int firstRow, int endRow) const;
    void drawSpan(const Surface &surface, int x, int y, int row, int left, int right, Ink ink) const;

    int m_width;
    int m_height;
    int m_stride; ///< Leaves three clear pixels after each row, so that it can be read four at a time.
    int m_firstRow = 0;
    int m_endRow = 0;
    bool m_opaque = false;
    std::vector<QRgb> m_pixels;
    std::vector<Row> m_rows;
};

} // namespace lozenge
