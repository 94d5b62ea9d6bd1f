#include "core/samples/city_art.h"

#include "core/geometry/camera.h"
#include "core/starter/standing_sheet.h"

namespace lozenge::city {
namespace {

using starter::lit;
using starter::Panel;
using starter::rectangle;
using starter::Stage;
using starter::Vec3;

constexpr QColor kSandstone(226, 206, 170);
constexpr QColor kWindow(62, 88, 128);
constexpr QColor kTrim(252, 246, 232);
constexpr QColor kPlanks(176, 124, 80);
constexpr double kStorey = 0.4;

struct Townhouse {
    int storeys = 2;
    QColor walls;
    QColor roof;
    bool gabled = true;
};

void drawFacade(Stage &stage, const Panel &wall, int storeys, bool front, const QColor &color)
{
    stage.face(wall.part(0, 0, 1, 0.16 / storeys), lit(color, 0.76));
    for (int storey = 0; storey < storeys; ++storey) {
        const auto part = [&](double u, double half, double low, double high) {
            return wall.part(u - half, (storey + low) / storeys, u + half, (storey + high) / storeys);
        };
        stage.face(part(0.5, 0.5, 0.94, 1), lit(color, 1.25));
        for (const double u : {0.2, 0.5, 0.8}) {
            const bool door = front && storey == 0 && u == 0.5;
            stage.face(part(u, 0.105, door ? 0 : 0.24, 0.82), kTrim);
            stage.face(part(u, 0.07, door ? 0 : 0.32, 0.75), door ? lit(kPlanks, 0.72) : kWindow);
        }
    }
}

void drawHippedRoof(Stage &stage, double half, double base, double rise, double topHalf, const QColor &color)
{
    const std::vector<Vec> eaves = rectangle(-half, -half, half, half);
    stage.prism(eaves, base - 0.04, base, lit(color, 0.72));
    const auto at = [&](std::size_t corner, double share) {
        const Vec place = eaves[corner % 4] * std::lerp(1, topHalf / half, share);
        return Vec3{place.x, place.y, base + rise * share};
    };
    for (std::size_t side = 0; side < 4; ++side) {
        for (int band = 0; band < 4; ++band) {
            stage.face({at(side, band / 4.0), at(side + 1, band / 4.0), at(side + 1, (band + 1) / 4.0),
                        at(side, (band + 1) / 4.0)},
                       lit(color, band % 2 == 0 ? 1 : 1.08));
        }
    }
    stage.face({at(0, 1), at(1, 1), at(2, 1), at(3, 1)}, lit(color, 1.12));
}

/// The two slopes of a roof whose ridge runs along y, the far one first.
std::array<Panel, 2> roofSlopes(const Stage &stage, double half, double base, double rise)
{
    const auto slope = [&](double way) {
        return Panel{{way * half, -way * half, base}, {0, 2 * way * half, 0}, {-way * half, 0, rise}};
    };
    const double nearSide = stage.project({1, 0, 0}).y() >= stage.project({}).y() ? 1 : -1;
    return {slope(-nearSide), slope(nearSide)};
}

void drawTownhouse(Stage &stage, const Townhouse &house)
{
    constexpr double kHalf = 0.45;
    constexpr double kRise = 0.42;
    const double height = house.storeys * kStorey;
    const std::vector<Vec> base = rectangle(-kHalf, -kHalf, kHalf, kHalf);
    stage.shadow(base, height);
    stage.prism(base, 0, height, house.walls,
                [&](const Panel &wall, int side) { drawFacade(stage, wall, house.storeys, side == 2, house.walls); });
    if (house.gabled) {
        for (const double end : {-1.0, 1.0}) {
            const Panel gable{{end * kHalf, end * kHalf, height}, {-2 * end * kHalf, 0, 0}, {0, 0, kRise}};
            stage.face({gable.at(0, 0), gable.at(1, 0), gable.at(0.5, 1)}, house.walls);
            stage.face(gable.part(0.43, 0.16, 0.57, 0.52), kWindow);
        }
        for (const Panel &slope : roofSlopes(stage, kHalf + 0.04, height - 0.02, kRise + 0.04)) {
            stage.courses(slope, 4, 5, house.roof);
            stage.face(slope.part(0, 0.92, 1, 1), lit(house.roof, 1.2));
        }
    } else {
        drawHippedRoof(stage, kHalf + 0.04, height + 0.03, kRise - 0.03, 0.22, house.roof);
    }
    stage.prism(rectangle(-0.06, -0.18, 0.06, -0.06), height + kRise - 0.02, height + kRise + 0.17,
                QColor(190, 130, 108));
}

void drawBelfry(Stage &stage)
{
    constexpr double kHeight = 2.3;
    const std::vector<Vec> base = rectangle(-0.38, -0.38, 0.38, 0.38);
    stage.shadow(base, kHeight);
    stage.prism(base, 0, kHeight, kSandstone, [&](const Panel &wall, int side) {
        stage.courses(wall, 14, 3, kSandstone);
        stage.face(wall.part(0.43, 0.52, 0.57, 0.7), kWindow);
        if (side == 2)
            stage.face(wall.part(0.33, 0, 0.67, 0.22), lit(kPlanks, 0.72));
    });
    stage.prism(rectangle(-0.43, -0.43, 0.43, 0.43), kHeight, kHeight + 0.66, lit(kSandstone, 1.15),
                [&](const Panel &wall, int) {
                    for (const auto &[radius, color] : {std::pair{1.0, kWindow}, {0.84, kTrim}}) {
                        std::vector<Vec3> dial;
                        for (int step = 0; step < 20; ++step) {
                            const Vec way = rotated({radius, 0}, step * 18);
                            dial.push_back(wall.at(0.5 + 0.34 * way.x, 0.47 + 0.39 * way.y));
                        }
                        stage.face(dial, color);
                    }
                    stage.face(wall.part(0.475, 0.45, 0.525, 0.73), kWindow);
                    stage.face(wall.part(0.32, 0.44, 0.52, 0.5), kWindow);
                });
    drawHippedRoof(stage, 0.48, kHeight + 0.7, 0.95, 0.01, QColor(76, 164, 150));
}

void drawStall(Stage &stage, const QColor &stripes)
{
    const std::vector<Vec> base = rectangle(-0.3, -0.3, 0.3, 0.3);
    stage.shadow(base, 0.6);
    stage.prism(base, 0, 0.2, kPlanks);
    stage.prism(rectangle(-0.22, -0.22, 0.22, 0.22), 0.2, 0.26, QColor(246, 170, 62));
    for (const Vec post : base)
        stage.prism(rectangle(post.x - 0.02, post.y - 0.02, post.x + 0.02, post.y + 0.02), 0.2, 0.58,
                    lit(kPlanks, 0.7));
    for (const Panel &slope : roofSlopes(stage, 0.38, 0.56, 0.2)) {
        for (int band = 0; band < 5; ++band)
            stage.face(slope.part(band / 5.0, 0, (band + 1) / 5.0, 1), band % 2 == 0 ? stripes : kTrim);
    }
}

void drawFountain(Stage &stage)
{
    const auto octagon = [](double radius) {
        std::vector<Vec> corners(8);
        std::ranges::generate(corners,
                              [radius, step = 0]() mutable { return rotated({radius, 0}, 22.5 + 45 * step++); });
        return corners;
    };
    const QColor water(92, 184, 232);
    stage.prism(octagon(0.62), 0, 0.16, kSandstone);
    stage.prism(octagon(0.5), 0.16, 0.16, water);
    stage.prism(octagon(0.08), 0.16, 0.45, kSandstone);
    stage.prism(octagon(0.24), 0.45, 0.52, kSandstone);
    stage.prism(octagon(0.17), 0.52, 0.52, water);
    stage.prism(octagon(0.035), 0.52, 0.78, lit(water, 1.7));
}

void drawStreetLamp(Stage &stage)
{
    const QColor iron(54, 62, 80);
    stage.roundShadow(0.09);
    stage.prism(rectangle(-0.05, -0.05, 0.05, 0.05), 0, 0.12, iron);
    stage.prism(rectangle(-0.02, -0.02, 0.02, 0.02), 0.12, 0.78, iron);
    stage.prism(rectangle(-0.06, -0.06, 0.06, 0.06), 0.78, 0.93, QColor(255, 226, 130));
    drawHippedRoof(stage, 0.08, 0.96, 0.08, 0.01, iron);
}

Panel groundPanel() { return {{-0.5, -0.5, 0}, {1, 0, 0}, {0, 1, 0}}; }

/// The wall of a canal, on the water's cell. The water lies lower than the street, so only a far wall shows.
void drawQuay(Stage &stage)
{
    const QColor stone(168, 164, 160);
    const Panel wall{{0.5, -0.5, -0.2}, {-1, 0, 0}, {0, 0, 0.2}};
    stage.courses(wall, 2, 4, stone);
    stage.face(groundPanel().part(0, 0, 1, 0.07), lit(stone, 1.35));
}

void drawBridge(Stage &stage)
{
    stage.face(groundPanel().part(0, 0, 1, 1), lit(kPlanks, 0.7));
    for (int plank = 0; plank < 6; ++plank)
        stage.face(groundPanel().part(0, (plank + 0.14) / 6, 1, (plank + 1) / 6.0),
                   lit(kPlanks, 0.96 + plank % 3 * 0.05));
    stage.prism(rectangle(-0.5, -0.5, -0.42, 0.5), 0, 0.1, lit(kPlanks, 0.84));
}

} // namespace

Tileset streetTiles(const GridSpec &spec)
{
    const starter::Plane plane(spec);
    starter::StandingSheet sheet("Streets", plane, {}, 1, {});
    sheet.stand("Cobbles", [](Stage &stage) { stage.courses(groundPanel(), 5, 4, QColor(196, 172, 142)); });
    sheet.standFacing("Bridge", drawBridge);
    const int quays = sheet.nextId();
    sheet.standFacing("Quay", drawQuay);
    for (auto [id, tile] : sheet.tileset().tiles.asKeyValueRange()) {
        setProperty(tile.properties, Property::ofText(kLayerProperty, starter::kRoadsLayer));
        if (id < quays) {
            removeProperty(tile.properties, kBlocksProperty);
            tile.properties.append(Property::ofText(kGroundProperty, "road"));
        }
    }
    return std::move(sheet).pack(spec, 5);
}

Tileset buildingTiles(const GridSpec &spec)
{
    constexpr QColor kClay(200, 92, 68);
    constexpr QColor kSlate(86, 108, 146);
    const starter::Plane plane(spec);
    starter::StandingSheet sheet("Town", plane, {}, 5, {});
    for (const Townhouse &house : {Townhouse{2, {250, 232, 196}, kClay},
                                   {3, {244, 196, 112}, kClay},
                                   {2, {226, 138, 118}, kSlate},
                                   {3, {156, 196, 208}, kSlate, false},
                                   {2, {178, 206, 160}, kClay},
                                   {3, {248, 238, 222}, kClay, false},
                                   {2, {240, 180, 168}, lit(kClay, 0.82), false}})
        sheet.standFacing("Townhouse", [&](Stage &stage) { drawTownhouse(stage, house); });
    for (const QColor &stripes : {QColor(220, 76, 72), QColor(66, 142, 200)})
        sheet.standFacing("Stall", [&](Stage &stage) { drawStall(stage, stripes); });
    sheet.standFacing("Belfry", drawBelfry);
    sheet.stand("Fountain", drawFountain);
    sheet.stand("Lamp", drawStreetLamp);
    return std::move(sheet).pack(spec, 8);
}

} // namespace lozenge::city
