// Changes to a map's tilesets that keep every cell and object on its tile.
#pragma once

#include "core/map/map.h"

#include <functional>

namespace lozenge {

/// Null when no tileset begins there.
const Tileset *findTileset(const Map &map, Gid firstGid);
/// False for one whose file could not be read, and for a game's own art.
bool isEditable(const Tileset &tileset);

/// If it grows into the numbers of the next tileset, those after it are renumbered.
void editTileset(Map &map, Gid firstGid, const std::function<void(Tileset &)> &change);
/// A sheet's tile that is left with nothing to say loses its record.
void editTiles(Map &map, Gid firstGid, const QList<int> &ids, const std::function<void(Tile &)> &change);
/// Cells and objects keep their tile ids.
void replaceTileset(Map &map, Gid firstGid, Tileset replacement);
/// With the cells and objects that use it.
void removeTileset(Map &map, Gid firstGid);
/// How many cells and objects use the tileset or, when `ids` is not empty, those tiles of it.
qint64 countUses(const Map &map, Gid firstGid, const QList<int> &ids = {});

/// To a collection, each with a new id.
void addTiles(Tileset &collection, const QList<ImageRef> &images);
/// From a collection, with the cells, objects, frames and terrain marks that use them.
void removeTiles(Map &map, Gid firstGid, const QList<int> &ids);

/// Whether a sheet's image has gained or lost columns. Either of the next two settles that.
bool misfitsImage(const Tileset &tileset);
/// Renumbers its tiles, so that each use shows the same place in the image as before.
void adjustToImage(Map &map, Gid firstGid);
/// For a sheet that was laid out anew with its tiles in the same order.
void keepTileIds(Map &map, Gid firstGid);

} // namespace lozenge
