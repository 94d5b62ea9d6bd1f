#pragma once

#include "core/edit/tiles/buildings.h"
#include "core/geometry/paths.h"

#include <QPolygonF>

namespace lozenge {

/// Where the walkers of one object layer can go. Hidden layers count, as collision layers often are hidden.
/// Layers of other elevations, roofs, and layers with another parallax do not.
class Obstacles {
public:
    /// In a stack, `walker` may say how far it climbs and how much room it needs.
    Obstacles(Map map, int layerId, const Properties &walker = {});
    Obstacles(const Obstacles &) = delete;
    Obstacles &operator=(const Obstacles &) = delete;

    /// Unturned. It is the stack, if the walkers are in one.
    const PlacedLayer &layer() const { return m_layer; }
    bool isOpen(Axial cell, int level = 0) const;
    /// `from` need not be open.
    PathSearch search(Footing from, Footing to, int budget, const Progress *progress = nullptr) const;

private:
    /// What objects block on one level.
    struct Taken {
        CellSet cells;                                    ///< On the walkers' grid.
        CellSet builtOn;                                  ///< By tile objects, on the tiles' grid.
        std::vector<std::pair<QRectF, QPolygonF>> shapes; ///< Each with the box around it.
    };

    void addObjects(const PlacedLayer &placed);
    bool hasRoom(Axial cell, int level, int upTo) const;
    /// In half levels, of the ground where it meets the neighbour in this direction.
    int heightAtEdge(Footing place, Axial way) const;
    std::optional<int> levelReached(Footing from, Axial to) const;

    Map m_map;
    PlacedLayer m_layer;
    PlacedLayer m_tileCells; ///< The map's own cells, where the walkers' layer is.
    Buildings m_buildings;
    std::vector<PlacedLayer> m_tileLayers; ///< Top first.
    QSet<Gid> m_blockers;
    QSet<Gid> m_grounds;
    std::map<int, Taken> m_taken; ///< By level; at -1 is what blocks every level.
    QHash<Gid, std::optional<Axial>> m_ramps;
    int m_climb = 0;
    int m_headroom = 2;
};

} // namespace lozenge
