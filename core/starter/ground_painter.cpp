#include "core/starter/ground_painter.h"

#include "core/geometry/camera.h"
#include "core/map/colors.h"
#include "core/map/qt_geometry.h"
#include "core/starter/noise.h"

#include <QPainterPath>

namespace lozenge::starter {
namespace {

constexpr QColor kGrass(116, 181, 84);
constexpr QColor kSand(236, 214, 158);
constexpr QColor kWater(58, 142, 206);
constexpr QColor kShallows(112, 205, 219);
constexpr QColor kDirt(196, 158, 108);
constexpr QColor kFlagstone(176, 178, 184);

/// Wachspress's coordinates: they are linear along each edge, so neighbours agree where they meet.
std::array<double, 6> cornerWeightsAt(std::span<const Vec> corners, Vec point)
{
    const std::size_t count = corners.size();
    std::array<double, 6> weights{};
    double sum = 1e-30;
    for (std::size_t i = 0; i < count; ++i) {
        weights[i] = 1;
        for (std::size_t edge = i + 1; edge < i + count - 1; ++edge)
            weights[i] *= std::abs(cross(corners[edge % count] - point, corners[(edge + 1) % count] - point));
        sum += weights[i];
    }
    for (double &weight : weights)
        weight /= sum;
    return weights;
}

double distanceToSegment(Vec point, Vec from, Vec to)
{
    const Vec way = to - from;
    const Vec off = point - from - way * std::clamp(dot(point - from, way) / dot(way, way), 0.0, 1.0);
    return std::sqrt(dot(off, off));
}

void drawTuft(QPainter &painter, const QColor &color)
{
    painter.setPen(QPen(color, 0.028, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(-0.02, 0, -0.055, -0.06));
    painter.drawLine(QLineF(0.005, 0, 0.005, -0.085));
    painter.drawLine(QLineF(0.03, 0, 0.065, -0.055));
}

void drawFlower(QPainter &painter, const QColor &petals)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(lit(kGrass, 0.8));
    painter.drawEllipse(QPointF(0.005, 0.02), 0.045, 0.028);
    painter.setBrush(petals);
    painter.drawEllipse(QPointF(0, -0.015), 0.045, 0.038);
    painter.setBrush(QColor(244, 176, 60));
    painter.drawEllipse(QPointF(0, -0.015), 0.016, 0.014);
}

void drawPebble(QPainter &painter, const QColor &ground, double radius)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(lit(ground, 0.8));
    painter.drawEllipse(QPointF(0.006, 0.012), radius, radius * 0.66);
    painter.setBrush(lit(ground, 1.35));
    painter.drawEllipse(QPointF(), radius * 0.85, radius * 0.55);
}

void drawRipple(QPainter &painter)
{
    QPainterPath crest(QPointF(-0.13, 0));
    crest.quadTo(-0.05, 0.03, 0, -0.02);
    crest.quadTo(0.05, 0.03, 0.13, 0);
    painter.strokePath(crest, QPen(QColor(190, 230, 248, 150), 0.028, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

} // namespace

GroundPainter::GroundPainter(const Plane &plane) : m_plane(plane), m_frame(plane.frame(plane.grid.cellBox()))
{
    const Grid &grid = plane.grid;
    const WorldPoint centre = grid.centre(Axial{});
    const LatticePoint middle = grid.toLattice(centre);
    // Cells that fall on half pixels are drawn half a pixel off, so their art has to overlap a little.
    const Vec steps = grid.stepQ();
    const double slack = steps.x == std::floor(steps.x) && steps.y == std::floor(steps.y) ? 0 : 0.9;
    for (int y = 0; y < m_frame.height(); ++y) {
        for (int x = 0; x < m_frame.width(); ++x) {
            const Vec offset = toVec(QPointF(x + 0.5, y + 0.5) - plane.centreIn(m_frame));
            const Vec inward{std::copysign(slack, offset.x), std::copysign(slack, offset.y)};
            if (grid.pick(centre + offset - inward).axial != Axial{})
                continue;
            Texel texel{{x, y},
                        grid.toLattice(centre + offset),
                        plane.toGround(offset),
                        cornerWeightsAt(grid.corners(), offset)};
            texel.lattice = {texel.lattice.q - middle.q, texel.lattice.r - middle.r};
            texel.coarse = cellNoise(texel.lattice.q, texel.lattice.r, 3, 11);
            texel.fine = cellNoise(texel.lattice.q, texel.lattice.r, 9, 12);
            texel.grass =
                mixedColors(lit(kGrass, 0.985), QColor(132, 192, 88), 0.36 + 0.1 * texel.coarse + 0.22 * texel.fine);
            texel.sand = lit(kSand, 0.992 + 0.012 * texel.fine + 0.025 * (hashed(x, y, 3) - 0.5));
            texel.water = mixedColors(kWater, kShallows, 0.04 + 0.012 * texel.coarse + 0.015 * texel.fine);
            m_texels.push_back(texel);
        }
    }
}

template <class Shade>
QImage GroundPainter::paint(Shade shade) const
{
    QImage picture(m_frame.size(), QImage::Format_ARGB32_Premultiplied);
    picture.fill(0);
    for (const Texel &texel : m_texels)
        reinterpret_cast<QRgb *>(picture.scanLine(texel.pixel.y()))[texel.pixel.x()] =
            qPremultiply(shade(texel).rgba());
    return picture;
}

QColor GroundPainter::stone(const Texel &texel, int variant) const
{
    constexpr int kStones = 3; // Along each step.
    const double q = (texel.lattice.q + 0.5) * kStones;
    const double r = (texel.lattice.r + 0.5) * kStones;
    const Vec rStep = m_plane.grid.hexagon() ? Vec{0.5, 0.866} : Vec{0, 1};
    std::array<double, 2> nearest{9, 9};
    Axial owner;
    for (int i = 0; i < 9; ++i) {
        const Axial site{floorToCoordinate(q) + i % 3 - 1, floorToCoordinate(r) + i / 3 - 1};
        const auto jitter = [&](int seed) {
            return 0.22 + 0.56 * hashed(floorMod(site.q, kStones), floorMod(site.r, kStones), seed);
        };
        const double away = length(Vec{site.q + jitter(21) - q, 0} + rStep * (site.r + jitter(22) - r));
        owner = away < nearest[0] ? site : owner;
        nearest = {std::min(away, nearest[0]), std::clamp(away, nearest[0], nearest[1])};
    }
    const int seed = owner == Axial{1, 1} ? 30 + variant : 23;
    const QColor slab =
        lit(kFlagstone,
            0.95 + 0.2 * hashed(floorMod(owner.q, kStones), floorMod(owner.r, kStones), seed) + 0.015 * texel.fine);
    const double moss = variant == 2 ? ramp(0.42, 0.2, length(texel.ground)) : 0;
    return mixedColors(mixedColors(lit(kFlagstone, 0.72), lit(kGrass, 0.85), moss), slab,
                       ramp(0.03, 0.17 + 0.14 * moss, nearest[1] - nearest[0]));
}

QColor GroundPainter::shingle(const Texel &texel, int variant) const
{
    constexpr int kRows = 4;
    constexpr std::array kRoofColors{QColor(204, 92, 66), QColor(92, 114, 148), QColor(206, 168, 92)};
    const double down = (texel.lattice.r + 0.5) * kRows;
    const int row = floorToCoordinate(down);
    const double across =
        (texel.lattice.q + (m_plane.grid.hexagon() ? texel.lattice.r / 2 : 0)) * kRows + floorMod(row, 2) * 0.5;
    const int column = floorToCoordinate(across);
    const double joint = ramp(0.36, 0.5, std::abs(across - column - 0.5));
    const double tone = 0.05 * hashed(floorMod(column, 2), floorMod(row, kRows), 31);
    return lit(kRoofColors[variant % kRoofColors.size()],
               0.72 + 0.24 * ramp(0, 0.4, down - row) + 0.1 * (down - row) - 0.13 * joint + tone);
}

void GroundPainter::addDetails(QImage &picture, Surface kind, int variant) const
{
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    Dice dice(static_cast<int>(kind) * 10 + variant);
    const int count = kind == Surface::Water ? variant
        : kind == Surface::Road              ? 2 + variant
        : variant == 0                       ? 0
                                             : 1 + variant;
    const double start = dice.between(0, 360);
    for (int i = 0; i < count; ++i) {
        const Vec spot =
            rotated({dice.between(0.13, kind == Surface::Water ? 0.22 : 0.32), 0}, start + i * 360.0 / count);
        const QPointF at = m_plane.centreIn(m_frame) + toQt(m_plane.toPixels.linear(spot));
        painter.setTransform({m_plane.unit, 0, 0, m_plane.unit, at.x(), at.y()});
        if (kind == Surface::Water)
            drawRipple(painter);
        else if (kind != Surface::Grass)
            drawPebble(painter, kind == Surface::Sand ? kSand : kDirt, dice.between(0.028, 0.05));
        else if (variant == 3 && i != 1)
            drawFlower(painter, i == 0 ? QColor(252, 222, 110) : QColor(255, 250, 240));
        else
            drawTuft(painter, lit(kGrass, i % 2 == 0 ? 0.84 : 1.25));
    }
}

QImage GroundPainter::surface(Surface kind, int variant) const
{
    QImage picture = paint([&](const Texel &texel) {
        switch (kind) {
        case Surface::Grass:
            return texel.grass;
        case Surface::Sand:
            return texel.sand;
        case Surface::Water:
            return texel.water;
        case Surface::Road:
            return lit(kDirt, 1 + 0.035 * texel.fine);
        case Surface::Stone:
            return stone(texel, variant);
        case Surface::Roof:
            break;
        }
        return shingle(texel, variant);
    });
    if (kind != Surface::Stone && kind != Surface::Roof)
        addDetails(picture, kind, variant);
    return picture;
}

/// 0 at the low corners and 1 at the high ones, wavering only in between.
double GroundPainter::level(const Texel &texel, unsigned corners) const
{
    double share = 0;
    for (int i = 0; i < m_plane.grid.sides(); ++i)
        share += (corners >> i & 1) * texel.cornerWeights[i];
    return share + share * (1 - share) * (0.22 * texel.coarse + 0.08 * texel.fine);
}

QImage GroundPainter::shore(unsigned corners) const
{
    return paint([&](const Texel &texel) {
        const double height = level(texel, corners);
        QColor color =
            mixedColors(texel.water, kShallows, 0.45 * ramp(0.02, 0.16, height) + 0.55 * ramp(0.2, 0.44, height));
        color = mixedColors(color, QColor(244, 252, 250), ramp(0.44, 0.48, height));
        color = mixedColors(color, QColor(214, 186, 130), ramp(0.52, 0.56, height));
        return mixedColors(color, texel.sand, ramp(0.62, 0.8, height));
    });
}

QImage GroundPainter::verge(unsigned corners) const
{
    return paint([&](const Texel &texel) {
        const double height = level(texel, corners) + 0.05 * texel.fine;
        QColor color = mixedColors(texel.sand, QColor(206, 186, 126), ramp(0.22, 0.42, height));
        color = mixedColors(color, QColor(84, 148, 70), ramp(0.39, 0.43, height));
        return mixedColors(color, texel.grass, ramp(0.46, 0.56, height));
    });
}

QImage GroundPainter::road(unsigned edges, bool onGrass) const
{
    std::vector<Vec> exits;
    for (int i = 0; i < m_plane.grid.sides(); ++i) {
        if ((edges >> i & 1) != 0)
            exits.push_back(m_plane.toGround(m_plane.grid.directions()[i]) / 2);
    }
    // Two exits are joined by a curve; any other number meet at the centre.
    std::vector<std::pair<Vec, Vec>> segments;
    segments.reserve(8);
    for (const Vec exit : exits)
        segments.emplace_back(exits.size() == 2 ? exit : Vec{}, exit * 2);
    const auto curve = [&](double t) { return exits[0] * ((1 - t) * (1 - t)) + exits[1] * (t * t); };
    for (int step = 0; exits.size() == 2 && step < 6; ++step)
        segments.emplace_back(curve(step / 6.0), curve((step + 1) / 6.0));

    return paint([&](const Texel &texel) {
        double away = exits.size() == 2 ? 1 : length(texel.ground) - 0.05;
        for (const auto &[from, to] : segments)
            away = std::min(away, distanceToSegment(texel.ground, from, to));
        away += 0.018 * texel.fine;
        QColor color = mixedColors(lit(kDirt, 1.14 + 0.06 * texel.fine), lit(kDirt, 0.88), ramp(0.1, 0.22, away));
        const double cover = ramp(0.245, 0.205, away);
        if (onGrass)
            return mixedColors(texel.grass, color, cover);
        color.setAlphaF(static_cast<float>(cover));
        return color;
    });
}

} // namespace lozenge::starter
