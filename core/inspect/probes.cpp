#include "core/inspect/mistakes.h"

#include <set>

namespace lozenge {
namespace {

std::set<Cell> probedCells(const GameLayer &layer)
{
    const CellRect limits = layer.limits.empty() ? CellRect{0, 0, 1000, 1000} : layer.limits;
    const Cell firsts[] = {{0, 0},
                           {-2, -2},
                           {-3, 4},
                           {4, -3},
                           {limits.right / 2, limits.bottom / 2},
                           {limits.right - 2, limits.bottom - 2},
                           layer.grid.toCell({-2, -2})};
    std::set<Cell> cells;
    for (const Cell first : firsts) {
        for (int i = 0; i < 4; ++i)
            cells.insert({first.column + i % 2, first.row + i / 2});
    }
    return cells;
}

WorldPoint nearestPixel(WorldPoint point) { return {std::round(point.x), std::round(point.y)}; }

/// The first whole pixel that is clearly inside the cell, on the way from `start` to its centre.
WorldPoint pixelJustInside(const Grid &grid, Axial cell, WorldPoint start)
{
    const Vec way = grid.centre(cell) - start;
    const double stride = std::max(1 / length(way), 0.01);
    for (int i = 1; i * stride < 1; ++i) {
        if (const WorldPoint pixel = nearestPixel(start + way * (i * stride)); depthInside(grid, cell, pixel) >= 0.25)
            return pixel;
    }
    return nearestPixel(grid.centre(cell));
}

} // namespace

std::vector<Probe> probePoints(const GameLayer &layer)
{
    const Grid ground = layer.grid.translated(layer.shift());
    std::vector<Probe> probes;
    std::set<std::pair<double, double>> taken;
    const auto add = [&](WorldPoint point, const char *kind) {
        if (taken.insert({point.x, point.y}).second)
            probes.push_back({point, layer.pick(point).cell, kind});
    };
    for (const Cell cell : probedCells(layer)) {
        const Axial axial = ground.toAxial(cell);
        const Grid grid = ground.translated({0, -layer.blocks.step * std::max(0, layer.heights.surface(cell))});
        const std::vector<WorldPoint> outline = grid.outline(axial);
        add(nearestPixel(grid.centre(axial)), "centre");
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec edge = outline[(i + 1) % outline.size()] - outline[i];
            add(pixelJustInside(grid, axial, outline[i]), "inside a corner");
            for (const double part : {0.25, 0.75})
                add(pixelJustInside(grid, axial, outline[i] + edge * part), "inside an edge");
            if (nearestPixel(outline[i]) == outline[i])
                add(outline[i], "on a corner");
            if (const WorldPoint middle = outline[i] + edge / 2; nearestPixel(middle) == middle)
                add(middle, "on an edge");
        }
    }
    return probes;
}

QByteArray probeCsv(const GameLayer &layer)
{
    QByteArray csv = "x,y,expected_column,expected_row,probe\n";
    for (const Probe &probe : probePoints(layer)) {
        for (const double value : {probe.point.x, probe.point.y, 1.0 * probe.cell.column, 1.0 * probe.cell.row}) {
            appendNumber(csv, value);
            csv += ',';
        }
        csv += probe.kind.toUtf8() + '\n';
    }
    return csv;
}

} // namespace lozenge
