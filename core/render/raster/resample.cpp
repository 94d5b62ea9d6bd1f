#include "core/render/raster/resample.h"

#include "core/render/raster/pixel_math.h"

#include <QVarLengthArray>

namespace lozenge {
namespace {

using PixelLine = QVarLengthArray<QRgb, 2048>;

/// One axis of a stretched picture.
struct StretchAxis {
    double origin;
    double scale;
    double start;
    double density; ///< Source pixels per world pixel.
    int size;
    bool repeats;

    int sourceOf(int pixel) const
    {
        const double position = ((pixel + 0.5 + origin) / scale - start) * density;
        if (!repeats)
            return floorPixel(position);
        return std::clamp(floorPixel(position - std::floor(position / size) * size), 0, size - 1);
    }
    bool shows(int pixel) const
    {
        const int source = sourceOf(pixel);
        return source >= 0 && source < size;
    }
    void trim(int &first, int &end) const
    {
        while (first < end && !shows(first))
            ++first;
        while (first < end && !shows(end - 1))
            --end;
    }
};

/// Narrows [first, end) to the x for which start + x * step lies in [0, size).
void keepWithin(double start, double step, int size, int &first, int &end)
{
    if (step == 0) {
        if (!(start >= 0 && start < size))
            end = first;
        return;
    }
    const double a = -start / step;
    const double b = (size - start) / step;
    first = std::max(first, floorPixel(std::min(a, b)) + 1);
    end = std::min(end, floorPixel(std::max(a, b)) + 1);
}

/// A position in a source, with 32 bits of fraction, that moves by equal steps and never leaves [0, size).
struct FixedWalk {
    qint64 position;
    qint64 step;

    FixedWalk(double start, double stride, int count, int size)
    {
        const auto fixed = [size](double value) {
            return static_cast<qint64>((value > 0 ? std::min(value, size - 1e-6) : 0) * 0x1p32);
        };
        position = fixed(start);
        step = count > 1 ? (fixed(start + stride * (count - 1)) - position) / (count - 1) : 0;
    }
    qsizetype next() { return std::exchange(position, position + step) >> 32; }
};

struct LinearTap {
    int low;
    int high;
    unsigned weight;
};

LinearTap linearTap(double position, int size)
{
    const int fine = std::clamp(floorPixel((position - 0.5) * 256 + 0.5), 0, (size - 1) * 256);
    return {fine >> 8, std::min((fine >> 8) + 1, size - 1), static_cast<unsigned>(fine & 255)};
}

} // namespace

void drawStretched(const Surface &surface, Pixels source, WorldRect box, Ink ink, Repeat repeat)
{
    PixelBox area = surface.cover(box).grown(1);
    if (repeat.x)
        area = {surface.clip.left, area.top, surface.clip.right, area.bottom};
    if (repeat.y)
        area = {area.left, surface.clip.top, area.right, surface.clip.bottom};
    area = area.intersected(surface.clip);
    if (area.empty())
        return;
    const StretchAxis across{surface.origin.x,           surface.scale, box.left,
                             source.width / box.width(), source.width,  repeat.x};
    const StretchAxis down{surface.origin.y, surface.scale, box.top, source.height / box.height(),
                           source.height,    repeat.y};
    across.trim(area.left, area.right);
    down.trim(area.top, area.bottom);
    if (area.empty())
        return;

    const int count = area.width();
    QVarLengthArray<int, 2048> columnStore(count);
    PixelLine lineStore(count);
    int *columns = columnStore.data();
    QRgb *line = lineStore.data();
    bool consecutive = true;
    for (int i = 0; i < count; ++i) {
        columns[i] = across.sourceOf(area.left + i);
        consecutive = consecutive && columns[i] == columns[0] + i;
    }
    for (int y = area.top, gathered = -1; y < area.bottom; ++y) {
        const int sourceY = down.sourceOf(y);
        const QRgb *row = source.row(sourceY);
        if (!consecutive && std::exchange(gathered, sourceY) != sourceY) {
            for (int i = 0; i < count; ++i)
                line[i] = row[columns[i]];
        }
        paintRow(surface.row(y) + area.left, consecutive ? row + columns[0] : line, count, ink);
    }
}

void drawWarped(const Surface &surface, Pixels source, const Affine &toWorld, Ink ink)
{
    const WorldRect bounds = boundsOf(toWorld, {0, 0, 1.0 * source.width, 1.0 * source.height});
    const PixelBox area = surface.cover(bounds).grown(1).intersected(surface.clip);
    if (area.empty())
        return;
    const Affine toSource = toWorld.inverted();
    const Vec step = toSource.xAxis / surface.scale;
    // Keeps pixel centres off the borders of source pixels, where rounding could give one to neither side.
    constexpr Vec kNudge{0.50137, 0.50071};
    PixelLine lineStore(area.width());
    QRgb *line = lineStore.data();
    for (int y = area.top; y < area.bottom; ++y) {
        const WorldPoint start = toSource(surface.toWorld(Vec{0, 1.0 * y} + kNudge));
        int first = area.left;
        int end = area.right;
        keepWithin(start.x, step.x, source.width, first, end);
        keepWithin(start.y, step.y, source.height, first, end);
        const int count = end - first;
        if (count <= 0)
            continue;
        FixedWalk u(start.x + step.x * first, step.x, count, source.width);
        FixedWalk v(start.y + step.y * first, step.y, count, source.height);
        if (v.step == 0) {
            const QRgb *row = source.bits + v.next() * source.stride;
            for (int i = 0; i < count; ++i)
                line[i] = row[u.next()];
        } else {
            for (int i = 0; i < count; ++i)
                line[i] = source.bits[v.next() * source.stride + u.next()];
        }
        paintRow(surface.row(y) + first, line, count, ink);
    }
}

void fillSmoothly(const Surface &surface, Pixels source, WorldRect box)
{
    const PixelBox area = surface.clip;
    const auto sourceOf = [&](int x, int y) {
        const WorldPoint point = surface.toWorld({x + 0.5, y + 0.5});
        return Vec{(point.x - box.left) * source.width / box.width(),
                   (point.y - box.top) * source.height / box.height()};
    };
    QVarLengthArray<LinearTap, 512> columns;
    for (int x = area.left; x < area.right; ++x)
        columns.append(linearTap(sourceOf(x, 0).x, source.width));
    for (int y = area.top; y < area.bottom; ++y) {
        const LinearTap rows = linearTap(sourceOf(0, y).y, source.height);
        const QRgb *upper = source.row(rows.low);
        const QRgb *lower = source.row(rows.high);
        QRgb *target = surface.row(y) + area.left;
        for (const auto [low, high, weight] : columns) {
            *target++ = (upper[low] | upper[high] | lower[low] | lower[high]) == 0
                ? 0
                : mixedPixel(mixedPixel(upper[low], upper[high], weight), mixedPixel(lower[low], lower[high], weight),
                             rows.weight);
        }
    }
}

void fillHalved(const Surface &surface, Pixels source)
{
    for (int y = 0; y < surface.clip.height(); ++y) {
        const QRgb *upper = source.row(2 * y);
        const QRgb *lower = source.row(std::min(2 * y + 1, source.height - 1));
        QRgb *target = surface.row(surface.clip.top + y) + surface.clip.left;
        for (int x = 0; x < source.width; x += 2) {
            const int next = std::min(x + 1, source.width - 1);
            PixelSum sum;
            sum.add(upper[x]);
            sum.add(upper[next]);
            sum.add(lower[x]);
            sum.add(lower[next]);
            *target++ = sum.mean(2);
        }
    }
}

} // namespace lozenge
