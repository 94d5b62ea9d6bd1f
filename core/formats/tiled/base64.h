#pragma once

#include <QByteArray>

#include <string_view>

namespace lozenge::tiled {

/// Skips blanks and padding. Throws Error, whose line counts from 0.
/// Many times quicker than QByteArray::fromBase64(), which would be a quarter of the time to open a map.
QByteArray decodeBase64(std::string_view text);

} // namespace lozenge::tiled
