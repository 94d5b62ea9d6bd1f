#include "core/map/map_shape.h"

namespace lozenge {

MapShape MapShape::of(const Map &map) { return {map.spec, map.height, map.extent(), map.infinite, map.origin()}; }

MapShape MapShape::box(QSize size)
{
    return {{.cellWidth = size.width(), .cellHeight = size.height()}, 1, CellRect::of({})};
}

CellRect MapShape::framedCells() const
{
    if (!infinite)
        return cells;
    return cells.empty()
        ? CellRect::of({})
        : CellRect{cells.left & -16, cells.top & -16, (cells.right + 15) & -16, (cells.bottom + 15) & -16};
}

QRect MapShape::frame() const
{
    const WorldRect box = pictureFrame(spec, rows, framedCells());
    return {floorToCoordinate(box.left), floorToCoordinate(box.top), floorToCoordinate(box.width()),
            floorToCoordinate(box.height())};
}

} // namespace lozenge
