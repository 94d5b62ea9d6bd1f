#include "core/samples/samples.h"

#include "core/base/tr.h"
#include "core/samples/hills.h"
#include "core/samples/landscape.h"
#include "core/samples/showcases.h"

namespace lozenge {
namespace {

constexpr CellRect kOutpostCells{36, 36, 64, 64};

/// 1 at the centre, and 0 from `radius` on.
double mound(Vec spot, Vec centre, double radius) { return std::max(0.0, 1 - length(spot - centre) / radius); }

Landscape::Field everywhere(double chance)
{
    return [chance](Vec) { return chance; };
}

/// Woods in patches, thinning out towards the clearing, and odd trees, bushes and rocks.
void plantWoods(Landscape &land, Vec clearing, double radius)
{
    const auto woods = [&](int channel, double share) {
        return [&land, channel, share, clearing, radius](Vec spot) {
            return share * std::min(1.7 * land.noise(spot, 4, channel) + 0.15, 0.7) - 4 * mound(spot, clearing, radius);
        };
    };
    land.scatter("Pine", "grass", woods(3, 0.75));
    land.scatter("Maple", "grass", woods(4, 0.16));
    land.scatter("Oak", "grass", woods(4, 0.6));
    land.scatter("Oak", "grass", woods(3, 0.25));
    land.scatter("Bush", "grass", everywhere(0.03));
    land.scatter("Rock", "grass", everywhere(0.01));
    land.scatter("Rock", "sand", everywhere(0.03));
}

Map makeKeep()
{
    Landscape land(newMap(GridPreset::Square, {35, 25}), 3);
    land.shapeGround([&](Vec p) { return 0.86 - p.x * 0.72 - p.y * p.y * 0.36 + 0.07 * land.noise(p, 5); }, 0.05);
    land.pave("Stone", {0.235, 0.17}, {0.53, 0.54});
    land.road({{0.38, 0.58}, {0.38, 0.75}, {0, 0.75}});
    land.road({{0.38, 0.75}, {0.62, 0.75}, {0.62, 0.67}, {0.79, 0.67}});
    land.road({{0.68, 0.67}, {0.68, 0}});
    land.wall({{0.35, 0.58}, {0.205, 0.58}, {0.205, 0.17}, {0.56, 0.17}, {0.56, 0.58}, {0.41, 0.58}});
    land.build("House", {0.32, 0.33}, 1);
    land.build("House", {0.47, 0.33});
    land.build("Tower", {0.38, 0.29});
    land.build("Campfire", {0.38, 0.46});
    land.build("Cottage", {0.265, 0.5});
    land.build("Cottage", {0.5, 0.5});
    for (const Vec spot : {Vec{0.29, 0.71}, {0.47, 0.71}, {0.74, 0.62}, {0.71, 0.42}})
        land.build("Cottage", spot);
    land.build("House", {0.76, 0.29});
    plantWoods(land, {0.42, 0.45}, 0.36);
    return std::move(land).finish();
}

Map makeVillage()
{
    Landscape land(newMap(GridPreset::Diamond, {22, 22}), 8);
    const auto river = [](Vec p) { return std::abs(p.x - 0.8 - 0.07 * std::sin(7 * p.y + 1)); };
    land.shapeGround([&](Vec p) { return river(p) - 0.09 - 0.14 * mound(p, {0.8, 0.95}, 0.35); }, 0.045);
    land.pave("Stone", {0.29, 0.38}, {0.48, 0.57});
    land.road({{0.38, 0}, {0.38, 0.33}});
    land.road({{0.38, 0.62}, {0.38, 0.81}, {0.24, 0.81}, {0.24, 1}});
    land.road({{0, 0.48}, {0.24, 0.48}});
    land.road({{0.52, 0.48}, {0.62, 0.48}});
    land.wall({{0.1, 0.43}, {0.1, 0.14}, {0.33, 0.14}});
    land.wall({{0.43, 0.14}, {0.62, 0.14}});
    land.build("Tower", {0.48, 0.57});
    land.build("Campfire", {0.38, 0.48});
    land.build("House", {0.29, 0.33});
    land.build("House", {0.52, 0.33}, 1, 1);
    land.build("House", {0.24, 0.67}, 1);
    land.build("House", {0.48, 0.76}, 0, 1);
    land.build("Cottage", {0.19, 0.43});
    land.build("Cottage", {0.33, 0.9}, 0, 1);
    plantWoods(land, {0.4, 0.52}, 0.4);
    return std::move(land).finish();
}

Map makeLakeside()
{
    Landscape land(newMap(GridPreset::Staggered, {17, 45}), 12);
    land.shapeGround([&](Vec p) { return length(p - Vec{0.66, 0.62}) - 0.3 + 0.07 * land.noise(p, 5); }, 0.06);
    land.road({{0, 0.636}, {0.56, 0.227}});
    land.road({{0.25, 0.455}, {0.31, 0.5}});
    land.build("House", {0.19, 0.36}, 1, 1);
    land.build("House", {0.38, 0.23});
    land.build("Cottage", {0.06, 0.52}, 0, 1);
    land.build("Cottage", {0.19, 0.59});
    land.build("Tower", {0.62, 0.2});
    land.build("Campfire", {0.36, 0.45});
    plantWoods(land, {0.28, 0.38}, 0.24);
    return std::move(land).finish();
}

Map makeIsland()
{
    Landscape land(newMap(GridPreset::HexPointy, {27, 23}), 5);
    land.shapeGround([&](Vec p) { return 0.36 - length(p - Vec{0.5, 0.5}) + 0.1 * land.noise(p, 5); }, 0.07);
    land.road({{0.27, 0.55}, {0.5, 0.55}, {0.58, 0.36}});
    land.road({{0.5, 0.55}, {0.58, 0.73}});
    land.build("Tower", {0.58, 0.32});
    land.build("House", {0.42, 0.5});
    land.build("House", {0.62, 0.59}, 1, 1);
    land.build("Cottage", {0.31, 0.5});
    land.build("Cottage", {0.46, 0.64}, 0, 2);
    land.build("Campfire", {0.58, 0.77});
    plantWoods(land, {0.48, 0.56}, 0.2);
    return std::move(land).finish();
}

Map makeBorderlands()
{
    Landscape land(newMap(GridPreset::HexFlat, {31, 19}), 21);
    land.shapeGround(
        [&](Vec p) {
            return 0.14 - 0.5 * mound(p, {0.45, -0.05}, 0.42) - 0.5 * mound(p, {0.72, 1.05}, 0.45)
                + 0.05 * land.noise(p, 6);
        },
        0.06);
    land.road({{0, 0.72}, {0.27, 0.5}, {0.4, 0.61}, {0.67, 0.39}, {0.8, 0.5}, {1, 0.33}});
    land.wall({{0.53, 0.22}, {0.53, 0.78}});
    land.build("Tower", {0.5, 0.44});
    land.build("Tower", {0.57, 0.56});
    land.build("House", {0.23, 0.42});
    land.build("House", {0.8, 0.4}, 1, 2);
    land.build("Cottage", {0.3, 0.62}, 0, 1);
    land.build("Cottage", {0.73, 0.52});
    land.build("Campfire", {0.43, 0.5});
    plantWoods(land, {0.52, 0.5}, 0.24);
    return std::move(land).finish();
}

Map makeArchipelago()
{
    Landscape land(newMap(GridPreset::HexPointy, {42, 36}), 17);
    land.shapeGround(
        [&](Vec p) {
            return std::max({mound(p, {0.47, 0.5}, 0.42), mound(p, {0.84, 0.22}, 0.26), mound(p, {0.16, 0.82}, 0.22),
                             mound(p, {0.84, 0.82}, 0.2), mound(p, {0.13, 0.18}, 0.16)})
                - 0.42 + 0.16 * land.noise(p, 8);
        },
        0.11);
    land.road({{0.27, 0.51}, {0.49, 0.51}, {0.58, 0.31}});
    land.road({{0.49, 0.51}, {0.58, 0.71}});
    land.build("Tower", {0.58, 0.29});
    land.build("House", {0.43, 0.47});
    land.build("House", {0.58, 0.54}, 1, 1);
    land.build("Cottage", {0.29, 0.48});
    land.build("Cottage", {0.46, 0.58}, 0, 2);
    land.build("Tower", {0.82, 0.25});
    land.build("Cottage", {0.15, 0.78});
    land.build("Campfire", {0.83, 0.79});
    plantWoods(land, {0.48, 0.52}, 0.16);
    return std::move(land).finish();
}

Map makeOutpost()
{
    Landscape land(newMap(GridPreset::Fallout), 2, kOutpostCells);
    land.shapeGround(
        [&](Vec p) {
            const double fromSpring = length(p - Vec{0.26, 0.7}) + 0.04 * land.noise(p, 6);
            return fromSpring < 0.32 ? fromSpring - 0.13 : 0.01;
        },
        0.04);
    land.pave("Road", {0.52, 0}, {0.555, 1});
    land.pave("Stone", {0.59, 0.26}, {0.85, 0.7});
    land.pave("Roof", {0.7, 0.26}, {0.85, 0.41});
    land.wall({{0.74, 0.41}, {0.7, 0.41}, {0.7, 0.26}, {0.85, 0.26}, {0.85, 0.41}, {0.815, 0.41}});
    land.wall({{0.85, 0.555}, {0.85, 0.7}, {0.78, 0.7}});
    land.build("Tower", {0.63, 0.67});
    land.build("Campfire", {0.78, 0.59});
    land.build("House", {0.44, 0.3}, 0, 1);
    land.build("Cottage", {0.3, 0.3});
    land.build("Cottage", {0.44, 0.15}, 0, 1);
    land.scatter("Oak", "grass", everywhere(0.13));
    land.scatter("Bush", "grass", everywhere(0.1));
    land.scatter("Rock", "sand", everywhere(0.035));

    Landscape terrace(std::move(land).finish(), 2, kOutpostCells, 1);
    terrace.pave("Stone", {0.7, 0.26}, {0.85, 0.41});
    terrace.build("Campfire", {0.78, 0.33});
    return std::move(terrace).finish();
}

} // namespace

std::vector<Sample> samples()
{
    return {
        {"village", Tr::tr("Village"), Tr::tr("Diamond. Turn it with [ and ]"), makeVillage},
        {"gorge", Tr::tr("Gorge"), Tr::tr("Heights, with a bridge"), makeGorge, {"tool.walker"}},
        {"highland", Tr::tr("Highland"), Tr::tr("Hex hills. Sculpt them"), makeHighland, {"tool.sculpt"}},
        {"city", Tr::tr("Canal City"), Tr::tr("Staggered. Send a walker"), makeCity, {"tool.walker"}, kCityCloseUp},
        {"railway",
         Tr::tr("Dusk Railway"),
         Tr::tr("Parallax, with two players"),
         makeRailway,
         {"tool.players"},
         kRailwayCloseUp},
        {"archipelago", Tr::tr("Archipelago"), Tr::tr("A world of nine hex maps"), makeArchipelago, {}, {}, {3, 3}},
        {"island", Tr::tr("Island"), Tr::tr("Pointy hexes, with the inspector"), makeIsland, {"tool.inspector"}},
        {"stronghold", Tr::tr("Stronghold"), Tr::tr("Hexes, grown by rules"), makeStronghold, {"rules.example"}},
        {"keep", Tr::tr("Keep"), Tr::tr("Square, with walls and roads"), makeKeep},
        {"lakeside", Tr::tr("Lakeside"), Tr::tr("Staggered, with shores"), makeLakeside},
        {"borderlands", Tr::tr("Borderlands"), Tr::tr("Flat hexes, six-sided terrain"), makeBorderlands},
        {"outpost", Tr::tr("Outpost"), Tr::tr("Fallout-style, with a roof"), makeOutpost, {}, kOutpostCells},
    };
}

CellRect paintVignette(Map &map)
{
    // About as wide as high on screen, whatever the rows' spacing.
    constexpr int kColumns = 5;
    const Grid grid = map.grid();
    const double columnStep = length(grid.centre(Cell{2, 0}) - grid.centre(Cell{0, 0}));
    const double rowStep = length(grid.centre(Cell{0, 2}) - grid.centre(Cell{0, 0}));
    const bool narrowRows = rowStep * 2 < columnStep;
    const CellRect cells = CellRect{0, 0, narrowRows ? 4 : kColumns, narrowRows ? 8 : 4}.intersected(map.extent());
    if (cells.width() < 2 || cells.height() < 2)
        return cells;
    Landscape land(map, 1, cells);
    land.shapeGround([](Vec p) { return 1.3 - p.x - p.y * 0.6; }, 0.5);
    land.build("Cottage", {0.3, 0.3});
    land.build("Pine", {0, 0.7});
    map = std::move(land).finish();
    return cells;
}

} // namespace lozenge
