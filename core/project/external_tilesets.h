// The tilesets of a map that have files of their own, known by those files' paths.
#pragma once

#include "core/map/map.h"

namespace lozenge {

QMap<QString, Cow<Tileset>> externalTilesets(const Map &map);
/// The files that saving the map has to write as well.
QStringList unsavedTilesets(const Map &map, const Map &onDisk);
/// Puts the tileset wherever the map uses that file.
void putExternalTileset(Map &map, const Cow<Tileset> &tileset);
/// For a map that stands for what is on disk: it forgets what those files hold, so that saving writes them.
Map forgettingTilesets(Map map, const QStringList &paths);

} // namespace lozenge
