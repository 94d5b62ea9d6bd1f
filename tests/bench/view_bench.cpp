// Moving the camera, and what follows the pointer.
#include "core/formats/map_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"

#include <QAction>
#include <QFileInfo>

namespace lozenge::bench {
namespace {

constexpr double kFrameTarget = 16;
constexpr double kPointerTarget = 4;
constexpr int kFrames = 40;

QString zoomLabel(double zoom)
{
    return zoom == 0 ? "whole map"
        : zoom < 0.2 ? QStringLiteral("1/%1").arg(1 / zoom)
                     : QStringLiteral("%1%").arg(zoom * 100);
}

void timeCamera(Bench &bench, BenchWindow &window, const QString &action, const QString &input, int frames,
                const std::function<void(Camera &, int)> &change)
{
    bench.series(action, input, kFrameTarget, frames, [&](int step) {
        Camera camera = window.canvas().camera();
        change(camera, step);
        window.canvas().setCamera(camera, true);
        window.settle();
    });
}

void timePan(Bench &bench, BenchWindow &window, const QString &input, double zoom, double angle = 0)
{
    window.view(zoom, angle);
    timeCamera(bench, window, "Pan at " + zoomLabel(zoom) + (angle == 0 ? "" : ", rotated"), input, kFrames,
               [](Camera &camera, int step) { camera.pan(rotated({40, 0}, step * 9)); });
}

/// From the whole map to 3200% and back, so that no zoom comes twice.
void timeZoom(Bench &bench, BenchWindow &window, const QString &input, int frames, double angle = 0)
{
    window.view(0, angle);
    const double least = window.canvas().camera().zoom;
    timeCamera(bench, window, QString("Zoom through every level") + (angle == 0 ? "" : ", rotated"), input, frames,
               [&](Camera &camera, int step) {
                   camera.zoom =
                       least * std::pow(Camera::kMaxZoom / least, 1 - std::abs(2 * (step + 0.7) / frames - 1));
               });
}

void timeRotation(Bench &bench, BenchWindow &window, const QString &input, double zoom)
{
    window.view(zoom);
    timeCamera(bench, window, "Rotate at " + zoomLabel(zoom), input, kFrames,
               [](Camera &camera, int) { camera.rotateAt({700, 400}, camera.angle + 4); });
}

void timeEveryMotion(Bench &bench, BenchWindow &window, const QString &input)
{
    for (const double zoom : {0.0, 1 / 16.0, 1.0})
        timePan(bench, window, input, zoom);
    timePan(bench, window, input, 1 / 16.0, 30);
    timeZoom(bench, window, input, 3 * kFrames);
    timeZoom(bench, window, input, 2 * kFrames, 30);
    timeRotation(bench, window, input, 1 / 16.0);
    window.view(0);
    bench.once("Turn the map at whole map", input, 100, [&] { window.trigger("view.turnRight"); });
    bench.once("From that draft to the sharp picture", input, 0, [&] { window.awaitSharp(); });
    timeZoom(bench, window, input + ", turned", 2 * kFrames);
    window.view(0);
    window.trigger("view.turnRight");
    timeCamera(bench, window, "Zoom in at once after a turn", input, kFrames,
               [](Camera &camera, int) { camera.zoom *= 1.05; });
}

void timePointer(Bench &bench, BenchWindow &window, const QString &action, const QString &input)
{
    bench.series(action, input, kPointerTarget, 2 * kFrames, [&](int step) {
        window.move(BenchWindow::wander(step + 1));
        window.settle();
    });
}

void timeBrush(Bench &bench, BenchWindow &window, const QString &input, double zoom, double angle = 0)
{
    const QString view = " at " + zoomLabel(zoom) + (angle == 0 ? "" : ", rotated");
    window.view(zoom, angle);
    window.move(BenchWindow::wander(0));
    window.settle();
    timePointer(bench, window, "Hover" + view, input);
    window.press(BenchWindow::wander(0));
    window.settle();
    timePointer(bench, window, "Brush step" + view, input);
    window.release(BenchWindow::wander(0));
    window.trigger("edit.undo");
}

Map crowdedMap()
{
    Map map = landMap(GridPreset::Square, 1024);
    addObjects(map, 100'000);
    return map;
}

LOZENGE_BENCH(camera, "Panning, zooming and rotating")
{
    for (const GridPreset preset : {GridPreset::Square, GridPreset::Diamond, GridPreset::HexPointy}) {
        BenchWindow window(landMap(preset, 4096));
        timeEveryMotion(bench, window, mapLabel(preset, 4096));
    }
    BenchWindow window(crowdedMap());
    timeEveryMotion(bench, window, "100,000 objects");
}

LOZENGE_BENCH(pointer, "Hovering and painting")
{
    for (const int side : {64, 4096}) {
        BenchWindow window(landMap(GridPreset::Diamond, side));
        const QString input = mapLabel(GridPreset::Diamond, side);
        timeBrush(bench, window, input, 1);
        timeBrush(bench, window, input, 0);
        timeBrush(bench, window, input, 1, 30);
    }
    BenchWindow window(crowdedMap());
    timeBrush(bench, window, "100,000 objects", 1);
    timeBrush(bench, window, "100,000 objects", 0);
}

void timeBriefly(Bench &bench, const QString &input, Map map)
{
    BenchWindow window(std::move(map));
    timePan(bench, window, input, 0.5);
    timeZoom(bench, window, input, kFrames);
}

Map layeredMap()
{
    Map map = landMap(GridPreset::Square, 512);
    for (int seed = 2; map.layers.size() < 50; ++seed) {
        Layer layer = map.makeLayer(LayerKind::Tiles, "more");
        layer.offset = {0, -2.0 * seed};
        scatterTiles(layer, {0, 0, 512, 512}, 1, 16, 0.02, seed);
        map.layers.push_back(layer);
    }
    return map;
}

Map blendedMap()
{
    Map map = landMap(GridPreset::Diamond, 1024);
    map.layers[0].tint = QColor(200, 220, 255);
    map.layers[1].blend = BlendMode::Multiply;
    map.layers[2].opacity = 0.6;
    return map;
}

Map scatteredMap()
{
    Map map = landMap(GridPreset::Square, 32);
    map.infinite = true;
    for (int i = 1; i < 200; ++i) {
        const Cell corner{(i * 7919 % 200 - 100) * 5000, (i - 100) * 5000};
        scatterTiles(map.layers[0], {corner.column, corner.row, corner.column + 48, corner.row + 48}, 1, 16, 1, i);
    }
    return map;
}

LOZENGE_BENCH(variety, "Other kinds of map")
{
    timeBriefly(bench, "50 layers", layeredMap());
    timeBriefly(bench, "4,096 different tiles", manyTilesMap(1024, 32, 4096, false));
    timeBriefly(bench, "16-pixel tiles", landMap(GridPreset::Square, 1024, {16, 16}));
    timeBriefly(bench, "256-pixel tiles", manyTilesMap(256, 256, 64, false));
    timeBriefly(bench, "Collection of 1,024 images", manyTilesMap(1024, 32, 1024, true));
    timeBriefly(bench, "Tint, blend mode and opacity", blendedMap());
    timeBriefly(bench, "Infinite, a million cells across", scatteredMap());

    Map animated = manyTilesMap(1024, 32, 256, false);
    for (int id = 0; id < 256; id += 2)
        animated.tilesets[0].tileset.edit().editTile(id).animation = {{id, 50}, {id + 1, 50}};
    BenchWindow window(animated);
    window.view(0.5);
    bench.series("Animation step at 50%", "Half of all tiles animated", kFrameTarget, kFrames, [&](int step) {
        Look look = window.canvas().look();
        look.milliseconds = 60 + qint64{50} * step;
        window.canvas().setLook(look);
        window.settle();
    });
}

LOZENGE_BENCH(yours, "Maps named on the command line")
{
    for (const QString &path : bench.maps()) {
        const QString name = QFileInfo(path).fileName();
        Result<Map> map;
        bench.once("Load", name, 0, [&] { map = loadMap(path, {.gameFolders = bench.gameFolders()}); });
        if (!map) {
            bench.fail(map.error().message());
            continue;
        }
        BenchWindow window(std::move(*map));
        timePan(bench, window, name, 1);
        timeZoom(bench, window, name, 2 * kFrames);
        timeRotation(bench, window, name, 0.5);
        window.view(1);
        timePointer(bench, window, "Hover", name);
    }
}

} // namespace
} // namespace lozenge::bench
