// Opening, saving, exporting and starting, in the window and on the command line.
#include "core/formats/map_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "tests/support/suite.h"

#include <QEventLoop>
#include <QJsonDocument>
#include <QProcess>

namespace lozenge::bench {
namespace {

QString savedAs(Bench &bench, Map map, const QString &name, CellEncoding encoding)
{
    for (Layer *layer : map.allLayers())
        layer->encoding = encoding;
    QString path = bench.scratchFile(name);
    if (const Result<> saved = saveMap(map, path); !saved)
        bench.fail(saved.error().message());
    return path;
}

/// Memory, start-up and the pixel ratio belong to a whole process, so they are measured in another.
QJsonObject runAnother(Bench &bench, const QStringList &arguments, int pixelRatio = 1)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_SCALE_FACTOR", QString::number(pixelRatio));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(test::programPath("lozenge-bench"), arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        bench.fail(arguments.join(u' ') + ": " + QString::fromUtf8(process.readAllStandardError()));
    return QJsonDocument::fromJson(process.readAllStandardOutput()).object();
}

LOZENGE_BENCH(files, "Loading and saving")
{
    const auto timeFile = [&](const Map &map, const QString &input, const QString &name, CellEncoding encoding) {
        const QString path = savedAs(bench, map, name, encoding);
        Result<Map> loaded;
        bench.once("Load", input, 0, [&] { loaded = loadMap(path); });
        if (!loaded) {
            bench.fail(loaded.error().message());
            return;
        }
        Result<> saved;
        const Map edited = withEveryLayerEdited(*loaded);
        bench.once("Save", input, 0, [&] { saved = saveMap(edited, path); });
        if (!saved)
            bench.fail(saved.error().message());
    };
    const Map land = landMap(GridPreset::Square, 1024);
    timeFile(land, "1024x1024, zlib", "zlib.tmx", CellEncoding::Zlib);
    timeFile(land, "1024x1024, zstd", "zstd.tmx", CellEncoding::Zstd);
    timeFile(land, "1024x1024, CSV", "csv.tmx", CellEncoding::Csv);
    timeFile(land, "1024x1024, JSON", "array.tmj", CellEncoding::Csv);
    Map crowded = landMap(GridPreset::Square, 512);
    addObjects(crowded, 50'000);
    timeFile(crowded, "50,000 objects", "objects.tmx", CellEncoding::Zlib);
}

LOZENGE_BENCH(commands, "The command line")
{
    bench.command("new", "32x32 diamond", 0, {"new", bench.scratchFile("new.tmx"), "--grid", "diamond"});
    for (const int side : {32, 1024}) {
        const QString input = mapLabel(GridPreset::Square, side);
        const QString path = savedAs(bench, landMap(GridPreset::Square, side), "command.tmx", CellEncoding::Zlib);
        bench.command("info", input, 0, {"info", path});

        bench.command("pick", input, 0, {"pick", path, "--at", "100,100"});
        bench.command("convert to TMJ", input, 0, {"convert", path, bench.scratchFile("converted.tmj")});
    }
    const QString path = savedAs(bench, landMap(GridPreset::Square, 256), "export.tmx", CellEncoding::Zlib);
    bench.command("render 8192x8192", mapLabel(GridPreset::Square, 256), 0,
                  {"render", path, bench.scratchFile("large.png")});
}

LOZENGE_BENCH(opening, "Starting, opening and resting")
{
    const QString usual = savedAs(bench, landMap(GridPreset::Square, 1024), "usual.tmx", CellEncoding::Zlib);
    const QString usualLabel = mapLabel(GridPreset::Square, 1024);
    const double launch = wallTime([&] { runAnother(bench, {"--launch", usual}); });
    bench.figure("Launch, paint and quit", usualLabel, QString::number(launch, 'f', 0));
    const QJsonObject sharp = runAnother(bench, {usual, "1", "0.25", "fit"}, 2)["frames"].toObject();
    for (auto zoom = sharp.begin(); zoom != sharp.end(); ++zoom) {
        bench.figure("Full frame at pixel ratio 2, zoom " + zoom.key(), usualLabel,
                     QString::number(zoom.value()[u"full_ms"].toDouble(), 'f', 1));
    }

    const QString large = savedAs(bench, landMap(GridPreset::Square, 4096), "large.tmx", CellEncoding::Zstd);
    const QString largeLabel = mapLabel(GridPreset::Square, 4096);
    const QJsonObject measured = runAnother(bench, {large, "fit"});
    const double mebibytes = measured["peak_rss_load_mib"].toDouble() - measured["rss_start_mib"].toDouble();
    bench.figure("Peak memory of loading, for a cell and layer", largeLabel,
                 QString::number(mebibytes / 48, 'f', 1) + " bytes");

    BenchWindow window(landMap(GridPreset::Square, 32));
    bench.once("Open, until painted sharply", largeLabel, 1000, [&] {
        emit window.workspace().openRequested(large);
        window.awaitSharp();
    });
    if (window.document().map().width != 4096)
        bench.fail("did not open " + large);
    const auto rest = [](int milliseconds) {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    };
    emit window.workspace().panelRequested("minimap");
    bench.figure("CPU time of the minimap and the thumbnail", largeLabel,
                 QString::number(cpuTime([&] { rest(3000); }), 'f', 0));
    bench.figure("CPU time of a second at rest", largeLabel, QString::number(cpuTime([&] { rest(1000); }), 'f', 2));
}

} // namespace
} // namespace lozenge::bench
