#pragma once

#include "core/fallout/records.h"

namespace lozenge::fallout {

/// What a PRO file says that matters on a map.
struct Prototype {
    Word pid = 0;
    Word textNumber = 0;
    Word fid = 0;
    Word lightRadius = 0;
    Word lightStrength = 0;
    Word flags = 0;
    Word moreFlags = 0; ///< A wall's say which way it runs.
    Word scriptLine = -1;
    Word inventoryFid = -1; ///< An item's picture in an inventory.
    int weaponCode = 0;     ///< Picks the art of a critter that holds it.
    int subtype = -1;       ///< Of items and scenery.
    /// The tail of a new object, as version 20 stores it.
    std::vector<Word> tail;
};

Result<Prototype> parsePrototype(QByteArrayView bytes);
/// A new object of this kind, with no script and on no hex.
ObjectRecord newRecord(const Prototype &prototype, int version);

} // namespace lozenge::fallout
