// What the parts of a trace share.
#pragma once

#include "core/inspect/trace.h"

namespace lozenge {

/// With a true minus sign, and never "-0".
QString decimalText(double value, int decimals);
/// Without zeros at the end.
QString briefText(double value, int decimals = 2);
QString pairText(Vec pair);
QString cellText(Cell cell);

/// Two whole numbers. `centre` gives the world point for those that the user types.
TraceRow cellRow(const QString &label, Cell cell, std::function<WorldPoint(Cell)> centre);

} // namespace lozenge
