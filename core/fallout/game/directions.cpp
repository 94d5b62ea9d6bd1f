#include "core/fallout/game/directions.h"

#include "core/base/tr.h"
#include "core/geometry/grid_kinds.h"

namespace lozenge::fallout {

QStringList directionNames()
{
    return {Tr::tr("North-east"), Tr::tr("East"), Tr::tr("South-east"),
            Tr::tr("South-west"), Tr::tr("West"), Tr::tr("North-west")};
}

Vec directionStep(int direction, int turn)
{
    constexpr std::array<Vec, 6> kSteps{{{16, -12}, {32, 0}, {16, 12}, {-16, 12}, {-32, 0}, {-16, -12}}};
    const Vec step = kSteps[floorMod(direction, 6)];
    return turn == 0 ? step : falloutFloorGrid().turned(turn).turnAffine().linear(step);
}

int nearestDirection(Vec way, int turn)
{
    return std::ranges::max({0, 1, 2, 3, 4, 5}, {}, [&](int candidate) {
        const Vec step = directionStep(candidate, turn);
        return dot(way, step) / length(step);
    });
}

int directionShown(int direction, int turn) { return nearestDirection(directionStep(direction, turn)); }

} // namespace lozenge::fallout
