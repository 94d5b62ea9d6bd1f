#pragma once

#include <QColor>

#include <array>

namespace lozenge {

/// Of the first and the second camera, and of the player that each follows. They lie on art, not on the theme.
inline constexpr std::array<QColor, 2> kCameraColors{QColor(255, 196, 84), QColor(104, 222, 255)};

} // namespace lozenge
