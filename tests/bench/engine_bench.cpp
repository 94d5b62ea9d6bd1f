#include "core/exports/engines/engine.h"
#include "core/formats/map_file.h"
#include "core/samples/sample_world.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"

#include <QDir>

namespace lozenge::bench {
namespace {

void timeGameExports(Bench &bench, const QStringList &sources, const QString &label, double target)
{
    for (const EngineFacts &facts : kEngines) {
        const QString folder = bench.scratchFile("game");
        const QStringList arguments = QStringList{"export", "--for", facts.id.toString(), "--out", folder} + sources;
        bench.command(facts.title.toString(), label, target, arguments);
        bench.command(facts.title.toString() + ", nothing changed", label, 1000, arguments);
        QDir(folder).removeRecursively();
    }
}

LOZENGE_BENCH(engines, "Exporting for a game: the whole command, loading included")
{
    if (!bench.maps().isEmpty()) {
        timeGameExports(bench, bench.maps(), QStringLiteral("%1 given files").arg(bench.maps().size()), 3000);
        return;
    }
    for (const auto &[preset, side] :
         {std::pair{GridPreset::Square, 64}, {GridPreset::Square, 1024}, {GridPreset::Diamond, 1024}}) {
        const QString path = bench.scratchFile("level.tmx");
        if (const Result<> saved = saveMap(landMap(preset, side), path); !saved)
            bench.fail(saved.error().message());
        timeGameExports(bench, {path}, mapLabel(preset, side), 1000);
    }
    const QString world = bench.scratchFile("land.world");
    if (const Result<> saved = writeAsWorld(landMap(GridPreset::Square, 440), {11, 10}, world); !saved)
        bench.fail(saved.error().message());
    timeGameExports(bench, {world}, "a world of 110 maps", 3000);
}

} // namespace
} // namespace lozenge::bench
