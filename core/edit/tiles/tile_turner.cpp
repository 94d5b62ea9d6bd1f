#include "core/edit/tiles/tile_turner.h"

#include "core/edit/objects/carried_objects.h"
#include "core/edit/tiles/named_tiles.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/map/conventions.h"
#include "core/map/footprint.h"

namespace lozenge {

TileTurner::TileTurner(const Map &map, const Grid &grid, const Reorientation &change, Purpose purpose)
    : m_map(map), m_grid(grid), m_change(change), m_purpose(purpose), m_keepsOutline(keepsOutline(grid, change.picture))
{
}

TileTurner::Turned TileTurner::operator()(Gid gid)
{
    auto known = m_known.find(gid);
    if (known == m_known.end()) {
        const Gid turned = m_map.tileRef(gid) ? turnedGid(gid) : gid;
        known = m_known.insert(gid, {turned, footprintShift(gid, turned)});
    }
    return *known;
}

Gid TileTurner::turnedGid(Gid gid)
{
    const TileRef ref = m_map.tileRef(gid);
    const Tile *tile = ref.tileset().tile(ref.id);
    const QStringList facings =
        (tile ? textProperty(tile->properties, kFacingsProperty) : QString()).split(u',', Qt::SkipEmptyParts);
    const bool isTurn = m_change.steps != 0;
    if (isTurn && !facings.isEmpty()) {
        // A mirrored picture turns the other way round.
        const Affine effect = flagEffect(m_map.spec, gid);
        const int steps = cross(effect.xAxis, effect.yAxis) < 0 ? m_grid.sides() - m_change.steps : m_change.steps;
        const int id = facings[steps % facings.size()].toInt();
        if (ref.tileset().hasTile(id))
            return (gid & kGidFlags) | (ref.entry->firstGid + static_cast<Gid>(id));
    }
    if (m_purpose == Purpose::Map || !m_keepsOutline) {
        if (const std::optional<Gid> match = terrainMatch(gid))
            return *match;
    }
    const bool standsTall = m_map.picture(gid).rect.height() > 1.25 * m_grid.cellBox().height();
    const bool hasUprightCells = m_grid.sides() == 6 || (m_grid.stepQ().y == 0 && m_grid.stepR().x == 0);
    bool useFlags = m_keepsOutline || standsTall;
    if (m_purpose == Purpose::Stamp && isTurn)
        useFlags = m_keepsOutline || hasUprightCells;
    else if (m_purpose == Purpose::Map && standsTall)
        useFlags = !isTurn && m_change.picture.yAxis.y > 0;
    else if (m_purpose == Purpose::Map)
        useFlags = m_keepsOutline;
    return useFlags && !isGameArt(m_map, gid) ? withEffect(m_map.spec, gid, m_change.picture) : gid;
}

std::optional<Gid> TileTurner::terrainMatch(Gid gid)
{
    const TileRef ref = m_map.tileRef(gid);
    for (int index = 0; index < ref.tileset().terrainSets.size(); ++index) {
        const TerrainSet &set = ref.tileset().terrainSets[index];
        if (!set.marks.contains(ref.id))
            continue;
        const TerrainChoice choice{ref.entry->firstGid, index, 0};
        const TerrainTiles &tiles = m_terrains.try_emplace({choice.firstGid, index}, m_map, choice).first->second;
        const std::optional<TerrainMarks> marks = tiles.marksOf(gid);
        const auto moved = marks ? TerrainLayout(m_grid, set).moved(*marks, m_change.lattice) : std::nullopt;
        if (marks && moved == marks)
            return gid;
        const WeightedTiles *before = marks ? tiles.find(*marks) : nullptr;
        if (const WeightedTiles *after = moved ? tiles.find(*moved) : nullptr) {
            const auto variant = before ? std::ranges::find(before->gids(), gid) - before->gids().begin() : 0;
            return after->gids()[variant % std::ssize(after->gids())];
        }
    }
    return std::nullopt;
}

Axial TileTurner::footprintShift(Gid before, Gid after) const
{
    const auto firstCell = [&](Gid gid, LatticeMap move) {
        const TileRef ref = m_map.tileRef(gid);
        std::vector<Axial> cells = footprintOf(ref ? ref.tileset().tile(ref.id) : nullptr);
        std::ranges::transform(cells, cells.begin(), move * m_grid.turn(m_grid.turnSteps()));
        return *std::min_element(cells.begin(), cells.end());
    };
    return firstCell(before, m_change.lattice) - firstCell(after, {});
}

Stamp turnedStamp(const Map &map, const Grid &grid, Stamp stamp, const Reorientation &change)
{
    TileTurner turner(map, grid, change, TileTurner::Purpose::Stamp);
    const LatticeMap seen = grid.turn(grid.turnSteps());
    const bool onOneCell = stamp.pieces.size() == 1 || isChoiceOfVariants(stamp);
    for (Stamp::Piece &piece : stamp.pieces) {
        const auto [gid, shift] = turner(piece.gid);
        piece = {onOneCell ? Axial{} : seen.inverted()(change.lattice(seen(piece.at)) + shift), gid, piece.layer};
    }
    if (stamp.objects) {
        stamp.objects = std::make_shared<const CopiedObjects>(
            reorientedObjects(*stamp.objects, grid.turnSteps(), change, stamp.objects->held));
    }
    return stamp;
}

} // namespace lozenge
