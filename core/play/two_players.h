// Two cameras, each following a player and showing the other player's ghost.
#pragma once

#include "core/edit/tool.h"

namespace lozenge {

/// The layers whose parallax factors are n and m.
struct PlayerLayers {
    int players = 0;
    int obstacles = 0;

    friend bool operator==(const PlayerLayers &, const PlayerLayers &) = default;
};

/// The first walker's layer, else the current one; and the top layer of tiles that moves at another rate.
PlayerLayers likelyPlayerLayers(const Map &map, const View &view, int currentLayerId);

/// From a player's feet to the centre of the view that follows it, in world pixels.
inline constexpr Vec kCameraLead{0, -48};

/// One player, and the view that follows it. It points into the map.
struct PlayerView {
    /// `feet` are in the unturned world without parallax. The view's parallax camera, if it has one, is replaced.
    PlayerView(const Map &map, View view, PlayerLayers layers, WorldPoint feet);

    WorldPoint camera; ///< The view's centre.
    WorldPoint parallaxOrigin;
    bool frozen = false;
    PlacedLayer players;
    PlacedLayer obstacles;
    WorldPoint drawn; ///< The player, in this view's world.
};

/// The feet of a player that a view centred here follows.
WorldPoint feetFollowedBy(const Map &map, const View &view, int playersLayerId, WorldPoint camera);

struct Ghosts {
    WorldPoint corrected;   ///< As far from each obstacle as the player is in its own view.
    WorldPoint uncorrected; ///< Simply put on the players' layer.
};

/// In the world of `other`, which may be turned differently.
Ghosts ghostsOf(const PlayerView &player, const PlayerView &other);

/// The nearest cell of the obstacles' layer that holds a tile, if there is one within a few cells of the player.
std::optional<Cell> nearestObstacle(const PlayerView &player);

} // namespace lozenge
