#include "core/edit/tiles/reshape.h"

#include "core/base/tr.h"
#include "core/edit/objects/placement.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/reshape_objects.h"
#include "core/formats/file_limits.h"
#include "core/geometry/grid_changes.h"

namespace lozenge {
namespace {

/// The map with its layers as they are, but the size of `cells`, and a grid that suits their parity.
Result<Map> framed(Map map, const GridSpec &spec, CellRect cells)
{
    map.spec = respecFrom(spec, {cells.left, cells.top});
    if (map.infinite)
        return map;
    if (cells.empty())
        return failure(Tr::tr("The map would have no cells."));
    const auto tileLayers = std::ranges::count(map.allLayers(), LayerKind::Tiles, &Layer::kind);
    if (std::max(cells.width(), cells.height()) > limits::kMapSide || cells.area() > limits::kLayerCells
        || cells.area() * std::max<qint64>(1, tileLayers) > limits::kCells) {
        return failure(Tr::tr("The map would have %1 × %2 cells, more than a file can hold.")
                           .arg(cells.width())
                           .arg(cells.height()));
    }
    map.width = cells.width();
    map.height = cells.height();
    return map;
}

template <class Move>
void moveAllTiles(Map &map, Progress *progress, Move move)
{
    const std::vector<Layer *> layers = map.allLayers();
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (!advance(progress, static_cast<double>(i) / static_cast<double>(layers.size())))
            return;
        layers[i]->cells = movedTiles(layers[i]->cells, cellsOfChunks(layers[i]->cells), move);
    }
}

/// The cells that must still be on the map after a conversion or a turn, as far as they can decide its edges. Where
/// the tiles reach all four edges the rest is taken for padding, so that going there and back does not grow the map.
std::vector<Cell> outermostCells(const Map &map)
{
    const bool usedOnly = usedCellsOf(map) == map.extent();
    const std::vector<const Layer *> layers = map.allLayers();
    std::vector<TileReader> readers;
    for (const Layer *layer : layers) {
        if (layer->kind == LayerKind::Tiles)
            readers.emplace_back(layer->cells);
    }
    const auto counts = [&](Cell cell) {
        return !usedOnly || std::ranges::any_of(readers, [cell](TileReader &reader) { return reader.at(cell) != 0; });
    };
    // However the grid is staggered, every second cell of a row lies on one straight line.
    std::vector<Cell> cells;
    for (int row = 0; row < map.height; ++row) {
        for (const auto &[from, step] : {std::pair(0, 2), {1, 2}, {map.width - 1, -2}, {map.width - 2, -2}}) {
            Cell cell{from, row};
            while (map.contains(cell) && !counts(cell))
                cell.column += step;
            if (map.contains(cell))
                cells.push_back(cell);
        }
    }
    return cells;
}

/// The stagger parity that needs the smaller map, and the cells of it that are needed.
std::pair<GridSpec, CellRect> tightestFrame(const Map &map, const GridSpec &spec, LatticeMap lattice)
{
    if (map.infinite)
        return {spec, {}};
    const Grid grid = map.grid();
    const std::vector<Cell> cells = outermostCells(map);
    const auto frameOn = [&](const GridSpec &candidate) {
        const Grid next = makeGrid(candidate, 0);
        CellRect box;
        for (const Cell cell : cells)
            box = box.united(CellRect::of(next.toCell(lattice(grid.toAxial(cell)))));
        return std::pair(candidate, box);
    };
    return std::ranges::min({frameOn(spec), frameOn(respecFrom(spec, {1, 1}))}, {},
                            [](const auto &frame) { return frame.second.area(); });
}

Result<Reshaped> remapped(const Map &map, const GridSpec &wanted, const std::optional<Reorientation> &change,
                          Progress *progress)
{
    const LatticeMap lattice = change ? change->lattice : LatticeMap{};
    const auto [spec, box] = tightestFrame(map, wanted, lattice);
    Result<Map> next = framed(map, spec, box);
    if (!next)
        return std::unexpected(next.error());
    const Grid from = map.grid();
    const Grid to = next->grid();
    const Axial offset = to.toAxial({}) - makeGrid(spec, 0).toAxial({box.left, box.top});
    std::optional<TileTurner> turner;
    if (change)
        turner.emplace(map, from, *change, TileTurner::Purpose::Map);
    GidCache turn([&](Gid gid) { return turner ? (*turner)(gid) : TileTurner::Turned{gid}; });
    moveAllTiles(*next, progress, [&](Cell cell, Gid gid) {
        const auto [turned, shift] = turn(gid);
        const Cell target = to.toCell(lattice(from.toAxial(cell)) + offset + shift);
        return std::pair(target, next->contains(target) ? turned : 0);
    });
    const Affine world = latticeMotion(from, {}, to, offset, lattice);
    carryObjects(map, *next, world, turner ? &*turner : nullptr);
    carryImages(*next, world);
    return Reshaped{std::move(*next), world};
}

} // namespace

