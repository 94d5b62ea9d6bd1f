#include "core/formats/exports/standalone_map.h"

namespace lozenge {
namespace {

void resolveTemplates(ObjectList &objects)
{
    for (int i = 0; i < objects.size(); ++i) {
        if (!objects[i].source || !objects[i].source->loadError.isEmpty())
            continue;
        Object &object = objects.edit(i);
        const Properties own = std::exchange(object.properties, object.source->object.properties);
        for (const Property &property : own)
            setProperty(object.properties, property);
        object.source.reset();
        object.overrides = 0;
    }
}

} // namespace

Map standaloneMap(Map map)
{
    for (MapTileset &entry : map.tilesets) {
        if (!entry.tileset->loadError.isEmpty())
            continue;
        Tileset &tileset = entry.tileset.edit();
        tileset.source = {};
        for (Tile &tile : tileset.tiles)
            resolveTemplates(tile.collision);
    }
    for (Layer *layer : map.allLayers())
        resolveTemplates(layer->objects);
    return map;
}

} // namespace lozenge
