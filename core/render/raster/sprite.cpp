#include "core/render/raster/sprite.h"

#include "core/render/raster/pixel_math.h"
#include "core/render/raster/polygons.h"

namespace lozenge {

Sprite::Sprite(int width, int height)
    : m_width(width), m_height(height), m_stride(width + 3), m_pixels(static_cast<std::size_t>(m_stride) * height),
      m_rows(height)
{
}

Surface Sprite::surface() { return {m_pixels.data(), m_stride, {0, 0, m_width, m_height}}; }

void Sprite::finish()
{
    m_firstRow = m_height;
    QRgb common = Ink::kWhite;
    for (int y = 0; y < m_height; ++y) {
        const QRgb *line = pixels(y);
        Row row{0, 0, 0, m_width};
        for (int x = 0; x < m_width && qAlpha(common) == 255; ++x)
            common &= line[x];
        while (row.end > 0 && line[row.end - 1] == 0)
            --row.end;
        while (row.begin < row.end && line[row.begin] == 0)
            ++row.begin;
        row.solidBegin = row.solidEnd = row.begin;
        for (int x = row.begin, start = x; x < row.end; x += 4) {
            if (!Quad::load(line + x).opaque())
                start = x + 4;
            else if (x + 4 - start > row.solidEnd - row.solidBegin)
                row = {row.begin, start, x + 4, row.end};
        }
        m_rows[y] = row;
        if (row.end > 0) {
            m_firstRow = std::min(m_firstRow, y);
            m_endRow = y + 1;
        }
    }
    m_opaque = qAlpha(common) == 255 && m_width >= 4;
}

void Sprite::draw(const Surface &surface, int x, int y, Ink ink) const
{
    const PixelBox clip = surface.clip;
    const int firstRow = std::max(m_firstRow, clip.top - y);
    const int endRow = std::min(m_endRow, clip.bottom - y);
    if (firstRow >= endRow || x >= clip.right || x + m_width <= clip.left)
        return;
    const bool quick = ink.plain() && x >= clip.left;
    if (quick && m_opaque && x + m_width <= clip.right) {
        copyRows(surface, x, y, firstRow, endRow);
    } else if (quick && x + m_stride <= clip.right) {
        blendRows(surface, x, y, firstRow, endRow);
    } else {
        for (int row = firstRow; row < endRow; ++row)
            drawSpan(surface, x, y, row, clip.left, clip.right, ink);
    }
}

void Sprite::drawWithin(const Surface &surface, int x, int y, Ink ink, std::span<const Vec> polygon) const
{
    forEachSpan(polygon, surface.clip.intersected({x, y, x + m_width, y + m_height}),
                [&](int row, int left, int right) { drawSpan(surface, x, y, row - y, left, right, ink); });
}

void Sprite::copyRows(const Surface &surface, int x, int y, int firstRow, int endRow) const
{
    const qsizetype targetStride = surface.stride;
    const qsizetype sourceStride = m_stride;
    const int last = m_width - 4;
    QRgb *target = surface.row(y + firstRow) + x;
    const QRgb *source = pixels(firstRow);
    for (int rows = endRow - firstRow; rows > 0; --rows, target += targetStride, source += sourceStride) {
        int i = 0;
        for (; i + 4 <= last; i += 8) {
            Quad::load(source + i).store(target + i);
            Quad::load(source + i + 4).store(target + i + 4);
        }
        if (i < last)
            Quad::load(source + i).store(target + i);
        Quad::load(source + last).store(target + last);
    }
}

void Sprite::blendRows(const Surface &surface, int x, int y, int firstRow, int endRow) const
{
    const qsizetype targetStride = surface.stride;
    const qsizetype sourceStride = m_stride;
    QRgb *target = surface.row(y + firstRow) + x;
    const QRgb *source = pixels(firstRow);
    for (const Row row : std::span(m_rows).subspan(firstRow, endRow - firstRow)) {
        int i = row.begin;
        for (; i < row.solidBegin; i += 4)
            Quad::load(source + i).over(Quad::load(target + i)).store(target + i);
        for (; i < row.solidEnd; i += 4)
            Quad::load(source + i).store(target + i);
        for (; i < row.end; i += 4)
            Quad::load(source + i).over(Quad::load(target + i)).store(target + i);
        target += targetStride;
        source += sourceStride;
    }
}

void Sprite::drawSpan(const Surface &surface, int x, int y, int row, int left, int right, Ink ink) const
{
    const int begin = std::max(m_rows[row].begin, left - x);
    const int end = std::min(m_rows[row].end, right - x);
    if (begin < end)
        paintRow(surface.row(y + row) + (x + begin), pixels(row) + begin, end - begin, ink);
}

} // namespace lozenge
