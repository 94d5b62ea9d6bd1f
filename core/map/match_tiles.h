// The special tiles of rule maps.
#pragma once

#include "core/map/tileset.h"

#include <optional>

namespace lozenge {

/// In the order of their ids in the built-in tileset.
enum class MatchType : std::uint8_t { Negate, Ignore, NonEmpty, Empty, Other };

/// Whether the reference is to the tileset that Tiled has built in, and that is no file.
bool namesMatchTiles(const FileRef &file);
/// That tileset, with pictures of our own.
Cow<Tileset> matchTiles();
/// From the tile's property MatchType. Empty for an ordinary tile.
std::optional<MatchType> matchTypeOf(const Tileset &tileset, int id);

} // namespace lozenge
