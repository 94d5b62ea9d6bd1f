#include "core/samples/landscape.h"

#include "core/edit/objects/placement.h"
#include "core/edit/terrain/paint_terrain.h"
#include "core/edit/tiles/cell_shapes.h"
#include "core/edit/tiles/weighted_tiles.h"
#include "core/map/conventions.h"
#include "core/map/footprint.h"
#include "core/starter/noise.h"
#include "core/starter/starter_art.h"

namespace lozenge {

Landscape::Landscape(Map map, int seed, CellRect area, int elevation)
    : m_map(std::move(map)), m_grid(m_map.grid()), m_area(area.empty() ? m_map.extent() : area), m_seed(seed)
{
    // Both layouts of newMap() have three layers: ground, roads and props, or floor, objects and roof.
    const std::vector<const Layer *> elevations = elevationsOf(m_map);
    const std::vector<Layer> &layers = elevations.empty() ? m_map.layers : elevations[elevation]->children;
    m_groundLayer = layers[0].id;
    m_roadLayer = layers[elevations.empty() ? 1 : 0].id;
    m_propLayer = layers[elevations.empty() ? 2 : 1].id;
    m_roofLayer = layers[elevations.empty() ? 0 : 2].id;
}

double Landscape::noise(Vec spot, int knots, int channel) const
{
    return starter::cellNoise(spot.x / 2, spot.y / 2, 2 * knots, m_seed * 16 + channel);
}

Cell Landscape::cellAt(Vec spot) const
{
    return {m_area.left + qRound(spot.x * (m_area.width() - 1)), m_area.top + qRound(spot.y * (m_area.height() - 1))};
}

Vec Landscape::spotOf(Cell cell) const
{
    return {(cell.column - m_area.left) / (m_area.width() - 1.0), (cell.row - m_area.top) / (m_area.height() - 1.0)};
}

CellSet Landscape::cellsWhere(const std::function<bool(Cell)> &wanted) const
{
    CellSet cells;
    for (int row = m_area.top; row < m_area.bottom; ++row) {
        for (int column = m_area.left; column < m_area.right; ++column) {
            if (wanted({column, row}))
                cells.insert(Cell{column, row});
        }
    }
    return cells;
}

std::vector<Cell> Landscape::pathThrough(const std::vector<Vec> &spots) const
{
    std::vector<Cell> cells{cellAt(spots.front())};
    for (const Vec spot : spots) {
        for (const Axial step : edgePath(m_grid, m_grid.toAxial(cells.back()), m_grid.toAxial(cellAt(spot)))) {
            if (m_grid.toCell(step) != cells.back())
                cells.push_back(m_grid.toCell(step));
        }
    }
    return cells;
}

TerrainChoice Landscape::terrain(const char *set, int value) const
{
    for (const MapTileset &entry : m_map.tilesets) {
        const QList<TerrainSet> &sets = entry.tileset->terrainSets;
        if (const auto found = std::ranges::find(sets, QString(set), &TerrainSet::name); found != sets.end())
            return {entry.firstGid, static_cast<int>(found - sets.begin()), value};
    }
    return {};
}

QString Landscape::groundAt(Cell cell) const
{
    const TileRef ref = m_map.tileRef(m_map.findLayer(m_groundLayer)->cells.at(cell));
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    return tile ? textProperty(tile->properties, kGroundProperty) : QString();
}

bool Landscape::isFree(Cell cell) const
{
    return m_area.contains(cell) && !m_taken.contains(cell) && groundAt(cell) != u"water";
}

Gid Landscape::anyOf(const QList<Gid> &tiles, Cell cell) const
{
    WeightedTiles choice;
    for (const Gid gid : tiles) {
        const TileRef ref = m_map.tileRef(gid);
        choice.add(gid, ref.tileset().tile(ref.id)->probability);
    }
    return choice.choose(cell, m_seed);
}

void Landscape::stand(Gid gid, Cell cell)
{
    m_taken.insert(cell);
    Layer &layer = *m_map.findLayer(m_propLayer);
    if (layer.kind == LayerKind::Tiles) {
        layer.cells.set(cell, gid);
    } else {
        Object object{.id = m_map.nextObjectId++, .size = naturalTileSize(m_map, gid), .gid = gid};
        const Placer placer(m_map, {}, m_propLayer);
        placer.moveSpot(object, placer.cellCentre(m_grid.centre(cell)));
        layer.objects.append(std::move(object));
    }
}

void Landscape::shapeGround(const Field &height, double beach)
{
    const auto paintAbove = [&](double level, starter::GroundTerrain value) {
        paintTerrain(m_map, m_groundLayer, terrain("Ground", value),
                     cellsWhere([&](Cell cell) { return height(spotOf(cell)) >= level; }), m_seed);
    };
    paintAbove(std::numeric_limits<double>::lowest(), starter::Water);
    paintAbove(0, starter::Sand);
    paintAbove(beach, starter::Grass);
    // Painting mends the cells around the area too.
    TileData &ground = m_map.findLayer(m_groundLayer)->cells;
    TileData inside;
    std::vector<Gid> gids(m_area.area());
    ground.read(m_area, gids);
    inside.write(m_area, gids);
    ground = inside;
}

void Landscape::pave(const char *name, Vec from, Vec to)
{
    const bool isRoof = name == std::string_view("Roof");
    const QList<Gid> tiles = starter::tilesNamed(m_map, name);
    TileData &cells = m_map.findLayer(isRoof ? m_roofLayer : m_groundLayer)->cells;
    boxCells(m_grid, m_grid.toAxial(cellAt(from)), m_grid.toAxial(cellAt(to)), BoxSides::Lattice, m_area)
        .forEach([&](Cell cell) { cells.set(cell, anyOf(tiles, cell)); });
}

void Landscape::road(const std::vector<Vec> &spots)
{
    const std::vector<Cell> cells = pathThrough(spots);
    paintTerrainPath(m_map, m_roadLayer, terrain("Roads", 1), cells, m_seed);
    for (const Cell cell : cells)
        m_taken.insert(cell);
}

void Landscape::wall(const std::vector<Vec> &spots)
{
    // The walls follow the pillar in their tileset, by the bits of the edges that they cross.
    const std::vector<Cell> path = pathThrough(spots);
    std::map<Cell, Gid> edges;
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (!isFree(path[i - 1]) || !isFree(path[i]))
            continue;
        const std::span<const Axial> directions = m_grid.directions();
        const auto direction =
            std::ranges::find(directions, m_grid.toAxial(path[i]) - m_grid.toAxial(path[i - 1])) - directions.begin();
        edges[path[i - 1]] |= 1U << direction;
        edges[path[i]] |= 1U << (direction + m_grid.sides() / 2) % m_grid.sides();
    }
    const Gid pillar = starter::tilesNamed(m_map, "Pillar").first();
    for (const auto &[cell, bits] : edges)
        stand(pillar + bits, cell);
}

