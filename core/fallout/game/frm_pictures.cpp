#include "core/fallout/game/frm_pictures.h"

#include <QPainter>

namespace lozenge::fallout {
namespace {

/// Loops of more pixels than this stay still.
constexpr qint64 kMaxLoopPixels = 8 << 20;
constexpr int kUsualFramesPerSecond = 10;

/// The game draws a translucent object in one colour, the more strongly the brighter its own pixel is, in seven steps.
Palette seenThrough(Palette palette, Word translucency)
{
    constexpr Word kGlass = 0x20000;
    constexpr std::array<std::pair<Word, QRgb>, 5> kTints{
        {{0x4000, 0xF80000}, {0x10000, 0xC0D0F8}, {kGlass, 0x48F8F8}, {0x40000, 0xF8F8F8}, {0x80000, 0xE8F808}}};
    const auto tint = std::ranges::find(kTints, translucency, &std::pair<Word, QRgb>::first);
    if (tint == kTints.end())
        return palette;
    for (QRgb &colour : palette) {
        const int tenfold = translucency == kGlass ? qRed(colour) + 5 * qGreen(colour) + 4 * qBlue(colour)
                                                   : 3 * qRed(colour) + 6 * qGreen(colour) + qBlue(colour);
        colour = qPremultiply(static_cast<QRgb>(tenfold / 320 * 255 / 7) << 24 | tint->second);
    }
    return palette;
}

QRect boxOfFrame(const FrmFrame &frame, bool travelled)
{
    return {frame.shift + (travelled ? frame.travel : QPoint())
                - QPoint(frame.image.width() / 2, frame.image.height() - 1),
            frame.image.size()};
}

std::vector<ArtFrame> loopOfFrames(const GameData &game, const PictureKey &key, const Palette &colours, int count)
{
    std::vector<FrmFrame> frames;
    QRect all;
    for (int index = 0; index < count; ++index) {
        std::optional<FrmFrame> frame = game.frame(key.fid, key.direction, index, colours);
        if (frame)
            all |= boxOfFrame(*frame, true);
        if (!frame || qint64{all.width()} * all.height() * count > kMaxLoopPixels)
            return {};
        frames.push_back(std::move(*frame));
    }
    std::vector<ArtFrame> loop;
    for (const FrmFrame &frame : frames) {
        QImage padded(all.size(), QImage::Format_ARGB32_Premultiplied);
        padded.fill(Qt::transparent);
        QPainter(&padded).drawImage(boxOfFrame(frame, true).topLeft() - all.topLeft(), frame.image);
        const int perSecond = frame.perSecond > 0 ? std::min(frame.perSecond, 60) : kUsualFramesPerSecond;
        loop.push_back({{padded, padded.rect(), all.topLeft()}, 1000 / perSecond});
    }
    return loop;
}

} // namespace

bool showsAnything(const QImage &image)
{
    const auto *pixels = reinterpret_cast<const QRgb *>(image.constBits());
    return std::count_if(pixels, pixels + image.sizeInBytes() / 4, [](QRgb pixel) { return pixel != 0; }) > 1;
}

std::vector<ArtFrame> framesOf(const GameData &game, const PictureKey &key)
{
    const Palette colours = seenThrough(game.palette(), key.translucency);
    const std::optional<FrmFrame> still = game.frame(key.fid, key.direction, key.frame, colours);
    if (!still)
        return {};
    if (key.loops && still->count > 1) {
        if (std::vector<ArtFrame> loop = loopOfFrames(game, key, colours, still->count); !loop.empty())
            return loop;
    }
    const QPoint corner = boxOfFrame(*still, false).topLeft();
    const PaletteLoop loop = paletteLoop(game.palette(), still->cycles);
    std::vector<ArtFrame> frames{{{still->image, still->image.rect(), corner}, loop.milliseconds}};
    for (std::size_t step = 1; step < loop.steps.size(); ++step) {
        const auto next =
            game.frame(key.fid, key.direction, key.frame, seenThrough(loop.steps[step], key.translucency));
        if (next && next->image.size() == still->image.size())
            frames.push_back({{next->image, next->image.rect(), corner}, loop.milliseconds});
    }
    return frames;
}

} // namespace lozenge::fallout
