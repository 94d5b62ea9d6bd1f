#include "core/edit/terrain/paint_terrain.h"

#include "core/base/tr.h"
#include "core/edit/terrain/blob_ink.h"
#include "core/edit/terrain/terrain_solver.h"
#include "core/edit/tiles/cell_shapes.h"

namespace lozenge {
namespace {

class TerrainInk : public Ink {
public:
    TerrainInk(const Map &map, PaintTarget target, TerrainChoice choice, InkSettings settings)
        : m_target(std::move(target)), m_tiles(map, choice), m_layout(m_target.grid, *findTerrainSet(map, choice)),
          m_onEdges(findTerrainSet(map, choice)->type == TerrainSetType::Edge), m_terrain(choice.terrain),
          m_settings(settings)
    {
    }

    bool joinsEdges() const override { return m_onEdges; }
    bool followsPointer() const override { return !m_onEdges && m_settings.size == 1; }

    InkOutcome stroke(Map &map, const Stroke &stroke) const override
    {
        const Grid &grid = m_target.grid;
        if (m_settings.size > 1 || stroke.wholeCells) {
            // Size 1 is a corner or an edge, so size 2 is one cell.
            const int size = std::max(1, m_settings.size - 1);
            const CellSet swept = sweptCells(grid, stroke, size, m_onEdges);
            InkOutcome outcome = paintCells(map, swept, linksOnly() && size > 1);
            const std::vector<Mark> outline =
                outlineMarks(grid, sweptCells(grid, {stroke.to, stroke.to}, size), Mark::Tone::Accent);
            outcome.marks.insert(outcome.marks.end(), outline.begin(), outline.end());
            return outcome;
        }
        TerrainSolver solver = solverFor(map);
        if (m_onEdges && stroke.from.fromOrigin != stroke.to.fromOrigin)
            linkCells(solver, stroke.from.axial, stroke.to.axial);
        else
            paintNearestSites(solver, stroke);
        InkOutcome outcome = settled(solver);
        const auto [cell, site] = siteAt(stroke.to.fromOrigin);
        outcome.marks.push_back({Mark::Kind::Dots, Mark::Tone::Accent, {grid.centre(cell) + site->offset}, {}});
        return outcome;
    }

    InkOutcome fill(Map &map, const CellSet &cells) const override { return paintCells(map, cells, linksOnly()); }

private:
    using Site = TerrainLayout::Site;

    bool linksOnly() const { return m_onEdges && m_tiles.isOverlay() && m_terrain != 0; }

    TerrainSolver solverFor(Map &map) const
    {
        return {m_tiles, m_layout, m_target, map.findLayer(m_target.layerId)->cells, m_terrain, m_settings.seed};
    }

    std::pair<Axial, const Site *> siteAt(Vec fromOrigin) const
    {
        const WorldPoint point = m_target.grid.origin() + fromOrigin;
        const Axial cell = m_target.grid.pick(point).axial;
        return {cell, &m_layout.nearest(point - m_target.grid.centre(cell))};
    }

    static void paintSite(TerrainSolver &solver, Axial cell, const Site &site)
    {
        for (const TerrainLayout::Share &share : site.shares)
            solver.claim(cell + share.at);
        solver.paint(cell, site);
    }

    void paintNearestSites(TerrainSolver &solver, const Stroke &stroke) const
    {
        const Vec from = stroke.from.fromOrigin;
        const int steps = 4 * (m_target.grid.distance(stroke.from.axial, stroke.to.axial) + 1);
        for (int i = 0; i <= steps; ++i) {
            const auto [cell, site] = siteAt(from + (stroke.to.fromOrigin - from) * i / steps);
            paintSite(solver, cell, *site);
        }
    }

    void linkCells(TerrainSolver &solver, Axial from, Axial to) const
    {
        const std::vector<Site> &sites = m_layout.sites();
        const auto siteToward = [&](Axial way) { return std::ranges::find(sites, way, &Site::toward); };
        const std::vector<Axial> path = edgePath(m_target.grid, from, to);
        for (std::size_t i = 1; i < path.size(); ++i) {
            const Axial way = path[i] - path[i - 1];
            if (const auto site = siteToward(way); site != sites.end()) {
                paintSite(solver, path[i - 1], *site);
                continue;
            }
            // A four-sided set on hexagons takes two steps to reach the two neighbours that it does not know.
            const auto first =
                std::ranges::find_if(sites, [&](const Site &s) { return siteToward(way - s.toward) != sites.end(); });
            paintSite(solver, path[i - 1], *first);
            paintSite(solver, path[i - 1] + first->toward, *siteToward(way - first->toward));
        }
    }

    /// Only the rim needs solving: a cell with painted neighbours all round is plain ground.
    InkOutcome paintCells(Map &map, const CellSet &wanted, bool innerEdgesOnly) const
    {
        const Grid &grid = m_target.grid;
        const CellSet cells = m_target.allowed(wanted);
        const WeightedTiles *plain = m_tiles.find(m_layout.filled(m_terrain));
        if (!plain && m_terrain != 0 && !innerEdgesOnly)
            return {{}, Tr::tr("This set has no tile that is all of this terrain.")};
        const CellSet rim = rimOf(grid, cells, m_layout.neighbours());
        CellSet inner = cells;
        inner.subtract(rim);
        m_tiles.paintPlain(map.findLayer(m_target.layerId)->cells, inner, m_terrain, m_settings.seed);

        TerrainSolver solver = solverFor(map);
        rim.forEach([&](Cell address) {
            const Axial cell = grid.toAxial(address);
            solver.claim(cell);
            for (const Site &site : m_layout.sites()) {
                if (!innerEdgesOnly || cells.contains(grid.toCell(cell + site.toward)))
                    solver.paint(cell, site);
            }
        });
        return settled(solver);
    }

