// The engine's six directions: 0 is north-east, and the others follow clockwise.
#pragma once

#include "core/geometry/spaces.h"

#include <QStringList>

namespace lozenge::fallout {

QStringList directionNames();
/// World pixels to the next hex that way, in a view turned by `turn` quarters.
Vec directionStep(int direction, int turn = 0);
/// The reverse, for any way across that view.
int nearestDirection(Vec way, int turn = 0);
/// The direction whose art comes nearest to that step.
int directionShown(int direction, int turn);

} // namespace lozenge::fallout
