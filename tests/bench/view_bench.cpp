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
    timePan(bench, window, input + ", turned", 1 / 16.0);
    timeZoom(bench, window, input + ", turned", 2 * kFrames);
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

LOZENGE_BENCH(yours, "Maps named on the command line")
{
    for (const QString &path : bench.maps()) {
        const QString name = QFileInfo(path).fileName();
        Result<Map> map;
        bench.once("Load", name, 0, [&] { map = loadMap(path); });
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
