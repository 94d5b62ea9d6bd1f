#include "core/play/obstacles.h"

#include "core/edit/objects/placement.h"
#include "core/map/conventions.h"
#include "core/map/game.h"
#include "core/map/qt_geometry.h"

namespace lozenge {
namespace {

bool blocksWalkers(const Properties &properties, bool otherwise)
{
    const Property *said = findProperty(properties, kBlocksProperty);
    return said ? said->toBool() : otherwise;
}

} // namespace

Obstacles::Obstacles(Map map, int layerId)
    : m_map(std::move(map)), m_layer(placeLayer(m_map, {}, layerId)), m_tileGrid(m_map.grid()), m_buildings(m_map)
{
    for (const MapTileset &entry : m_map.tilesets) {
        for (const auto [id, tile] : entry.tileset->tiles.asKeyValueRange()) {
            if (blocksWalkers(tile.properties, !tile.collision.empty()))
                m_blockers.insert(entry.firstGid + static_cast<Gid>(id));
            else if (findProperty(tile.properties, kGroundProperty))
                m_grounds.insert(entry.firstGid + static_cast<Gid>(id));
        }
    }
    if (m_map.game)
        m_takenCells = m_map.game->blockedCells(m_map, m_layer);
    for (const PlacedLayer &placed : placeLayers(m_map, {})) {
        if ((placed.elevation >= 0 && placed.elevation != std::max(0, m_layer.elevation))
            || placed.parallax != m_layer.parallax || placed.layer->className == kRoofClass)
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
    for (const Object &object : placed.layer->objects) {
        if (!blocksWalkers(object.properties, m_blockers.contains(withoutFlags(object.gid))))
            continue;
        const WorldPoint spot = placer.middle(object);
        m_takenCells.insert(m_layer.pick(spot).cell);
        if (object.gid == 0) {
            const std::vector<WorldPoint> outline = placer.outline(object);
            const QPolygonF shape = toQt(std::span(outline));
            m_shapes.emplace_back(shape.boundingRect(), shape);
            continue;
        }
        for (const Cell cell : m_buildings.covered(m_tileGrid.pick(spot - m_layer.shift).cell, object.gid))
            m_builtOn.insert(cell);
    }
}

bool Obstacles::isOpen(Axial cell) const
{
    const Cell own = m_layer.grid.toCell(cell);
    const WorldPoint centre = m_layer.centre(cell);
    if (!m_layer.limits.contains(own) || m_takenCells.contains(own)
        || m_builtOn.contains(m_tileGrid.pick(centre - m_layer.shift).cell))
        return false;
    for (const auto &[box, shape] : m_shapes) {
        if (box.contains(toQt(centre)) && shape.containsPoint(toQt(centre), Qt::OddEvenFill))
            return false;
    }
    for (const PlacedLayer &placed : m_tileLayers) {
        const TileData &tiles = placed.layer->cells;
        const Cell under = placed.pick(centre).cell;
        const Gid gid = withoutFlags(tiles.at(m_buildings.ownerOf(tiles, under).value_or(under)));
        if (m_blockers.contains(gid))
            return false;
        if (m_grounds.contains(gid)) // Such as a road over water.
            break;
    }
    return true;
}

} // namespace lozenge
