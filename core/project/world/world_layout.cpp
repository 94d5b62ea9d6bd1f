#include "core/project/world/world_layout.h"

#include "core/geometry/grid_changes.h"
#include "core/map/qt_geometry.h"

#include <ranges>

namespace lozenge {
namespace {

bool haveSameCells(const Grid &a, const Grid &b)
{
    return a.stepQ() == b.stepQ() && a.stepR() == b.stepR() && std::ranges::equal(a.corners(), b.corners());
}

/// Whether a cell of `a` has its centre in `b`. Where maps overlap, one has cells of its edge inside the other.
bool reachesInto(const Plot &a, const Plot &b)
{
    const Grid from = a.grid();
    const Grid to = b.grid();
    const CellRect cells = a.shape.framedCells();
    const CellRect other = b.shape.framedCells();
    const auto isInside = [&](int column, int row) {
        return other.contains(to.pick(from.centre(Cell{column, row})).cell);
    };
    const auto columnMeets = [&](int column) {
        return isInside(column, cells.top) || isInside(column, cells.bottom - 1);
    };
    const auto rowMeets = [&](int row) { return isInside(cells.left, row) || isInside(cells.right - 1, row); };
    return std::ranges::any_of(std::views::iota(cells.left, cells.right), columnMeets)
        || std::ranges::any_of(std::views::iota(cells.top, cells.bottom), rowMeets);
}

bool overlap(const Plot &a, const Plot &b)
{
    return a.box().intersects(b.box()) && (reachesInto(a, b) || reachesInto(b, a));
}

double gapBetween(QRect a, QRect b)
{
    return length({1.0 * std::max({0, a.left() - b.right(), b.left() - a.right()}),
                   1.0 * std::max({0, a.top() - b.bottom(), b.top() - a.bottom()})});
}

/// Where a rectangle of the size of `other` begins, when it lies at this side.
Cell firstCellBeside(CellRect cells, Side side, CellRect other)
{
    return {side == Side::Right ? cells.right : cells.left - (side == Side::Left ? other.width() : 0),
            side == Side::Down ? cells.bottom : cells.top - (side == Side::Up ? other.height() : 0)};
}

/// Cell against cell where the two have the same cells, and else box against box.
Plot laidBeside(const Plot &plot, Side side, const MapShape &shape)
{
    const Grid grid = Plot{shape}.grid();
    if (haveSameCells(grid, plot.grid())) {
        const CellRect cells = shape.framedCells();
        const Cell first = firstCellBeside(plot.shape.framedCells(), side, cells);
        return {shape, toQt(plot.grid().centre(first) - grid.centre(Cell{cells.left, cells.top})).toPoint()};
    }
    const auto pixels = [](QRect box) { return CellRect{box.x(), box.y(), box.right() + 1, box.bottom() + 1}; };
    const auto [x, y] = firstCellBeside(pixels(plot.box()), side, pixels(shape.frame()));
    return {shape, QPoint(x, y) - shape.frame().topLeft()};
}

} // namespace

std::optional<Axial> latticeOffset(const Grid &from, const Grid &to)
{
    if (!haveSameCells(from, to))
        return {};
    // Positions are whole pixels, and a diamond of odd width has steps that are not.
    const Axial offset = to.pick(from.centre(Axial{})).axial;
    const Vec miss = to.centre(offset) - from.centre(Axial{});
    return std::max(std::abs(miss.x), std::abs(miss.y)) <= 0.5 ? std::optional(offset) : std::nullopt;
}

bool fitTogether(const Plot &a, const Plot &b) { return latticeOffset(a.grid(), b.grid()) && !overlap(a, b); }

bool isClear(const Plot &plot, std::span<const Plot> others)
{
    return std::ranges::none_of(others, [&](const Plot &other) { return overlap(plot, other); });
}

SeenPlot SeenPlot::of(const Plot &plot, const Plot &current, int turn)
{
    const Grid unturned = plot.shape.grid();
    const Grid viewer = current.shape.grid().turned(turn);
    const int ownTurn = unturned.sides() == viewer.sides() ? viewer.turnSteps() : 0;
    const Grid own = unturned.turned(ownTurn);
    const CellRect cells = plot.shape.cells.empty() ? plot.shape.framedCells() : plot.shape.cells;
    // Its middle goes where the current map's turn takes that point. On one lattice, every cell then does.
    const WorldPoint middle = unturned.bounds(cells).centre();
    const Vec way = viewer.turnAffine()(middle + plot.toPlane() - current.toPlane()) - own.turnAffine()(middle);
    const Vec shift{std::round(way.x * 2) / 2, std::round(way.y * 2) / 2};
    return {ownTurn, shift, own.translated(shift), cells};
}

QPoint snappedPosition(const Plot &moved, QPoint start, std::span<const Plot> others, QSize worldGrid)
{
    if (!worldGrid.isEmpty()) {
        const auto nearest = [](int value, int step) { return qRound(1.0 * value / step) * step; };
        return {nearest(moved.position.x(), worldGrid.width()), nearest(moved.position.y(), worldGrid.height())};
    }
    const Grid grid = moved.grid();
    Grid lattice = Plot{moved.shape, start}.grid();
    double least = HUGE_VAL;
    for (const Plot &other : others) {
        if (const double gap = gapBetween(moved.box(), other.box()); gap < least && haveSameCells(grid, other.grid())) {
            least = gap;
            lattice = other.grid();
        }
    }
    const WorldPoint centre = grid.centre(Axial{});
    return (moved.position + toQt(lattice.centre(lattice.pick(centre).axial) - centre)).toPoint();
}

Plot plotBeside(const Plot &plot, Side side)
{
    MapShape shape = plot.shape;
    const CellRect cells = shape.framedCells();
    const Cell first = firstCellBeside(cells, side, cells);
    shape.spec = respecFrom(shape.spec, {first.column - cells.left, first.row - cells.top});
    return laidBeside(plot, side, shape);
}

std::vector<Side> freeSides(const Plot &plot, std::span<const Plot> others)
{
    const auto isFree = [&](Side side) { return isClear(plotBeside(plot, side), others); };
    return kAllSides | std::views::filter(isFree) | std::ranges::to<std::vector>();
}

QPoint freePosition(const MapShape &shape, const Plot &plot, std::span<const Plot> others)
{
    for (const Side side : kAllSides) {
        if (const Plot next = laidBeside(plot, side, shape); isClear(next, others) && !overlap(next, plot))
            return next.position;
    }
    QRect all = plot.box();
    for (const Plot &other : others)
        all |= other.box();
    const QPoint beyond(all.right() + 1 + 2 * shape.spec.cellWidth, plot.box().top());
    return snappedPosition({shape, beyond - shape.frame().topLeft()}, {}, std::span(&plot, 1));
}

Map blankLike(Map model, const MapShape &shape)
{
    model.spec = shape.spec;
    model.nextObjectId = 1;
    for (Layer *layer : model.allLayers()) {
        layer->cells = {};
        layer->objects = {};
    }
    // Other properties tell of the model itself, such as its name or where its exits lead.
    if (!model.game)
        model.properties.removeIf([](const Property &property) { return !property.name.startsWith(u"lozenge."); });
    return model;
}

} // namespace lozenge