bool canReshape(const Map &map)
{
    return std::ranges::none_of(map.allLayers(), [](const Layer *layer) { return hasOwnGrid(*layer); });
}

CellRect usedCellsOf(const Map &map)
{
    CellRect used;
    for (const Layer *layer : map.allLayers())
        used = used.united(layer->cells.usedCells());
    return used;
}

Result<Reshaped> resizedMap(const Map &map, CellRect keep, bool wrap, Progress *progress)
{
    Result<Map> next = framed(map, map.spec, keep);
    if (!next)
        return std::unexpected(next.error());
    wrap = wrap && !map.infinite;
    const auto unwrapped = [keep](Cell cell) { return Cell{cell.column - keep.left, cell.row - keep.top}; };
    const auto moved = [&](Cell cell) {
        const Cell to = unwrapped(cell);
        return wrap ? Cell{floorMod(to.column, next->width), floorMod(to.row, next->height)} : to;
    };
    moveAllTiles(*next, progress,
                 [&](Cell cell, Gid gid) { return std::pair(moved(cell), next->contains(moved(cell)) ? gid : 0); });

    const Grid from = map.grid();
    const Grid to = next->grid();
    const Affine world{.shift = to.centre(Cell{}) - from.centre(Cell{keep.left, keep.top})};
    const Affine before = map.objectProjection();
    const Affine stored = next->objectProjection().inverted();
    for (Layer *layer : next->allLayers()) {
        std::optional<Placer> placer;
        if (wrap && !layer->objects.empty())
            placer.emplace(map, View{}, layer->id);
        for (int i = 0; i < layer->objects.size(); ++i) {
            const Object &object = layer->objects[i];
            const Cell cell = placer ? placer->layer().pick(placer->middle(object)).cell : Cell{};
            const Vec shift = placer && map.contains(cell) ? to.centre(moved(cell)) - from.centre(cell) : world.shift;
            // As a difference, so that a position keeps all its digits.
            const Vec by = tidy(stored(before({}) + shift) - WorldPoint{});
            if (by != Vec{})
                layer->objects.edit(i).position = layer->objects[i].position + by;
        }
    }
    carryImages(*next, world);
    return Reshaped{std::move(*next), world};
}

Result<Reshaped> withInfinity(const Map &map, bool infinite, Progress *progress)
{
    Map next = map;
    next.infinite = infinite;
    if (infinite)
        return Reshaped{std::move(next), {}};
    const CellRect used = usedCellsOf(map);
    const CellRect declared{0, 0, std::max(1, map.width), std::max(1, map.height)};
    return resizedMap(next, used.united(declared) == declared ? declared : used, false, progress);
}

Result<Reshaped> convertedMap(const Map &map, Progress *progress)
{
    const std::optional<GridSpec> spec = otherDiamondLayout(map.spec);
    if (!spec)
        return failure(Tr::tr("Only diamonds of even width and height can be staggered without moving."));
    return remapped(map, *spec, std::nullopt, progress);
}

Result<Reshaped> reorientedMap(const Map &map, const Reorientation &change, Progress *progress)
{
    return remapped(map, map.spec, change, progress);
}

} // namespace lozenge
