#include "core/edit/objects/object_store.h"
#include "core/edit/tiles/cell_access.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "widgets/tiles/tile_settings.h"

#include <numbers>

namespace lozenge::bench {
namespace {

void timeCarrying(Bench &bench, int count)
{
    const QString input = QStringLiteral("512x512, %L1 objects").arg(count);
    Map map = landMap(GridPreset::Square, 512);
    addObjects(map, count);
    BenchWindow window(map);
    window.view(1);
    window.trigger("tool.select");
    window.workspace().findChild<TileSettings *>()->set(&TileOptions::allLayers, true);
    bench.once("Select 16x16 cells with their objects", input, 50, [&] {
        window.document().selectCells({}, cellsOf({248, 248, 264, 264}));
        window.settle();
    });
    window.press(window.at({256, 256}));
    bench.series("Drag them, one step", input, 16, 20, [&](int step) {
        window.move(window.at({257 + step % 10, 256}));
        window.settle();
    });
    bench.once("Drop them", input, 100, [&] {
        window.release(window.at({260, 256}));
        window.settle();
    });
    window.trigger("view.objectNames");
    window.trigger("view.collisionShapes");
    bench.series("Pan with names and collision shapes", input, 16, 20, [&](int step) {
        window.canvas().lookAt(window.canvas().camera().centre + Vec{step % 2 * 40.0 - 20, 0});
        window.settle();
    });
}

void timeLargeMarks(Bench &bench)
{
    constexpr int kPoints = 100'000;
    Map map = landMap(GridPreset::Square, 64);
    const int layer = addObjects(map, 0);
    Object ring{.position = {1024, 1024}, .shape = ObjectShape::Polygon};
    for (int i = 0; i < kPoints; ++i)
        ring.points.append(
            rotated({400 + 30 * std::sin(i * 100 * std::numbers::pi / kPoints), 0}, i * 360.0 / kPoints));
    const int polygon = addObject(map, layer, ring);
    const int distant = addObject(map, layer, {.position = {3e6, 2e6}, .size = {32, 32}});
    BenchWindow window(map);
    window.view(1);
    window.trigger("tool.selectObjects");
    window.document().selectObjects({polygon});
    window.key(Qt::Key_Return);
    bench.series("Point at a polygon's points", "100,000 points", 50, 10, [&](int step) {
        window.move(BenchWindow::wander(step));
        window.settle();
    });
    window.document().selectObjects({addObject(map, layer, {.position = {1000, 1000}, .size = {32, 32}}), distant});
    window.document().edit({}, [&](Map &edited) {
        edited = map;
        removeObjects(edited, {polygon});
    });
    bench.series("Rotate the view, two objects selected", "3,600,000 px apart", 50, 10, [&](int step) {
        window.canvas().rotateTo(15.0 * (step + 1));
        window.settle();
    });
}

LOZENGE_BENCH(daily, "Daily tools")
{
    for (const int count : {1000, 100'000})
        timeCarrying(bench, count);
    timeLargeMarks(bench);
}

} // namespace
} // namespace lozenge::bench
