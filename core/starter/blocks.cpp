#include "core/starter/blocks.h"

#include "core/map/colors.h"
#include "core/map/conventions.h"
#include "core/map/qt_geometry.h"
#include "core/map/stack.h"
#include "core/starter/ground_painter.h"
#include "core/starter/noise.h"
#include "core/starter/sheet.h"

#include <ranges>

namespace lozenge::starter {
namespace {

enum class Stuff : std::uint8_t { Grass, Heath, Earth, Sand, Rock, Snow, Paving, Planks, Water };

struct StuffEntry {
    Stuff stuff;
    const char *name;
    const char *ground;
    Stuff below;
    QList<double> weights; ///< One for each variant.
    bool hasRamps = false;
};

constexpr QColor kTurf(112, 176, 80);
constexpr QColor kHeath(84, 146, 88);
constexpr QColor kSoil(176, 124, 80);
constexpr QColor kSandstone(232, 198, 138);
constexpr QColor kCrag(158, 158, 166);
constexpr QColor kSnow(240, 246, 252);
constexpr QColor kAshlar(200, 194, 184);
constexpr QColor kPlankWood(190, 138, 84);
constexpr QColor kDeep(62, 150, 214);

/// A place on a block's side. Textures repeat in both directions, so sides join along a cliff and down it.
struct SideSpot {
    double along = 0; ///< From 0 to 1 on its edge.
    double down = 0;  ///< From 0 to 1 in one step.
    double under = 0; ///< Steps below the top's edge, which on a ramp slopes.
    double pixel = 0; ///< In steps.
};

/// The nearest of some scattered points that repeat with the unit square.
struct Facet {
    double tone = 0;  ///< In [0, 1).
    double inset = 0; ///< 0 on the border to the next facet.
    Vec fromMiddle;
};

Facet facetAt(double x, double y, int columns, int rows, int seed)
{
    const Vec at{x * columns, y * rows};
    std::array<double, 2> nearest{9, 9};
    Facet facet;
    for (int i = 0; i < 9; ++i) {
        const int column = floorToCoordinate(at.x) + i % 3 - 1;
        const int row = floorToCoordinate(at.y) + i / 3 - 1;
        const auto chance = [&](int n) { return hashed(floorMod(column, columns), floorMod(row, rows), seed + n); };
        const Vec way = at - Vec{column + 0.15 + 0.7 * chance(0), row + 0.15 + 0.7 * chance(1)};
        const double away = std::sqrt(dot(way, way));
        if (away < nearest[0])
            facet = {chance(2), 0, way};
        nearest = {std::min(away, nearest[0]), std::clamp(away, nearest[0], nearest[1])};
    }
    facet.inset = nearest[1] - nearest[0];
    return facet;
}

QColor strata(const QColor &color, const SideSpot &spot, int seed)
{
    const double waved = spot.down + 0.07 * cellNoise(spot.along, 0, 3, seed);
    return lit(color,
               0.96 + 0.06 * cellNoise(0, waved, 4, seed + 1) + 0.025 * cellNoise(spot.along, spot.down, 8, seed + 2));
}

QColor sideColor(Stuff stuff, const SideSpot &spot, int variant)
{
    const auto covered = [&](Stuff below, const QColor &cover, double depth) {
        const double hem =
            depth + 0.1 * cellNoise(spot.along, 0, 7, 40 + variant) + 0.05 * cellNoise(spot.along, 0, 13, 50 + variant);
        if (spot.under < hem)
            return lit(cover, 1.08 - 0.16 * spot.under / hem);
        return lit(sideColor(below, spot, variant), 0.74 + 0.26 * ramp(hem, hem + 0.3, spot.under));
    };
    switch (stuff) {
    case Stuff::Grass:
        return covered(Stuff::Earth, kTurf, 0.3);
    case Stuff::Heath:
        return covered(Stuff::Rock, kHeath, 0.28);
    case Stuff::Snow:
        return covered(Stuff::Rock, kSnow, 0.38);
    case Stuff::Earth: {
        const Facet pebble = facetAt(spot.along, spot.down, 4, 2, 61);
        const bool isPebble = pebble.tone > 0.6 && length(pebble.fromMiddle) < 0.26 * pebble.tone;
        return isPebble ? lit(kSoil, pebble.fromMiddle.y < 0.08 ? 1.24 : 0.8) : strata(kSoil, spot, 64);
    }
    case Stuff::Sand:
        return strata(kSandstone, spot, 70);
    case Stuff::Rock: {
        const Facet slab = facetAt(spot.along, spot.down, 3, 1, 77);
        return lit(kCrag,
                   0.92 + 0.2 * slab.tone - 0.14 * slab.fromMiddle.y - 0.06 * slab.fromMiddle.x
                       - 0.2 * ramp(0.13, 0.02, slab.inset));
    }
    case Stuff::Paving: {
        const int course = floorToCoordinate(spot.down * 2);
        const double across = spot.along * 3 + course * 0.5;
        const bool joint = spot.down * 2 - course > 1 - 2 * spot.pixel || across - std::floor(across) < 0.09;
        return lit(kAshlar, joint ? 0.76 : 0.95 + 0.13 * hashed(floorToCoordinate(across) % 3, course, 81));
    }
    case Stuff::Planks: {
        const bool post = std::abs(spot.along - 0.5) > 0.4;
        const double beam = spot.down < 0.25 ? 1.08 : spot.down < 0.25 + 1.5 * spot.pixel ? 0.62 : post ? 0.96 : 0.82;
        return lit(kPlankWood, beam + 0.04 * cellNoise(spot.along / 4, spot.down, 8, 85));
    }
    case Stuff::Water:
        break;
    }
    return lit(kDeep,
               1.08 + 0.14 * std::max(0.0, cellNoise(spot.along, 0, 9, 90))
                   + 0.04 * cellNoise(spot.along, spot.down, 3, 91));
}

class BlockPainter {
public:
    BlockPainter(const Plane &plane, int step) : m_plane(plane), m_ground(plane), m_step(step) {}

