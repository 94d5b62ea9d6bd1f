// Seeded maps in the starter art, quick to make at any size.
#pragma once

#include "core/edit/new_map.h"

namespace lozenge::bench {

/// Three tile layers: "Ground" is full, in patches of water, sand, grass and stone; "Roads" is a tenth full; "Props"
/// has trees on 6% of its cells.
Map landMap(GridPreset preset, int side, QSize cellSize = {}, int seed = 1);
/// Adds an object layer: half trees, the rest rectangles, ellipses, polygons and points. Returns its id.
int addObjects(Map &map, int count, int seed = 1);
/// One full layer of square tiles that all differ, from an atlas or from a collection of images.
Map manyTilesMap(int side, int tileSide, int tiles, bool collection);
/// Fills this share of the cells with any of `count` gids.
void scatterTiles(Layer &layer, CellRect cells, Gid first, int count, double share, int seed);
/// With one cell of each tile layer flipped. An untouched layer is saved from its old bytes, which would flatter
/// saving.
Map withEveryLayerEdited(Map map);
/// Such as "4096x4096 square".
QString mapLabel(GridPreset preset, int side);

} // namespace lozenge::bench
