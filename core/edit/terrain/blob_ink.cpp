#include "core/edit/terrain/blob_ink.h"

#include "core/base/tr.h"
#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/cell_shapes.h"

#include <set>

namespace lozenge {
namespace {

class BlobInk : public Ink {
public:
    BlobInk(const Map &map, PaintTarget target, TerrainChoice choice, InkSettings settings)
        : m_target(std::move(target)), m_tiles(map, choice), m_layout(m_target.grid, *findTerrainSet(map, choice)),
          m_terrain(choice.terrain), m_settings(settings)
    {
        const TerrainSet &set = *findTerrainSet(map, choice);
        for (const Terrain &terrain : set.terrains) {
            const bool standsAlone = terrain.tile >= 0 && !set.marks.contains(terrain.tile);
            m_loneTiles.push_back(standsAlone ? choice.firstGid + static_cast<Gid>(terrain.tile) : 0);
        }
    }

    bool joinsEdges() const override { return true; }

    InkOutcome stroke(Map &map, const Stroke &stroke) const override
    {
        InkOutcome outcome = fill(map, sweptCells(m_target.grid, stroke, m_settings.size, true));
        std::ranges::move(brushOutline(m_target.grid, stroke.to, m_settings.size), std::back_inserter(outcome.marks));
        return outcome;
    }

    InkOutcome fill(Map &map, const CellSet &wanted) const override
    {
        const Grid &grid = m_target.grid;
        const CellSet cells = m_target.allowed(wanted);
        const std::vector<Axial> neighbours = m_layout.neighbours();
        CellSet unsettled;
        rimOf(grid, cells, neighbours).forEach([&](Cell cell) {
            unsettled.insert(cell);
            for (const Axial way : neighbours)
                unsettled.insert(grid.toCell(grid.toAxial(cell) + way));
        });
        TileData &data = map.findLayer(m_target.layerId)->cells;
        const TileData before = data;
        CellSet inner = cells;
        inner.subtract(unsettled);
        m_tiles.paintPlain(data, inner, m_terrain, m_settings.seed);

        const auto terrainIn = [&](Cell cell) { return cells.contains(cell) ? m_terrain : terrainOf(before.at(cell)); };
        InkOutcome outcome;
        m_target.allowed(unsettled).forEach([&](Cell cell) {
            const int terrain = terrainIn(cell);
            if (terrain == 0) {
                if (cells.contains(cell) && terrainOf(before.at(cell)) != 0)
                    data.set(cell, 0);
                return;
            }
            TerrainMarks marks{};
            for (const TerrainLayout::Site &site : m_layout.sites()) {
                const bool joined = std::ranges::all_of(site.shares, [&](const TerrainLayout::Share &share) {
                    return terrainIn(grid.toCell(grid.toAxial(cell) + share.at)) == terrain;
                });
                marks[site.index] = static_cast<std::uint8_t>(joined ? terrain : 0);
            }
            if (m_tiles.marksOf(before.at(cell)) == marks)
                return;
            const WeightedTiles *kind = marks == TerrainMarks{} ? nullptr : m_tiles.find(marks);
            const Gid gid = kind ? kind->choose(cell, m_settings.seed) : m_loneTiles[terrain - 1];
            if (gid == 0 && cells.contains(cell))
                outcome.refuse(m_target, cell, Tr::tr("This set has no tile for a cell on its own."));
            else
                data.set(cell, gid);
        });
        return outcome;
    }

private:
    int terrainOf(Gid gid) const
    {
        if (const std::optional<TerrainMarks> marks = m_tiles.marksOf(gid))
            return std::ranges::max(*marks);
        const auto lone = std::ranges::find(m_loneTiles, withoutFlags(gid));
        return gid == 0 || lone == m_loneTiles.end() ? 0 : static_cast<int>(lone - m_loneTiles.begin()) + 1;
    }

    PaintTarget m_target;
    TerrainTiles m_tiles;
    TerrainLayout m_layout;
    int m_terrain;
    InkSettings m_settings;
    std::vector<Gid> m_loneTiles; ///< For each terrain; 0 where there is none.
};

} // namespace

bool isBlobShape(const TerrainMarks &marks)
{
    const std::uint8_t terrain = std::ranges::max(marks);
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const bool strayCorner = i % 2 == 1 && (marks[i - 1] == 0 || marks[(i + 1) % marks.size()] == 0);
        if (marks[i] != 0 && (marks[i] != terrain || strayCorner))
            return false;
    }
    return true;
}

bool isBlobSet(const TerrainSet &set)
{
    constexpr std::size_t kMarkedShapes = 46;
    if (set.type != TerrainSetType::Mixed || isSixSided(set) || !std::ranges::all_of(set.marks, isBlobShape))
        return false;
    std::set<TerrainMarks> shapes(set.marks.begin(), set.marks.end());
    shapes.erase(TerrainMarks{});
    return !shapes.empty() && shapes.size() % kMarkedShapes == 0;
}

std::shared_ptr<const Ink> blobInk(const Map &map, PaintTarget target, TerrainChoice choice, InkSettings settings)
{
    return std::make_shared<BlobInk>(map, std::move(target), choice, settings);
}

} // namespace lozenge
