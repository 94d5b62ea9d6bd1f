#include "core/map/conventions.h"
#include "core/starter/props.h"
#include "core/starter/standing_sheet.h"
#include "core/starter/starter_art.h"

namespace lozenge::starter {
namespace {

void addWalls(StandingSheet &sheet, const Plane &plane, Options options)
{
    const int sides = plane.grid.sides();
    const unsigned all = (1U << sides) - 1;
    const int first = sheet.nextId();
    const unsigned straight = 1U | 1U << sides / 2;
    // Where there is a roof layer, walls reach it.
    const double height = options.falloutLayers ? -kFalloutRoofOffset.y / (plane.unit * kRisePerUnit) : 0.52;
    TerrainSet walls =
        makeTerrainSet("Walls", TerrainSetType::Edge, sides,
                       {makeTerrain("Wall", QColor(170, 150, 200), first + static_cast<int>(straight << 1))});
    for (unsigned edges = 0; edges <= all; ++edges) {
        std::vector<Vec> arms;
        for (int i = 0; i < sides; ++i) {
            if ((edges >> i & 1) != 0)
                arms.push_back(plane.toGround(plane.grid.directions()[i]) / 2);
        }
        if (edges != 0)
            walls.marks[sheet.nextId()] = marksFor(edges, sides, walls.type, 0, 1);
        const bool isStraight = edges == straight || edges == straight << 1 || (sides == 6 && edges == straight << 2);
        sheet
            .stand(edges == 0       ? "Pillar"
                       : isStraight ? "Wall"
                                    : "",
                   [&](Stage &stage) { drawWall(stage, arms, height); })
            .properties.append(sheet.facings(
                [&](int turn) { return first + static_cast<int>((edges << turn | edges >> (sides - turn)) & all); }));
    }
    if (!options.falloutLayers)
        sheet.tileset().terrainSets = {walls};
}

Property needsDryGround() { return Property::ofText(kRequiresProperty, "grass,sand,stone,road"); }

} // namespace

Tileset propsTileset(const GridSpec &spec, Options options)
{
    const Plane plane(spec);
    StandingSheet sheet("Props", plane, {}, 1, options);
    sheet.stand("Oak", [](Stage &stage) { drawLeafyTree(stage, QColor(78, 158, 74), 1); });
    sheet.stand("Oak", [](Stage &stage) { drawLeafyTree(stage, QColor(112, 172, 62), 2); });
    sheet.stand("Maple", [](Stage &stage) { drawLeafyTree(stage, QColor(232, 144, 58), 3); });
    sheet.stand("Pine", [](Stage &stage) { drawPine(stage, 1.62); });
    sheet.stand("Pine", [](Stage &stage) { drawPine(stage, 1.25); });
    sheet.stand("Bush", drawBush);
    sheet.stand("Rock", [](Stage &stage) { drawRock(stage, 0.4, 1); });
    sheet.stand("Rock", [](Stage &stage) { drawRock(stage, 0.25, 2); });
    Tile &walker = sheet.stand("Walker", drawWalker);
    walker.className = kWalkerClass;
    removeProperty(walker.properties, kBlocksProperty);

    const int fire = sheet.nextId();
    for (int frame = 0; frame < 4; ++frame) {
        sheet.stand(frame == 0 ? "Campfire" : "", [frame](Stage &stage) { drawCampfire(stage, frame); });
        sheet.tileset().editTile(fire).animation.append({fire + frame, 140, {}});
    }
    sheet.standFacing("Cottage", [](Stage &stage) { drawHouse(stage, {0.4, 0.3, 0.58}, QColor(214, 170, 84)); });
    sheet.standFacing("Tower", drawTower);
    addWalls(sheet, plane, options);
    return std::move(sheet).pack(spec, plane.grid.sides() == 6 ? 10 : 8);
}

Tileset housesTileset(const GridSpec &spec, Options options)
{
    const Plane plane(spec);
    const Grid &grid = plane.grid;
    // The house belongs to the cell that is drawn last, so that any engine draws it over the other three.
    const std::array<Axial, 4> block{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
    const Axial front = std::ranges::max(block, {}, [&](Axial cell) { return grid.drawKey(cell); });
    QStringList cells;
    Vec foot;
    for (const Axial cell : block) {
        cells.append(QStringLiteral("%1,%2").arg(cell.q - front.q).arg(cell.r - front.r));
        foot = foot + (grid.centre(cell) - grid.centre(front)) / 4;
    }
    StandingSheet sheet("Houses", plane, foot, 2, options);
    const Properties footprint{Property::ofText(kFootprintProperty, cells.join(u' ')), needsDryGround()};
    const Vec3 size = grid.hexagon() ? Vec3{0.74, 0.52, 0.8} : Vec3{0.84, 0.64, 0.85};
    for (const QColor &roof : {QColor(206, 88, 66), QColor(84, 122, 170)})
        sheet.standFacing("House", [&](Stage &stage) { drawHouse(stage, size, roof); }, footprint);
    return std::move(sheet).pack(spec, grid.sides());
}

} // namespace lozenge::starter
