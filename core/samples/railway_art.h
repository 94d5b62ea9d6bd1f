// The art of the side-scrolling sample, for cells of 32 by 32 pixels.
#pragma once

#include "core/map/map.h"

namespace lozenge::railway {

inline constexpr int kCell = 32;

/// Each repeats from left to right.
QImage sky(int height);
QImage clouds();
QImage mountains();
/// A wooded ridge, which fades from `crest` to `foot`.
QImage ridge(const QColor &crest, const QColor &foot, double treeHeight, int height, int seed);
QImage undergrowth();

/// Tile n of the first 16 joins rock on the edges whose bit is set in n, clockwise from the top. The others have names.
Tileset groundTiles(const GridSpec &spec);
/// Things that stand on the bottom edge of their cell.
Tileset standingTiles(const GridSpec &spec);

} // namespace lozenge::railway
