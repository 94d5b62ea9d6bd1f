// Comparing and merging, as git calls them.
#include "core/edit/objects/object_store.h"
#include "core/formats/map_file.h"
#include "tests/bench/bench.h"
#include "tests/bench/inputs.h"

namespace lozenge::bench {
namespace {

/// Each side paints its own half of every tile layer, moves its own objects, and adds some.
Map editedBy(int side, Map map)
{
    for (Layer *layer : map.allLayers()) {
        if (layer->kind == LayerKind::Tiles)
            scatterTiles(*layer, {side * map.width / 2, 0, (side + 1) * map.width / 2, map.height / 4}, 1, 4, 0.01,
                         side);
        for (int index = side; index < layer->objects.size(); index += 100)
            layer->objects.edit(index).position.x += 5;
        for (int count = 0; layer->kind == LayerKind::Objects && count < 100; ++count)
            addObject(map, layer->id, {.name = QString::number(side), .position = {1.0 * count, 0}});
    }
    return map;
}

LOZENGE_BENCH(merge, "Comparing and merging")
{
    Map cells = landMap(GridPreset::Square, 1024);
    for (Layer *layer : cells.allLayers())
        layer->encoding = CellEncoding::Zlib;
    Map objects = landMap(GridPreset::Square, 128);
    addObjects(objects, 50'000);
    for (const auto &[input, map] : {std::pair("1024x1024, 3 layers, zlib", cells), {"50,000 objects", objects}}) {
        const QStringList files{bench.scratchFile("base.tmx"), bench.scratchFile("ours.tmx"),
                                bench.scratchFile("theirs.tmx")};
        if (!saveMap(map, files[0]) || !saveMap(editedBy(0, map), files[1]) || !saveMap(editedBy(1, map), files[2]))
            bench.fail("the versions could not be saved");
        bench.command("lozenge diff", input, 150, {"diff", files[0], files[1]}, true);
        bench.command("lozenge merge", input, 300, QStringList{"merge"} + files);
    }
}

} // namespace
} // namespace lozenge::bench
