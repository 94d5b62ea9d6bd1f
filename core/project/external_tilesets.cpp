#include "core/project/external_tilesets.h"

#include "core/formats/tiled/tiled_file.h"

namespace lozenge {

QMap<QString, Cow<Tileset>> externalTilesets(const Map &map)
{
    QMap<QString, Cow<Tileset>> found;
    for (const MapTileset &entry : map.tilesets) {
        if (!entry.tileset->source.path.isEmpty())
            found.insert(entry.tileset->source.path, entry.tileset);
    }
    return found;
}

QStringList unsavedTilesets(const Map &map, const Map &onDisk)
{
    QStringList paths;
    for (const Tileset *tileset : tiled::changedTilesets(map, &onDisk))
        paths.append(tileset->source.path);
    return paths;
}

void putExternalTileset(Map &map, const Cow<Tileset> &tileset)
{
    for (MapTileset &entry : map.tilesets) {
        if (entry.tileset->source.path == tileset->source.path)
            entry.tileset = tileset;
    }
}

Map forgettingTilesets(Map map, const QStringList &paths)
{
    for (MapTileset &entry : map.tilesets) {
        if (paths.contains(entry.tileset->source.path))
            entry.tileset = Cow(Tileset{.source = entry.tileset->source});
    }
    return map;
}

} // namespace lozenge
