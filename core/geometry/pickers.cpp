#include "pickers.h"

#include <limits>

namespace lozenge {
namespace {

int truncateToCoordinate(double value) { return value < 0 ? -floorToCoordinate(-value) : floorToCoordinate(value); }

int roundToCoordinate(double value) { return floorToCoordinate(value + 0.5); }

WorldPoint wholePixel(WorldPoint point) { return {std::floor(point.x), std::floor(point.y)}; }

bool isStaggered(const Grid &grid) { return grid.addressing().shifted != Addressing::Shifted::None; }

/// Interlocking cells as games see them: bands of boxes, of which every other one is shifted by half a box.
/// Its vectors have x along a band and y across the bands, whichever way the grid lies.
struct Bands {
    explicit Bands(const Grid &grid)
    {
        const bool shiftedRows = grid.addressing().shifted == Addressing::Shifted::Rows;
        rows = grid.hexagon() ? grid.hexagon()->pointy : shiftedRows;
        areAddresses = isStaggered(grid) && rows == shiftedRows;
        parity = areAddresses ? grid.addressing().parity : 0;
        box = oriented({grid.cellBox().width(), grid.cellBox().height()});
        tip = grid.hexagon() ? grid.hexagon()->tip : box.y / 2;
        zero = grid.centre(Axial{}) - oriented(box / 2 + Vec{parity * box.x / 2, 0});
    }

    Vec oriented(Vec vector) const { return rows ? vector : Vec{vector.y, vector.x}; }
    double pitch() const { return box.y - tip; }
    int shiftOf(int band) const { return (band + parity) & 1; }
    WorldPoint centre(int slot, int band) const
    {
        return zero + oriented(Vec{(slot + shiftOf(band) / 2.0) * box.x, band * pitch()} + box / 2);
    }

