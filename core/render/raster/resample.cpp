#include "core/render/raster/resample.h"

#include "core/render/raster/lanes.h"

#include <QVarLengthArray>

#include <span>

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

/// Takes the same columns from each row of a picture.
class RowStretcher {
public:
    RowStretcher(const StretchAxis &axis, int first, int count)
        : m_count(count), m_lanes(lanesFor(axis.size)), m_columns(count + m_lanes), m_line(count + m_lanes)
    {
        for (int i = 0; i < count; ++i) {
            m_columns[i] = axis.sourceOf(first + i);
            m_consecutive = m_consecutive && m_columns[i] == m_columns[0] + i;
        }
        std::fill(m_columns.begin() + count, m_columns.end(), m_columns[count - 1]);
        // When enlarging, a step's pixels come from one load.
        m_spreads = axis.size >= m_lanes;
        for (int step = 0; step < count && m_spreads; step += m_lanes) {
            m_starts.append(std::min(m_columns[step], axis.size - m_lanes));
            for (const int column : std::span(&m_columns[step], m_lanes)) {
                m_offsets.append(column - m_starts.back());
                m_spreads = m_spreads && m_offsets.back() >= 0 && m_offsets.back() < m_lanes;
            }
        }
    }

    const QRgb *stretched(const QRgb *row)
    {
        if (m_consecutive)
            return row + m_columns[0];
        QRgb *const line = m_line.data();
        if (!m_spreads) {
            std::transform(m_columns.cbegin(), m_columns.cbegin() + m_count, line, [row](int x) { return row[x]; });
            return line;
        }
        runOnLanes(m_lanes, [=, starts = std::span(m_starts), offsets = m_offsets.constData()]<class Lanes>() {
            for (std::size_t step = 0; step < starts.size(); ++step)
                Lanes::spread(line + step * Lanes::kCount, row + starts[step], offsets + step * Lanes::kCount);
        });
        return line;
    }

private:
    int m_count;
    int m_lanes;
    bool m_consecutive = true;
    bool m_spreads = false;
    QVarLengthArray<int, 2048> m_columns;
    QVarLengthArray<int, 256> m_starts;
    QVarLengthArray<int, 2048> m_offsets;
    PixelLine m_line;
};

/// Calls visit(x) for quads that cover `count` pixels, which is 0 or at least 4. The last may overlap the one before.
template <class Visit>
void forEachQuad(int count, Visit visit)
{
    for (int x = 0; x < count - 4; x += 4)
        visit(x);
    if (count > 0)
        visit(count - 4);
}

void mixRows(QRgb *target, const QRgb *upper, const QRgb *lower, int count, unsigned weight)
{
    const Quad weights = Quad::filled(mixWeight(weight));
    if (count >= 4) {
        forEachQuad(count,
                    [=](int x) { Quad::load(upper + x).mixed(Quad::load(lower + x), weights).store(target + x); });
        return;
    }
    for (int x = 0; x < count; ++x)
        target[x] = mixedPixel(upper[x], lower[x], weight);
}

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

/// A tile's rows lie far apart in its atlas, where the processor does not foresee them.
void prefetchTile(Pixels tile)
{
    constexpr int kLargest = 128;
    constexpr int kPixelsInCacheLine = 16;
    for (int y = 0; y < tile.height && tile.stride > tile.width && std::max(tile.width, tile.height) <= kLargest; ++y) {
        for (int x = 0; x < tile.width; x += kPixelsInCacheLine)
            prefetch(tile.row(y) + x);
        prefetch(tile.row(y) + tile.width - 1);
    }
}

struct LinearTap {
    int low;
    int high;
    unsigned weight;
};

inline LinearTap linearTap(double position, int size)
{
    const int fine = std::clamp(floorPixel((position - 0.5) * 256 + 0.5), 0, (size - 1) * 256);
    return {fine >> 8, std::min((fine >> 8) + 1, size - 1), static_cast<unsigned>(fine & 255)};
}

} // namespace

void drawStretched(const Surface &surface, Pixels source, WorldRect box, Blending ink, Repeat repeat)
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

    prefetchTile(source);
    RowStretcher stretcher(across, area.left, area.width());
    const QRgb *line = nullptr;
    for (int y = area.top, stretchedY = -1; y < area.bottom; ++y) {
        if (const int sourceY = down.sourceOf(y); std::exchange(stretchedY, sourceY) != sourceY)
            line = stretcher.stretched(source.row(sourceY));
        paintRow(surface.row(y) + area.left, line, area.width(), ink);
    }
}

void drawWarped(const Surface &surface, Pixels source, const Affine &toWorld, Blending ink)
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
    prefetchTile(source);
    const Vec density{source.width / box.width(), source.height / box.height()};
    const Vec start = surface.toWorld({area.left + 0.5, area.top + 0.5}) - WorldPoint{box.left, box.top};
    const Vec step = density / surface.scale;
    const int count = area.width();
    // Whole quads, with room for the last place's neighbour.
    QVarLengthArray<int, 512> places(count + 3);
    QVarLengthArray<QRgb, 512> weights(count + 3);
    QVarLengthArray<QRgb, 1024> between(source.width + 1);
    for (int i = 0; i < count + 3; ++i) {
        const LinearTap tap = linearTap(start.x * density.x + i * step.x, source.width);
        places[i] = tap.low;
        weights[i] = mixWeight(tap.weight);
    }
    between.back() = 0;
    for (int y = 0; y < area.height(); ++y) {
        const LinearTap rows = linearTap(start.y * density.y + y * step.y, source.height);
        mixRows(between.data(), source.row(rows.low), source.row(rows.high), source.width, rows.weight);
        QRgb *target = surface.row(area.top + y) + area.left;
        const auto quadAt = [row = between.constData(), place = places.constData(),
                             weight = weights.constData()](int x) {
            const auto [left, right] = Quad::pairsAt(row, place + x);
            return left.mixed(right, Quad::load(weight + x));
        };
        if (count >= 4) {
            forEachQuad(count, [&](int x) { quadAt(x).store(target + x); });
        } else {
            std::array<QRgb, 4> few;
            quadAt(0).store(few.data());
            std::copy_n(few.begin(), count, target);
        }
    }
}

void fillHalved(const Surface &surface, Pixels source)
{
    static constexpr std::array kEvenPlaces{0, 2, 4, 6};
    const int quads = source.width < 8 ? 0 : source.width / 2;
    for (int y = 0; y < surface.clip.height(); ++y) {
        const QRgb *upper = source.row(2 * y);
        const QRgb *lower = source.row(std::min(2 * y + 1, source.height - 1));
        QRgb *target = surface.row(surface.clip.top + y) + surface.clip.left;
        forEachQuad(quads, [=](qsizetype x) {
            const auto [a, b] = Quad::pairsAt(upper + 2 * x, kEvenPlaces.data());
            const auto [c, d] = Quad::pairsAt(lower + 2 * x, kEvenPlaces.data());
            Quad::meanOf(a, b, c, d).store(target + x);
        });
        for (int x = 2 * quads; x < source.width; x += 2) {
            const int next = std::min(x + 1, source.width - 1);
            target[x / 2] = meanPixel(upper[x], upper[next], lower[x], lower[next]);
        }
    }
}

} // namespace lozenge
