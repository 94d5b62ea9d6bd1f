#include "core/edit/tiles/buildings.h"

#include "core/base/tr.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/map/conventions.h"
#include "core/map/footprint.h"

#include <set>

namespace lozenge {
namespace {

/// Calls note(layer), bottom first, as far as `layerId`. True once that layer is reached.
template <class Note>
bool visitLayersUpTo(const std::vector<Layer> &layers, int layerId, Note &note)
{
    return std::ranges::any_of(layers, [&](const Layer &layer) {
        note(layer);
        return layer.id == layerId || visitLayersUpTo(layer.children, layerId, note);
    });
}

/// At least the chunks of `data` that hold or border on any of the cells.
std::vector<ChunkKey> chunksAround(const TileData &data, const CellSet &cells)
{
    constexpr std::size_t kManyChunks = 256;
    const std::vector<ChunkKey> keys = cells.keys();
    if (keys.size() > kManyChunks)
        return data.keys();
    std::set<ChunkKey> nearby;
    for (const ChunkKey key : keys) {
        for (int i = 0; i < 9; ++i)
            nearby.insert({key.x + i % 3 - 1, key.y + i / 3 - 1});
    }
    return {nearby.begin(), nearby.end()};
}

} // namespace

Buildings::Buildings(const Map &map) : m_grid(map.grid())
{
    std::set<Axial> offsets;
    for (const MapTileset &entry : map.tilesets) {
        for (const auto [id, tile] : entry.tileset->tiles.asKeyValueRange()) {
            const Gid gid = entry.firstGid + static_cast<Gid>(id);
            if (tile.properties.isEmpty())
                continue;
            if (const QString ground = textProperty(tile.properties, kGroundProperty); !ground.isEmpty())
                m_grounds.insert(gid, ground.trimmed());
            if (boolProperty(tile.properties, kBlocksProperty))
                m_blockers.insert(gid);
            Rule rule{footprintOf(&tile),
                      textProperty(tile.properties, kRequiresProperty).split(u',', Qt::SkipEmptyParts)};
            for (QString &ground : rule.grounds)
                ground = ground.trimmed();
            if (rule.footprint.size() > 1)
                offsets.insert(rule.footprint.begin(), rule.footprint.end());
            if (rule.footprint.size() > 1 || !rule.grounds.isEmpty()) {
                m_lowest = std::min(m_lowest, gid);
                m_highest = std::max(m_highest, gid);
                m_rules.insert(gid, rule);
            }
        }
    }
    m_offsets.assign(offsets.begin(), offsets.end());
}

template <class Visit>
void Buildings::visitRuled(const TileData &data, ChunkKey key, Visit visit) const
{
    const TileChunk *chunk = data.find(key);
    const auto inRange = [lowest = m_lowest, span = m_highest - m_lowest](Gid gid) {
        return withoutFlags(gid) - lowest <= span;
    };
    if (!chunk || m_rules.isEmpty() || std::ranges::count_if(*chunk, inRange) == 0)
        return;
    for (int i = 0; i < kChunkSide * kChunkSide; ++i) {
        if (const Gid gid = (*chunk)[i]; inRange(gid) && hasRules(gid))
            visit(Cell{key.cells().left + i % kChunkSide, key.cells().top + i / kChunkSide}, gid);
    }
}

CellSet Buildings::cellsWithRules(const TileData &data) const
{
    CellSet found;
    for (const ChunkKey key : data.keys())
        visitRuled(data, key, [&](Cell cell, Gid) { found.insert(cell); });
    return found;
}

std::vector<Cell> Buildings::covered(Cell cell, Gid gid) const
{
    const auto rule = m_rules.find(withoutFlags(gid));
    if (rule == m_rules.end())
        return {cell};
    std::vector<Cell> cells;
    for (const Axial offset : rule->footprint)
        cells.push_back(m_grid.toCell(m_grid.toAxial(cell) + offset));
    return cells;
}

std::optional<Cell> Buildings::ownerOf(const TileData &data, Cell cell) const
{
    for (const Axial offset : m_offsets) {
        const Cell owner = m_grid.toCell(m_grid.toAxial(cell) - offset);
        const auto rule = m_rules.find(withoutFlags(data.at(owner)));
        if (rule != m_rules.end() && rule->footprint.size() > 1 && std::ranges::count(rule->footprint, offset) > 0)
            return owner;
    }
    return std::nullopt;
}

CellSet Buildings::touching(const TileData &data, const CellSet &cells) const
{
    static_assert(2 * kMaxFootprintReach <= kChunkSide, "an owner is at most one chunk from the cells it covers");
    CellSet found;
    if (m_offsets.empty())
        return found;
    for (const ChunkKey key : chunksAround(data, cells)) {
        visitRuled(data, key, [&](Cell owner, Gid gid) {
            const std::vector<Cell> site = covered(owner, gid);
            if (site.size() > 1 && std::ranges::any_of(site, [&](Cell cell) { return cells.contains(cell); }))
                std::ranges::for_each(site, [&](Cell cell) { found.insert(cell); });
        });
    }
    return found;
}

CellSet Buildings::withOwners(const TileData &data, CellSet cells) const
{
    touching(data, cells).forEach([&](Cell cell) {
        if (ownerOf(data, cell) == cell)
            cells.insert(cell);
    });
    return cells;
}

QString Buildings::groundAt(const Map &map, int layerId, int elevation, Cell cell) const
{
    QString ground;
    auto note = [&](const Layer &layer) { ground = m_grounds.value(withoutFlags(layer.cells.at(cell)), ground); };
    visitLayersUpTo(elevation < 0 ? map.layers : elevationsOf(map)[elevation]->children, layerId, note);
    return ground;
}

QString Buildings::obstacle(const Map &map, int layerId, int elevation, Gid gid, Cell cell) const
{
    const TileData &data = map.findLayer(layerId)->cells;
    const auto rule = m_rules.find(withoutFlags(gid));
    const bool isLarge = rule != m_rules.end() && rule->footprint.size() > 1;
    if (!map.contains(cell))
        return Tr::tr("It would reach off the map.");
    // Where a building shares its layer with the ground, that ground can still be painted.
    const std::optional<Cell> owner = ownerOf(data, cell);
    if (owner && (isLarge || owner == cell || data.at(cell) == 0))
        return Tr::tr("%1 is in the way.").arg(tileName(map, data.at(*owner)));
    if (rule == m_rules.end())
        return {};
    if (!rule->grounds.isEmpty()) {
        const QString ground = groundAt(map, layerId, elevation, cell);
        const QString wanted = rule->grounds.join(Tr::tr(" or "));
        if (ground.isEmpty())
            return Tr::tr("%1 needs %2 under it.").arg(tileName(map, gid), wanted);
        if (!rule->grounds.contains(ground))
            return Tr::tr("%1 cannot stand on %2. It needs %3.").arg(tileName(map, gid), ground, wanted);
    }
    if (isLarge && m_blockers.contains(withoutFlags(data.at(cell))))
        return Tr::tr("%1 is in the way.").arg(tileName(map, data.at(cell)));
    return {};
}

bool Buildings::build(Map &map, const PaintTarget &target, int layerId, Gid gid, Cell owner, InkOutcome &outcome) const
{
    bool allowed = true;
    for (const Cell cell : covered(owner, gid)) {
        QString problem = map.contains(cell) && !target.allows(cell)
            ? Tr::tr("It would reach outside the selection.")
            : obstacle(map, layerId, target.elevation, gid, cell);
        if (problem.isEmpty() && target.levelAt(cell) != target.levelAt(owner))
            problem = Tr::tr("%1 needs level ground.").arg(tileName(map, gid));
        allowed = allowed && problem.isEmpty();
        if (problem.isEmpty())
            outcome.markCell(target, cell, Mark::Tone::Good);
        else
            outcome.refuse(target, cell, problem);
    }
    if (allowed)
        map.findLayer(layerId)->cells.set(owner, gid);
    return allowed;
}

} // namespace lozenge
