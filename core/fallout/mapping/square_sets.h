#pragma once

#include "core/fallout/numbering.h"

#include <QString>

#include <bitset>

namespace lozenge::fallout {

/// By square number.
using SquareSet = std::bitset<kSquareCount>;

/// Such as "5,17-20".
QString squaresText(const SquareSet &squares);
/// Empty when the text is not of that form.
std::optional<SquareSet> parseSquareSet(const QString &text);

} // namespace lozenge::fallout
