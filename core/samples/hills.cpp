#include "core/samples/hills.h"

#include "core/edit/heights/block_tiles.h"
#include "core/edit/heights/columns.h"
#include "core/edit/heights/stack_edits.h"
#include "core/edit/new_map.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_shapes.h"
#include "core/play/walkers.h"
#include "core/starter/noise.h"
#include "core/starter/starter_art.h"

namespace lozenge {
namespace {

/// Lays out a scene in the starter blocks. Tiles go by their names.
class HillScene {
public:
    HillScene(GridPreset preset, QSize size, QSize cell = {})
        : m_map(withHills(newMap(preset, size, cell))), m_stackId(m_map.layers.front().id)
    {
    }

    const Map &map() const { return m_map; }

    Gid tile(const QString &name, Cell cell)
    {
        QList<Gid> &gids = m_tiles[name];
        if (gids.isEmpty())
            gids = starter::tilesNamed(m_map, name);
        const double chance = starter::hashed(cell.column, cell.row, 7);
        return gids[static_cast<qsizetype>(chance * chance * static_cast<double>(gids.size()))];
    }

    void block(Cell cell, int level, Gid gid) { blocksLayer(m_map, m_stackId, level).cells.set(cell, gid); }

    /// Under the top come `soil` levels of its side tile, and then rock.
    void column(Cell cell, int level, const QString &name, int soil)
    {
        const Gid top = tile(name + " block", cell);
        for (int below = 0; below < level; ++below)
            block(cell, below, below >= level - soil ? sideTileOf(m_map, top) : tile("Rock block", cell));
        block(cell, level, top);
    }

    void ramp(Cell cell, int level, Axial rise, const QString &name)
    {
        const int step = stepOf(*m_map.findLayer(m_stackId));
        block(cell, level, ensureRampTile(m_map, step, rise, tile(name + " block", cell)));
    }

    /// `facing` counts the sides of a building.
    void stand(const QString &name, Cell cell, int variant = -1, int facing = 0)
    {
        const Gid gid = variant < 0 ? tile(name, cell) : starter::tilesNamed(m_map, name)[variant] + facing;
        const int level = heightsOf(m_map, m_stackId).surface(cell);
        standingLayer(m_map, m_stackId, level, LayerKind::Tiles, starter::kPropsLayer).cells.set(cell, gid);
    }

