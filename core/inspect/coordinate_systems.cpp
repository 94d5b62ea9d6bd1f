#include "core/base/tr.h"
#include "core/inspect/game_layer.h"
#include "core/inspect/trace_rows.h"
#include "core/map/game.h"

namespace lozenge {
namespace {

/// The picked cell as another rule of addressing would name it, on the unturned lattice.
class Readdresser {
public:
    Readdresser(const Inspection &at, const Addressing &own)
        : m_grid(at.layer.shiftedGrid()), m_own(own), m_cell(at.pick.cell)
    {
    }

    TraceRow row(const QString &label, const Addressing &other, const QString &remark = {}) const
    {
        TraceRow made = cellRow(label, other.toCell(m_own.toAxial(m_cell)), [*this, other](Cell typed) {
            return m_grid.centre(m_own.toCell(other.toAxial(typed)));
        });
        made.remark = remark;
        return made;
    }

private:
    Grid m_grid;
    Addressing m_own;
    Cell m_cell;
};

TraceRow inLatticeColours(TraceRow row)
{
    row.values[0].axis = Axis::Q;
    row.values[1].axis = Axis::R;
    return row;
}

TraceRow cubeRow(TraceRow axial, Axial cell)
{
    axial.label = Tr::tr("Cube");
    axial.values.push_back({decimalText(-cell.q - cell.r, 0), Axis::S});
    axial.locate = [locate = axial.locate](std::span<const double> typed) {
        return typed.size() == 3 && typed[0] + typed[1] + typed[2] == 0 ? locate(typed.first(2)) : std::nullopt;
    };
    return axial;
}

/// One number, which counts the cells of the map.
TraceRow numberRow(const QString &label, qint64 number, qint64 count, std::function<WorldPoint(qint64)> centre)
{
    TraceRow row{Stage::System, label, {}, {{number < 0 ? Tr::tr("off the map") : QString::number(number)}}};
    row.locate = [count, centre = std::move(centre)](std::span<const double> typed) -> std::optional<WorldPoint> {
        if (typed.size() != 1 || typed[0] != std::floor(typed[0]) || typed[0] < 0
            || static_cast<qint64>(typed[0]) >= count)
            return {};
        return centre(static_cast<qint64>(typed[0]));
    };
    return row;
}

void addGameRows(Trace &rows, const GameGrid &grid, WorldPoint point)
{
    const Cell cell = grid.seen.pick(point).cell;
    const int number = grid.numberOf(cell);
    rows.push_back(numberRow(grid.name, number, grid.count,
                             [grid](qint64 typed) { return grid.seen.centre(grid.cellOf(static_cast<int>(typed))); }));
    rows.push_back(cellRow(Tr::tr("  in FIFE"), cell, [grid](Cell typed) { return grid.seen.centre(typed); }));
    if (grid.remark && number >= 0)
        rows.back().remark = grid.remark(cell);
}

QString staggerRemark(const Addressing &addressing)
{
    if (addressing.shifted == Addressing::Shifted::Rows)
        return addressing.parity == 0 ? Tr::tr("odd rows are shifted") : Tr::tr("even rows are shifted");
    return addressing.parity == 0 ? Tr::tr("odd columns are shifted") : Tr::tr("even columns are shifted");
}

} // namespace

Trace coordinateSystems(const Inspection &inspection)
{
    const Map &map = inspection.map;
    const Grid &grid = inspection.layer.grid;
    const Addressing own = grid.turned(-grid.turnSteps()).addressing();
    const Readdresser names(inspection, own);
    const bool staggered = own.shifted != Addressing::Shifted::None;
    const bool diamonds = !grid.hexagon() && grid.stepQ() == Vec{-grid.stepR().x, grid.stepR().y};
    const std::vector<GameGrid> numbered =
        map.game ? map.game->grids(map, inspection.view.turn) : std::vector<GameGrid>();

    Trace rows;
    for (const GameGrid &each : numbered)
        addGameRows(rows, each, inspection.world);
    if (numbered.empty())
        rows.push_back(names.row(Tr::tr("Offset"), own, staggered ? staggerRemark(own) : Tr::tr("column and row")));
    if (grid.hexagon()) {
        rows.push_back(inLatticeColours(names.row(Tr::tr("Axial"), {})));
        rows.push_back(cubeRow(rows.back(), own.toAxial(inspection.pick.cell)));
    } else if (diamonds && staggered) {
        rows.push_back(inLatticeColours(names.row(Tr::tr("Diamond"), {}, Tr::tr("with the same cell 0, 0"))));
    } else if (diamonds) {
        rows.push_back(names.row(Tr::tr("Staggered"), makeGrid({Orientation::Staggered}, 1).addressing(),
                                 Tr::tr("with the same cell 0, 0; odd rows shifted")));
        rows.push_back(names.row(Tr::tr("FIFE"), {{{0, 1}, {-1, 0}}, {map.height - 1, 0}},
                                 Tr::tr("from the west corner; x runs north-east")));
    }
    if (const GameLayer game = gameLayer(map, inspection.view, inspection.layer.layer ? inspection.layer.layer->id : 0);
        numbered.empty() && !game.limits.empty()) {
        rows.push_back(numberRow(Tr::tr("Index"), game.indexOf(inspection.pick.cell), game.limits.area(),
                                 [game, shifted = inspection.layer.shiftedGrid()](qint64 typed) {
                                     return shifted.centre(game.cellOf(typed).value_or(Cell{}));
                                 }));
    }
    return rows;
}

} // namespace lozenge
