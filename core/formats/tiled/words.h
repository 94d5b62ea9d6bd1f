// Tiled's words for the model's enumerations, each list in the order of its values.
#pragma once

#include "core/map/map.h"

#include <string_view>

namespace lozenge::tiled {

inline constexpr std::string_view kOrientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
inline constexpr std::string_view kRenderOrders[] = {"right-down", "right-up", "left-down", "left-up"};
inline constexpr std::string_view kStaggerAxes[] = {"x", "y"};
inline constexpr std::string_view kStaggerIndexes[] = {"odd", "even"};
inline constexpr std::string_view kLayerTypes[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
inline constexpr std::string_view kBlendModes[] = {
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",   "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"};
inline constexpr std::string_view kShapes[] = {"rectangle", "ellipse",  "capsule", "point",
                                               "polygon",   "polyline", "text"};
inline constexpr std::string_view kAlignments[] = {"unspecified", "topleft", "top",        "topright", "left",
                                                   "center",      "right",   "bottomleft", "bottom",   "bottomright"};
inline constexpr std::string_view kTerrainSetTypes[] = {"corner", "edge", "mixed"};
inline constexpr std::string_view kPropertyTypes[] = {"string", "int",    "float", "bool", "color",
                                                      "file",   "object", "class", "list"};

// For false and true.
inline constexpr std::string_view kDrawOrders[] = {"index", "topdown"};              ///< Layer::sortObjects
inline constexpr std::string_view kRenderSizes[] = {"tile", "grid"};                 ///< Tileset::renderAtGridSize
inline constexpr std::string_view kFillModes[] = {"stretch", "preserve-aspect-fit"}; ///< Tileset::preserveAspect
inline constexpr std::string_view kTilesetGrids[] = {"orthogonal", "isometric"};     ///< Tileset::isometricGrid

// A text's alignment, with Qt's flag for each word.
inline constexpr std::string_view kHorizontalNames[] = {"left", "center", "right", "justify"};
inline constexpr Qt::AlignmentFlag kHorizontalFlags[] = {Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight,
                                                         Qt::AlignJustify};
inline constexpr std::string_view kVerticalNames[] = {"top", "center", "bottom"};
inline constexpr Qt::AlignmentFlag kVerticalFlags[] = {Qt::AlignTop, Qt::AlignVCenter, Qt::AlignBottom};

template <class Value, std::size_t Count>
constexpr std::string_view wordFor(Value value, const std::string_view (&words)[Count])
{
    return words[static_cast<std::size_t>(value)];
}

/// 0 when it has none of them.
template <std::size_t Count>
constexpr std::size_t indexOfAlignment(Qt::Alignment alignment, const Qt::AlignmentFlag (&flags)[Count])
{
    for (std::size_t index = 0; index < Count; ++index) {
        if (alignment.testFlag(flags[index]))
            return index;
    }
    return 0;
}

} // namespace lozenge::tiled
