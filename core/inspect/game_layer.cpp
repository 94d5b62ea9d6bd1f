#include "core/inspect/game_layer.h"

#include "core/map/game.h"

namespace lozenge {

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
    GameLayer layer;
    layer.grid = placed.grid;
    const std::vector<GameGrid> grids = map.game ? map.game->grids(map, 0) : std::vector<GameGrid>();
    if (const auto own = std::ranges::find(grids, placed.grid, &GameGrid::seen); own != grids.end())
        layer.grid = own->own;
    layer.offset = placed.offset;
    layer.parallax = placed.shift - placed.offset;
    layer.limits = map.infinite ? CellRect{} : placed.limits;
    layer.factor = placed.parallax;
    layer.parallaxOrigin = map.parallaxOrigin;
    if (placed.heights) {
        layer.heights = *placed.heights;
        layer.blocks = placed.heights->blocks();
        layer.blocks.has = [kept = placed.heights, has = layer.blocks.has](Cell cell, int level) {
            return has(cell, level);
        };
    }
    return layer;
}

} // namespace lozenge
