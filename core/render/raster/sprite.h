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
    Q_ALWAYS_INLINE void draw(const Surface &surface, int x, int y) const
    {
        const int firstRow = std::max(m_firstRow, surface.clip.top - y);
        const int endRow = std::min(m_endRow, surface.clip.bottom - y);
        if (firstRow >= endRow)
            return;
        // Blending takes several pixels at a time, and so may touch some past the sprite.
        if (x < surface.clip.left || x + (m_kind == Kind::Soft ? m_stride : m_width) > surface.clip.right)
            drawClipped(surface, x, y, {});
        else if (m_kind == Kind::Box)
            copyBox(surface.row(y + firstRow) + x, surface.stride, firstRow, endRow);
        else if (m_kind == Kind::Cutout)
            copyCutout(surface.row(y + firstRow) + x, surface.stride, firstRow, endRow);
        else
            blendRows(surface.row(y + firstRow) + x, surface.stride, firstRow, endRow);
    }
    void draw(const Surface &surface, int x, int y, Blending ink) const
    {
        if (ink.plain())
            draw(surface, x, y);
        else
            drawClipped(surface, x, y, ink);
    }
    /// Only the pixels whose centres lie in the polygon.
    void drawWithin(const Surface &surface, int x, int y, Blending ink, std::span<const Vec> polygon) const;

private:
    /// All opaque; one opaque span in each row; anything else.
    enum class Kind : std::uint8_t { Box, Cutout, Soft };
    /// [begin, end) holds all that is not clear. [solidBegin, solidEnd) is opaque, and starts and ends a multiple of
    /// m_lanes pixels from `begin`.
    struct Row {
        int begin = 0;
        int solidBegin = 0;
        int solidEnd = 0;
        int end = 0;
    };

    const QRgb *pixels(int y) const { return m_pixels.data() + qsizetype{y} * m_stride; }
    void copyBox(QRgb *corner, qsizetype stride, int firstRow, int endRow) const;
    void copyCutout(QRgb *corner, qsizetype stride, int firstRow, int endRow) const;
    void blendRows(QRgb *corner, qsizetype stride, int firstRow, int endRow) const;
    void drawClipped(const Surface &surface, int x, int y, Blending ink) const;
    void drawSpan(QRgb *targetRow, int x, int row, int left, int right, Blending ink) const;

    int m_width;
    int m_height;
    int m_lanes;  ///< How many pixels are taken at a time.
    int m_stride; ///< Leaves enough clear pixels after each row for that.
    int m_firstRow = 0;
    int m_endRow = 0;
    Kind m_kind = Kind::Soft;
    std::vector<QRgb> m_pixels;
    std::vector<Row> m_rows;
};

} // namespace lozenge
