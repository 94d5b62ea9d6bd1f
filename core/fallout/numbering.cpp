#include "core/fallout/numbering.h"

#include "core/fallout/fallout_file.h"
#include "core/map/view.h"

namespace lozenge::fallout {

std::optional<CellNumbers> engineNumbers(const Map &map, const PlacedLayer &layer, Cell cell)
{
    if (!isFalloutMap(map))
        return {};
    return layer.grid.hexagon() ? hexNumbers(cell) : squareNumbers(cell);
}

} // namespace lozenge::fallout
