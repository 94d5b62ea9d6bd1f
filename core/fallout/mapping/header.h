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

/// The header's name for a map in this file.
QString nameForPath(const QString &path);
/// The name that the header has once the map is saved there.
QString headerNameIn(const Properties &properties, const QString &path);
/// Makes the header's name stay as it is for as long as the map is saved under this file's name.
void keepNameFor(Properties &properties, const QString &path);

/// Junk is added to `leftovers`, and so is the file's name when the header has another.
void describeHeader(const MapRecord &record, const QString &path, Properties &properties, Properties &leftovers);
/// Leaves out the flags that say which elevations have squares. The game knows a map by the name in its header,
/// so that follows `path` when the map came from another file; a saved game that becomes a MAP also loses its flag.
void gatherHeader(const Properties &properties, const QString &path, MapRecord &record, Faults &faults);

} // namespace lozenge::fallout
