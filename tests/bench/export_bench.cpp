#include "core/formats/map_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"

namespace lozenge::bench {
namespace {

LOZENGE_BENCH(exports, "Exporting and checking: the whole command, loading included")
{
    for (const auto &[side, objects] : {std::pair{64, 0}, {1024, 0}, {4096, 0}, {512, 100'000}}) {
        Map map = landMap(GridPreset::Square, side);
        QString label = mapLabel(GridPreset::Square, side);
        if (objects > 0) {
            addObjects(map, objects);
            label += QStringLiteral(", %1 objects").arg(objects);
        }
        for (Layer &layer : map.layers)
            layer.encoding = CellEncoding::Zstd;
        const QString path = bench.scratchFile("exported.tmx");
        if (const Result<> saved = saveMap(map, path); !saved) {
            bench.fail(saved.error().message());
            return;
        }
        bench.command("Lua", label, 0, {"convert", path, bench.scratchFile("export.lua")});
        bench.command("CSV", label, 0, {"convert", path, bench.scratchFile("export.csv")});
        bench.command("Embedded TMJ", label, 0, {"convert", path, bench.scratchFile("export.tmj"), "--embed"});
        bench.command("PNG of 2048x2048", label, 0,
                      {"render", path, bench.scratchFile("export.png"), "--size", "2048"});
        bench.command("Check", label, 0, {"check", path});
    }
}

} // namespace
} // namespace lozenge::bench
