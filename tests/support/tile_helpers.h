// Oracles for the tile tools. They work on outlines and centres in pixels, and know nothing of the lattice.
#pragma once

#include "core/edit/tiles/tile_options.h"
#include "core/edit/tiles/tile_pick.h"
#include "core/map/conventions.h"
#include "tests/support/grids.h"
#include "tests/support/tool_driver.h"

#include <map>
#include <random>
#include <set>

namespace lozenge::test {

using TilesByCell = std::map<Cell, Gid>;
/// A point in sixteenths of a pixel, so that it can be a key.
using PixelKey = std::pair<long, long>;

inline PixelKey pixelKey(Vec point) { return {std::lround(point.x * 16), std::lround(point.y * 16)}; }

inline std::vector<Cell> cellsIn(CellRect area)
{
    std::vector<Cell> cells;
    for (int row = area.top; row < area.bottom; ++row) {
        for (int column = area.left; column < area.right; ++column)
            cells.push_back({column, row});
    }
    return cells;
}

inline TilesByCell tilesOn(const Map &map, int layerId = 1)
{
    TilesByCell tiles;
    const TileData &data = map.findLayer(layerId)->cells;
    for (const Cell cell : cellsIn(data.usedCells())) {
        if (data.at(cell) != 0)
            tiles[cell] = data.at(cell);
    }
    return tiles;
}

inline std::set<Cell> occupiedCells(const Map &map, int layerId = 1)
{
    std::set<Cell> cells;
    for (const auto &[cell, gid] : tilesOn(map, layerId))
        cells.insert(cell);
    return cells;
}

inline std::set<Cell> listedCells(const CellSet &set)
{
    std::set<Cell> cells;
    set.forEach([&](Cell cell) { cells.insert(cell); });
    return cells;
}

/// Each tile by where its centre is from that of the topmost, leftmost one. Equal for shapes that look the same.
inline std::map<PixelKey, Gid> shapeOfTiles(const Map &map, int layerId = 1)
{
    const Grid grid = map.grid();
    std::map<PixelKey, Gid> placed;
    for (const auto &[cell, gid] : tilesOn(map, layerId))
        placed[pixelKey(grid.centre(cell) - WorldPoint{})] = gid;
    std::map<PixelKey, Gid> shape;
    for (const auto &[at, gid] : placed)
        shape[{at.first - placed.begin()->first.first, at.second - placed.begin()->first.second}] = gid;
    return shape;
}

/// The cells whose outlines have two corners in common with this one's.
inline std::vector<Cell> cellsSharingAnEdge(const Grid &grid, Cell cell)
{
    std::vector<Cell> found;
    for (const Cell other : cellsIn({cell.column - 1, cell.row - 1, cell.column + 2, cell.row + 2})) {
        const Vec apart = grid.centre(other) - grid.centre(cell);
        const auto isShared = [&](Vec mine) {
            return std::ranges::any_of(grid.corners(),
                                       [&](Vec theirs) { return length(apart + theirs - mine) < 1e-6; });
        };
        if (std::ranges::count_if(grid.corners(), isShared) == 2)
            found.push_back(other);
    }
    return found;
}

/// The cells that can be reached from `start` across shared edges, through cells that pass the test.
template <class Test>
std::set<Cell> reachableCells(const Grid &grid, Cell start, Test test)
{
    std::set<Cell> reached{start};
    for (std::vector<Cell> open{start}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        for (const Cell next : cellsSharingAnEdge(grid, cell)) {
            if (test(next) && reached.insert(next).second)
                open.push_back(next);
        }
    }
    return reached;
}

inline void scatterTiles(Map &map, int layerId, CellRect area, const std::vector<Gid> &gids, unsigned seed)
{
    std::mt19937 random(seed);
    for (const Cell cell : cellsIn(area))
        map.findLayer(layerId)->cells.set(cell, gids[random() % gids.size()]);
}

/// On makeTestMap(): tile 1 is grass, tile 2 water, and tile 16 a house of 2x2 cells that needs grass.
inline constexpr Gid kTestHouse = 16;
inline void addHouseRules(Map &map)
{
    Tileset &tileset = map.tilesets.front().tileset.edit();
    tileset.editTile(0).properties = {Property::ofText(kGroundProperty, "grass")};
    tileset.editTile(1).properties = {Property::ofText(kGroundProperty, "water")};
    tileset.editTile(15).properties = {Property::ofText(kFootprintProperty, "0,0 1,0 0,1 1,1"),
                                       Property::ofText(kNameProperty, "House"),
                                       Property::ofText(kRequiresProperty, "grass")};
}

/// A row for each test grid, unturned and turned: the columns `spec` and `turn`.
inline void addTurnedSpecRows()
{
    QTest::addColumn<GridSpec>("spec");
    QTest::addColumn<int>("turn");
    int count = 0;
    for (const NamedSpec &entry : testSpecs()) {
        for (const int turn : {0, 1 + count++ % 3})
            QTest::addRow("%s-turn-%d", entry.name, turn) << entry.spec << turn;
    }
}

/// The turn or, on hexagons, one at which a dragged box still follows the file's rows.
inline int keepingRows(const GridSpec &spec, int turn)
{
    return makeGrid(spec, 0).sides() == 6 && turn != 0 ? 3 : turn;
}

/// A driver whose view is turned and takes in the whole of a small map.
struct TileDriver : ToolDriver {
    TileDriver(Map map, int turn) : ToolDriver(std::move(map))
    {
        look.view.turn = turn;
        camera.viewport = {4000, 4000};
    }

    const Map &map() const { return document.map(); }
    void dragCells(Tool &tool, const std::vector<Cell> &cells, Qt::KeyboardModifiers modifiers = {},
                   Qt::MouseButton button = Qt::LeftButton)
    {
        std::vector<WorldPoint> points;
        points.reserve(cells.size());
        for (const Cell cell : cells)
            points.push_back(at(cell));
        drag(tool, points, modifiers, button);
    }
    void click(Tool &tool, Cell cell, Qt::KeyboardModifiers modifiers = {}) { dragCells(tool, {cell}, modifiers); }
    std::set<Cell> selected() const { return listedCells(document.selection().cells); }

    TileOptions options;
};

} // namespace lozenge::test
