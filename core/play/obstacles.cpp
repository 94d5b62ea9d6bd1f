#include "core/play/obstacles.h"

#include "core/edit/heights/block_tiles.h"
#include "core/edit/objects/placement.h"
#include "core/map/conventions.h"
#include "core/map/game.h"
#include "core/map/qt_geometry.h"
#include "core/play/walkers.h"

namespace lozenge {
namespace {

bool blocksWalkers(const Properties &properties, bool otherwise)
{
    const Property *said = findProperty(properties, kBlocksProperty);
    return said ? said->toBool() : otherwise;
}

} // namespace

Obstacles::Obstacles(Map map, int layerId, const Properties &walker)
    : m_map(std::move(map)), m_layer(groundOfLayer(m_map, {}, layerId)), m_tileCells(placeLayer(m_map, {}, 0)),
      m_buildings(m_map)
{
    m_tileCells.shift = m_layer.shift;
    const auto levels = [&](QLatin1StringView name, int usual, int least) {
        const qint64 value = intProperty(walker, name, intProperty(m_layer.layer->properties, name, usual));
        return static_cast<int>(std::clamp<qint64>(value, least, kMaxLevels));
    };
    if (m_layer.heights) {
        m_climb = levels(kClimbProperty, kUsualClimb, 0);
        m_headroom = levels(kHeadroomProperty, m_headroom, 1);
    }
    for (const MapTileset &entry : m_map.tilesets) {
        for (const auto [id, tile] : entry.tileset->tiles.asKeyValueRange()) {
            if (const Gid gid = entry.firstGid + static_cast<Gid>(id); findProperty(tile.properties, kRampProperty))
                m_ramps.insert(gid, rampRise(m_map, gid));
            if (blocksWalkers(tile.properties, !tile.collision.empty()))
                m_blockers.insert(entry.firstGid + static_cast<Gid>(id));
            else if (findProperty(tile.properties, kGroundProperty))
                m_grounds.insert(entry.firstGid + static_cast<Gid>(id));
        }
    }
    if (m_map.game)
        m_taken[-1].cells = m_map.game->blockedCells(m_map, m_layer);
    for (const PlacedLayer &placed : placeLayers(m_map, {})) {
        if ((placed.elevation >= 0 && placed.elevation != std::max(0, m_layer.elevation))
            || placed.parallax != m_layer.parallax || placed.layer->className == kRoofClass
            || (placed.stackId != m_layer.stackId && placed.level > 0))
            continue;
        if (placed.layer->kind == LayerKind::Tiles)
            m_tileLayers.insert(m_tileLayers.begin(), placed);
        addObjects(placed);
    }
}

void Obstacles::addObjects(const PlacedLayer &placed)
{
    if (placed.layer->objects.empty())
        return;
    const Placer placer(m_map, {}, placed.layer->id);
    Taken &taken = m_taken[m_layer.heights ? placed.level : -1];
    const Vec lift = m_layer.lift(placed.level);
    for (const Object &object : placed.layer->objects) {
        if (!blocksWalkers(object.properties, m_blockers.contains(withoutFlags(object.gid))))
            continue;
        const WorldPoint spot = placer.middle(object) - lift;
        taken.cells.insert((m_layer.heights ? m_tileCells : m_layer).pick(spot).cell);
        if (object.gid == 0) {
            const std::vector<WorldPoint> outline = placer.outline(object);
            const QPolygonF shape = toQt(std::span(outline)).translated(toQt(-lift));
            taken.shapes.emplace_back(shape.boundingRect(), shape);
            continue;
        }
        for (const Cell cell : m_buildings.covered(m_tileCells.pick(spot).cell, object.gid))
            taken.builtOn.insert(cell);
    }
}

bool Obstacles::hasRoom(Axial cell, int level, int upTo) const
{
    while (++level <= upTo + m_headroom) {
        if (m_layer.heights->at(m_layer.grid.toCell(cell), level) != 0)
            return false;
    }
    return true;
}

bool Obstacles::isOpen(Axial cell, int level) const
{
    const Cell own = m_layer.grid.toCell(cell);
    const WorldPoint centre = m_layer.grid.centre(cell) + m_layer.shift;
    if (!m_layer.limits.contains(own)
        || (m_layer.heights && (m_layer.heights->at(own, level) == 0 || !hasRoom(cell, level, level))))
        return false;
    for (const int each : {-1, level}) {
        const auto taken = m_taken.find(each);
        if (taken == m_taken.end())
            continue;
        if (taken->second.cells.contains(own) || taken->second.builtOn.contains(m_tileCells.pick(centre).cell))
            return false;
        for (const auto &[box, shape] : taken->second.shapes) {
            if (box.contains(toQt(centre)) && shape.containsPoint(toQt(centre), Qt::OddEvenFill))
                return false;
        }
    }
    for (const PlacedLayer &placed : m_tileLayers) {
        if (placed.stackId != 0 && placed.level != level)
            continue;
        const TileData &tiles = placed.layer->cells;
        const Cell under = placed.pick(centre + m_layer.lift(placed.level)).cell;
        const Gid gid = withoutFlags(tiles.at(m_buildings.ownerOf(tiles, under).value_or(under)));
        if (m_blockers.contains(gid))
            return false;
        if (m_grounds.contains(gid)) // Such as a road over water.
            break;
    }
    return true;
}

int Obstacles::heightAtEdge(Footing place, Axial way) const
{
    const Gid gid = m_layer.heights->at(m_layer.grid.toCell(place.cell), place.level);
    const std::optional<Axial> rise = (gid & kGidFlags) == 0 ? m_ramps.value(gid) : rampRise(m_map, gid);
    return 2 * place.level - (!rise || rise == way ? 0 : rise == way * -1 ? 2 : 1);
}

std::optional<int> Obstacles::levelReached(Footing from, Axial to) const
{
    const Axial way = to - from.cell;
    const int edge = heightAtEdge(from, way);
    for (int tried = 0; tried <= 2 * (m_climb + 1); ++tried) {
        const int level = from.level + (tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2);
        const int higher = std::max(level, from.level);
        if (m_layer.heights->at(m_layer.grid.toCell(to), level) != 0 && hasRoom(to, level, higher)
            && hasRoom(from.cell, from.level, higher)
            && std::abs(heightAtEdge({to, level}, way * -1) - edge) <= 2 * m_climb)
            return level;
    }
    return {};
}

PathSearch Obstacles::search(Footing from, Footing to, int budget, const Progress *progress) const
{
    if (from != to && !isOpen(to.cell, to.level))
        return {};
    const auto step = [&](Footing place, Axial cell) {
        const std::optional<int> level = m_layer.heights ? levelReached(place, cell) : 0;
        const bool open = level && (Footing{cell, *level} == from || isOpen(cell, *level));
        return open && !(progress && progress->cancelled) ? level : std::nullopt;
    };
    return shortestPath(m_layer.grid, from, to, step, budget);
}

} // namespace lozenge
