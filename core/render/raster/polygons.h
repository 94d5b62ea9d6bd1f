// Lines and fills in pixel coordinates. A pixel's value never depends on the clip, so partial repaints leave no trace.
#pragma once

#include "core/render/raster/surface.h"

#include <QVarLengthArray>

#include <span>

namespace lozenge {

using PixelPolygon = QVarLengthArray<Vec, 64>;

inline PixelPolygon toPixels(const Surface &surface, std::span<const WorldPoint> points)
{
    PixelPolygon polygon;
    for (const WorldPoint point : points)
        polygon.append(surface.toPixels(point));
    return polygon;
}

/// Calls visit(y, left, right) for the pixels whose centres are inside, by the even-odd rule.
template <class Visit>
void forEachSpan(std::span<const Vec> polygon, PixelBox clip, Visit visit)
{
    struct Edge {
        int top, bottom;
        double x, y, slope;
    };
    QVarLengthArray<Edge, 64> edges;
    PixelBox rows{0, clip.bottom, 0, clip.top};
    for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
        const bool down = polygon[before].y < polygon[i].y;
        const Vec from = polygon[down ? before : i];
        const Vec to = polygon[down ? i : before];
        const int top = std::max(pixelEdge(from.y), clip.top);
        const int bottom = std::min(pixelEdge(to.y), clip.bottom);
        if (top >= bottom)
            continue;
        edges.append({top, bottom, from.x, from.y, (to.x - from.x) / (to.y - from.y)});
        rows = {0, std::min(rows.top, top), 0, std::max(rows.bottom, bottom)};
    }
    QVarLengthArray<int, 64> crossings(edges.size());
    for (int y = rows.top; y < rows.bottom; ++y) {
        int *end = crossings.data();
        for (const Edge &edge : edges) {
            if (y >= edge.top && y < edge.bottom)
                *end++ = pixelEdge(edge.x + toSubpixel((y + 0.5 - edge.y) * edge.slope));
        }
        if (end - crossings.data() > 2)
            std::sort(crossings.data(), end);
        for (const int *pair = crossings.data(); end - pair >= 2; pair += 2) {
            const int left = std::max(std::min(pair[0], pair[1]), clip.left);
            const int right = std::min(std::max(pair[0], pair[1]), clip.right);
            if (left < right)
                visit(y, left, right);
        }
    }
}

enum class LineEdges : std::uint8_t { Crisp, Smooth };

/// Calls plot(pixel, coverage from 0 to 255) along a line. Upright and level lines snap to whole pixels.
template <LineEdges Edges, class Plot>
void traceLine(const Surface &surface, Vec from, Vec to, double width, Plot plot)
{
    PixelBox clip = surface.clip;
    qsizetype alongStep = 1;
    qsizetype acrossStep = surface.stride;
    if (std::abs(to.y - from.y) > std::abs(to.x - from.x)) {
        from = {from.y, from.x};
        to = {to.y, to.x};
        clip = {clip.top, clip.left, clip.bottom, clip.right};
        std::swap(alongStep, acrossStep);
    }
    if (from.x > to.x)
        std::swap(from, to);
    const int first = std::max(pixelEdge(from.x), clip.left);
    const int end = std::min(pixelEdge(to.x), clip.right);
    if (first >= end || std::max(from.y, to.y) + width < clip.top || std::min(from.y, to.y) - width > clip.bottom)
        return;
    const double slope = (to.y - from.y) / (to.x - from.x);
    const int wholeWidth = std::max(1, floorPixel(width + 0.25));
    if (slope == 0) {
        const int top = floorPixel(from.y + 0.5 - wholeWidth / 2.0);
        for (int y = std::max(top, clip.top); y < std::min(top + wholeWidth, clip.bottom); ++y) {
            for (int x = first; x < end; ++x)
                plot(surface.bits[x * alongStep + y * acrossStep], 255U);
        }
        return;
    }
    // Across the line, positions count 256ths of a pixel, with 24 more bits of fraction while they are stepped.
    const double breadth = Edges == LineEdges::Crisp ? wholeWidth : width * std::sqrt(1 + slope * slope);
    const int thickness = floorPixel(breadth * 256);
    const int start = pixelEdge(from.x);
    const double startTop = toSubpixel(from.y + toSubpixel((start + 0.5 - from.x) * slope - breadth / 2));
    const double enters = start + (clip.top - breadth - 1 - startTop) / slope;
    const double leaves = start + (clip.bottom + 1 - startTop) / slope;
    const int last = std::min(end - 1, floorPixel(std::max(enters, leaves)));
    int x = std::max(first, floorPixel(std::min(enters, leaves)));
    if (x > last || std::abs(startTop) > 0x1p29)
        return;
    const auto step = static_cast<qint64>(slope * 0x1p32);
    QRgb *const bits = surface.bits;
    qint64 position = static_cast<qint64>(startTop * 0x1p32) + step * (x - start);
    if constexpr (Edges == LineEdges::Crisp) {
        for (int strand = 0; strand < wholeWidth; ++strand) {
            qint64 place = position + (qint64{1} << 31) + (qint64{strand - clip.top} << 32);
            const auto rows = static_cast<quint64>(clip.height());
            qsizetype index = x * alongStep + clip.top * acrossStep;
            for (int left = last - x; left >= 0; --left, place += step, index += alongStep) {
                if (const qint64 row = place >> 32; static_cast<quint64>(row) < rows)
                    plot(bits[index + row * acrossStep], 255U);
            }
        }
        return;
    }
    for (; x <= last; ++x, position += step) {
        const auto top = static_cast<int>(position >> 24);
        const int bottom = std::min(top + thickness, clip.bottom * 256);
        for (int y = std::max(top >> 8, clip.top); y * 256 < bottom; ++y) {
            const int coverage = std::min(bottom, y * 256 + 255) - std::max(top, y * 256);
            plot(bits[x * alongStep + y * acrossStep], static_cast<unsigned>(coverage));
        }
    }
}

void fillPolygon(const Surface &surface, std::span<const Vec> polygon, QRgb color);
void strokePath(const Surface &surface, std::span<const Vec> points, bool closed, double width, QRgb color);

} // namespace lozenge