    void walker(Cell cell)
    {
        addWalker(m_map, {}, m_stackId, placeLayer(m_map, {}, m_stackId).centre(m_map.grid().toAxial(cell)));
    }

private:
    Map m_map;
    int m_stackId;
    QHash<QString, QList<Gid>> m_tiles;
};

constexpr int kGorgeSide = 18;
using GorgePlan = std::array<std::string_view, kGorgeSide>;

// clang-format off
constexpr GorgePlan kGorgeLevels{
    "dccba9987666776654",
    "ccba99987666766544",
    "ba9999887666665443",
    "a99999875111344433",
    "999999862111234333",
    "999998852111233333",
    "888987752111233332",
    "666866552111344322",
    "555755552111555432",
    "555655552111222222",
    "555555442111222332",
    "444544432111222222",
    "444443332111122222",
    "334333221111122332",
    "333332221111112332",
    "333222211111112222",
    "232222111111111222",
    "222221111111111122",
};
/// Grass, Heath, Rock, Sand, Paving, Earth, water, and stairs that rise to the north or the west.
constexpr GorgePlan kGorgeGround{
    "rrrhh...r~~~r.....",
    "rrhh....r~~~r.....",
    "hhpppp..r~~~r.....",
    "h.pppp..r~~~r.....",
    "..pppp..s~~~s.....",
    "...p....s~~~s.....",
    "...^....s~~~s.....",
    "...^....s~~~......",
    "...^.eees~~~pp<<<e",
    "...^.e..s~~~s.....",
    "...eee..s~~~s.....",
    "........s~~~ss....",
    "........s~~~~s....",
    ".......s~~~~~s....",
    "......ss~~~~~~s...",
    ".....ss~~~~~~~ss..",
    "....ss~~~~~~~~~ss.",
    "...ss~~~~~~~~~~~ss",
};
// clang-format on

} // namespace

Map makeGorge()
{
    HillScene scene(GridPreset::Diamond, {kGorgeSide, kGorgeSide});
    const QHash<char, QString> names{{'.', "Grass"},  {'h', "Heath"},  {'r', "Rock"},   {'s', "Sand"}, {'e', "Earth"},
                                     {'p', "Paving"}, {'^', "Paving"}, {'<', "Paving"}, {'~', "Water"}};
    cellsOf(scene.map().extent()).forEach([&](Cell cell) {
        const char ground = kGorgeGround[cell.row][cell.column];
        const int level = QString(QLatin1Char(kGorgeLevels[cell.row][cell.column])).toInt(nullptr, 16);
        const bool falls = ground == '~' && cell.row == 2;
        scene.column(cell, level, names[ground], falls ? level - 1 : ground == '~' ? 1 : 2);
        if (ground == '~')
            scene.block(cell, 0, scene.tile("Sand block", cell));
        if (ground == '^' || ground == '<')
            scene.ramp(cell, level, ground == '^' ? Axial{0, -1} : Axial{-1, 0}, names[ground]);
    });
    for (int column = 7; column <= 12; ++column) {
        const bool isPier = column == 7 || column == 10 || column == 12;
        for (int level = isPier ? 1 : 5; level <= 5; ++level)
            scene.block({column, 8}, level, scene.tile("Paving block", {}));
    }
    scene.stand("Tower", {2, 2}, 0);
    scene.stand("House", {5, 3}, 1);
    scene.stand("Campfire", {3, 4}, 0);
    scene.stand("House", {1, 9}, 0, 1);
    scene.stand("Cottage", {6, 7}, 0);
    scene.stand("Cottage", {15, 5}, 0, 1);
    for (const Cell cell : {Cell{5, 0}, {0, 3}, {7, 0}, {0, 5}, {13, 0}, {15, 0}, {14, 2}, {0, 11}})
        scene.stand("Pine", cell);
    for (const Cell cell : {Cell{17, 1}, {16, 3}, {17, 5}, {1, 13}, {0, 15}, {4, 13}, {15, 13}})
        scene.stand("Oak", cell);
    for (const Cell cell : {Cell{2, 15}, {17, 13}})
        scene.stand("Maple", cell);
    for (const Cell cell : {Cell{1, 6}, {6, 11}, {16, 11}, {1, 17}, {14, 11}, {7, 1}})
        scene.stand("Bush", cell);
    for (const Cell cell : {Cell{12, 3}, {6, 15}, {16, 16}, {8, 1}})
        scene.stand("Rock", cell);
    for (const Cell cell : {Cell{9, 8}, {8, 11}, {4, 10}})
        scene.walker(cell);
    return scene.map();
}

WorldRect paintHillVignette(Map &map)
{
    const int id = map.layers.front().id;
    const Grid grid = map.grid();
    map.infinite = true;
    blocksLayer(map, id, 0).cells = {};
    ColumnEditor editor(map, id);
    const Gid grass = ensureLandTile(map, editor.heights().step);
    WorldRect box;
    for (const Axial cell : brushOffsets(grid, 3)) {
        editor.moveTop(grid.toCell(cell), -1, std::max(0, 2 - grid.distance({}, cell)), grass);
        box = box.united(grid.bounds(CellRect::of(grid.toCell(cell))));
    }
    editor.finish();
    standingLayer(map, id, 2, LayerKind::Tiles, starter::kPropsLayer)
        .cells.set(grid.toCell({}), starter::tilesNamed(map, "Cottage").first());
    return {box.left, box.top - editor.heights().step, box.right, box.bottom + editor.heights().step};
}

Map makeHighland()
{
    constexpr QSize kSize(25, 21);
    constexpr int kSea = 1;
    HillScene scene(GridPreset::HexFlat, kSize, {60, 32});
    const auto levelOf = [&](Cell cell) {
        const Vec spot{(cell.column + 0.5) / kSize.width(), (cell.row + 0.25 + cell.column % 2 / 2.0) / kSize.height()};
        const auto hill = [spot](Vec top, double radius) { return std::max(0.0, 1 - length(spot - top) / radius); };
        const double shelf = starter::ramp(0.56, 0.4, length(spot - Vec{0.5, 0.46})) - 1.7 * hill({0.5, 0.8}, 0.3);
        const double height = 3.3 * shelf + 13.5 * hill({0.33, 0.24}, 0.26) + 10 * hill({0.71, 0.3}, 0.2)
            + 4.5 * hill({0.2, 0.66}, 0.15) + 3 * hill({0.8, 0.66}, 0.16)
            + 0.8 * starter::cellNoise(spot.x, spot.y, 9, 3);
        return floorToCoordinate(height);
    };
    const Grid grid = scene.map().grid();
    const std::array<Cell, 2> cottages{{{18, 12}, {20, 14}}};
    const Cell tower{5, 13};
    const Cell start{17, 14};
    cellsOf(scene.map().extent()).forEach([&](Cell cell) {
        const int level = levelOf(cell);
        if (level <= kSea - 1) {
            scene.column(cell, kSea, "Water", kSea);
            return;
        }
        const char *ground = level <= kSea ? "Sand"
            : level <= 3                   ? "Grass"
            : level <= 6                   ? "Heath"
            : level <= 10                  ? "Rock"
                                           : "Snow";
        scene.column(cell, level + 1, ground, 2);
        const auto isNear = [&](Cell other) { return grid.distance(grid.toAxial(cell), grid.toAxial(other)) <= 1; };
        if (level <= kSea || level > 5 || isNear(tower) || isNear(start) || std::ranges::any_of(cottages, isNear))
            return;
        // Woods stand at the sides, where they hide no cliff.
        const double luck = starter::hashed(cell.column, cell.row, 13);
        if (luck < std::abs(cell.column - 12) / 22.0 - 0.12)
            scene.stand(level >= 4 || cell.row < 8 ? "Pine" : luck < 0.08 ? "Maple" : "Oak", cell);
        else if (luck > 0.92)
            scene.stand(level >= 4 ? "Rock" : "Bush", cell);
    });
    for (const Cell cell : cottages)
        scene.stand("Cottage", cell, 0, cell.column % 4);
    scene.stand("Tower", tower, 0);
    scene.walker(start);
    return scene.map();
}

} // namespace lozenge