void Landscape::build(const char *name, Vec spot, int variant, int facing)
{
    constexpr int kSearchRadius = 4;
    const Gid gid = starter::tilesNamed(m_map, name).at(variant) + facing;
    const TileRef ref = m_map.tileRef(gid);
    const std::vector<Axial> footprint = footprintOf(ref.tileset().tile(ref.id));
    for (int radius = 0; radius <= kSearchRadius; ++radius) {
        for (const Axial place : m_grid.ring(m_grid.toAxial(cellAt(spot)), radius)) {
            if (!std::ranges::all_of(footprint, [&](Axial part) { return isFree(m_grid.toCell(place + part)); }))
                continue;
            stand(gid, m_grid.toCell(place));
            for (const Axial part : footprint)
                m_taken.insert(m_grid.toCell(place + part));
            const double width = m_grid.cellBox().width();
            const WorldPoint front = m_grid.centre(place) + footprintCentre(m_grid, footprint) + Vec{0, width * 0.6};
            m_keptOpen.unite(cellsWhere([&](Cell cell) {
                return length(m_grid.centre(cell) - front) < width * (footprint.size() > 1 ? 1.7 : 1.1);
            }));
            return;
        }
    }
}

void Landscape::scatter(const char *name, const char *ground, const Field &chance)
{
    const QList<Gid> tiles = starter::tilesNamed(m_map, name);
    const int seed = m_seed * 64 + ++m_scatterings;
    cellsWhere([&](Cell cell) {
        return starter::hashed(cell.column, cell.row, seed) < chance(spotOf(cell)) && isFree(cell)
            && !m_keptOpen.contains(cell) && groundAt(cell) == QLatin1StringView(ground);
    }).forEach([&](Cell cell) { stand(anyOf(tiles, cell), cell); });
}

} // namespace lozenge
