// Many maps that share their art.
#include "core/edit/tilesets/art_files.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"
#include "tests/bench/one_map.h"

namespace lozenge::bench {
namespace {

QStringList mapsOnOneSheet(Bench &bench, int count)
{
    const Result<Map> map = withTilesetInFile(manyTilesMap(64, 32, 4096, false), 1, bench.scratchFile("shared.tsx"));
    QStringList paths;
    while (map && paths.size() < count) {
        paths.append(bench.scratchFile(QStringLiteral("shared-%1.tmx").arg(paths.size())));
        if (const Result<> saved = saveMap(*map, paths.last()); !saved)
            bench.fail(saved.error().message());
    }
    return paths;
}

/// The peak is the process's, so it means something only when this case runs alone.
LOZENGE_BENCH(library, "Maps that share their art")
{
    const QStringList maps = bench.maps().isEmpty() ? mapsOnOneSheet(bench, 200) : bench.maps();
    const QString input = QStringLiteral("%1 maps").arg(maps.size());
    test::WindowFixture window;
    Workspace &workspace = window.workspace();
    bench.once("Open them together", input, 0, [&] {
        window.window.files().open(maps);
        window.settle();
    });
    if (std::ssize(workspace.editors()) != maps.size()) {
        bench.fail("some maps did not open");
        return;
    }
    bench.series("Show each tab", input, 100, static_cast<int>(maps.size()), [&](int index) {
        workspace.setCurrent(workspace.editors()[index]);
        window.settle();
    });
    bench.series("Edit a tileset", input, 100, 10, [&](int step) {
        window.document().edit("Rename", [step](Map &map) {
            editTileset(map, 1, [step](Tileset &tileset) { tileset.name = QString::number(step); });
        });
        window.settle();
    });
    bench.figure("Peak memory", input, QStringLiteral("%1 MiB").arg(peakMemory()));
    bench.command("lozenge check", input, 1000, QStringList{"check"} + maps, true);
}

} // namespace
} // namespace lozenge::bench
