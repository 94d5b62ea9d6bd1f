#include "core/edit/tiles/cell_shapes.h"

#include "core/edit/tiles/cell_access.h"

#include <numbers>

namespace lozenge {
namespace {

/// A parallelogram: its middle, and from there to the middles of two sides.
struct BoxFrame {
    WorldPoint middle;
    Vec across;
    Vec down;
};

CellRect rectBetween(const Grid &grid, Axial from, Axial to)
{
    return CellRect::of(grid.toCell(from)).united(CellRect::of(grid.toCell(to)));
}

BoxFrame boxFrame(const Grid &grid, Axial from, Axial to, BoxSides sides)
{
    if (sides == BoxSides::Lattice) {
        return {grid.centre(from) + (grid.centre(to) - grid.centre(from)) / 2,
                grid.stepQ() * ((std::abs(to.q - from.q) + 1) / 2.0),
                grid.stepR() * ((std::abs(to.r - from.r) + 1) / 2.0)};
    }
    // Steps of two cells are the same for both parities.
    const Grid rows = boxGrid(grid);
    const CellRect rect = rectBetween(rows, from, to);
    const WorldPoint zero = rows.centre(Cell{});
    return {rows.bounds(rect).centre(), (rows.centre(Cell{2, 0}) - zero) * (rect.width() / 4.0),
            (rows.centre(Cell{0, 2}) - zero) * (rect.height() / 4.0)};
}

/// Inserts every second cell of the row in [left, right), from `left`.
void insertAlternate(ChunkCursor<BitChunk> &cursor, int row, int left, int right)
{
    const std::uint32_t pattern = 0x55555555U << (left & 1);
    forEachChunkPart({left, row, right, row + 1}, [&](ChunkKey, CellRect part) {
        const std::uint32_t bits = ~0U >> (kChunkSide - part.width()) << (part.left & (kChunkSide - 1));
        cursor.at({part.left, row})[row & (kChunkSide - 1)] |= bits & pattern;
    });
}

/// Where the line start + t * step crosses the polygon's edges, as rising values of t.
std::vector<double> crossingsOf(std::span<const WorldPoint> polygon, WorldPoint start, Vec step)
{
    std::vector<double> crossings;
    WorldPoint previous = polygon.back();
    for (const WorldPoint point : polygon) {
        if ((cross(step, previous - start) > 0) != (cross(step, point - start) > 0))
            crossings.push_back(cross(previous - start, point - previous) / cross(step, point - previous));
        previous = point;
    }
    std::ranges::sort(crossings);
    return crossings;
}

bool amongFullChunks(const CellSet &cells, ChunkKey key)
{
    for (int i = 0; i < 9; ++i) {
        const BitChunk *bits = cells.find({key.x + i % 3 - 1, key.y + i / 3 - 1});
        if (!bits || *bits != kFullBitChunk)
            return false;
    }
    return true;
}

} // namespace

Grid boxGrid(const Grid &grid)
{
    return grid.sides() == 6 && grid.turnSteps() % 3 != 0 ? grid.turned(-grid.turnSteps()) : grid;
}

std::vector<Axial> edgePath(const Grid &grid, Axial from, Axial to)
{
    std::vector<Axial> path;
    for (const Axial cell : grid.line(from, to)) {
        if (!path.empty() && grid.distance(path.back(), cell) > 1)
            path.push_back({cell.q, path.back().r});
        path.push_back(cell);
    }
    return path;
}

std::vector<Axial> brushOffsets(const Grid &grid, int size)
{
    const int radius = size - 1;
    std::vector<Axial> offsets;
    for (int r = -radius; r <= radius; ++r) {
        for (int q = -radius; q <= radius; ++q) {
            if (q * q + r * r + (grid.sides() == 6 ? q * r : 0) <= radius * radius + radius)
                offsets.push_back({q, r});
        }
    }
    return offsets;
}

CellSet cellsAt(const Grid &grid, std::span<const Axial> cells)
{
    CellSet set;
    CellSetWriter writer(set);
    for (const Axial cell : cells)
        writer.insert(grid.toCell(cell));
    return set;
}

CellSet cellsInPolygon(const Grid &grid, std::span<const WorldPoint> polygon, CellRect limits)
{
    WorldRect box;
    for (const WorldPoint point : polygon)
        box = box.united(WorldRect::of(point));
    const CellRect range = grid.visibleRange(box).intersected(limits);
    CellSet cells;
    ChunkCursor<BitChunk> cursor(cells);
    // However the grid is staggered, every second cell of a row lies on one straight line.
    const Vec step = grid.centre(Cell{2, 0}) - grid.centre(Cell{});
    for (int row = range.top; row < range.bottom; ++row) {
        for (const int first : {range.left, range.left + 1}) {
            const std::vector<double> crossings = crossingsOf(polygon, grid.centre(Cell{first, row}), step);
            const auto columnAt = [&](double t) { return first - 2 * floorToCoordinate(-std::max(t, 0.0)); };
            for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
                insertAlternate(cursor, row, columnAt(crossings[i]), std::min(range.right, columnAt(crossings[i + 1])));
        }
    }
    return cells;
}

std::array<WorldPoint, 4> boxCorners(const Grid &grid, Axial from, Axial to, BoxSides sides)
{
    const auto [middle, across, down] = boxFrame(grid, from, to, sides);
    return {middle - across - down, middle + across - down, middle + across + down, middle - across + down};
}

CellSet boxCells(const Grid &grid, Axial from, Axial to, BoxSides sides, CellRect limits)
{
    if (sides == BoxSides::RowsAndColumns && boxGrid(grid) == grid)
        return cellsOf(rectBetween(grid, from, to).intersected(limits));
    return cellsInPolygon(grid, boxCorners(grid, from, to, sides), limits);
}

CellSet ellipseCells(const Grid &grid, Axial from, Axial to, BoxSides sides, CellRect limits)
{
    constexpr int kCorners = 256;
    const auto [middle, across, down] = boxFrame(grid, from, to, sides);
    std::vector<WorldPoint> polygon;
    for (int i = 0; i < kCorners; ++i) {
        const double angle = 2 * std::numbers::pi * (i + 0.5) / kCorners;
        polygon.push_back(middle + across * std::cos(angle) + down * std::sin(angle));
    }
    CellSet cells = cellsInPolygon(grid, polygon, limits);
    const CellSet box = boxCells(grid, from, to, sides, limits);
    cells.intersect(box);
    return cells.empty() && box.count() <= 2 ? box : cells;
}

CellSet discCells(const Grid &grid, Axial middle, int radius, CellRect limits)
{
    std::vector<WorldPoint> polygon;
    for (const Axial way : grid.directions())
        polygon.push_back(grid.centre(middle) + (grid.centre(way) - grid.centre(Axial{})) * (radius + 0.4));
    return cellsInPolygon(grid, polygon, limits);
}

CellSet rimOf(const Grid &grid, const CellSet &cells, bool acrossCorners)
{
    std::vector<Axial> neighbours(grid.directions().begin(), grid.directions().end());
    if (acrossCorners && grid.sides() == 4)
        neighbours.insert(neighbours.end(), {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}});
    return rimOf(grid, cells, neighbours);
}

CellSet rimOf(const Grid &grid, const CellSet &cells, std::span<const Axial> neighbours)
{
    CellSet candidates = cells;
    for (const ChunkKey key : cells.keys()) {
        if (amongFullChunks(cells, key))
            candidates.slot(key) = {};
    }
    CellSet rim;
    CellSetWriter writer(rim);
    CellSetReader reader(cells);
    candidates.forEach([&](Cell cell) {
        const Axial at = grid.toAxial(cell);
        if (!std::ranges::all_of(neighbours, [&](Axial way) { return reader.contains(grid.toCell(at + way)); }))
            writer.insert(cell);
    });
    return rim;
}

} // namespace lozenge
