#pragma once

#include "core/inspect/trace.h"

#include <QColor>

namespace lozenge {

/// Over the map's art, use those for a dark ground.
inline QColor axisColor(Axis axis, bool onDark = true)
{
    constexpr QRgb kOnDark[] = {0xffffff, 0xff8fa3, 0x86dd8a, 0xffc15e, 0x6cc5ff, 0xc9a2ff};
    constexpr QRgb kOnLight[] = {0x000000, 0xc22a4c, 0x1a7f37, 0x9c5f00, 0x0b68c4, 0x7a3fd1};
    return {(onDark ? kOnDark : kOnLight)[static_cast<std::size_t>(axis)]};
}

} // namespace lozenge
