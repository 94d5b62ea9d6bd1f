#include "core/geometry/camera.h"
#include "core/starter/props.h"

namespace lozenge::starter {
namespace {

constexpr QColor kMasonry(190, 186, 180);
constexpr QColor kPlaster(250, 238, 212);
constexpr QColor kTimber(128, 88, 62);
constexpr QColor kGlass(112, 178, 222);

double lengthOf(Vec3 vector) { return std::hypot(vector.x, vector.y, vector.z); }

void drawMasonry(Stage &stage, const std::vector<Vec> &base, double height)
{
    stage.prism(base, 0, height, kMasonry, [&](const Panel &side, int) {
        stage.courses(side, qRound(height / 0.17), std::max(1, qRound(lengthOf(side.along) / 0.3)), kMasonry);
    });
}

/// An opening centred at `u`; its sizes are lengths, not shares of the panel.
void drawOpening(Stage &stage, const Panel &wall, double u, double sill, Vec size, const QColor &color)
{
    const Vec scale{1 / lengthOf(wall.along), 1 / lengthOf(wall.up)};
    for (const auto &[rim, paint] : {std::pair{0.03, lit(kTimber, 0.8)}, {0.0, color}}) {
        const double half = (size.x / 2 + rim) * scale.x;
        stage.face(wall.part(u - half, std::max(0.0, sill - rim) * scale.y, u + half, (sill + size.y + rim) * scale.y),
                   paint);
    }
}

void drawHouseWall(Stage &stage, const Panel &wall, int side)
{
    const double width = lengthOf(wall.along);
    const double height = lengthOf(wall.up);
    stage.face(wall.part(0, 0, 1, 0.09 / height), lit(kMasonry, 0.85));
    stage.face(wall.part(0, 0, 0.05 / width, 1), kTimber);
    stage.face(wall.part(1 - 0.05 / width, 0, 1, 1), kTimber);
    const bool front = side == 2;
    const int openings = std::max(front ? 2 : 1, qRound(width / 0.55));
    for (int i = 0; i < openings; ++i) {
        const double u = (i + 0.7) / (openings + 0.4);
        if (front && i == openings / 2)
            drawOpening(stage, wall, u, 0, {0.13 + width * 0.07, height * 0.62}, QColor(168, 96, 56));
        else
            drawOpening(stage, wall, u, height * 0.32, {0.09 + width * 0.06, height * 0.28}, kGlass);
    }
}

} // namespace

void drawWall(Stage &stage, std::vector<Vec> arms, double height)
{
    const auto slab = [](Vec from, Vec to) {
        const Vec side = rotated(to - from, 90) * (0.12 / length(to - from));
        return std::vector{from - side, to - side, to + side, from + side};
    };
    if (arms.size() == 2 && length(arms[0] + arms[1]) < 1e-6) {
        drawMasonry(stage, slab(arms[0], arms[1]), height);
        return;
    }
    const auto depth = [&](Vec arm) { return stage.project({arm.x, arm.y, 0}).y() - stage.project({}).y(); };
    std::ranges::sort(arms, {}, depth);
    const auto inFront = std::ranges::find_if(arms, [&](Vec arm) { return depth(arm) > 1e-6; });
    for (auto arm = arms.begin(); arm != inFront; ++arm)
        drawMasonry(stage, slab({}, *arm), height);
    drawMasonry(stage, rectangle(-0.17, -0.17, 0.17, 0.17), height + 0.16);
    stage.prism(rectangle(-0.2, -0.2, 0.2, 0.2), height + 0.16, height + 0.23, lit(kMasonry, 1.12));
    for (auto arm = inFront; arm != arms.end(); ++arm)
        drawMasonry(stage, slab(*arm * 0.36, *arm), height);
}

void drawTower(Stage &stage)
{
    constexpr double height = 1.75;
    const QColor slate(84, 116, 170);
    const std::vector<Vec> base = rectangle(-0.34, -0.34, 0.34, 0.34);
    stage.shadow(base, height);
    stage.prism(base, 0, height, kMasonry, [&](const Panel &wall, int side) {
        stage.courses(wall, 10, 3, kMasonry);
        drawOpening(stage, wall, 0.5, 1.15, {0.12, 0.26}, QColor(44, 50, 76));
        if (side == 2)
            drawOpening(stage, wall, 0.5, 0, {0.24, 0.46}, QColor(168, 96, 56));
    });
    const std::vector<Vec> eaves = rectangle(-0.43, -0.43, 0.43, 0.43);
    stage.prism(eaves, height - 0.06, height, lit(slate, 0.7));
    const Vec3 tip{0, 0, height + 0.85};
    for (std::size_t i = 0; i < eaves.size(); ++i) {
        const Vec3 from{eaves[i].x, eaves[i].y, height};
        const Vec3 to{eaves[(i + 1) % 4].x, eaves[(i + 1) % 4].y, height};
        for (int band = 0; band < 5; ++band)
            stage.face({from + (tip - from) * (band / 5.0), to + (tip - to) * (band / 5.0), tip},
                       lit(slate, band % 2 == 0 ? 1 : 1.08));
    }
}

void drawHouse(Stage &stage, Vec3 size, const QColor &roof)
{
    constexpr double kOverhang = 0.08;
    const double rise = size.y * 0.95;
    const std::vector<Vec> base = rectangle(-size.x, -size.y, size.x, size.y);
    stage.shadow(base, size.z + rise);
    stage.prism(base, 0, size.z, kPlaster, [&](const Panel &wall, int side) { drawHouseWall(stage, wall, side); });
    for (const double end : {-1.0, 1.0}) {
        const Panel gable{{end * size.x, -end * size.y, size.z}, {0, 2 * end * size.y, 0}, {0, 0, rise}};
        stage.face({gable.at(0, 0), gable.at(1, 0), gable.at(0.5, 1)}, kPlaster);
        stage.face(gable.part(0, -0.05, 1, 0.05), kTimber);
        stage.face(gable.part(0.48, 0, 0.52, 0.95), kTimber);
    }
    const Vec3 reach{size.x + kOverhang, size.y + kOverhang, kOverhang * rise / size.y};
    const auto slope = [&](double way) {
        return Panel{{way * reach.x, way * reach.y, size.z - reach.z + 0.03},
                     {-2 * way * reach.x, 0, 0},
                     {0, -way * reach.y, rise + reach.z}};
    };
    const double nearSide = stage.project({0, 1, 0}).y() >= stage.project({}).y() ? 1 : -1;
    for (const double way : {-nearSide, nearSide}) {
        const Panel panel = slope(way);
        const Vec3 drop{0, 0, -0.06};
        for (const auto &[from, to] : {std::pair{panel.at(0, 1), panel.at(0, 0)},
                                       {panel.at(0, 0), panel.at(1, 0)},
                                       {panel.at(1, 0), panel.at(1, 1)}})
            stage.face({from + drop, to + drop, to, from}, lit(roof, 0.66));
        stage.courses(panel, 2 + qRound(size.y * 6), 2 + qRound(size.x * 7), roof);
        stage.face(panel.part(0, 0.93, 1, 1), lit(roof, 1.2));
    }
    const double flue = 0.045 + size.x * 0.06;
    const double top = size.z + rise + 0.16 + size.x * 0.12;
    const double x = size.x * 0.5;
    stage.prism(rectangle(x - flue, -flue, x + flue, flue), size.z + rise - flue * 0.7, top, kMasonry);
    stage.prism(rectangle(x - flue / 2, -flue / 2, x + flue / 2, flue / 2), top, top, QColor(52, 48, 58));
}

} // namespace lozenge::starter
