// Where the maps of a world are. "The plane" is the world's own pixels, in which positions are given.
#pragma once

#include "core/map/map_shape.h"

#include <span>

namespace lozenge {

/// A map at a place on the plane.
struct Plot {
    MapShape shape;
    QPoint position;

    /// From the map's own world frame to the plane.
    Vec toPlane() const { return Vec{1.0 * position.x(), 1.0 * position.y()} - shape.origin; }
    /// Unturned, on the plane.
    Grid grid() const { return shape.grid().translated(toPlane()); }
    QRect box() const { return shape.frame().translated(position); }
    /// The box, grown by a pixel, meets the other's. Corners count.
    bool touches(const Plot &other) const { return box().adjusted(-1, -1, 1, 1).intersects(other.box()); }

    friend bool operator==(const Plot &, const Plot &) = default;
};

/// What to add to a lattice cell of `from` to get the same cell of `to`. Empty unless the two have the same cells in
/// the same places, which is when they join without a seam.
std::optional<Axial> latticeOffset(const Grid &from, const Grid &to);
/// Whether they are on one lattice, and no cell belongs to both.
bool fitTogether(const Plot &a, const Plot &b);
/// Whether it covers no cell of the others.
bool isClear(const Plot &plot, std::span<const Plot> others);

/// Another map, as it shows in the view of the current one.
struct SeenPlot {
    int turn = 0; ///< Its own. A map with another number of sides cannot turn along, and stays at 0.
    Vec shift;    ///< From its own turned frame to the view's.
    Grid grid;    ///< Turned and shifted.
    CellRect cells;

    static SeenPlot of(const Plot &plot, const Plot &current, int turn);
    WorldRect box() const { return grid.bounds(cells); }
    /// By the outlines of its cells.
    bool contains(WorldPoint point) const { return cells.contains(grid.pick(point).cell); }
};

/// The position nearest to `moved.position` that is on `worldGrid` or, without one, on the lattice of the nearest
/// of the others that has cells of the same shape. With neither, it is whole cells away from `start`.
QPoint snappedPosition(const Plot &moved, QPoint start, std::span<const Plot> others, QSize worldGrid = {});

/// The sides of a map, by its columns and rows.
enum class Side : std::uint8_t { Right, Down, Left, Up };
inline constexpr std::array kAllSides{Side::Right, Side::Down, Side::Left, Side::Up};

/// A map of the same size that goes on where this one ends.
Plot plotBeside(const Plot &plot, Side side);
/// Those sides where no other map is in the way.
std::vector<Side> freeSides(const Plot &plot, std::span<const Plot> others);
/// A place for a map of this shape: at a side of the plot where it fits, or else to the right of all.
QPoint freePosition(const MapShape &shape, const Plot &plot, std::span<const Plot> others);
/// An empty map with the model's layers and tilesets, on the grid of `shape`.
Map blankLike(Map model, const MapShape &shape);

} // namespace lozenge
