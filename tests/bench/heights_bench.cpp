// Stacks of 32 levels.
#include "core/edit/heights/columns.h"
#include "core/edit/heights/flat_stack.h"
#include "core/edit/heights/sculpt.h"
#include "core/edit/heights/stack_edits.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/tile_pick.h"
#include "core/formats/map_file.h"
#include "core/starter/noise.h"
#include "core/starter/starter_art.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"

namespace lozenge::bench {
namespace {

constexpr int kHillLevels = 32;

/// Hills about 50 cells apart.
QImage hillImage(int side)
{
    QImage image(side, side, QImage::Format_RGB32);
    cellsOf({0, 0, side, side}).forEach([&](Cell cell) {
        const auto noise = [&](int cells, int seed) {
            return starter::cellNoise(1.0 * cell.column / side, 1.0 * cell.row / side, std::max(2, side / cells), seed);
        };
        const int grey = std::clamp(qRound(128 + 130 * noise(50, 1) + 25 * noise(12, 2)), 0, 255);
        image.setPixel(cell.column, cell.row, qRgb(grey, grey, grey));
    });
    return image;
}

Map hillMap(Bench &bench, GridPreset preset, int side, const QString &input)
{
    Map map = withHills(newMap(preset, {side, side}));
    const int id = map.layers.front().id;
    const QImage image = hillImage(side);
    bench.once("Import heights", input, 0, [&] {
        if (const Result<> done = importHeights(map, id, image, kHillLevels); !done)
            bench.fail(done.error().message());
    });
    qint64 blocks = 0;
    qint64 bytes = 0;
    for (const TileData &level : heightsOf(map, id).levels) {
        for (const ChunkKey key : level.keys()) {
            blocks += std::ssize(*level.find(key)) - std::ranges::count(*level.find(key), Gid{0});
            bytes += sizeof(TileChunk);
        }
    }
    bench.figure("Memory of the cells", input,
                 QString("%1 bytes for each of %2 blocks")
                     .arg(static_cast<double>(bytes) / static_cast<double>(blocks), 0, 'f', 1)
                     .arg(blocks));
    FlatStack flat(map, id, {.current = starter::kPropsLayer});
    scatterTiles(*flat.map.findLayer(id), map.extent(), starter::tilesNamed(map, "Oak").first(), 5, 0.04, 1);
    return flat.draped();
}

void timeHills(Bench &bench, GridPreset preset, int side)
{
    const QString input = mapLabel(preset, side) + QString(", %1 levels").arg(kHillLevels);
    const Map map = hillMap(bench, preset, side, input);
    BenchWindow window(map);
    for (const double zoom : {1.0, 0.5, 0.25, 0.125, 0.0}) {
        window.view(zoom);
        bench.series("Whole frame at " + (zoom == 0 ? "whole map" : QString("%1%").arg(zoom * 100)), input, 16, 20,
                     [&](int step) {
                         Camera camera = window.canvas().camera();
                         camera.pan(rotated({40, 0}, step * 18));
                         window.canvas().forgetPixels();
                         window.canvas().setCamera(camera, true);
                         window.settle();
                     });
    }
    window.view(1);
    bench.once("Turn the map", input, 100, [&] { window.trigger("view.turnRight"); });
    const auto wander = [&](const QString &action) {
        bench.series(action, input, 4, 150, [&](int step) {
            window.move(BenchWindow::wander(step));
            window.settle();
        });
    };
    setStamp(window.document(), Stamp::of(starter::tilesNamed(map, "Pine").first()));
    window.workspace().setTool("brush");
    wander("Hover with the brush");
    window.workspace().setTool("sculpt");
    wander("Hover with Sculpt");
    window.press(BenchWindow::wander(0));
    wander("A step of raising");
    window.release(BenchWindow::wander(150));
    if (!window.document().isModified())
        bench.fail("Raising changed nothing");

    const QString path = bench.scratchFile("hills.tmx");
    bench.once("Save", input, 0, [&] {
        if (const Result<> saved = saveMap(map, path); !saved)
            bench.fail(saved.error().message());
    });
    bench.command("lozenge pick --at", input, 0, {"pick", path, "--layer", "Land", "--at", "900,300"});
}

LOZENGE_BENCH(heights, "Hills")
{
    timeHills(bench, GridPreset::Diamond, 32);
    timeHills(bench, GridPreset::Diamond, 512);
    timeHills(bench, GridPreset::HexPointy, 512);
}

} // namespace
} // namespace lozenge::bench
