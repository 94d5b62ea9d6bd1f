// A grid in the words of the FIFE engine, and TMX grids made from those words.
#pragma once

#include "grid_kinds.h"

namespace lozenge {

struct FifeValues {
    Vec offset;    ///< Of lattice cell (0, 0): its box's top-left or, for a hexagon, its centre.
    Vec basesize;  ///< One cell's box.
    Vec transform; ///< The room that a cell takes once cells interlock.

    friend constexpr bool operator==(const FifeValues &, const FifeValues &) = default;
};

FifeValues fifeValues(const Grid &grid);

/// These two change one value, and the other only as far as the kind of grid demands. They are empty when TMX cannot
/// hold the result. A staggered grid whose rows move apart becomes hexagonal, a square one that overlaps oblique.
std::optional<GridSpec> withBasesize(const GridSpec &spec, Vec basesize);
std::optional<GridSpec> withTransform(const GridSpec &spec, Vec transform);

} // namespace lozenge