    QRect frame() const { return m_ground.frame().adjusted(0, 0, 0, m_step); }

    /// With `rise` it is a ramp that rises in that direction.
    QImage block(Stuff stuff, int variant, std::optional<Axial> rise = {}) const
    {
        const QImage top = topOf(stuff, variant, rise);
        QImage picture(frame().size(), QImage::Format_ARGB32_Premultiplied);
        picture.fill(0);
        for (int x = 0; x < top.width(); ++x)
            paintColumn(picture, top, x, stuff, variant, rise);
        return picture;
    }

private:
    Vec fromCentre(double x, double y) const { return toVec(QPointF(x, y) - m_plane.centreIn(m_ground.frame())); }

    /// From 0 at a ramp's foot to 1 at its head.
    double progress(Vec point, Axial rise) const
    {
        return std::clamp(dot(m_plane.toGround(point), m_plane.toGround(rise)) + 0.5, 0.0, 1.0);
    }

    QColor topColor(Stuff stuff, int variant, const QColor &painted, Vec point) const
    {
        const LatticePoint at = m_plane.grid.toLattice(m_plane.grid.origin() + point);
        switch (stuff) {
        case Stuff::Heath:
            return multipliedColors(painted, QColor(188, 212, 255));
        case Stuff::Rock: {
            const Facet slab = facetAt(at.q + 0.5, at.r + 0.5, 2, 2, 95 + 3 * variant);
            return lit(kCrag,
                       1.1 + 0.12 * slab.tone + 0.03 * cellNoise(at.q, at.r, 9, 99)
                           - 0.12 * ramp(0.08, 0.01, slab.inset));
        }
        case Stuff::Snow:
            return mixedColors(kSnow, QColor(206, 222, 244), 0.14 + 0.14 * cellNoise(at.q, at.r, 4, 101 + variant));
        case Stuff::Paving:
            return mixedColors(painted, lit(kAshlar, 1.3), 0.42);
        case Stuff::Planks: {
            const double across = (at.q + 0.5) * 4;
            const double tone =
                0.12 * hashed(floorToCoordinate(across), 0, 105) + 0.03 * cellNoise(at.q * 4, at.r, 5, 106);
            return lit(kPlankWood, across - std::floor(across) < 0.16 ? 0.76 : 1.04 + tone);
        }
        default:
            return painted;
        }
    }

    QImage topOf(Stuff stuff, int variant, std::optional<Axial> rise) const
    {
        constexpr std::array kSurfaces{Surface::Grass, Surface::Grass, Surface::Road, Surface::Sand, Surface::Sand,
                                       Surface::Sand,  Surface::Stone, Surface::Sand, Surface::Water};
        const Grid &grid = m_plane.grid;
        QImage top = m_ground.surface(kSurfaces[std::to_underlying(stuff)], variant);
        const auto isInside = [&](int x, int y) { return top.valid(x, y) && qAlpha(top.pixel(x, y)) != 0; };
        const int rim = std::max(1, qRound(m_plane.unit / 48));
        const Vec uphill = rise ? grid.centre(*rise) - grid.centre(Axial{}) : Vec{};
        for (int y = 0; y < top.height(); ++y) {
            for (int x = 0; x < top.width(); ++x) {
                if (!isInside(x, y))
                    continue;
                const Vec point = fromCentre(x + 0.5, y + 0.5);
                double light = 1;
                // Without a rim, the back edge of a hill would not show against like ground behind it.
                if (stuff != Stuff::Water && (!isInside(x, y - rim) || (x < rim && grid.stepQ().y == 0)))
                    light = 0.88;
                else if (stuff != Stuff::Water && !isInside(x, y + rim))
                    light = 1.14;
                if (rise) {
                    const double stair = progress(point, *rise) * 4;
                    light += 0.13 * uphill.x / length(uphill) - 0.03;
                    light -= stair - std::floor(stair) < 0.3 ? (stuff == Stuff::Paving ? 0.2 : 0.05) : 0;
                }
                top.setPixelColor(x, y, lit(topColor(stuff, variant, top.pixelColor(x, y), point), light));
            }
        }
        return top;
    }

