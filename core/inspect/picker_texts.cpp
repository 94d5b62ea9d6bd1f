#include "core/base/tr.h"
#include "core/inspect/mistakes.h"

namespace lozenge {
namespace {

/// Of all that the blocks cover.
double wrongShareOfBlocks(const GameLayer &layer)
{
    constexpr int kSamples = 4181;
    constexpr int kStride = 2584;
    CellRect cells = layer.limits;
    for (const TileData &level : layer.limits.empty() ? layer.heights.levels : std::vector<TileData>())
        cells = cells.united(level.usedCells());
    WorldRect box = layer.grid.bounds(cells).translated(layer.shift());
    box.top -= layer.blocks.step * (layer.blocks.levels - 1);
    box.bottom += layer.blocks.step;
    int hits = 0;
    int wrong = 0;
    for (int i = 0; i < kSamples; ++i) {
        const WorldPoint point{box.left + box.width() * (i + 0.31) / kSamples,
                               box.top + box.height() * (i * kStride % kSamples + 0.57) / kSamples};
        const Pick right = layer.pick(point);
        hits += right.level >= 0 ? 1 : 0;
        wrong += right.cell != pickAs(Picker::NoHeight, layer, point) ? 1 : 0;
    }
    return static_cast<double>(wrong) / std::max(hits, 1);
}

} // namespace

PickerText describePicker(Picker picker)
{
    switch (picker) {
    case Picker::NearestCentre:
        return {Tr::tr("Nearest centre"),
                Tr::tr("Takes the cell whose centre is nearest, as Tiled does on hexes. That follows the outline only "
                       "when the cell is not squashed.")};
    case Picker::CubeRounding:
        return {Tr::tr("Cube rounding"),
                Tr::tr("Rounds q, r and s, then rebuilds the one that moved most. Right only when the side is half of "
                       "the hexagon's length.")};
    case Picker::AxisRounding:
        return {Tr::tr("Rounding each axis"),
                Tr::tr("Rounds q and r to the nearest whole numbers. Four-sided cells need rounding down; hexagons "
                       "need a corner test.")};
    case Picker::Nebuchadnezzar:
        return {Tr::tr("Nebuchadnezzar's boxes"),
                Tr::tr("Tests the diamond in a cell-sized box. It assumes 2:1 cells, and its division truncates left "
                       "of zero.")};
    case Picker::FifeRectangles:
        return {Tr::tr("FIFE's rectangles (2007)"),
                Tr::tr("Divides by the transform and gives each hexagon two rectangles, which start at its centre and "
                       "not at its corner.")};
    case Picker::NoCornerTest:
        return {Tr::tr("No corner test"),
                Tr::tr("Takes the cells for rows of bricks. The corners of each brick belong to its neighbours.")};
    case Picker::Truncating:
        return {Tr::tr("Truncating towards zero"),
                Tr::tr("Casts to an integer, or divides integers, where it should round down. Wrong left of and "
                       "above zero.")};
    case Picker::OtherParity:
        return {Tr::tr("The other stagger parity"),
                Tr::tr("Shifts the even rows or columns where the map shifts the odd ones, or the reverse.")};
    case Picker::SignedRemainder:
        return {Tr::tr("Signed remainder for parity"),
                Tr::tr("Tests “row % 2 == 1”, which no negative row passes in C-like languages. Test “row & 1”.")};
    case Picker::WholePixel:
        return {Tr::tr("Whole pixels (Fallout's)"),
                Tr::tr("Rounds the point down to a whole pixel first. It differs only within a pixel of the edges.")};
    case Picker::NoLayerOffset:
        return {Tr::tr("Ignoring the layer's offset"),
                Tr::tr("Picks as if the layer, and the groups around it, had no offset.")};
    case Picker::NoHeight:
        return {Tr::tr("Ignoring height"),
                Tr::tr("Picks on level 0. Over a hill that gives a cell behind the one that is seen.")};
    case Picker::NoParallax:
        break;
    }
    return {Tr::tr("Ignoring parallax"),
            Tr::tr("Picks where the layer is stored, and not where this camera position draws it.")};
}

WrongShares wrongShares(Picker picker, const GameLayer &layer)
{
    if (picker == Picker::NoHeight)
        return {wrongShareOfBlocks(layer), 0};
    // Some grids count their columns leftwards, so the two sides of zero are told apart on the lattice.
    const Grid &grid = layer.grid;
    const bool latticeIsMirrored = grid.addressing().offset != Axial{};
    const auto shareAt = [&](int at) {
        return wrongShare(picker, layer, latticeIsMirrored ? grid.toCell({at, at}) : Cell{at, at});
    };
    return {shareAt(8), shareAt(-8)};
}

QString percentText(double share) { return Tr::tr("%1%").arg(share * 100, 0, 'f', share == 0 || share == 1 ? 0 : 1); }

} // namespace lozenge
