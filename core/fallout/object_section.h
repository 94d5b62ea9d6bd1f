#pragma once

#include "core/fallout/records.h"

namespace lozenge::fallout {

/// Reads the objects, which run from `position` to the end of the file, into `map`, whose header is filled in.
/// Records do not state their lengths, so these are searched for: the answer must be the only one that fits.
Result<> parseObjects(QByteArrayView bytes, qint64 position, const TailOracle &oracle, MapRecord &map);

} // namespace lozenge::fallout
