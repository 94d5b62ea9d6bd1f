#include "tests/bench/one_map.h"

#include "core/fallout/fallout_file.h"
#include "core/formats/map_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "widgets/editor.h"

#include <QApplication>
#include <QFileInfo>
#include <QTimer>

namespace lozenge::bench {
namespace {

constexpr double kPanStep = 16; // Pixels a frame.
constexpr std::size_t kMostFrames = 31;
constexpr double kSeriesBudget = 1000; // Milliseconds.

double frameTime(Canvas &canvas, const Camera &camera, bool reusePixels)
{
    return cpuTime([&] {
        if (!reusePixels)
            canvas.forgetPixels();
        canvas.setCamera(camera, true);
        QApplication::processEvents();
    });
}

double medianFrameTime(Canvas &canvas, Camera camera, Vec step, bool reusePixels)
{
    std::vector<double> times;
    for (double spent = 0; times.size() < kMostFrames && spent < kSeriesBudget; spent += times.back()) {
        camera.pan(-step);
        times.push_back(frameTime(canvas, camera, reusePixels));
    }
    return quantile(times, 0.5);
}

QJsonObject measureFrames(Map map, const QStringList &zooms)
{
    // The map comes last, so that no frame is drawn before the first that is timed.
    Workspace workspace(nullptr);
    Editor *editor = workspace.addEditor(std::make_unique<Document>(Map{.width = 1, .height = 1}));
    Canvas &canvas = editor->canvas();
    editor->resize(kCanvasSize);
    editor->show();
    QApplication::processEvents();
    editor->document().apply({}, std::move(map));

    QJsonObject frames;
    for (const QString &name : zooms) {
        const bool fit = name == u"fit";
        Camera camera = canvas.camera();
        camera.centre = canvas.mapBounds().centre();
        camera.zoom = fit ? camera.fittingZoom(canvas.mapBounds(), 0) : name.toDouble();
        QJsonObject times{{"first_ms", frameTime(canvas, camera, false)}};
        times["zoom"] = canvas.camera().zoom;
        times["full_ms"] = medianFrameTime(canvas, camera, {kPanStep, 0}, false);
        if (!fit) {
            times["scroll_ms"] = medianFrameTime(canvas, camera, {kPanStep, 0}, true);
            times["diagonal_ms"] = medianFrameTime(canvas, camera, {kPanStep, kPanStep}, true);
        }
        frames[name] = times;
    }
    workspace.removeEditor(editor);
    return frames;
}

} // namespace

double peakMemory()
{
    // getrusage() would count the parent's peak too.
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? QString::fromLatin1(status.readAll()) : QString();
    return std::round(text.section("VmHWM:", 1).section("kB", 0, 0).toDouble() / 102.4) / 10;
}

int launchUntilPainted(const QStringList &paths)
{
    MainWindow window;
    QObject::connect(&window.workspace(), &Workspace::editorAdded,
                     [] { QTimer::singleShot(0, [] { QApplication::exit(0); }); });
    QTimer::singleShot(std::chrono::minutes(1), [] { QApplication::exit(1); });
    window.start(paths);
    window.show();
    const int status = QApplication::exec();
    window.repaint();
    return status;
}

Result<QJsonObject> measureMap(const QString &path, const QStringList &zooms)
{
    const QFileInfo file(path);
    QJsonObject result{{"map", file.fileName()}, {"rss_start_mib", peakMemory()}};
    Result<Map> map;
    result["load_ms"] = cpuTime([&] { map = loadMap(path); });
    if (!map)
        return std::unexpected(map.error());
    result["peak_rss_load_mib"] = peakMemory();

    const QTemporaryDir folder;
    const QString copy = folder.filePath(file.fileName());
    // A MAP cannot hold a flipped tile, and is written whole anyway.
    const Map edited = fallout::isFalloutMap(*map) ? *map : withEveryLayerEdited(*map);
    Result<> saved;
    result["save_ms"] = cpuTime([&] { saved = saveMap(edited, copy); });
    if (!saved)
        return std::unexpected(saved.error());
    result["saved_bytes"] = QFileInfo(copy).size();

    result["frames"] = measureFrames(std::move(*map), zooms);
    result["peak_rss_mib"] = peakMemory();
    return result;
}

} // namespace lozenge::bench
