// The same "random" numbers on every system, so that starter art and samples never change.
#pragma once

#include "core/geometry/spaces.h"

#include <QtGlobal>

namespace lozenge::starter {

/// In [0, 1).
inline double hashed(int x, int y, int seed)
{
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x8DA6B343U + static_cast<std::uint32_t>(y) * 0xD8163841U
        + static_cast<std::uint32_t>(seed) * 0xCB1AB31FU + 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return (bits ^ bits >> 16) / 4294967296.0;
}

/// 0 at `from`, 1 at `to`, easing between.
inline double ramp(double from, double to, double value)
{
    const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

/// Smooth noise in [-1, 1], with `knots` bumps to the unit. It repeats every unit, so it joins across cells.
inline double cellNoise(double x, double y, int knots, int seed)
{
    const int left = floorToCoordinate(x * knots);
    const int top = floorToCoordinate(y * knots);
    const auto at = [&](int dx, int dy) { return hashed(floorMod(left + dx, knots), floorMod(top + dy, knots), seed); };
    const double across = ramp(0, 1, x * knots - left);
    return 2
        * std::lerp(std::lerp(at(0, 0), at(1, 0), across), std::lerp(at(0, 1), at(1, 1), across),
                    ramp(0, 1, y * knots - top))
        - 1;
}

class Dice {
public:
    explicit Dice(int seed) : m_seed(seed) {}
    double between(double low, double high) { return low + (high - low) * hashed(m_count++, 0, m_seed); }
    int below(qsizetype count) { return static_cast<int>(between(0, static_cast<double>(count))); }

private:
    int m_seed;
    int m_count = 0;
};

} // namespace lozenge::starter
