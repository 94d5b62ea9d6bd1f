#include "core/fallout/game/frm.h"

#include "core/base/tr.h"
#include "core/fallout/byte_cursor.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

namespace lozenge::fallout {
namespace {

constexpr int kPaletteSize = 256;
constexpr int kMaxFrameSide = 4096;

/// A run of palette entries through which the game rotates these colours.
struct ColourCycle {
    int first = 0;
    int entries = 0;
    int milliseconds = 0;
    std::vector<QRgb> colours;

    int length() const { return static_cast<int>(colours.size()); }
    void apply(Palette &palette, int step) const
    {
        for (int entry = 0; entry < entries; ++entry)
            palette[first + entry] = 0xFF000000 | colours[(entry + length() - step) % length()];
    }
};

/// Slime, screens, slow fire, fast fire, shore and alarm.
const std::vector<ColourCycle> &colourCycles()
{
    static const std::vector<ColourCycle> cycles{
        {229, 4, 200, {0x006C00, 0x0B7307, 0x1B7B0F, 0x2B831B}},
        {233, 5, 100, {0x6B6B6F, 0x63677F, 0x576B8F, 0x0093A3, 0x6BBBFF}},
        {238, 5, 200, {0xFF0000, 0xD70000, 0x932B0B, 0xFF7700, 0xFF3B00}},
        {243, 5, 142, {0x470000, 0x7B0000, 0xB30000, 0x7B0000, 0x470000}},
        {248, 6, 200, {0x533F2B, 0x4B3B2B, 0x433727, 0x3F3327, 0x372F23, 0x332B23}},
        {254, 1, 166, {0xF00000, 0xA00000, 0x500000, 0x000000, 0x500000, 0xA00000}}};
    return cycles;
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
        palette.append(std::max({red, green, blue}) > 63 ? qRgb(0, 0, 0) : qRgb(red * 4, green * 4, blue * 4));
    }
    if (cursor.overran())
        return failure(Tr::tr("it is shorter than a palette"));
    palette[0] = 0;
    for (const ColourCycle &cycle : colourCycles())
        cycle.apply(palette, 0);
    return palette;
}

PaletteLoop paletteLoop(const Palette &palette, unsigned cycles)
{
    std::vector<const ColourCycle *> used;
    for (const auto [bit, cycle] : std::views::enumerate(colourCycles())) {
        if (cycles >> bit & 1)
            used.push_back(&cycle);
    }
    if (used.empty())
        return {};
    const ColourCycle &longest = *std::ranges::max(used, {}, &ColourCycle::length);
    PaletteLoop loop{std::vector(longest.colours.size(), palette), longest.milliseconds};
    for (int step = 0; step < longest.length(); ++step) {
        for (const ColourCycle *cycle : used)
            cycle->apply(loop.steps[step], step * cycle->length() / longest.length());
    }
    return loop;
}

Result<FrmFrame> parseFrm(QByteArrayView bytes, const Palette &palette, int direction, int frame)
{
    constexpr qint64 kFramesStart = 62;
    const int frames = ByteCursor(bytes, 8).big<quint16>();
    if (bytes.size() < kFramesStart || frames == 0 || direction < 0 || direction > 5 || palette.size() != kPaletteSize)
        return failure(Tr::tr("it is not an FRM picture"));

    ByteCursor cursor(bytes, kFramesStart + ByteCursor(bytes, 34 + 4 * direction).big<quint32>());
    QSize size;
    QPoint travel;
    QByteArrayView indices;
    for (int index = 0; index <= std::clamp(frame, 0, frames - 1) && !cursor.overran(); ++index) {
        size.setWidth(cursor.big<quint16>());
        size.setHeight(cursor.big<quint16>());
        const qint64 count = cursor.big<quint32>();
        const QPoint step{cursor.big<qint16>(), cursor.big<qint16>()};
        travel += index > 0 ? step : QPoint();
        indices = cursor.take(count);
    }
    if (cursor.overran() || indices.size() < qint64{size.width()} * size.height())
        return failure(Tr::tr("its frames are cut short"));
    if (size.isEmpty() || std::max(size.width(), size.height()) > kMaxFrameSide)
        return failure(Tr::tr("a frame is %1 by %2 pixels").arg(size.width()).arg(size.height()));

    FrmFrame result{
        QImage(size, QImage::Format_ARGB32_Premultiplied),
        {ByteCursor(bytes, 10 + 2 * direction).big<qint16>(), ByteCursor(bytes, 22 + 2 * direction).big<qint16>()},
        travel,
        frames,
        ByteCursor(bytes, 4).big<quint16>()};
    std::array<bool, kPaletteSize> seen{};
    const char *index = indices.data();
    for (int y = 0; y < size.height(); ++y) {
        auto *line = reinterpret_cast<QRgb *>(result.image.scanLine(y));
        for (int x = 0; x < size.width(); ++x, ++index) {
            line[x] = palette[static_cast<uchar>(*index)];
            seen[static_cast<uchar>(*index)] = true;
        }
    }
    for (const auto [bit, cycle] : std::views::enumerate(colourCycles())) {
        if (std::ranges::contains(std::span(seen).subspan(cycle.first, cycle.entries), true))
            result.cycles |= 1U << bit;
    }
    return result;
}

} // namespace lozenge::fallout
