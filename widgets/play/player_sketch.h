// What the two-player preview draws over a view.
#pragma once

#include "core/play/two_players.h"

class QPainter;

namespace lozenge {

struct PlayerFigure {
    QImage body;
    QImage ghost;       ///< In the player's colour.
    QImage mistaken;    ///< The uncorrected ghost.
    QRectF box;         ///< World pixels from the feet.
    double headTop = 0; ///< Likewise.
};

/// The figure of player 0 or 1, with the picture of this walker.
PlayerFigure playerFigure(const Map &map, int layerId, const Object &walker, std::size_t player);

struct PlayerStage {
    std::array<PlayerView, 2> views;
    const std::array<PlayerFigure, 2> &figures;
    bool showUncorrected = false;
};

/// The view's own player and the other's ghosts, each with its gap to the obstacle nearest that player.
void paintPlayers(QPainter &painter, QRect exposed, const Camera &camera, const PlayerStage &stage, std::size_t own);

} // namespace lozenge
