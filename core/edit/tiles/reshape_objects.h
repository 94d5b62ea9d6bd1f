// What is not in cells, when a map is turned, mirrored or converted.
#pragma once

#include "core/edit/tiles/tile_turner.h"

namespace lozenge {

class Placer;

/// `object` is a copy of `was`, which `before` measures. It goes where `world` takes it, offsets of layers aside, and a
/// shape keeps covering the same cells: one that can no longer be a box or an ellipse becomes a polygon. Art and text
/// stay upright, unless `turner`, which may be null, flips or turns the art.
void carryObject(const Placer &before, const Object &was, const Placer &after, Object &object, const Affine &world,
                 TileTurner *turner);
/// All of them. `to` still has the objects of `from`.
void carryObjects(const Map &from, Map &to, const Affine &world, TileTurner *turner);
/// Gives the map another grid. Cells keep their columns and rows, and each object stays on its cell.
void changeGrid(Map &map, const GridSpec &spec);
/// Image layers move with their middles.
void carryImages(Map &map, const Affine &world);

} // namespace lozenge
