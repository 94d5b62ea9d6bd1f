// Fallout 1 and 2 maps (MAP and SAV) as ordinary maps. docs/fallout.md describes the layout.
#pragma once

#include "core/formats/map_file.h"
#include "core/map/property_types.h"

namespace lozenge::fallout {

/// Plain or gzipped. `path` names the file in errors, and game data is looked for beside it.
Result<Map> readMap(const QByteArray &bytes, const QString &path, const LoadOptions &options);
/// The map with this number in the maps.txt of another map's game.
Result<Map> readListedMap(const Map &neighbour, int number);
/// Refuses content that a MAP cannot hold, with the cause and the place.
Result<QByteArray> writeMap(const Map &map, const QString &path);
/// What writeMap() accepts but does not store, such as art and custom properties, and what the game's lists
/// lack; a sentence each.
QStringList losses(const Map &map);
/// What would stop the map from being written, and what the game would trip over. Empty for other maps.
QStringList problems(const Map &map);

/// Whether it has Fallout's grid and size, and elevations.
bool isFalloutMap(const Map &map);
/// Three empty elevations and a header, with no tileset.
Map blankMap();
/// In place of the tilesets on those gids. Painted cells keep their numbers, as they would on saving a MAP.
void useGameTiles(Map &map);
/// Gives a Fallout map the game's art, or the schematic where that is missing. Does nothing to other maps.
void attachArt(Map &map, const QString &path, const LoadOptions &options);

/// The enums and classes of Fallout's fields. Fields at their class's default are left out of the map.
PropertyTypes propertyTypes();

} // namespace lozenge::fallout
