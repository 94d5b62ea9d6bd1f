// A Fallout map as large as the largest real ones, and any that are named on the command line.
#include "core/fallout/fallout_file.h"
#include "core/formats/file_io.h"
#include "tests/bench/bench.h"
#include "tests/support/fallout_inputs.h"

#include <QFileInfo>

namespace lozenge::bench {
namespace {

void timeFalloutFiles(Bench &bench, const Map &map, const QString &input)
{
    for (const QString &suffix : {QStringLiteral("MAP"), QStringLiteral("TMX")}) {
        const QString path = bench.scratchFile("fallout." + suffix.toLower());
        Result<> saved;
        bench.once("Save as " + suffix, input, 0, [&] { saved = saveMap(map, path); });
        Result<Map> loaded;
        bench.once("Load from " + suffix, input, suffix == u"MAP" ? 100 : 0, [&] { loaded = loadMap(path); });
        if (!saved || !loaded)
            bench.fail(saved ? loaded.error().message() : saved.error().message());
    }
}

void timeFalloutWindow(Bench &bench, Map map, const QString &input)
{
    BenchWindow window(std::move(map));
    const auto pan = [&](const QString &action, double zoom) {
        window.view(zoom);
        bench.series(action, input, 16, 60, [&](int step) {
            Camera camera = window.canvas().camera();
            camera.pan(rotated({40, 0}, step * 6));
            window.canvas().setCamera(camera, true);
            window.settle();
        });
    };
    pan("Pan at 100%", 1);
    pan("Pan at 50%", 0.5);
    pan("Pan at whole map", 0);
    bench.once("Show blocked hexes", input, 100, [&] { window.trigger("fallout.blocked"); });
    pan("Pan at 50% with blocked hexes", 0.5);
    window.trigger("fallout.blocked");
    bench.once("Turn on night lighting", input, 100, [&] { window.trigger("fallout.night"); });
    pan("Pan at 100% with lighting", 1);
    pan("Pan at 50% with lighting", 0.5);
    pan("Pan at whole map with lighting", 0);
    window.trigger("fallout.day");
    bench.once("Show where the player can walk", input, 100, [&] { window.trigger("fallout.walkable"); });
    bench.once("Show what the screen can show", input, 100, [&] { window.trigger("fallout.scrollable"); });
    pan("Pan at 50% with both", 0.5);
    window.trigger("fallout.walkable");
    window.trigger("fallout.scrollable");
    bench.once("Hide an object type", input, 100, [&] { window.trigger("fallout.show.blocker"); });

    window.view(1);
    window.trigger("fallout.openRoof");
    bench.series("Hover, opening roofs", input, 16, 200, [&](int step) {
        window.move(BenchWindow::wander(step * 4));
        window.settle();
    });
    bench.once("Switch elevation", input, 100, [&] { window.trigger("view.elevationUp"); });
}

LOZENGE_BENCH(fallout, "Fallout maps")
{
    const QString generated = bench.scratchFile("15,263 objects.map");
    if (const Result<> written = writeFile(generated, test::largeFalloutMap(15'263).bytes()); !written)
        return bench.fail(written.error().message());
    for (const QString &path : QStringList{generated} + bench.maps()) {
        Result<Map> map = loadMap(path, {.gameFolders = bench.gameFolders()});
        if (!map || !fallout::isFalloutMap(*map))
            continue;
        const QString input = QFileInfo(path).completeBaseName();
        timeFalloutFiles(bench, *map, input);
        timeFalloutWindow(bench, std::move(*map), input);
    }
}

} // namespace
} // namespace lozenge::bench
