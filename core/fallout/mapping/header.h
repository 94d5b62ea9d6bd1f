// A MAP's header and variables as properties of the map.
#pragma once

#include "core/fallout/mapping/fields.h"

namespace lozenge::fallout {

/// The engine cannot centre its view on other hexes, and gives up loading.
inline constexpr CellRect kStartHexes{44, 45, 157, 155};
inline constexpr int kMaxNameLength = 15;

bool isStartHex(int hex);
/// kStartHexes in words, as the second half of a sentence.
QString startHexRule();

/// Junk is added to `leftovers`.
void describeHeader(const MapRecord &record, Properties &properties, Properties &leftovers);
/// Leaves out the flags that say which elevations have squares. A map with no name takes one from `path`.
void gatherHeader(const Properties &properties, const QString &path, MapRecord &record, Faults &faults);

} // namespace lozenge::fallout
