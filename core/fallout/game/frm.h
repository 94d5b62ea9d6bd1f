// Fallout's pictures and palette.
#pragma once

#include "core/base/result.h"

#include <QImage>

namespace lozenge::fallout {

/// 256 colours, of which the first is transparent.
using Palette = QList<QRgb>;

/// Of color.pal. The entries that the game animates get still colours.
Result<Palette> parsePalette(QByteArrayView bytes);

struct FrmFrame {
    QImage image; ///< Premultiplied ARGB32.
    QPoint shift; ///< Of its direction.
};

/// One frame of an FRM file. `direction` is 0 to 5; a frame past the last gives the last.
Result<FrmFrame> parseFrm(QByteArrayView bytes, const Palette &palette, int direction = 0, int frame = 0);

} // namespace lozenge::fallout
