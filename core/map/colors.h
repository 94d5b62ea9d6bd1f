#pragma once

#include <QColor>

namespace lozenge {

/// Channel by channel, alpha too: how tints combine.
inline QColor multipliedColors(const QColor &a, const QColor &b)
{
    return QColor::fromRgbF(a.redF() * b.redF(), a.greenF() * b.greenF(), a.blueF() * b.blueF(),
                            a.alphaF() * b.alphaF());
}

/// `share` 0 gives `from`, and 1 gives `to`.
inline QColor mixedColors(const QColor &from, const QColor &to, double share)
{
    const auto mix = [part = static_cast<float>(std::clamp(share, 0.0, 1.0))](float a, float b) {
        return std::clamp(a + (b - a) * part, 0.0F, 1.0F);
    };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()), mix(from.blueF(), to.blueF()),
                            mix(from.alphaF(), to.alphaF()));
}

} // namespace lozenge
