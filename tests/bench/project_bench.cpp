// A project of 2,000 maps: its tree, its search, and changes to all of it.
#include "core/formats/file_io.h"
#include "core/formats/map_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "tests/bench/one_map.h"
#include "widgets/project/file_thumbnails.h"
#include "widgets/project/file_tree.h"
#include "widgets/project/open_project.h"
#include "widgets/project/project_panel.h"

#include <QApplication>
#include <QDir>
#include <QLineEdit>
#include <QScrollBar>

namespace lozenge::bench {
namespace {

constexpr int kProjectMaps = 2000;

/// Maps of 40x40 cells and three layers, each with 60 objects of four properties. They share external tilesets.
Result<> writeLargeProject(const QString &folder)
{
    QDir().mkpath(folder + "/maps");
    Map map = landMap(GridPreset::Square, 40);
    for (MapTileset &entry : map.tilesets) {
        const QString path = QStringLiteral("%1/set%2.tsx").arg(folder).arg(entry.firstGid);
        const Result<Tileset> stored = saveTileset(*entry.tileset, path).and_then([&] { return loadTileset(path); });
        if (!stored)
            return std::unexpected(stored.error());
        entry.tileset = Cow(*stored);
    }
    ObjectList &objects = map.findLayer(addObjects(map, 60))->objects;
    for (int i = 0; i < objects.size(); ++i) {
        Object &object = objects.edit(i);
        object.name = QStringLiteral("event %1 of @").arg(i);
        object.className = "event";
        for (int line = 1; line <= 4; ++line)
            object.properties.append(
                Property::ofText(QStringLiteral("act%1").arg(line), "teleport player,map_@.tmx,4,6"));
    }
    const QString first = folder + "/maps/map_0.tmx";
    const Result<QByteArray> bytes = saveMap(map, first).and_then([&] { return readFile(first); });
    for (int number = 0; bytes && number < kProjectMaps; ++number) {
        QFile file(QStringLiteral("%1/maps/map_%2.tmx").arg(folder).arg(number));
        if (!file.open(QIODevice::WriteOnly)
            || file.write(QByteArray(*bytes).replace("@", QByteArray::number(number))) < 0)
            return failure(file.errorString(), file.fileName());
    }
    return bytes.transform([](const QByteArray &) {});
}

LOZENGE_BENCH(project, "Projects")
{
    const QString folder = bench.scratchFile("project");
    if (const Result<> written = writeLargeProject(folder); !written) {
        bench.fail(written.error().message());
        return;
    }
    const QString input = QStringLiteral("%1 maps").arg(kProjectMaps);
    BenchWindow window(newMap(GridPreset::Square, {4, 4}));
    const OpenProject &project = *OpenProject::of(window.workspace());
    auto &panel = *window.window.findChild<ProjectPanel *>();
    auto &tree = *window.window.findChild<FileTree *>();
    const auto await = [&](const std::function<bool()> &isBusy) {
        for (window.settle(); isBusy(); window.settle())
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    };
    const auto isReading = [&] { return project.isReading(); };
    const double memoryBefore = peakMemory();

    bench.once("Open, until the tree shows", input, 100, [&] {
        window.open(folder);
        await([&] { return tree.model()->rowCount() == 0; });
    });
    bench.once("Read it, in the background", input, 0, [&] { await(isReading); });
    const QString tileset = QFileInfo(folder + "/set1.tsx").canonicalFilePath();
    for (const auto &[action, query] :
         {std::pair<const char *, Query>{"Search, found in one map", TextQuery{"7 of 1234"}},
          {"Search, found in every object", TextQuery{"teleport"}},
          {"Where is a tile used", TileKey{tileset, 0}},
          {"Where is a tileset used", FileQuery{tileset}}}) {
        bench.once(action, input, 1000, [&] {
            panel.find(action, query);
            await(isReading);
        });
    }
    window.trigger("file.findMap");
    auto *name = QApplication::activePopupWidget()->findChild<QLineEdit *>();
    bench.series("Open by name, a key", input, 100, 8, [&](int keys) {
        name->setText(QStringLiteral("map_1234").left(keys + 1));
        window.settle();
    });
    name->window()->close();

    panel.showTree();
    const auto &thumbnails = *tree.findChild<FileThumbnails *>();
    bench.series("Scroll a page, until its thumbnails are drawn", input, 0, 40, [&](int) {
        tree.verticalScrollBar()->triggerAction(QAbstractSlider::SliderPageStepAdd);
        await([&] { return thumbnails.isDrawing(); });
    });
    bench.figure("Growth of peak memory", input, QStringLiteral("%1 MiB").arg(qRound(peakMemory() - memoryBefore)));
    window.trigger("project.close");

    bench.command("lozenge check", input, 0, {"check", folder});
    bench.command("lozenge move, a tileset of every map", input, 0,
                  {"move", tileset, folder + "/art/land.tsx", "--project", folder});
}

} // namespace
} // namespace lozenge::bench
