// Between a MAP's records and an ordinary map.
#pragma once

#include "core/fallout/mapping/fields.h"

namespace lozenge::fallout {

class GameData;

/// `game` names the fields of items and scenery, where it has their prototypes.
Map mapFromRecords(const MapRecord &record, const QString &path, const GameData &game);
/// One with no script and no place yet, as for the place tool.
Object objectFromRecord(const ObjectRecord &record, int version, const GameData &game);
/// The result is good only if `faults` stays empty.
MapRecord recordsFromMap(const Map &map, const QString &path, Faults &faults);

/// Whether an elevation with no tiles has its squares stored, unless its group says otherwise.
constexpr bool usuallyStoresSquares(bool hasObjects, bool isStart) { return hasObjects || isStart; }
/// The engine grows an inventory ten entries at a time.
constexpr Word usualCapacity(Word entries) { return (entries + 9) / 10 * 10; }

/// The layout of the tail that these properties hold, whichever version it is for. Null when they hold none.
const TailLayout *tailIn(const Properties &properties, int version);

} // namespace lozenge::fallout
