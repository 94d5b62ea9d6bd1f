#include "core/edit/tiles/ink.h"

#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_shapes.h"
#include "core/map/stack.h"

#include <set>

namespace lozenge {

PaintTarget PaintTarget::of(const PlacedLayer &placed, const CellSet &selection)
{
    return {placed.layer ? placed.layer->id : 0,
            placed.elevation,
            placed.shiftedGrid(),
            placed.limits,
            selection.empty() ? std::nullopt : std::optional(selection),
            placed.heights};
}

CellSet PaintTarget::allowed(CellSet cells) const
{
    if (selection)
        cells.intersect(*selection);
    return clippedTo(std::move(cells), limits);
}

int PaintTarget::levelAt(Cell cell) const { return heights ? heights->surface(cell, fromLevel) : 0; }

void InkOutcome::markCell(const PaintTarget &target, Cell cell, Mark::Tone tone)
{
    if (marks.size() < (tone == Mark::Tone::Bad ? 400U : 200U))
        marks.push_back({Mark::Kind::Area, tone, target.grid.outline(target.grid.toAxial(cell)), {}});
}

void InkOutcome::refuse(const PaintTarget &target, Cell cell, const QString &reason)
{
    if (problem.isEmpty())
        problem = reason;
    markCell(target, cell, Mark::Tone::Bad);
}

CellSet sweptCells(const Grid &grid, const Stroke &stroke, int size, bool joinEdges)
{
    const Axial from = stroke.from.axial;
    const Axial to = stroke.to.axial;
    const std::vector<Axial> offsets = brushOffsets(grid, size);
    CellSet cells;
    CellSetWriter writer(cells);
    for (const Axial middle : joinEdges ? edgePath(grid, from, to) : grid.line(from, to)) {
        for (const Axial offset : offsets)
            writer.insert(grid.toCell(middle + offset));
    }
    return cells;
}

std::vector<Mark> brushOutline(const Grid &grid, const Pick &at, int size)
{
    return size > 1 ? outlineMarks(grid, sweptCells(grid, {at, at}, size), Mark::Tone::Accent) : std::vector<Mark>{};
}

std::vector<Mark> outlineMarks(const Grid &grid, const CellSet &cells, Mark::Tone tone)
{
    const std::span<const Axial> ways = grid.directions();
    const auto inside = [&](Axial cell) { return cells.contains(grid.toCell(cell)); };
    std::set<std::pair<Axial, std::size_t>> edges;
    rimOf(grid, cells, false).forEach([&](Cell cell) {
        for (std::size_t side = 0; side < ways.size(); ++side) {
            if (!inside(grid.toAxial(cell) + ways[side]))
                edges.insert({grid.toAxial(cell), side});
        }
    });
    std::vector<Mark> marks;
    while (!edges.empty()) {
        Mark &mark = marks.emplace_back(Mark{Mark::Kind::Outline, tone, {}, {}});
        for (auto [cell, side] = *edges.begin(); edges.erase({cell, side}) > 0;) {
            mark.points.push_back(grid.centre(cell) + grid.corners()[side]);
            // Swing round the edge's far corner, through cells of the set, to the next edge that faces out.
            for (side = (side + 1) % ways.size(); inside(cell + ways[side]);) {
                cell = cell + ways[side];
                side = (side + ways.size() / 2 + 1) % ways.size();
            }
        }
    }
    return marks;
}

} // namespace lozenge
