#include "core/rules/rule_map.h"

#include "core/base/tr.h"

#include <cmath>
#include <tuple>

namespace lozenge::rules {

Axial Rule::focus() const
{
    Axial sum;
    for (const Axial cell : inputRegion)
        sum = sum + cell;
    const auto remoteness = [&](Axial cell) {
        const Axial away = cell * static_cast<int>(inputRegion.size()) - sum;
        return std::tuple(std::hypot(away.q, away.r), cell.r, cell.q);
    };
    return outputRegion.empty() ? Axial{} : std::ranges::min(outputRegion, {}, remoteness);
}

bool Rule::isComplete() const
{
    return !std::ranges::all_of(patterns, &Pattern::empty)
        && !(always.empty() && std::ranges::all_of(choices, &Output::empty));
}

QString RuleMap::titleOf(std::size_t rule) const
{
    return rules[rule].name.isEmpty() ? Tr::tr("Rule %1").arg(rule + 1) : rules[rule].name;
}

Cell homeCell(const Grid &grid, const Affine &projection, const Object &object)
{
    // A tile object stands on its position, which is often a corner that four cells share.
    const Vec inside = object.gid != 0 ? Vec{0.25, -0.25} : object.size / 2 + Vec{0.25, 0.25};
    return grid.pick(projection(WorldPoint{} + object.position + inside)).cell;
}

CellRect cellsUnder(const Grid &grid, const Affine &projection, const Object &object)
{
    const WorldPoint from = projection(WorldPoint{} + object.position);
    const WorldPoint to = projection(WorldPoint{} + object.position + object.size);
    if (grid.addressing().shifted != Addressing::Shifted::None) {
        const Vec inwards = object.size == Vec{} ? Vec{} : Vec{0.5, 0.5};
        return CellRect::of(grid.pick(from + inwards).cell).united(CellRect::of(grid.pick(to - inwards).cell));
    }
    constexpr double kRounding = 1e-6;
    const LatticePoint first = grid.toLattice(from);
    const LatticePoint last = grid.toLattice(to);
    const Cell corner{floorToCoordinate(first.q + kRounding), floorToCoordinate(first.r + kRounding)};
    return {corner.column, corner.row, std::max(corner.column, floorToCoordinate(last.q - kRounding)) + 1,
            std::max(corner.row, floorToCoordinate(last.r - kRounding)) + 1};
}

Vec storedCentre(const Grid &grid, const Affine &projection, Cell cell)
{
    return projection.inverted()(grid.centre(cell)) - WorldPoint{};
}

} // namespace lozenge::rules
