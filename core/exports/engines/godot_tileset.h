#pragma once

#include "core/exports/engines/godot_text.h"

namespace lozenge::engines::godot {

/// The shape, layout and size under which Godot puts its cells where the stage has them.
struct GridShape {
    explicit GridShape(const Stage &stage);

    std::string settings; ///< A TileSet's lines.
    Vec position;         ///< Of a layer with no offset.
    bool picksAlike = true;
};

/// What a cell of a TileMapLayer holds.
struct CellTile {
    std::uint16_t source = 0;
    std::uint16_t column = 0;
    std::uint16_t row = 0;
    std::uint16_t alternative = 0; ///< With the flip bits.
};

struct TileSetFile {
    QString name;
    std::unordered_map<Gid, CellTile> tiles; ///< For every gid on the stage's tile layers.
};

/// One TileSet with every tile of the map's tilesets, and the flipped ones that Godot would misplace. Maps that come
/// to the same share it.
TileSetFile addTileSet(Stage &stage, MapFiles &files);

/// Whether a collision shape holds only what comes from above.
bool isOneWay(const Object &shape);

} // namespace lozenge::engines::godot