    bool rows = true;
    bool areAddresses = true; ///< Bands are the file's rows or columns, as they are not on Fallout's hexes.
    int parity = 0;
    Vec box;
    double tip = 0;
    WorldPoint zero;
};

/// The usual method, a box and then a test against its slanted edge, with the one mistake that `picker` names.
Cell pickByBands(Picker picker, const Grid &grid, WorldPoint point)
{
    const Bands bands(grid);
    const auto divide = picker == Picker::Truncating ? truncateToCoordinate : floorToCoordinate;
    const auto shiftOf = [&](int band) {
        if (picker == Picker::SignedRemainder)
            return (band % 2 == 1 ? 1 : 0) ^ bands.parity;
        return bands.shiftOf(band) ^ (picker == Picker::OtherParity ? 1 : 0);
    };
    const Vec at = bands.oriented(point - bands.zero);
    const double half = bands.box.x / 2;
    int band = divide(at.y / bands.pitch());
    const double along = at.x - shiftOf(band) * half;
    int slot = divide(along / bands.box.x);
    const double sideways = along - slot * bands.box.x - half;
    if (picker != Picker::NoCornerTest && std::abs(sideways) * bands.tip > (at.y - band * bands.pitch()) * half) {
        slot += shiftOf(band) - (sideways < 0 ? 1 : 0);
        --band;
    }
    return grid.pick(bands.centre(slot, band)).cell;
}

Cell pickAsNebuchadnezzar(const Grid &grid, WorldPoint point)
{
    const Bands bands(grid);
    const Vec box = bands.oriented(bands.box);
    const WorldPoint first = bands.centre(0, bands.parity);
    const Vec at = point - (first - box / 2);
    const WorldPoint centre =
        first + Vec{truncateToCoordinate(at.x / box.x) * box.x, floorToCoordinate(at.y / box.y) * box.y};
    const auto [dx, dy] = point - centre;
    if (std::abs(dx) < 2 * (box.y / 2 - std::abs(dy)))
        return grid.pick(centre).cell;
    return grid.pick(centre + Vec{std::copysign(box.x, dx), std::copysign(box.y, dy)} / 2).cell;
}

/// FIFE's rectangles start at a hexagon's centre, and each hexagon gets the two that lie left of and below it.
Cell pickAsFife(const Grid &grid, WorldPoint point)
{
    const Bands bands(grid);
    const Vec at = bands.oriented(wholePixel(point) - grid.origin());
    const int band = floorToCoordinate(at.y / bands.pitch());
    const int slot = -floorToCoordinate((band * bands.box.x / 2 - at.x) / bands.box.x);
    return grid.toCell(bands.rows ? Axial{slot, band} : Axial{band, slot});
}

Axial nearestCentre(const Grid &grid, WorldPoint point)
{
    const Axial holder = grid.pick(point).axial;
    const Vec fromHolder = point - grid.centre(holder);
    Axial nearest;
    double least = dot(fromHolder, fromHolder);
    for (int r = -1; r <= 1; ++r) {
        for (int q = -1; q <= 1; ++q) {
            const Vec way = fromHolder - grid.stepQ() * q - grid.stepR() * r;
            if (dot(way, way) < least) {
                least = dot(way, way);
                nearest = {q, r};
            }
        }
    }
    return holder + nearest;
}

Axial cubeRounded(LatticePoint at)
{
    const int q = roundToCoordinate(at.q);
    const int r = roundToCoordinate(at.r);
    const int s = roundToCoordinate(-at.q - at.r);
    const double offQ = std::abs(q - at.q);
    const double offR = std::abs(r - at.r);
    const double offS = std::abs(s + at.q + at.r);
    if (offQ > offR && offQ > offS)
        return {-r - s, r};
    return offR > offS ? Axial{q, -q - s} : Axial{q, r};
}

Cell pickOnLattice(const Grid &grid, WorldPoint point, int (*toWhole)(double))
{
    const LatticePoint at = grid.toLattice(point);
    return grid.toCell({toWhole(at.q), toWhole(at.r)});
}

} // namespace

std::vector<Picker> pickersFor(const ShiftedGrid &layer)
{
    if (layer.blocks.levels > 0)
        return {Picker::NoHeight};
    const Grid &grid = layer.grid;
    const bool hexes = grid.hexagon().has_value();
    const bool parity = isStaggered(grid) && Bands(grid).areAddresses;
    const std::pair<Picker, bool> all[] = {
        {Picker::NearestCentre, hexes || dot(grid.stepQ(), grid.stepR()) != 0},
        {Picker::CubeRounding, hexes},
        {Picker::Nebuchadnezzar, !hexes && isStaggered(grid)},
        {Picker::FifeRectangles, hexes},
        {Picker::Truncating, true},
        {Picker::AxisRounding, true},
        {Picker::NoCornerTest, hexes || isStaggered(grid)},
        {Picker::OtherParity, parity},
        {Picker::SignedRemainder, parity},
        {Picker::WholePixel, true},
        {Picker::NoLayerOffset, layer.offset != Vec{}},
        {Picker::NoParallax, layer.parallax != Vec{}},
    };
    std::vector<Picker> pickers;
    for (const auto &[picker, applies] : all) {
        if (applies)
            pickers.push_back(picker);
    }
    return pickers;
}

Cell pickAs(Picker picker, const ShiftedGrid &layer, WorldPoint point)
{
    const Grid &grid = layer.grid;
    const WorldPoint local = point - layer.shift();
    switch (picker) {
    case Picker::NearestCentre:
        return grid.toCell(nearestCentre(grid, local));
    case Picker::CubeRounding:
        return grid.toCell(cubeRounded(grid.toLattice(local)));
    case Picker::AxisRounding:
        return pickOnLattice(grid, local, roundToCoordinate);
    case Picker::Nebuchadnezzar:
        return pickAsNebuchadnezzar(grid, local);
    case Picker::FifeRectangles:
        return pickAsFife(grid, local);
    case Picker::Truncating:
        if (!grid.hexagon() && !isStaggered(grid))
            return pickOnLattice(grid, local, truncateToCoordinate);
        [[fallthrough]];
    case Picker::NoCornerTest:
    case Picker::OtherParity:
    case Picker::SignedRemainder:
        return pickByBands(picker, grid, local);
    case Picker::WholePixel:
        return grid.pick(wholePixel(point) - layer.shift()).cell;
    case Picker::NoLayerOffset:
        return grid.pick(point - layer.parallax).cell;
    case Picker::NoHeight:
        return grid.pick(local).cell;
    case Picker::NoParallax:
        break;
    }
    return grid.pick(point - layer.offset).cell;
}

bool picksWrongly(Picker picker, const ShiftedGrid &layer, WorldPoint point)
{
    return pickAs(picker, layer, point) != layer.pick(point).cell;
}

double wrongShare(Picker picker, const ShiftedGrid &layer, Cell first)
{
    // A Fibonacci lattice covers the area evenly, and no edge of a cell runs along its rows.
    constexpr int kSamples = 17711;
    constexpr int kStride = 10946;
    const Axial start = layer.grid.toAxial(first);
    int wrong = 0;
    for (int i = 0; i < kSamples; ++i) {
        const LatticePoint at{start.q + 2 * (i + 0.31) / kSamples,
                              start.r + 2 * (i * kStride % kSamples + 0.57) / kSamples};
        wrong += picksWrongly(picker, layer, layer.grid.toWorld(at) + layer.shift()) ? 1 : 0;
    }
    return static_cast<double>(wrong) / kSamples;
}

double depthInside(const Grid &grid, Axial cell, WorldPoint point)
{
    const std::span<const Vec> corners = grid.corners();
    const Vec fromCentre = point - grid.centre(cell);
    const double winding = cross(grid.stepQ(), grid.stepR()) < 0 ? -1 : 1;
    double depth = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec edge = corners[(i + 1) % corners.size()] - corners[i];
        if (edge != Vec{})
            depth = std::min(depth, winding * cross(edge, fromCentre - corners[i]) / length(edge));
    }
    return depth;
}

} // namespace lozenge