    InkOutcome settled(TerrainSolver &solver) const
    {
        InkOutcome outcome;
        for (const Axial cell : solver.settle())
            outcome.refuse(m_target, m_target.grid.toCell(cell), Tr::tr("This set has no tile that fits here."));
        return outcome;
    }

    PaintTarget m_target;
    TerrainTiles m_tiles;
    TerrainLayout m_layout;
    bool m_onEdges;
    int m_terrain;
    InkSettings m_settings;
};

std::shared_ptr<const Ink> plainTerrainInk(const Map &map, int layerId, TerrainChoice choice, std::uint32_t seed)
{
    const PlacedLayer placed = placeLayer(map, {}, layerId);
    if (!placed.layer || !terrainProblem(map, choice).isEmpty())
        return nullptr;
    return terrainInk(map, PaintTarget::of(placed), choice, {.seed = seed});
}

} // namespace

void paintTerrain(Map &map, int layerId, TerrainChoice choice, const CellSet &cells, std::uint32_t seed)
{
    if (const std::shared_ptr<const Ink> ink = plainTerrainInk(map, layerId, choice, seed))
        ink->fill(map, cells);
}

void paintTerrainPath(Map &map, int layerId, TerrainChoice choice, std::span<const Cell> waypoints, std::uint32_t seed)
{
    const std::shared_ptr<const Ink> ink = plainTerrainInk(map, layerId, choice, seed);
    const PlacedLayer placed = placeLayer(map, {}, layerId);
    const auto at = [&](Cell cell) { return placed.pick(placed.centre(placed.grid.toAxial(cell))); };
    for (std::size_t i = 1; ink && i < waypoints.size(); ++i) {
        if (waypoints[i - 1] != waypoints[i])
            ink->stroke(map, {at(waypoints[i - 1]), at(waypoints[i]), i > 1, true, !ink->joinsEdges()});
    }
}

QString terrainProblem(const Map &map, TerrainChoice choice)
{
    const TerrainSet *set = findTerrainSet(map, choice);
    if (!set)
        return Tr::tr("This map has no terrain yet. Mark some tiles with Map > Edit Terrain.");
    if (isSixSided(*set) && map.grid().sides() != 6)
        return Tr::tr("“%1” is six-sided, and needs a map of hexagons.").arg(set->name);
    if (choice.terrain != 0 && terrainSample(map, choice) == 0)
        return Tr::tr("No tile is marked as “%1” yet.").arg(set->terrains[choice.terrain - 1].name);
    return {};
}

std::shared_ptr<const Ink> terrainInk(const Map &map, PaintTarget target, TerrainChoice choice, InkSettings settings)
{
    if (isBlobSet(*findTerrainSet(map, choice)))
        return blobInk(map, std::move(target), choice, settings);
    return std::make_shared<TerrainInk>(map, std::move(target), choice, settings);
}

TerrainChoice validTerrain(const Map &map, TerrainChoice choice)
{
    if (findTerrainSet(map, choice))
        return choice;
    for (const MapTileset &entry : map.tilesets) {
        for (int set = 0; set < entry.tileset->terrainSets.size(); ++set) {
            if (findTerrainSet(map, {entry.firstGid, set, 1}))
                return {entry.firstGid, set, 1};
        }
    }
    return {};
}

std::optional<TerrainChoice> terrainAt(const Map &map, const PlacedLayer &placed, WorldPoint point,
                                       TerrainChoice current)
{
    const Pick pick = placed.pick(point);
    const Gid gid = placed.layer->cells.at(pick.cell);
    const TileRef tile = map.tileRef(gid);
    std::optional<TerrainChoice> found;
    for (int set = 0; tile && set < tile.tileset().terrainSets.size(); ++set) {
        TerrainChoice choice{tile.entry->firstGid, set, 0};
        const std::optional<TerrainMarks> marks = TerrainTiles(map, choice).marksOf(gid);
        if (!marks || (found && (choice.firstGid != current.firstGid || set != current.set)))
            continue;
        const TerrainLayout layout(placed.grid, tile.tileset().terrainSets[set]);
        choice.terrain = (*marks)[layout.nearest(point - placed.centre(pick.axial)).index];
        if (choice.terrain == 0)
            choice.terrain = std::ranges::max(*marks);
        found = choice;
    }
    return found;
}

Gid terrainSample(const Map &map, TerrainChoice choice)
{
    const TerrainSet *set = findTerrainSet(map, choice);
    if (!set || choice.terrain == 0)
        return 0;
    int best = -1;
    std::ptrdiff_t most = 0;
    for (const auto [id, marks] : set->marks.asKeyValueRange()) {
        if (const std::ptrdiff_t count = std::ranges::count(marks, choice.terrain); count > most) {
            most = count;
            best = id;
        }
    }
    const int named = set->terrains[choice.terrain - 1].tile;
    return best < 0 ? 0 : choice.firstGid + static_cast<Gid>(named >= 0 ? named : best);
}

} // namespace lozenge
