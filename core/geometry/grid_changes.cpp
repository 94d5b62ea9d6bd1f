#include "grid_changes.h"

namespace lozenge {

GridSpec respecFrom(GridSpec spec, Cell first)
{
    const Addressing::Shifted shifted = makeGrid(spec, 0).addressing().shifted;
    const int lines = shifted == Addressing::Shifted::Rows ? first.row : first.column;
    if (shifted != Addressing::Shifted::None && (lines & 1) != 0)
        spec.staggerIndex = spec.staggerIndex == StaggerIndex::Odd ? StaggerIndex::Even : StaggerIndex::Odd;
    return spec;
}

DiamondLayout diamondLayout(const GridSpec &spec)
{
    if (spec.orientation == Orientation::Isometric)
        return DiamondLayout::Diamond;
    return spec.orientation == Orientation::Staggered ? DiamondLayout::Staggered : DiamondLayout::None;
}

std::optional<GridSpec> otherDiamondLayout(GridSpec spec)
{
    const DiamondLayout layout = diamondLayout(spec);
    const bool even = spec.cellWidth % 2 == 0 && spec.cellHeight % 2 == 0;
    if (layout == DiamondLayout::None || (layout == DiamondLayout::Diamond && !even))
        return std::nullopt;
    spec.orientation = layout == DiamondLayout::Diamond ? Orientation::Staggered : Orientation::Isometric;
    spec.cellWidth &= ~1;
    spec.cellHeight &= ~1;
    spec.staggerAxis = StaggerAxis::Y;
    spec.staggerIndex = StaggerIndex::Odd;
    return spec;
}

} // namespace lozenge
