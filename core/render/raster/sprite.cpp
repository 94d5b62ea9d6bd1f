#include "core/render/raster/sprite.h"

#include "core/render/raster/lanes.h"
#include "core/render/raster/polygons.h"

namespace lozenge {
namespace {

/// Copies from `Count` to twice that many pixels, as two pieces that may overlap.
template <int Count>
void copyEnds(QRgb *target, const QRgb *source, int count)
{
    std::memcpy(target, source, Count * sizeof(QRgb));
    std::memcpy(target + count - Count, source + count - Count, Count * sizeof(QRgb));
}

/// For spans too short to be worth a call to memcpy().
template <class Lanes = FourLanes>
Q_ALWAYS_INLINE void copySpan(QRgb *target, const QRgb *source, int count)
{
    constexpr int kLanes = Lanes::kCount;
    if (count > 2 * kLanes) {
        for (int i = 0; i + 2 * kLanes < count; i += 2 * kLanes) {
            Lanes::copy(target + i, source + i);
            Lanes::copy(target + i + kLanes, source + i + kLanes);
        }
        if ((count - 1) % (2 * kLanes) >= kLanes)
            Lanes::copy(target + count - 2 * kLanes, source + count - 2 * kLanes);
        Lanes::copy(target + count - kLanes, source + count - kLanes);
    } else if (count >= kLanes) {
        Lanes::copy(target, source);
        Lanes::copy(target + count - kLanes, source + count - kLanes);
    } else if (count >= 4) {
        copyEnds<4>(target, source, count);
    } else if (count >= 2) {
        copyEnds<2>(target, source, count);
    } else if (count == 1) {
        *target = *source;
    }
}

} // namespace

Sprite::Sprite(int width, int height)
    : m_width(width), m_height(height), m_lanes(lanesFor(width - FourLanes::kCount)), m_stride(width + m_lanes - 1),
      m_pixels(static_cast<std::size_t>(m_stride) * height), m_rows(height)
{
}

Surface Sprite::surface() { return {m_pixels.data(), m_stride, {0, 0, m_width, m_height}}; }

void Sprite::finish()
{
    m_firstRow = m_height;
    QRgb common = Blending::kWhite;
    bool full = true;
    for (int y = 0; y < m_height; ++y) {
        const QRgb *line = pixels(y);
        Row row{0, 0, 0, m_width};

        while (row.end > 0 && line[row.end - 1] == 0)
            --row.end;
        while (row.begin < row.end && line[row.begin] == 0)
            ++row.begin;
        for (int x = row.begin; x < row.end && qAlpha(common) == 255; ++x)
            common &= line[x];
        full = full && row.end - row.begin == m_width;
        row.solidBegin = row.solidEnd = row.begin;
        for (int x = row.begin, start = x; x < row.end; x += m_lanes) {
            // Among a few pixels, blending the opaque ones too is quicker than telling them apart.
            if (m_width < 64 || !Quad::load(line + x).opaque() || !Quad::load(line + x + m_lanes - 4).opaque())
                start = x + m_lanes;
            else if (x + m_lanes - start > row.solidEnd - row.solidBegin)
                row = {row.begin, start, x + m_lanes, row.end};
        }
        m_rows[y] = row;
        if (row.end > 0) {
            m_firstRow = std::min(m_firstRow, y);
            m_endRow = y + 1;
        }
    }
    m_kind = qAlpha(common) < 255 ? Kind::Soft : full ? Kind::Box : Kind::Cutout;
}

void Sprite::drawWithin(const Surface &surface, int x, int y, Blending ink, std::span<const Vec> polygon) const
{
    forEachSpan(polygon, surface.clip.intersected({x, y, x + m_width, y + m_height}),
                [&](int row, int left, int right) { drawSpan(surface.row(row), x, row - y, left, right, ink); });
}

void Sprite::copyBox(QRgb *corner, qsizetype stride, int firstRow, int endRow) const
{
    runOnLanes(m_lanes, [=, this]<class Lanes>() {
        const qsizetype sourceStride = m_stride;
        const int width = m_width;
        const QRgb *source = pixels(firstRow);
        QRgb *target = corner;
        for (int rows = endRow - firstRow; rows > 0; --rows, target += stride, source += sourceStride)
            copySpan<Lanes>(target, source, width);
    });
}

void Sprite::copyCutout(QRgb *corner, qsizetype stride, int firstRow, int endRow) const
{
    runOnLanes(m_lanes, [=, this]<class Lanes>() {
        const qsizetype sourceStride = m_stride;
        const QRgb *source = pixels(firstRow);
        QRgb *target = corner;
        for (const Row &row : std::span(m_rows).subspan(firstRow, endRow - firstRow)) {
            copySpan<Lanes>(target + row.begin, source + row.begin, row.end - row.begin);
            target += stride;
            source += sourceStride;
        }
    });
}

void Sprite::blendRows(QRgb *corner, qsizetype stride, int firstRow, int endRow) const
{
    runOnLanes(m_lanes, [=, this]<class Lanes>() {
        const qsizetype sourceStride = m_stride;
        const QRgb *source = pixels(firstRow);
        QRgb *target = corner;
        for (const Row row : std::span(m_rows).subspan(firstRow, endRow - firstRow)) {
            int i = row.begin;
            for (; i < row.solidBegin; i += Lanes::kCount)
                Lanes::blend(target + i, source + i);
            for (; i < row.solidEnd; i += Lanes::kCount)
                Lanes::copy(target + i, source + i);
            for (; i < row.end; i += Lanes::kCount)
                Lanes::blend(target + i, source + i);
            target += stride;
            source += sourceStride;
        }
    });
}

void Sprite::drawClipped(const Surface &surface, int x, int y, Blending ink) const
{
    const PixelBox part = surface.clip.intersected({x, y + m_firstRow, x + m_width, y + m_endRow});
    for (int row = part.top; row < part.bottom && part.left < part.right; ++row)
        drawSpan(surface.row(row), x, row - y, part.left, part.right, ink);
}

inline void Sprite::drawSpan(QRgb *targetRow, int x, int row, int left, int right, Blending ink) const
{
    const int begin = std::max(m_rows[row].begin, left - x);
    const int end = std::min(m_rows[row].end, right - x);
    if (begin >= end)
        return;
    if (m_kind != Kind::Soft && ink.plain())
        copySpan(targetRow + (x + begin), pixels(row) + begin, end - begin);
    else
        paintRow(targetRow + (x + begin), pixels(row) + begin, end - begin, ink);
}

} // namespace lozenge
