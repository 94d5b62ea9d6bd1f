#include "core/fallout/game/frm.h"

#include "core/base/tr.h"
#include "core/fallout/byte_cursor.h"

#include <array>

namespace lozenge::fallout {
namespace {

constexpr int kPaletteSize = 256;
constexpr int kMaxFrameSide = 4096;

QRgb stillColour(int index)
{
    // By the last index of each range: slime, screens, slow fire, fast fire, shore and alarm.
    constexpr std::array<std::pair<int, QRgb>, 7> kRanges{{{228, qRgb(0, 0, 0)},
                                                           {232, qRgb(0, 108, 0)},
                                                           {237, qRgb(107, 107, 111)},
                                                           {242, qRgb(255, 0, 0)},
                                                           {247, qRgb(71, 0, 0)},
                                                           {253, qRgb(83, 63, 43)},
                                                           {254, qRgb(200, 0, 0)}}};
    for (const auto &[last, colour] : kRanges) {
        if (index <= last)
            return colour;
    }
    return qRgb(0, 0, 0);
}

} // namespace

Result<Palette> parsePalette(QByteArrayView bytes)
{
    ByteCursor cursor(bytes);
    Palette palette;
    for (int index = 0; index < kPaletteSize; ++index) {
        const int red = cursor.big<quint8>();
        const int green = cursor.big<quint8>();
        const int blue = cursor.big<quint8>();
        palette.append(std::max({red, green, blue}) > 63 ? stillColour(index) : qRgb(red * 4, green * 4, blue * 4));
    }
    if (cursor.overran())
        return failure(Tr::tr("it is shorter than a palette"));
    palette[0] = 0;
    return palette;
}

Result<FrmFrame> parseFrm(QByteArrayView bytes, const Palette &palette, int direction, int frame)
{
    constexpr qint64 kFramesStart = 62;
    const int frames = ByteCursor(bytes, 8).big<quint16>();
    if (bytes.size() < kFramesStart || frames == 0 || direction < 0 || direction > 5 || palette.size() != kPaletteSize)
        return failure(Tr::tr("it is not an FRM picture"));

    ByteCursor cursor(bytes, kFramesStart + ByteCursor(bytes, 34 + 4 * direction).big<quint32>());
    QSize size;
    QByteArrayView indices;
    for (int index = 0; index <= std::clamp(frame, 0, frames - 1) && !cursor.overran(); ++index) {
        size.setWidth(cursor.big<quint16>());
        size.setHeight(cursor.big<quint16>());
        const qint64 count = cursor.big<quint32>();
        cursor.take(4);
        indices = cursor.take(count);
    }
    if (cursor.overran() || indices.size() < qint64{size.width()} * size.height())
        return failure(Tr::tr("its frames are cut short"));
    if (size.isEmpty() || std::max(size.width(), size.height()) > kMaxFrameSide)
        return failure(Tr::tr("a frame is %1 by %2 pixels").arg(size.width()).arg(size.height()));

    FrmFrame result{
        QImage(size, QImage::Format_ARGB32_Premultiplied),
        {ByteCursor(bytes, 10 + 2 * direction).big<qint16>(), ByteCursor(bytes, 22 + 2 * direction).big<qint16>()}};
    const char *index = indices.data();
    for (int y = 0; y < size.height(); ++y) {
        auto *line = reinterpret_cast<QRgb *>(result.image.scanLine(y));
        for (int x = 0; x < size.width(); ++x)
            line[x] = palette[static_cast<uchar>(*index++)];
    }
    return result;
}

} // namespace lozenge::fallout
