// What is drawn where the game's art is missing.
#pragma once

#include "core/map/picture.h"

namespace lozenge::fallout {

enum class Marker : std::uint8_t {
    Wall,
    Scenery, ///< It blocks.
    Clutter, ///< Scenery or a wall that can be walked through.
    Decal,   ///< The same, but flat.
    Door,
    Passage, ///< Stairs, a ladder or an elevator.
    Critter,
    Item,
    ExitGrid,
    Blocker,
    ScrollBlocker,
    Light,
    Script,
    Other
};

inline constexpr int kMarkerShades = 6;

/// Ids that are close get like colours, as they usually belong to one set of art.
QColor schematicColour(int tileId);
/// 80 by 36, covering exactly the square's own pixels. Ribs tell a roof from the floor around it.
QImage schematicTile(int tileId, bool ribbed = false);
/// `direction` is on the map, and `turn` is the view's. `shade` tells kinds of scenery apart.
Picture markerPicture(Marker marker, int direction, int shade, int turn);

} // namespace lozenge::fallout
