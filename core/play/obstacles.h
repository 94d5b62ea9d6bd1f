#pragma once

#include "core/edit/tiles/buildings.h"

#include <QPolygonF>

namespace lozenge {

/// Where the walkers of one object layer can go. Hidden layers count, as collision layers often are hidden.
/// Layers of other elevations, roofs, and layers with another parallax do not.
class Obstacles {
public:
    Obstacles(Map map, int layerId);
    Obstacles(const Obstacles &) = delete;
    Obstacles &operator=(const Obstacles &) = delete;

    /// Unturned.
    const PlacedLayer &layer() const { return m_layer; }
    bool isOpen(Axial cell) const;

private:
    void addObjects(const PlacedLayer &placed);

    Map m_map;
    PlacedLayer m_layer;
    Grid m_tileGrid;
    Buildings m_buildings;
    std::vector<PlacedLayer> m_tileLayers; ///< Top first.
    QSet<Gid> m_blockers;
    QSet<Gid> m_grounds;
    CellSet m_takenCells;                               ///< By objects, on the walkers' grid.
    CellSet m_builtOn;                                  ///< By tile objects, on the tiles' grid.
    std::vector<std::pair<QRectF, QPolygonF>> m_shapes; ///< Each with the box around it.
};

} // namespace lozenge
