// Showing one player in another's camera, when layers move at different rates.
#pragma once

#include "camera.h"

namespace lozenge {

/// Cameras are view centres, measured from the parallax origin.
struct GhostSetup {
    Vec playerFactor{1, 1};   ///< n: the parallax factor of the player's layer.
    Vec obstacleFactor{1, 1}; ///< m: that of the layer with which the player collides.
    Vec ownCamera;            ///< The one that follows the player.
    Vec otherCamera;          ///< The one that shows the ghost.
};

/// Where the other camera draws the ghost, in its world, so that it is as far from each obstacle as the player is in
/// its own camera: p + (m - n) * own + (1 - m) * other.
constexpr WorldPoint ghostPosition(WorldPoint player, const GhostSetup &setup)
{
    const Vec toObstacles =
        parallaxShift(setup.playerFactor, setup.ownCamera) - parallaxShift(setup.obstacleFactor, setup.ownCamera);
    return player + toObstacles + parallaxShift(setup.obstacleFactor, setup.otherCamera);
}

/// Where it is drawn when it is simply put on the player's layer.
constexpr WorldPoint uncorrectedGhostPosition(WorldPoint player, const GhostSetup &setup)
{
    return player + parallaxShift(setup.playerFactor, setup.otherCamera);
}

} // namespace lozenge
