#pragma once

#include "core/map/cell_set.h"
#include "core/map/map.h"
#include "core/project/brush.h"

namespace lozenge {

/// Lays out a scene in the starter art. A spot is a place in the scene's area, from (0, 0) at its first cell to
/// (1, 1) at its last, so one description suits any grid and size. What is laid first keeps its cells.
class Landscape {
public:
    using Field = std::function<double(Vec spot)>;

    /// `map` comes from newMap(). An empty area is the whole map.
    Landscape(Map map, int seed, CellRect area = {}, int elevation = 0);

    /// Smooth, in [-1, 1], with about `knots` bumps across the area.
    double noise(Vec spot, int knots, int channel = 0) const;
    Cell cellAt(Vec spot) const;

    /// Water where the height is below 0, sand up to `beach`, and grass above.
    void shapeGround(const Field &height, double beach);
    /// Covers the box between two spots with the named ground, or with roof.
    void pave(const char *name, Vec from, Vec to);
    void road(const std::vector<Vec> &spots);
    /// It stops short of roads and water.
    void wall(const std::vector<Vec> &spots);
    /// On the nearest cells that are free and dry. `variant` counts the tiles of that name, `facing` their sides.
    void build(const char *name, Vec spot, int variant = 0, int facing = 0);
    /// Puts one of the named tiles, with this chance, on each free cell of that kind of ground.
    void scatter(const char *name, const char *ground, const Field &chance);

    Map finish() && { return std::move(m_map); }

private:
    Vec spotOf(Cell cell) const;
    CellSet cellsWhere(const std::function<bool(Cell)> &wanted) const;
    std::vector<Cell> pathThrough(const std::vector<Vec> &spots) const;
    TerrainChoice terrain(const char *set, int value) const;
    QString groundAt(Cell cell) const;
    bool isFree(Cell cell) const;
    Gid anyOf(const QList<Gid> &tiles, Cell cell) const;
    void stand(Gid gid, Cell cell);

    Map m_map;
    Grid m_grid;
    CellRect m_area;
    int m_seed;
    int m_scatterings = 0;
    int m_groundLayer = 0;
    int m_roadLayer = 0;
    int m_propLayer = 0;
    int m_roofLayer = 0;
    CellSet m_taken;
    CellSet m_keptOpen; ///< Around and in front of buildings, where a tree would hide them.
};

} // namespace lozenge