    /// The top's pixels of one column, pushed down where a ramp is low, and the side under them.
    void paintColumn(QImage &picture, const QImage &top, int x, Stuff stuff, int variant,
                     std::optional<Axial> rise) const
    {
        int first = 0;
        int end = top.height();
        while (first < end && qAlpha(top.pixel(x, first)) == 0)
            ++first;
        while (first < end && qAlpha(top.pixel(x, end - 1)) == 0)
            --end;
        const Grid &grid = m_plane.grid;
        const double across = fromCentre(x + 0.5, 0).x;
        const int edge = frontEdgeAt(grid, across);
        const Vec from = grid.corners()[(edge + 1) % grid.sides()];
        const Vec way = grid.corners()[edge] - from;
        if (std::abs(across) > grid.cellBox().right)
            return;
        // At a sharp corner the top misses every pixel's centre, and the side does not.
        if (first == end)
            first = end = qRound(from.y + (across - from.x) * way.y / way.x - fromCentre(0, 0).y);
        const auto lowered = [&](int y) {
            return y + (rise ? qRound(m_step * (1 - progress(fromCentre(x + 0.5, y), *rise))) : 0);
        };
        const int back = lowered(first);
        const int front = lowered(end);
        for (int y = back; y < front; ++y)
            picture.setPixel(x, y, top.pixel(x, first + (y - back) * (end - first) / (front - back)));

        const double light = 0.79 + std::clamp(0.3 * way.y / length(way), -0.15, 0.15);
        for (int y = front; y < end + m_step; ++y) {
            const SideSpot spot{(across - from.x) / way.x, (y + 0.5 - end) / m_step, (y + 0.5 - front) / m_step,
                                1.0 / m_step};
            picture.setPixelColor(x, y,
                                  lit(sideColor(stuff, spot, variant),
                                      stuff == Stuff::Water || stuff == Stuff::Sand ? 0.08 + light : light));
        }
    }

    const Plane &m_plane;
    GroundPainter m_ground;
    int m_step;
};

} // namespace

Tileset blocksTileset(const GridSpec &spec, int step)
{
    using enum Stuff;
    const std::array<StuffEntry, 9> entries{{{Grass, "Grass block", "grass", Earth, {1, 0.5, 0.3, 0.1}, true},
                                             {Heath, "Heath block", "grass", Rock, {1, 0.5, 0.3}, true},
                                             {Earth, "Earth block", "road", Earth, {1, 1}, true},
                                             {Sand, "Sand block", "sand", Sand, {1, 0.15}, true},
                                             {Rock, "Rock block", "stone", Rock, {1, 1}, true},
                                             {Snow, "Snow block", "snow", Rock, {1}},
                                             {Paving, "Paving block", "stone", Paving, {1}, true},
                                             {Planks, "Planks block", "road", Planks, {1}},
                                             {Water, "Water block", "water", Water, {1, 0.2}}}};
    const auto firstOf = [&](Stuff stuff) {
        qsizetype id = 0;
        for (const StuffEntry &entry : entries | std::views::take(std::to_underlying(stuff)))
            id += entry.weights.size();
        return id;
    };
    const auto describe = [&](const StuffEntry &entry, const QString &name, const QString &ground) {
        return Properties{Property::ofText(kGroundProperty, ground)} + labelled(name, {})
            + Properties{Property::ofInt(kSideProperty, firstOf(entry.below))};
    };
    const Plane plane(spec);
    const BlockPainter painter(plane, step);
    Sheet sheet("Blocks", painter.frame());
    for (const StuffEntry &entry : entries) {
        for (int variant = 0; variant < entry.weights.size(); ++variant) {
            Tile &tile = sheet.add(painter.block(entry.stuff, variant), describe(entry, entry.name, entry.ground));
            tile.probability = entry.weights[variant];
            if (entry.stuff == Water)
                tile.properties.prepend(Property::ofBool(kBlocksProperty, true));
        }
    }
    const int sides = plane.grid.sides();
    for (const StuffEntry &entry : entries | std::views::filter(&StuffEntry::hasRamps)) {
        const int first = sheet.nextId();
        for (int facing = 0; facing < sides; ++facing) {
            QStringList ids;
            for (int turn = 0; turn < sides; ++turn)
                ids.append(QString::number(first + (facing + turn) % sides));
            const QString name = facing == 0 ? QString(entry.name).replace("block", "ramp") : QString();
            sheet.add(
                painter.block(entry.stuff, 0, plane.grid.directions()[facing]),
                Properties{Property::ofText(kFacingsProperty, ids.join(u',')), Property::ofInt(kRampProperty, facing)}
                    + describe(entry, name, entry.ground + QStringLiteral(" ramp")));
        }
    }
    return std::move(sheet).pack(spec, sides == 6 ? 9 : 6);
}

} // namespace lozenge::starter
