#include "core/edit/safety/external_tilesets.h"

#include <QStringList>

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
    const QMap<QString, Cow<Tileset>> saved = externalTilesets(onDisk);
    QStringList paths;
    for (const Cow<Tileset> &tileset : externalTilesets(map)) {
        if (tileset->loadError.isEmpty() && tileset != saved.value(tileset->source.path))
            paths.append(tileset->source.path);
    }
    return paths;
}

void putExternalTileset(Map &map, const Cow<Tileset> &tileset)
{
    for (MapTileset &entry : map.tilesets) {
        if (entry.tileset->source.path == tileset->source.path)
            entry.tileset = tileset;
    }
}

Map withoutTilesets(Map map, const QStringList &paths)
{
    std::erase_if(map.tilesets, [&](const MapTileset &entry) { return paths.contains(entry.tileset->source.path); });
    return map;
}

} // namespace lozenge
