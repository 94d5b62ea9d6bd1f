// Opening a world, moving over it, and painting across its borders.
#include "core/formats/world_file.h"
#include "core/samples/sample_world.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "tests/bench/one_map.h"
#include "widgets/world/worlds.h"

#include <QApplication>
#include <QFileInfo>
#include <QProcess>

namespace lozenge::bench {
namespace {

void awaitWorld(BenchWindow &window)
{
    const Worlds &worlds = *Worlds::of(window.workspace());
    for (window.settle(); worlds.isBusy(); window.settle())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    window.awaitSharp();
}

void timeWorld(Bench &bench, const QString &path)
{
    constexpr double kFrame = 16;
    constexpr int kSteps = 80;
    BenchWindow window(newMap(GridPreset::Square, {4, 4}));
    const qsizetype count = membersOf(loadWorld(path).value_or(World())).size();
    const QString input = QStringLiteral("%1, %2 maps").arg(QFileInfo(path).fileName()).arg(count);
    bench.once("Open, until all of it is painted", input, count <= 200 ? 1000 : 0, [&] {
        window.open(path);
        awaitWorld(window);
    });
    if (!Worlds::of(window.workspace())->current()) {
        bench.fail(path + " could not be opened");
        return;
    }
    const Camera whole = window.canvas().camera();
    const auto fly = [&](const QString &action, double zoom, const std::function<void(Camera &, int)> &change) {
        Camera camera = whole;
        camera.zoom = zoom;
        window.canvas().setCamera(camera);
        awaitWorld(window);
        bench.series(action, input, kFrame, kSteps, [&](int step) {
            change(camera, step);
            window.canvas().setCamera(camera, true);
            window.settle();
        });
    };
    const auto pan = [](Camera &camera, int step) { camera.pan(rotated({40, 0}, step * 4.5)); };
    fly("Pan over the whole world", whole.zoom, pan);
    fly("Pan at 50%", 0.5, pan);
    fly("Pan at 200%", 2, pan);
    fly("Zoom to 400% and back", whole.zoom, [&](Camera &camera, int step) {
        camera.zoom = whole.zoom * std::pow(4 / whole.zoom, 1 - std::abs(2 * (step + 0.7) / kSteps - 1));
    });
    fly("Rotate the whole world", whole.zoom,
        [](Camera &camera, int) { camera.rotateAt({700, 400}, camera.angle + 4); });

    window.view(1);
    awaitWorld(window);
    const Cell start{window.document().map().width / 2, window.document().map().height / 2};
    const ScreenPoint from = window.at(start);
    bench.once("Begin a stroke", input, 100, [&] {
        window.press(from);
        window.settle();
    });
    const auto along = [from](int step) { return from + rotated({10.0 * step, 0}, 2.0 * step); };
    bench.series("Brush step across borders", input, kFrame, kSteps, [&](int step) {
        window.move(along(step));
        window.settle();
    });
    bench.once("End it", input, 100, [&] {
        window.release(along(kSteps));
        window.settle();
    });
    bench.figure("Peak memory", input, QStringLiteral("%1 MiB").arg(peakMemory()));
}

/// Peak memory belongs to a whole process, so each world gets its own.
void timeWorldApart(Bench &bench, const QString &path)
{
    QProcess child;
    child.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    const QStringList clock = QApplication::arguments().filter(QStringLiteral("--cpu"));
    child.start(QApplication::applicationFilePath(), clock + QStringList{"--case", "world", path});
    if (!child.waitForFinished(-1) || child.exitCode() != 0)
        bench.fail(path + " could not be measured");
    const QByteArray table = child.readAllStandardOutput();
    std::puts(table.mid(table.indexOf("--:|\n") + 5).trimmed().constData());
}

LOZENGE_BENCH(world, "Worlds")
{
    QStringList paths = bench.maps();
    paths.removeIf(std::not_fn(isWorldFile));
    if (paths.size() == 1 && QApplication::arguments().count("--case") == 1
        && !QApplication::arguments().contains("--all")) {
        timeWorld(bench, paths.first());
        return;
    }
    for (const auto &[name, side, pieces] :
         {std::tuple{"region", 360, QSize(9, 12)}, {"continent", 1000, QSize(40, 50)}}) {
        const QString path = bench.scratchFile(QStringLiteral("%1/%1.world").arg(name));
        if (const Result<> written = writeAsWorld(landMap(GridPreset::Square, side, {16, 16}), pieces, path); !written)
            bench.fail(written.error().message());
        else
            paths.append(path);
    }
    for (const QString &path : std::as_const(paths)) {
        timeWorldApart(bench, path);
        const QString input = QFileInfo(path).fileName();
        bench.command("lozenge info", input, 0, {"info", path});
        bench.command("lozenge render --size 4096", input, 0,
                      {"render", path, bench.scratchFile("world.png"), "--size", "4096", "--force"});
    }
}

} // namespace
} // namespace lozenge::bench
