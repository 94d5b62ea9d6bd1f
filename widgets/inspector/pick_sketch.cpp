#include "widgets/inspector/pick_sketch.h"

#include "core/base/tr.h"
#include "core/geometry/fife_values.h"
#include "core/inspect/trace_rows.h"
#include "core/map/stack.h"
#include "widgets/inspector/axis_colors.h"

namespace lozenge {
namespace {

constexpr QColor kPicked(255, 255, 255);
constexpr QColor kHairline(255, 255, 255, 130);
constexpr QColor kNeighbourText(205, 212, 226);
constexpr QColor kMistaken(255, 96, 140);

std::array<WorldPoint, 4> boxCorners(WorldPoint topLeft, Vec size)
{
    return {topLeft, topLeft + Vec{size.x, 0}, topLeft + size, topLeft + Vec{0, size.y}};
}

/// The rectangle that covers a hexagon's leading tip and its body.
std::array<WorldPoint, 4> pickingBox(const Grid &grid, Axial cell)
{
    const std::vector<WorldPoint> outline = grid.outline(cell);
    const auto fromTip = [&](int steps) { return outline[floorMod((grid.hexagon()->pointy ? 0 : 4) + steps, 6)]; };
    const Vec tip = ((fromTip(0) - fromTip(-1)) + (fromTip(0) - fromTip(1))) / 2;
    return {fromTip(-1) + tip, fromTip(1) + tip, fromTip(2), fromTip(-2)};
}

/// An arrow along x and then one along y.
void sketchComponents(Sketch &sketch, WorldPoint from, WorldPoint corner, WorldPoint to, Vec values)
{
    sketch.arrow(from, corner, axisColor(Axis::X));
    sketch.arrow(corner, to, axisColor(Axis::Y));
    sketch.text(corner + (from - corner) / 2, "x " + briefText(values.x), axisColor(Axis::X), {0, 12});
    sketch.text(corner + (to - corner) / 2, "y " + briefText(values.y), axisColor(Axis::Y), {36, 0});
}

void sketchStage(Sketch &sketch, const Inspection &at, const Grid &grid, Stage stage)
{
    const Camera &camera = sketch.camera();
    if (stage == Stage::Screen) {
        const ScreenPoint point = camera.toScreen(at.world);
        sketchComponents(sketch, camera.toWorld({0, 1}), camera.toWorld({point.x, 1}), at.world, point - ScreenPoint{});
    } else if (stage == Stage::World || stage == Stage::Layer) {
        const WorldPoint zero = stage == Stage::Layer ? WorldPoint{} + at.layer.shift : WorldPoint{};
        sketchComponents(sketch, zero, {at.world.x, zero.y}, at.world, at.world - zero);
        sketch.dot(zero, kPicked);
    } else if (stage == Stage::Lattice) {
        const WorldPoint corner = grid.toWorld({at.pick.lattice.q, 0});
        sketch.arrow(grid.origin(), corner, axisColor(Axis::Q));
        sketch.arrow(corner, at.world, axisColor(Axis::R));
        sketch.text(corner + (grid.origin() - corner) / 2, "q " + briefText(at.pick.lattice.q), axisColor(Axis::Q));
        sketch.text(corner + (at.world - corner) / 2, "r " + briefText(at.pick.lattice.r), axisColor(Axis::R));
    } else if (stage == Stage::Box && at.pick.boxTest) {
        for (int radius = 1; radius <= 3; ++radius) {
            for (const Axial cell : grid.ring(at.pick.boxTest->box, radius))
                sketch.outline(pickingBox(grid, cell), {axisColor(Axis::S), 1, (cell.q + cell.r) % 2 == 0 ? 45 : 15});
        }
    }
}

/// The face that was met, and the plumb line from there to the cell on level 0, with a dot for each level.
void sketchBlock(Sketch &sketch, const Inspection &at)
{
    const Grid ground = at.layer.shiftedGrid();
    const WorldPoint foot = ground.origin() + at.pick.fromOrigin;
    sketch.outline(ground.outline(at.pick.axial), {kHairline, 1, 0, true});
    sketch.line(at.world, foot, {axisColor(Axis::S), 1.5, 0, true});
    for (int level = 0; level < at.pick.level; ++level)
        sketch.dot(foot + at.layer.lift(level), axisColor(Axis::S));
    sketch.outline(at.layer.outline(at.pick), {axisColor(Axis::S), 2, 70});
}

void sketchCellAndNeighbours(Sketch &sketch, const Inspection &at, const Grid &grid, bool axialNames)
{
    const WorldRect box = grid.cellBox();
    const bool roomy = box.width() * sketch.camera().zoom >= 44 && box.height() * sketch.camera().zoom >= 26;
    const auto name = [&](Axial cell) { return cellText(axialNames ? Cell{cell.q, cell.r} : grid.toCell(cell)); };
    for (const Axial way : grid.directions()) {
        const Axial cell = at.pick.axial + way;
        if (at.pick.level >= 0 && at.layer.heights->surface(grid.toCell(cell), at.pick.level) != at.pick.level)
            continue;
        sketch.outline(grid.outline(cell), {kHairline, 1});
        if (roomy)
            sketch.text(grid.centre(cell), name(cell), kNeighbourText);
    }
    if (at.pick.boxTest)
        sketch.outline(pickingBox(grid, at.pick.boxTest->box), {axisColor(Axis::S), 1, 55});
    sketch.outline(grid.outline(at.pick.axial), {kPicked, 2, 30});
}

/// One step along q and one along r, from a whole lattice position.
void sketchAxes(Sketch &sketch, const Grid &grid, WorldPoint from, double leastPixels, double share)
{
    for (const auto &[step, axis, name] : {std::tuple{grid.stepQ(), Axis::Q, "q"}, {grid.stepR(), Axis::R, "r"}}) {
        const double pixels = length(step) * sketch.camera().zoom * share;
        sketch.arrow(from, from + step * (share * std::max(1.0, leastPixels / pixels)), axisColor(axis),
                     leastPixels > 0 ? name : "");
    }
}

void sketchFifeValues(Sketch &sketch, const Inspection &at, const Grid &grid)
{
    const FifeValues values = fifeValues(grid);
    const WorldPoint topLeft = grid.centre(at.pick.axial) - values.basesize / 2;
    sketch.outline(boxCorners(topLeft, values.basesize), {axisColor(Axis::X), 1.5, 0, true});
    sketch.outline(boxCorners(topLeft, values.transform), {axisColor(Axis::Y), 1.5, 50});
    sketch.text(topLeft + Vec{values.basesize.x / 2, values.basesize.y}, Tr::tr("basesize"), axisColor(Axis::X),
                {0, 11});
    sketch.text(topLeft + Vec{values.transform.x / 2, 0}, Tr::tr("transform"), axisColor(Axis::Y), {0, -11});
    sketch.dot(WorldPoint{} + values.offset, axisColor(Axis::S));
    sketch.text(WorldPoint{} + values.offset, Tr::tr("offset"), axisColor(Axis::S), {0, -14});
    sketch.outline(grid.outline(at.pick.axial), {kPicked, 2});
}

void sketchMeasure(Sketch &sketch, const Inspection &at, const Grid &grid, WorldPoint second)
{
    constexpr int kMostCells = 2000;
    const Axial end = at.layer.pick(second).axial;
    const int distance = grid.distance(at.pick.axial, end);
    if (distance <= kMostCells) {
        for (const Axial cell : grid.line(at.pick.axial, end))
            sketch.outline(at.layer.outline(cell), {axisColor(Axis::R), 1, 70});
    }
    sketch.line(at.world, second, {kPicked, 1.5});
    sketch.dot(second, kPicked);
    sketch.text(second, Tr::tr("distance %1").arg(distance), kPicked, {0, -16});
}

} // namespace

Sketch sketchPick(const Inspection &at, const Camera &camera, const Inspector &inspector)
{
    const Grid grid = at.layer.shiftedGrid().translated(at.layer.lift(at.pick.level));
    const Inspector::Extras &extras = inspector.extras();
    const Pins &pins = inspector.tool()->pins();
    Sketch sketch(camera);
    if (inspector.isFollowing()) {
        sketch.outline(grid.outline(at.pick.axial), {kPicked, 1});
        return sketch;
    }
    const WorldPoint origin = at.layer.shiftedGrid().origin();
    sketchAxes(sketch, grid, origin, 44, 1);
    sketch.dot(origin, kPicked);
    if (at.pick.level >= 0)
        sketchBlock(sketch, at);
    if (extras.fifeValues) {
        sketchFifeValues(sketch, at, grid);
    } else {
        sketchCellAndNeighbours(sketch, at, grid, extras.stage == Stage::Axial || extras.stage == Stage::Box);
        const LatticePoint whole{1.0 * at.pick.axial.q, 1.0 * at.pick.axial.r};
        if (grid.cellBox().width() * camera.zoom >= 28)
            sketchAxes(sketch, grid, grid.toWorld(whole), 0, grid.hexagon() ? 0.5 : 1);
    }
    if (pins.second)
        sketchMeasure(sketch, at, grid, shownAt(at.layer, *pins.second));
    if (extras.stage)
        sketchStage(sketch, at, grid, *extras.stage);
    sketch.crosshair(at.world, kPicked);
    if (pins.first)
        sketch.dot(at.world, axisColor(Axis::X));
    return sketch;
}

void sketchOtherAnswer(Sketch &sketch, const Inspection &at, Picker picker, const GameLayer &game)
{
    const WorldPoint point = storedAt(at.layer, at.world);
    if (!picksWrongly(picker, game, point))
        return;
    const WorldPoint centre = shownAt(at.layer, game.grid.centre(pickAs(picker, game, point)) + game.shift());
    sketch.outline(at.layer.outline(at.layer.pick(centre)), {kMistaken, 2, 0, true});
}

Sketch sketchWrongAnswers(const Verdict &verdict, const GameLayer &game, const PlacedLayer &shown, const Camera &camera)
{
    constexpr int kMostShown = 1000;
    const WorldRect inView = camera.visibleWorld();
    Sketch sketch(camera);
    int count = 0;
    for (const WrongAnswer &answer : verdict.wrong) {
        const WorldPoint point = shownAt(shown, answer.given.point);
        if (!inView.contains(point))
            continue;
        if (++count > kMostShown)
            break;
        if (answer.given.cell)
            sketch.line(point, shownAt(shown, game.grid.centre(*answer.given.cell) + game.shift()), {kMistaken, 1});
        sketch.dot(point, kMistaken);
    }
    return sketch;
}

} // namespace lozenge
