// Fallout's pictures and palette.
#pragma once

#include "core/base/result.h"

#include <QImage>

namespace lozenge::fallout {

/// 256 colours, of which the first is transparent.
using Palette = QList<QRgb>;

/// Of color.pal. The entries that the game animates get their first colours.
Result<Palette> parsePalette(QByteArrayView bytes);

/// The palettes through which a picture with these FrmFrame::cycles goes. Several cycles are fitted into one loop.
struct PaletteLoop {
    std::vector<Palette> steps;
    int milliseconds = 0; ///< Of each step.
};
PaletteLoop paletteLoop(const Palette &palette, unsigned cycles);

struct FrmFrame {
    QImage image;  ///< Premultiplied ARGB32.
    QPoint shift;  ///< Of its direction.
    QPoint travel; ///< How far an object moves on its way from the first frame to this one.
    int count = 1; ///< Of frames in each direction.
    int perSecond = 0;
    unsigned cycles = 0; ///< A bit for each run of animated colours that it uses, such as fire or slime.
};

/// One frame of an FRM file. `direction` is 0 to 5; a frame past the last gives the last.
Result<FrmFrame> parseFrm(QByteArrayView bytes, const Palette &palette, int direction = 0, int frame = 0);

} // namespace lozenge::fallout
