#include "core/render/art/cell_shape.h"

#include <limits>

namespace lozenge {

CellShape::CellShape(const Grid &grid)
    : corners(grid.corners().begin(), grid.corners().end()), box(grid.cellBox()),
      area(std::abs(cross(grid.stepQ(), grid.stepR()))),
      spacing(area / std::max(length(grid.stepQ()), length(grid.stepR()))), upright(area == box.width() * box.height()),
      jagged(grid.addressing().shifted != Addressing::Shifted::None || grid.hexagon())
{
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec edge = corners[(i + 1) % corners.size()] - corners[i];
        const Vec normal = edge == Vec{} ? Vec{} : Vec{edge.y, -edge.x} / length(edge);
        const double distance = edge == Vec{} ? box.width() + box.height() : dot(normal, corners[i]);
        sides.push_back({distance < 0 ? -normal : normal, std::abs(distance)});
    }
    const WorldPoint first = grid.centre(Cell{0, 0});
    fromAddress.xAxis = (grid.centre(Cell{2, 0}) - first) / 2;
    fromAddress.yAxis = (grid.centre(Cell{0, 2}) - first) / 2;
    const WorldPoint middle = first + (grid.centre(Cell{1, 1}) - first) / 2;
    fromAddress.shift = middle - WorldPoint{} - fromAddress.linear({1, 1});
}

double CellShape::distanceOutside(Vec point) const
{
    double distance = std::numeric_limits<double>::lowest();
    for (const Side &side : sides)
        distance = std::max(distance, dot(side.normal, point) - side.distance);
    return distance;
}

Vec CellShape::rimTowards(Vec point) const
{
    double reach = 0;
    for (const Side &side : sides) {
        const double inset = side.normal.x * side.normal.y == 0 ? 0.75 : 1.5;
        reach = std::max(reach, dot(side.normal, point) / std::max(side.distance - inset, side.distance / 2));
    }
    return reach > 0 ? point / reach : point;
}

} // namespace lozenge
