#include "core/formats/fallout/game/directions.h"

#include "core/geometry/grid_kinds.h"

namespace lozenge::fallout {

Vec directionStep(int direction, int turn)
{
    constexpr std::array<Vec, 6> kSteps{{{16, -12}, {32, 0}, {16, 12}, {-16, 12}, {-32, 0}, {-16, -12}}};
    const Vec step = kSteps[floorMod(direction, 6)];
    return turn == 0 ? step : falloutFloorGrid().turned(turn).turnAffine().linear(step);
}

int directionShown(int direction, int turn)
{
    const Vec wanted = directionStep(direction, turn);
    return std::ranges::max({0, 1, 2, 3, 4, 5}, {}, [&](int candidate) {
        return dot(wanted, directionStep(candidate)) / length(directionStep(candidate));
    });
}

} // namespace lozenge::fallout
