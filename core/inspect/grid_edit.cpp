#include "core/inspect/grid_edit.h"

#include "core/base/tr.h"
#include "core/edit/objects/object_store.h"
#include "core/edit/tiles/reshape_objects.h"
#include "core/inspect/formulas.h"
#include "core/map/conventions.h"

namespace lozenge {

Result<> canChangeGrid(const Map &map)
{
    if (std::ranges::any_of(map.allLayers(), [](const Layer *layer) { return hasOwnGrid(*layer); }))
        return failure(Tr::tr("This map's hexes are Fallout's, and fit no other grid."));
    return {};
}

Result<Map> withFifeValue(Map map, Vec FifeValues::*which, Vec value)
{
    if (const Result<> allowed = canChangeGrid(map); !allowed)
        return std::unexpected(allowed.error());
    if (which == &FifeValues::offset) {
        const Vec origin = map.origin() + (value - fifeValues(map.grid()).offset);
        if (origin == Vec{})
            removeProperty(map.properties, kOriginProperty);
        else
            setProperty(map.properties,
                        Property::ofText(kOriginProperty, exactNumber(origin.x) + u',' + exactNumber(origin.y)));
        return map;
    }
    const std::optional<GridSpec> spec =
        which == &FifeValues::basesize ? withBasesize(map.spec, value) : withTransform(map.spec, value);
    if (!spec) {
        return failure(Tr::tr("TMX cannot hold that grid. Sizes are whole pixels, cells need an area, and cells that "
                              "interlock need an even breadth and equal tips."));
    }
    changeGrid(map, *spec);
    return map;
}

} // namespace lozenge
