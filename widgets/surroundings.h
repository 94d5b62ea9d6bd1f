#pragma once

#include "core/render/neighbours.h"

namespace lozenge {

class Canvas;
class Tool;
struct MapShape;

/// What lies around an editor's map: the other maps of its world.
class Surroundings {
public:
    virtual ~Surroundings() = default;
    /// For the canvas's next frame, back to front. `moving` is as in ViewFrame.
    virtual std::vector<ShownNeighbour> neighbours(const Canvas &canvas, bool moving) = 0;
    /// The box around all the maps, in a view with this turn.
    virtual WorldRect bounds(int turn) = 0;
    /// The tool that takes the canvas's input, and hands on to the chosen one.
    virtual Tool *inPlaceOf(Tool *chosen) = 0;
    /// The map has other edges now, and what it holds has moved by `shift`. That is to keep its place among the others.
    virtual void keepInPlace(const MapShape &before, const MapShape &after, Vec shift) = 0;
};

} // namespace lozenge
