#include "core/exports/grid_words.h"

namespace lozenge {

QString orientationName(Orientation orientation)
{
    constexpr std::array kNames{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    return kNames[static_cast<std::size_t>(orientation)];
}

QString renderOrderName(RenderOrder order)
{
    constexpr std::array kNames{"right-down", "right-up", "left-down", "left-up"};
    return kNames[static_cast<std::size_t>(order)];
}

QList<std::pair<const char *, QVariant>> gridFields(const GridSpec &spec)
{
    QList<std::pair<const char *, QVariant>> fields;
    if (spec.orientation == Orientation::Hexagonal)
        fields.emplaceBack("hexsidelength", spec.hexSide);
    if (spec.orientation == Orientation::Hexagonal || spec.orientation == Orientation::Staggered) {
        fields.emplaceBack("staggeraxis", spec.staggerAxis == StaggerAxis::X ? "x" : "y");
        fields.emplaceBack("staggerindex", spec.staggerIndex == StaggerIndex::Odd ? "odd" : "even");
    }
    if (spec.orientation == Orientation::Oblique)
        fields += {{"skewx", spec.skewX}, {"skewy", spec.skewY}};
    return fields;
}

} // namespace lozenge
