// The art of the city sample, beside the starter art.
#pragma once

#include "core/map/map.h"

namespace lozenge::city {

/// "Cobbles", "Quay" and "Bridge". The last two are followed by their other three facings.
Tileset streetTiles(const GridSpec &spec);
/// "Townhouse", "Stall" and "Belfry", each followed by its other three facings; "Fountain" and "Lamp".
Tileset buildingTiles(const GridSpec &spec);

} // namespace lozenge::city
