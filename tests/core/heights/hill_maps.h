#pragma once

#include "core/edit/heights/columns.h"
#include "core/edit/heights/stack_edits.h"
#include "core/edit/new_map.h"
#include "core/edit/tiles/cell_access.h"
#include "core/starter/starter_art.h"
#include "tests/support/grids.h"

#include <QRandomGenerator>

namespace lozenge::test {

inline constexpr int kStack = 1;

/// A new map with hills, all on level 0. Its stack has the id kStack.
inline Map plainOf(GridPreset preset, int side = 12)
{
    static std::map<std::pair<GridPreset, int>, Map> made;
    const auto [known, isNew] = made.try_emplace({preset, side});
    if (isNew) {
        const QSize cell = gridPresets()[std::to_underlying(preset)].cellSize / 2;
        known->second = withHills(newMap(preset, {side, side}, {cell.width() & ~1, cell.height() & ~1}));
    }
    return known->second;
}

/// For a _data() function: the columns `preset` and `turn`.
inline void addPresetRows()
{
    QTest::addColumn<int>("preset");
    QTest::addColumn<int>("turn");
    for (const PresetInfo &info : gridPresets()) {
        for (const int turn : {0, 1}) {
            if (info.preset != GridPreset::Fallout)
                QTest::addRow("%s %d", qPrintable(info.id), turn) << static_cast<int>(info.preset) << turn;
        }
    }
}

inline Gid namedTile(const Map &map, const char *name) { return starter::tilesNamed(map, name).first(); }

inline void buildColumn(Map &map, Cell cell, int level, const char *name = "Grass block")
{
    for (int at = 0; at <= level; ++at)
        blocksLayer(map, kStack, at).cells.set(cell, namedTile(map, at == level ? name : "Earth block"));
}

/// Columns of any height up to `levels`, with holes in them.
inline void scatterBlocks(Map &map, int stackId, int levels, const QList<Gid> &gids, quint32 seed)
{
    QRandomGenerator random(seed);
    cellsOf(map.extent()).forEach([&](Cell cell) {
        const int height = std::max(random.bounded(levels + 1), random.bounded(levels + 1));
        for (int level = 0; level < height; ++level)
            blocksLayer(map, stackId, level)
                .cells.set(cell, random.bounded(8) == 0 ? 0 : gids[random.bounded(gids.size())]);
    });
}

/// What the file's own layers say, without the code under test: the tile of the layer of this class, or of a name that
/// starts so, which is offset by this many steps.
inline Gid storedTile(const Map &map, Cell cell, int level, const QString &kind = {})
{
    const Layer &stack = *map.findLayer(kStack);
    for (const Layer &layer : stack.children) {
        const bool wanted = kind.isEmpty() ? layer.className == u"lozenge.level" : layer.name.startsWith(kind);
        if (wanted
            && layer.offset.y == -1.0 * level * static_cast<double>(intProperty(stack.properties, "lozenge.step")))
            return layer.cells.at(cell);
    }
    return 0;
}

inline int storedTop(const Map &map, Cell cell)
{
    int level = 40;
    while (level >= 0 && storedTile(map, cell, level) == 0)
        --level;
    return level;
}

/// -1 when there is no such object.
inline int storedLevelOfObject(const Map &map, int id)
{
    const Layer &stack = *map.findLayer(kStack);
    for (const Layer &layer : stack.children) {
        if (layer.objects.indexOf(id) >= 0)
            return static_cast<int>(-layer.offset.y
                                    / static_cast<double>(intProperty(stack.properties, "lozenge.step")));
    }
    return -1;
}

} // namespace lozenge::test
