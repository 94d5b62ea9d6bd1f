#pragma once

#include "core/fallout/game/game_data.h"
#include "core/map/game.h"

namespace lozenge::fallout {

/// Which of the game's pictures is wanted, and how it is to look.
struct PictureKey {
    Word fid = 0;
    int direction = 0;
    int frame = 0;
    Word translucency = 0; ///< An object's kTranslucencyFlags.
    bool loops = false;    ///< It plays all its frames.

    friend auto operator<=>(const PictureKey &, const PictureKey &) = default;
};

/// One frame for a still picture; several of one size for one that loops or has animated colours; none when the art is
/// missing. Their offsets are from the point on which the object stands.
std::vector<ArtFrame> framesOf(const GameData &game, const PictureKey &key);

/// The game gives blockers and lights a picture with nothing in it, which could be neither seen nor picked.
bool showsAnything(const QImage &image);

} // namespace lozenge::fallout
