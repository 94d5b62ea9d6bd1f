#include "core/map/property_types.h"

namespace lozenge {

ClassColors classColorsOf(const PropertyTypes &types)
{
    ClassColors colors;
    for (const auto [name, type] : types.classes.asKeyValueRange()) {
        if (type.color.isValid() && (type.useAs.isEmpty() || type.useAs.contains(u"object")))
            colors.insert(name, type.color);
    }
    return colors;
}

} // namespace lozenge
