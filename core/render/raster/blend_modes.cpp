#include "core/render/raster/blend_modes.h"

#include "core/render/raster/pixel_math.h"

namespace lozenge {
namespace {

float hardLight(float s, float sa, float d, float da)
{
    const float darker = 2 * s * d;
    const float lighter = sa * da - 2 * (da - d) * (sa - s);
    return 2 * s < sa ? darker : lighter;
}

float softLight(float s, float sa, float d, float da)
{
    const float base = d / std::max(da, 1e-6F);
    const float lifted = base <= 0.25F ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    return d * sa + (2 * s - sa) * (2 * s <= sa ? d * (1 - base) : da * lifted - d);
}

/// The colour where source and target overlap, times both alphas. All values are premultiplied, from 0 to 1.
template <BlendMode Mode>
float overlapColor(float s, float sa, float d, float da)
{
    using enum BlendMode;
    constexpr float kTiny = 1e-9F;
    switch (Mode) {
    case Normal:
        return s * da;
    case Add:
        return s * da + d * sa;
    case Multiply:
        return s * d;
    case Screen:
        return s * da + d * sa - s * d;
    case Overlay:
        return hardLight(d, da, s, sa);
    case Darken:
        return std::min(s * da, d * sa);
    case Lighten:
        return std::max(s * da, d * sa);
    case ColorDodge:
        return std::min(sa * da, d * sa * sa / std::max(sa - s, kTiny));
    case ColorBurn:
        return sa * da - std::min(sa * da, (da - d) * sa * sa / std::max(s, kTiny));
    case HardLight:
        return hardLight(s, sa, d, da);
    case SoftLight:
        return softLight(s, sa, d, da);
    case Difference:
        return std::abs(s * da - d * sa);
    case Exclusion:
        return s * da + d * sa - 2 * s * d;
    }
    return 0;
}

template <BlendMode Mode>
QRgb blendedPixel(QRgb source, QRgb target)
{
    const auto channel = [](QRgb pixel, int shift) {
        return static_cast<float>(static_cast<int>(pixel >> shift & 255)) * (1.0F / 255);
    };
    const auto byte = [](float value) {
        return static_cast<QRgb>(std::min(static_cast<int>(value * 510 + 1) / 2, 255));
    };
    const float sa = channel(source, 24);
    const float da = channel(target, 24);
    const auto color = [&](int shift) {
        const float s = channel(source, shift);
        const float d = channel(target, shift);
        return byte(s * (1 - da) + d * (1 - sa) + overlapColor<Mode>(s, sa, d, da)) << shift;
    };
    return byte(Mode == BlendMode::Add ? sa + da : sa + da - sa * da) << 24 | color(16) | color(8) | color(0);
}

/// A shadow on solid ground is the commonest blend, and needs no floating point.
template <BlendMode Mode>
QRgb blendedOrShaded(QRgb source, QRgb target)
{
    if (Mode == BlendMode::Multiply && qAlpha(target) == 255)
        return pixelProduct(pixelOver(source, Blending::kWhite), target);
    return blendedPixel<Mode>(source, target);
}

template <BlendMode Mode>
void blendRowAs(QRgb *target, const QRgb *source, int count, QRgb factor)
{
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        const Quad pixels = Quad::load(source + x);
        if (pixels.clear())
            continue;

        if (const Quad ground = Quad::load(target + x); Mode == BlendMode::Multiply && ground.opaque()) {
            pixels.times(Quad::filled(factor)).over(Quad::filled(Blending::kWhite)).times(ground).store(target + x);
            continue;
        }
        std::array<QRgb, 4> over;
        std::array<QRgb, 4> under;
        pixels.times(Quad::filled(factor)).store(over.data());
        Quad::load(target + x).store(under.data());
        for (std::size_t i = 0; i < 4; ++i)
            under[i] = blendedOrShaded<Mode>(over[i], under[i]);
        Quad::load(under.data()).store(target + x);
    }
    for (; x < count; ++x)
        target[x] = blendedOrShaded<Mode>(pixelProduct(source[x], factor), target[x]);
}

template <std::size_t... Modes>
constexpr auto rowBlenders(std::index_sequence<Modes...> /*modes*/)
{
    return std::array{&blendRowAs<static_cast<BlendMode>(Modes)>...};
}

} // namespace

void blendRow(QRgb *target, const QRgb *source, int count, Blending ink)
{
    static constexpr auto kBlenders =
        rowBlenders(std::make_index_sequence<static_cast<std::size_t>(BlendMode::Exclusion) + 1>());
    kBlenders[static_cast<std::size_t>(ink.mode)](target, source, count, ink.factor);
}

} // namespace lozenge
