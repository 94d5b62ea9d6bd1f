#include "grid_kinds.h"

namespace lozenge {
namespace {

/// Diamonds are drawn by screen rows, left to right.
constexpr DrawOrder kDiamondOrder{{0, 1}, {1, -1}};

Vec wholePixels(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

bool interlocks(const GridSpec &spec)
{
    return spec.orientation == Orientation::Staggered || spec.orientation == Orientation::Hexagonal;
}

/// Halves are rounded down before anything is added, so that neighbours share their corners exactly.
Hexagon interlockingShape(const GridSpec &spec)
{
    const bool pointy = spec.staggerAxis == StaggerAxis::Y;
    const int length = pointy ? spec.cellHeight : spec.cellWidth;
    const int breadth = pointy ? spec.cellWidth : spec.cellHeight;
    const int side = spec.orientation == Orientation::Hexagonal ? std::max(0, std::min(spec.hexSide, length)) : 0;
    return {pointy, 2.0 * (breadth >> 1), static_cast<double>(side), static_cast<double>((length - side) >> 1)};
}

Vec sizeOf(const Hexagon &shape)
{
    const double length = shape.side + 2 * shape.tip;
    return shape.pointy ? Vec{shape.across, length} : Vec{length, shape.across};
}

Grid interlockingGrid(const GridSpec &spec)
{
    const Hexagon shape = interlockingShape(spec);
    const Vec half = sizeOf(shape) / 2;
    Addressing addressing;
    addressing.shifted = shape.pointy ? Addressing::Shifted::Rows : Addressing::Shifted::Columns;
    addressing.parity = spec.staggerIndex == StaggerIndex::Even ? 1 : 0;
    const Vec shift = shape.pointy ? Vec{half.x, 0} : Vec{0, half.y};
    const WorldPoint centre = WorldPoint{} + half + shift * addressing.parity;
    if (shape.side > 0)
        return Grid::hexagons(centre, shape, addressing, shape.pointy ? DrawOrder{} : DrawOrder{{1, 0}, {2, -1}});
    addressing.matrix = shape.pointy ? LatticeMap{{0, 1}, {-1, 1}} : LatticeMap{{1, 0}, {-1, 1}};
    return Grid::parallelograms(centre - Vec{0, half.y}, half, {-half.x, half.y}, addressing, kDiamondOrder);
}

Vec columnStep(const GridSpec &spec)
{
    return wholePixels(spec.cellWidth, spec.orientation == Orientation::Oblique ? spec.skewY : 0);
}

Vec rowStep(const GridSpec &spec)
{
    return wholePixels(spec.orientation == Orientation::Oblique ? spec.skewX : 0, spec.cellHeight);
}

double diamondOriginX(const GridSpec &spec, int mapRows) { return std::floor(mapRows * (spec.cellWidth / 2.0)); }

} // namespace

bool isValid(const GridSpec &spec)
{
    if (spec.cellWidth <= 0 || spec.cellHeight <= 0)
        return false;
    if (interlocks(spec)) {
        const Vec size = sizeOf(interlockingShape(spec));
        return size.x > 0 && size.y > 0;
    }
    return cross(columnStep(spec), rowStep(spec)) != 0;
}

Grid makeGrid(const GridSpec &spec, int mapRows)
{
    if (interlocks(spec))
        return interlockingGrid(spec);
    if (spec.orientation == Orientation::Isometric) {
        const Vec half = wholePixels(spec.cellWidth, spec.cellHeight) / 2;
        return Grid::parallelograms({diamondOriginX(spec, mapRows), 0}, half, {-half.x, half.y}, {}, kDiamondOrder);
    }
    const bool up = spec.renderOrder == RenderOrder::RightUp || spec.renderOrder == RenderOrder::LeftUp;
    const bool left = spec.renderOrder == RenderOrder::LeftDown || spec.renderOrder == RenderOrder::LeftUp;
    return Grid::parallelograms({}, columnStep(spec), rowStep(spec), {}, {{0, up ? -1 : 1}, {left ? -1 : 1, 0}});
}

Vec tileAnchor(const GridSpec &spec)
{
    if (interlocks(spec)) {
        const Vec half = sizeOf(interlockingShape(spec)) / 2;
        return {-half.x, half.y};
    }
    if (spec.orientation == Orientation::Isometric)
        return {-std::floor(spec.cellWidth / 2.0), spec.cellHeight / 2.0};
    return (rowStep(spec) - columnStep(spec)) / 2;
}

Affine objectProjection(const GridSpec &spec, int mapRows)
{
    if (spec.orientation == Orientation::Isometric) {
        const double slope = spec.cellWidth / (2.0 * spec.cellHeight);
        return {{slope, 0.5}, {-slope, 0.5}, {diamondOriginX(spec, mapRows), 0}};
    }
    return {columnStep(spec) / spec.cellWidth, rowStep(spec) / spec.cellHeight, {}};
}

WorldRect pictureFrame(const GridSpec &spec, int mapRows, CellRect cells)
{
    if (cells.empty())
        return {0, 0, 0, 0};
    if (!interlocks(spec)) {
        const WorldRect box = makeGrid(spec, mapRows).bounds(cells);
        const double left = std::ceil(box.left);
        const double top = std::floor(box.top);
        return {left, top, left + std::floor(box.width()), top + std::floor(box.height())};
    }
    const Hexagon shape = interlockingShape(spec);
    const double pitch = shape.side + shape.tip;
    const int bands = shape.pointy ? cells.height() : cells.width();
    const double stagger = bands > 1 ? shape.across / 2 : 0;
    if (shape.pointy) {
        return {cells.left * shape.across, cells.top * pitch, cells.right * shape.across + stagger,
                cells.bottom * pitch + shape.tip};
    }
    return {cells.left * pitch, cells.top * shape.across, cells.right * pitch + shape.tip,
            cells.bottom * shape.across + stagger};
}

GridSpec falloutFloorSpec()
{
    GridSpec spec;
    spec.orientation = Orientation::Oblique;
    spec.cellWidth = 48;
    spec.cellHeight = 24;
    spec.skewX = 32;
    spec.skewY = -12;
    spec.renderOrder = RenderOrder::LeftDown;
    return spec;
}

Grid falloutFloorGrid() { return makeGrid(falloutFloorSpec(), kFalloutSquares).translated(kFalloutOrigin); }

Grid falloutRoofGrid() { return falloutFloorGrid().translated(kFalloutRoofOffset); }

Grid falloutHexGrid()
{
    // column = 199 - q, and row = r + (q >> 1), written in terms of the column.
    const Addressing addressing{{{-1, 1}, {0, 1}}, {199, -100}, Addressing::Shifted::Columns, 1};
    return Grid::hexagons({32, 10}, {true, 32, 8, 4}, addressing, {{0, 1}, {1, 0}, true});
}

} // namespace lozenge
