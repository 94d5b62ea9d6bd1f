// The pictures that go with the inspector's numbers.
#pragma once

#include "widgets/inspector/inspector.h"
#include "widgets/inspector/sketch.h"

namespace lozenge {

/// The point, its cell, the neighbours, the axes, the pins, and the stage that is pointed at in the panel.
Sketch sketchPick(const Inspection &at, const Camera &camera, const Inspector &inspector);
/// The cell that another picker gives, if it differs.
void sketchOtherAnswer(Sketch &sketch, const Inspection &at, Picker picker, const GameLayer &game);
Sketch sketchWrongAnswers(const Verdict &verdict, const GameLayer &game, const PlacedLayer &shown,
                          const Camera &camera);

} // namespace lozenge
