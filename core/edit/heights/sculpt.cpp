#include "core/edit/heights/sculpt.h"

#include "core/base/tr.h"
#include "core/edit/heights/block_tiles.h"
#include "core/edit/heights/columns.h"
#include "core/edit/tiles/buildings.h"
#include "core/edit/tiles/cell_access.h"

#include <QImage>

namespace lozenge {
namespace {

struct TopMove {
    Cell cell;
    int from = 0;
    int to = 0;
};

/// Gives all cells under a building the level to which the first of them that moves goes.
void keepBuildingsLevel(const Map &map, int stackId, const CellSet &cells, std::vector<TopMove> &moves)
{
    std::optional<Buildings> buildings;
    std::map<Cell, std::size_t> index;
    for (const StackPart &part : partsOf(*map.findLayer(stackId))) {
        const TileData &tiles = part.layer->cells;
        if (part.holdsBlocks || tiles.sharesWith({}))
            continue;
        if (!buildings)
            buildings.emplace(map);
        buildings->touching(tiles, cells).forEach([&](Cell owner) {
            if (buildings->ownerOf(tiles, owner) != owner)
                return;
            for (std::size_t i = index.size(); i < moves.size(); ++i)
                index[moves[i].cell] = i;
            const std::vector<Cell> site = buildings->covered(owner, tiles.at(owner));
            const auto leader = std::ranges::find_if(
                site, [&](Cell cell) { return index.contains(cell) && moves[index[cell]].from == part.level; });
            if (leader == site.end())
                return;
            const int to = moves[index[*leader]].to;
            for (const Cell cell : site) {
                if (const auto [known, isNew] = index.try_emplace(cell, moves.size()); isNew)
                    moves.push_back({cell, part.level, to});
                else
                    moves[known->second].to = to;
            }
        });
    }
}

} // namespace

Result<> sculptColumns(Map &map, int stackId, const CellSet &cells, const LevelRule &rule, int from, Gid land)
{
    ColumnEditor editor(map, stackId);
    std::vector<TopMove> moves;
    int highest = 0;
    bool needsLand = false;
    clippedTo(cells, editor.heights().limits).forEach([&](Cell cell) {
        const int level = editor.heights().surface(cell, from);
        const int to = std::max(rule(cell, level), std::min(level, 0));
        if (to == level)
            return;
        moves.push_back({cell, level, to});
        highest = std::max(highest, to);
        needsLand = needsLand || level < 0 || isWaterTile(map, editor.heights().at(cell, 0));
    });
    if (highest >= kMaxLevels)
        return std::unexpected(tooManyLevels(highest + 1LL));
    if (land == 0 && needsLand)
        land = ensureLandTile(map, editor.heights().step);
    keepBuildingsLevel(map, stackId, cells, moves);
    for (const TopMove &move : moves)
        editor.moveTop(move.cell, move.from, move.to, land);
    editor.finish();
    return {};
}

LevelRule smoothing(const Heights &heights, const Grid &grid, int from)
{
    return [&heights, grid, from](Cell cell, int level) {
        int sum = heights.surface(cell, from);
        int count = 1;
        for (const Axial way : grid.directions()) {
            if (const int other = heights.surface(grid.toCell(grid.toAxial(cell) + way), from); other >= 0) {
                sum += other;
                ++count;
            }
        }
        return level < 0 ? level : (2 * sum + count - 1) / (2 * count);
    };
}

Result<> setBlock(Map &map, int stackId, Cell cell, int level, Gid gid)
{
    if (level >= kMaxLevels)
        return std::unexpected(tooManyLevels(level + 1LL));
    if (!map.contains(cell))
        return failure(Tr::tr("That cell is off the map."));
    ColumnEditor editor(map, stackId);
    editor.setBlock(cell, level, gid);
    editor.carry(cell, gid == 0 ? level : level - 1, editor.heights().surface(cell, level));
    editor.finish();
    return {};
}

Result<> placeRamp(Map &map, int stackId, Cell cell, int level)
{
    const Heights heights = heightsOf(map, stackId);
    const Grid grid = map.grid();
    const Gid top = heights.at(cell, level);
    const std::optional<Axial> present = rampRise(map, top);
    const int own = present ? level : level + 1;
    const auto groundAt = [&](Axial way) { return heights.surface(grid.toCell(grid.toAxial(cell) + way), own); };
    std::vector<Axial> rises(grid.directions().begin(), grid.directions().end());
    if (present)
        std::ranges::rotate(rises, std::ranges::find(rises, *present) + 1);
    else // Best is one that can be walked onto.
        std::ranges::stable_partition(rises, [&](Axial way) { return groundAt(way * -1) == level; });
    const auto rise = std::ranges::find_if(rises, [&](Axial way) { return groundAt(way) == own; });
    if (top == 0 || rise == rises.end())
        return failure(Tr::tr("A ramp goes beside ground that is one level higher."));
    const Gid upper = heights.at(grid.toCell(grid.toAxial(cell) + *rise), own);
    return setBlock(map, stackId, cell, own, ensureRampTile(map, heights.step, *rise, upper));
}

std::optional<CellSet> basinAt(const Map &map, const Heights &heights, Cell start, int level, std::int64_t budget)
{
    const Grid grid = map.grid();
    GidCache isWater([&](Gid gid) { return isWaterTile(map, gid); });
    CellSet basin;
    std::vector<Cell> open;
    const auto reach = [&](Cell cell) {
        if (basin.contains(cell))
            return;
        const Gid gid = heights.at(cell, level);
        const int ground = gid == 0 ? heights.surface(cell, level) : -1;
        if (isWater(gid) || (ground >= 0 && ground < level)) {
            CellSetWriter(basin).insert(cell);
            open.push_back(cell);
        }
    };
    for (reach(start); !open.empty();) {
        if (--budget < 0)
            return {};
        const Axial cell = grid.toAxial(open.back());
        open.pop_back();
        for (const Axial way : grid.directions())
            reach(grid.toCell(cell + way));
    }
    return basin;
}

Result<> fillWater(Map &map, int stackId, const CellSet &basin, int level, Gid water)
{
    if (level >= kMaxLevels)
        return std::unexpected(tooManyLevels(level + 1LL));
    if (basin.empty())
        return failure(Tr::tr("Water needs ground under it."));
    ColumnEditor editor(map, stackId);
    water = water != 0 ? water : ensureWaterTile(map, editor.heights().step);
    const Gid deep = sideTileOf(map, water);
    basin.forEach([&](Cell cell) {
        for (int at = level; at > 0 && editor.heights().at(cell, at) == 0; --at)
            editor.setBlock(cell, at, at == level ? water : deep);
    });
    editor.finish();
    return {};
}

void drainWater(Map &map, int stackId, const CellSet &basin, int level)
{
    ColumnEditor editor(map, stackId);
    GidCache isWater([&](Gid gid) { return isWaterTile(map, gid); });
    basin.forEach([&](Cell cell) {
        int at = level;
        for (; isWater(editor.heights().at(cell, at)); ++at)
            editor.setBlock(cell, at, 0);
        if (at > level)
            editor.carry(cell, at - 1, editor.heights().surface(cell, level));
    });
    editor.finish();
}

Result<> importHeights(Map &map, int stackId, const QImage &image, int levels)
{
    constexpr std::int64_t kMostBlocks = std::int64_t{1} << 28;
    const QSize size = map.infinite ? image.size() : QSize(map.width, map.height);
    const CellRect cells{0, 0, size.width(), size.height()};
    if (levels > kMaxLevels)
        return std::unexpected(tooManyLevels(levels));
    if (cells.area() * levels > kMostBlocks) {
        return failure(Tr::tr("%1 levels of %2 × %3 cells are more than a map can hold.")
                           .arg(levels)
                           .arg(size.width())
                           .arg(size.height()));
    }
    const QImage grey =
        image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).convertToFormat(QImage::Format_Grayscale16);
    return sculptColumns(map, stackId, cellsOf(cells), [&](Cell cell, int) {
        const quint16 value = reinterpret_cast<const quint16 *>(grey.constScanLine(cell.row))[cell.column];
        return (value * (levels - 1) + 0x7FFF) / 0xFFFF;
    });
}

} // namespace lozenge
