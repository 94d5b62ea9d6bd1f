#include "fife_values.h"

namespace lozenge {
namespace {

bool hasStaggerAxis(const GridSpec &spec)
{
    return spec.orientation == Orientation::Staggered || spec.orientation == Orientation::Hexagonal;
}

/// Swaps x and y where columns are staggered, so that y always runs across the bands.
Vec acrossBands(const GridSpec &spec, Vec vector)
{
    return spec.staggerAxis == StaggerAxis::Y ? vector : Vec{vector.y, vector.x};
}

/// The grid of the same family as `spec` that has exactly these values.
std::optional<GridSpec> specHolding(GridSpec spec, Vec basesize, Vec transform)
{
    const bool skewed = !hasStaggerAxis(spec) && spec.orientation != Orientation::Isometric;
    const Vec size = skewed ? transform : basesize;
    spec.cellWidth = floorToCoordinate(size.x);
    spec.cellHeight = floorToCoordinate(size.y);
    if (skewed) {
        spec.skewX = floorToCoordinate(basesize.x - transform.x) * (spec.skewX < 0 ? -1 : 1);
        spec.skewY = floorToCoordinate(basesize.y - transform.y) * (spec.skewY > 0 ? 1 : -1);
        spec.orientation = basesize == transform ? Orientation::Orthogonal : Orientation::Oblique;
    } else if (hasStaggerAxis(spec)) {
        spec.hexSide = floorToCoordinate(acrossBands(spec, transform * 2 - basesize).y);
        spec.orientation = spec.hexSide == 0 ? Orientation::Staggered : Orientation::Hexagonal;
    }
    if (!isValid(spec))
        return {};
    const FifeValues result = fifeValues(makeGrid(spec, 1));
    return result.basesize == basesize && result.transform == transform ? std::optional(spec) : std::nullopt;
}

} // namespace

FifeValues fifeValues(const Grid &grid)
{
    const WorldRect box = grid.cellBox();
    const Vec basesize{box.width(), box.height()};
    const Vec centre = grid.centre(Axial{}) - WorldPoint{};
    if (const std::optional<Hexagon> &shape = grid.hexagon()) {
        const Vec half = basesize / 2;
        return {centre, basesize, shape->pointy ? Vec{half.x, grid.stepR().y} : Vec{grid.stepQ().x, half.y}};
    }
    return {centre - basesize / 2, basesize, {grid.stepQ().x, grid.stepR().y}};
}

std::optional<GridSpec> withBasesize(const GridSpec &spec, Vec basesize)
{
    const FifeValues now = fifeValues(makeGrid(spec, 1));
    if (spec.orientation == Orientation::Isometric || spec.orientation == Orientation::Staggered)
        return specHolding(spec, basesize, basesize / 2);
    const Vec sameOverlap = now.transform + (basesize - now.basesize);
    if (!hasStaggerAxis(spec))
        return specHolding(spec, basesize, sameOverlap);
    const Vec half = acrossBands(spec, basesize / 2);
    const Vec room{half.x, std::max(std::ceil(half.y), acrossBands(spec, sameOverlap).y)};
    return specHolding(spec, basesize, acrossBands(spec, room));
}

std::optional<GridSpec> withTransform(const GridSpec &spec, Vec transform)
{
    const Vec basesize = fifeValues(makeGrid(spec, 1)).basesize;
    if (spec.orientation == Orientation::Isometric)
        return specHolding(spec, transform * 2, transform);
    if (!hasStaggerAxis(spec))
        return specHolding(spec, {std::max(basesize.x, transform.x), std::max(basesize.y, transform.y)}, transform);
    const Vec room = acrossBands(spec, transform);
    const Vec box{room.x * 2, std::max(room.y, std::min(acrossBands(spec, basesize).y, room.y * 2))};
    return specHolding(spec, acrossBands(spec, box), transform);
}

} // namespace lozenge
