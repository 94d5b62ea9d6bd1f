#pragma once

#include "core/geometry/spaces.h"

#include <Qt>

namespace lozenge {

/// One pixel in the arrow's direction; zero for any other key.
constexpr Vec arrowKeyWay(int key)
{
    const auto axis = [key](int back, int forth) { return key == forth ? 1.0 : key == back ? -1.0 : 0.0; };
    return {axis(Qt::Key_Left, Qt::Key_Right), axis(Qt::Key_Up, Qt::Key_Down)};
}

} // namespace lozenge
