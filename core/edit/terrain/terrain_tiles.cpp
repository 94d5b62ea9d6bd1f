#include "core/edit/terrain/terrain_tiles.h"

#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/symmetry.h"

#include <set>

namespace lozenge {
namespace {

constexpr int kFlagShift = 28;
constexpr int kNoTransition = 40;

/// Every combination of flags that the allowed moves reach, but for none.
std::set<Gid> allowedFlags(const Map &map, TileTransformations allowed)
{
    const Grid grid = map.grid();
    std::vector<Affine> moves;
    if (allowed.flipHorizontally)
        moves.push_back(Reorientation::mirror(grid, Qt::Horizontal).picture);
    if (allowed.flipVertically)
        moves.push_back(Reorientation::mirror(grid, Qt::Vertical).picture);
    for (int steps = 1; allowed.rotate && steps < grid.sides(); ++steps)
        moves.push_back(Reorientation::turn(grid, steps).picture);
    std::erase_if(moves, [&](const Affine &move) { return !keepsOutline(grid, move); });
    std::set<Gid> reached{0};
    for (const Affine &move : moves) {
        for (const Gid flags : std::set(reached))
            reached.insert(withEffect(map.spec, flags, move));
    }
    reached.erase(0);
    return reached;
}

} // namespace

const TerrainSet *findTerrainSet(const Map &map, TerrainChoice choice)
{
    const TileRef first = map.tileRef(choice.firstGid);
    if (!first || first.id != 0 || choice.set < 0 || choice.set >= first.tileset().terrainSets.size())
        return nullptr;
    const TerrainSet &set = first.tileset().terrainSets[choice.set];
    return choice.terrain >= 0 && choice.terrain <= std::min<qsizetype>(set.terrains.size(), 255) ? &set : nullptr;
}

TerrainTiles::TerrainTiles(const Map &map, TerrainChoice choice) : m_layout(map.grid(), *findTerrainSet(map, choice))
{
    const Grid grid = map.grid();
    const Tileset &tileset = map.tileRef(choice.firstGid).tileset();
    const TerrainSet &set = tileset.terrainSets[choice.set];
    m_count = static_cast<int>(std::min<qsizetype>(set.terrains.size(), 255)) + 1;
    for (Gid flags = 1; flags < m_flagSymmetries.size(); ++flags)
        m_flagSymmetries[flags] = closestSymmetry(grid, flagEffect(map.spec, flags << kFlagShift));

    std::map<Gid, double> weights;
    for (const auto [id, written] : set.marks.asKeyValueRange()) {
        TerrainMarks marks{};
        double weight = tileset.tile(id) ? tileset.tile(id)->probability : 1;
        bool hasBareSite = false;
        for (const TerrainLayout::Site &site : m_layout.sites()) {
            const std::uint8_t terrain = written[site.index] < m_count ? written[site.index] : std::uint8_t{0};
            marks[site.index] = terrain;
            weight *= terrain == 0 ? 1 : set.terrains[terrain - 1].probability;
            hasBareSite = hasBareSite || terrain == 0;
        }
        if (marks == TerrainMarks{} || !tileset.hasTile(id))
            continue;
        const Gid gid = choice.firstGid + static_cast<Gid>(id);
        m_overlay = m_overlay || hasBareSite;
        m_marks[gid] = marks;
        m_kinds[marks].add(gid, weight);
        weights[gid] = weight;
    }
    addTransformed(map, tileset.transformations, weights);
    if (m_overlay)
        m_kinds[{}].add(0, 1);
    measureDistances();
}

void TerrainTiles::addTransformed(const Map &map, TileTransformations allowed, const std::map<Gid, double> &weights)
{
    for (const Gid flags : allowedFlags(map, allowed)) {
        for (const auto &[gid, weight] : weights) {
            const std::optional<TerrainMarks> marks = marksOf(gid | flags);
            if (!marks)
                continue;
            WeightedTiles &kind = m_kinds[*marks];
            if (!allowed.preferUntransformed || kind.gids().empty() || (kind.gids().front() & kGidFlags) != 0)
                kind.add(gid | flags, weight);
        }
    }
}

void TerrainTiles::measureDistances()
{
    m_distances.assign(m_count * m_count, kNoTransition);
    for (const auto &[marks, tiles] : m_kinds) {
        for (const TerrainLayout::Site &a : m_layout.sites()) {
            for (const TerrainLayout::Site &b : m_layout.sites())
                m_distances[marks[a.index] * m_count + marks[b.index]] = 1;
        }
    }
    for (int via = 0; via < m_count; ++via) {
        m_distances[via * m_count + via] = 0;
        for (int from = 0; from < m_count; ++from) {
            for (int to = 0; distance(from, via) < kNoTransition && to < m_count; ++to)
                m_distances[from * m_count + to] =
                    std::min(distance(from, to), distance(from, via) + distance(via, to));
        }
    }
}

std::optional<TerrainMarks> TerrainTiles::marksOf(Gid gid) const
{
    const auto found = m_marks.find(withoutFlags(gid));
    if (found == m_marks.end())
        return std::nullopt;
    return gid & kGidFlags ? m_layout.moved(found->second, m_flagSymmetries[gid >> kFlagShift]) : found->second;
}

void TerrainTiles::paintPlain(TileData &data, const CellSet &cells, int terrain, std::uint32_t seed) const
{
    const TerrainMarks wanted = m_layout.filled(terrain);
    const WeightedTiles *plain = find(wanted);
    if (!plain && terrain != 0)
        return;
    GidCache stays([&](Gid gid) { return marksOf(gid).value_or(TerrainMarks{}) == wanted; });
    TileWriter writer(data);
    cells.forEach([&](Cell cell) {
        if (Gid &gid = writer[cell]; !stays(gid))
            gid = plain ? plain->choose(cell, seed) : 0;
    });
}

const WeightedTiles *TerrainTiles::find(const TerrainMarks &marks) const
{
    const auto found = m_kinds.find(marks);
    return found == m_kinds.end() ? nullptr : &found->second;
}

} // namespace lozenge
