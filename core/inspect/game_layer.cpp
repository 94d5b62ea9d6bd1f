#include "core/inspect/game_layer.h"

#include "core/fallout/numbering.h"

namespace lozenge {
namespace {

Grid withEngineSquares(const Grid &floor)
{
    const auto engine = [](Cell cell) {
        const Cell numbers = fallout::squareNumbers(cell).engine;
        return Axial{numbers.column, numbers.row};
    };
    const Axial first = engine({0, 0});
    const Addressing addressing{{engine({1, 0}) - first, engine({0, 1}) - first}, first};
    return Grid::parallelograms(floor.origin(), floor.stepQ(), floor.stepR(), addressing, floor.drawOrder());
}

} // namespace

std::optional<Cell> GameLayer::cellOf(qint64 index) const
{
    if (index < 0 || index >= limits.area())
        return {};
    return Cell{static_cast<int>(index % limits.width()), static_cast<int>(index / limits.width())};
}

GameLayer gameLayer(const Map &map, View view, int layerId)
{
    view.turn = 0;
    const PlacedLayer placed = placeLayer(map, view, layerId);
    const std::optional<fallout::CellNumbers> numbers = fallout::engineNumbers(map, placed, {});
    GameLayer layer;
    layer.grid = numbers && !numbers->isHex ? withEngineSquares(placed.grid) : placed.grid;
    layer.offset = placed.offset;
    layer.parallax = placed.shift - placed.offset;
    layer.limits = map.infinite ? CellRect{} : placed.limits;
    layer.factor = placed.parallax;
    layer.parallaxOrigin = map.parallaxOrigin;
    return layer;
}

} // namespace lozenge
