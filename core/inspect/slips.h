// Mistakes around a game's picking: in the point that it is given, or in what is done with its answer.
#pragma once

#include "core/inspect/mistakes.h"

namespace lozenge {

/// Each of these names a mistake that accounts for every answer, or is empty. A point on an edge may go to either side.
QString explainBySlip(const GameLayer &layer, std::span<const PickAnswer> answers);
/// By an origin that is elsewhere, an engine's own picker, or a known picker that counts from another number.
QString explainByShift(const GameLayer &layer, std::span<const PickAnswer> answers);

/// What the wrong answers have in common. There is at least one.
QString whereWrongAnswersLie(const GameLayer &layer, std::span<const WrongAnswer> wrong, qsizetype total);

} // namespace lozenge
