#include "core/exports/standalone_map.h"

#include "core/formats/file_paths.h"
#include "core/map/file_references.h"
#include "core/map/templates.h"

namespace lozenge {
namespace {

/// Editors measure the image, but games believe the file.
void stateSize(ImageRef &image)
{
    if (!image.pixels.isNull())
        image.declaredSize = image.pixels.size();
}

/// An editor forgives a wrong case, and takes ".." to undo a symbolic link. A game does neither.
std::optional<FileRef> spelledAnew(const UsedFile &used, const PartPlace &)
{
    const QString &written = used.file.written;
    if (isMisspelled(used.file) || (written.startsWith(u"../") && !written.endsWith(u'/')))
        return FileRef{used.file.path, {}};
    return {};
}

void resolveObjects(ObjectList &objects, const Map &map)
{
    for (int i = 0; i < objects.size(); ++i) {
        if (objects[i].source && objects[i].source->loadError.isEmpty())
            detachFromTemplate(objects.edit(i));
        if (objects[i].gid != 0 && objects[i].size == Vec{}) {
            const QRect art = map.picture(objects[i].gid).rect;
            objects.edit(i).size = {static_cast<double>(art.width()), static_cast<double>(art.height())};
        }
    }
}

void embedTileset(Tileset &tileset, const Map &map)
{
    tileset.source = {};
    stateSize(tileset.image);
    // A save repeats a stale or missing count, as it is part of how the file was spelled.
    if (tileset.declaredTileCount != tileset.tileCount() || tileset.declaredColumns != tileset.columns())
        tileset.foreign.reset();
    for (Tile &tile : tileset.tiles) {
        stateSize(tile.image);
        resolveObjects(tile.collision, map);
    }
}

} // namespace

Map standaloneMap(const Map &map)
{
    Map whole = walkParts(map, referenceVisitor(Reach::Everything, spelledAnew)).value_or(map);
    for (MapTileset &entry : whole.tilesets) {
        if (entry.tileset->loadError.isEmpty())
            embedTileset(entry.tileset.edit(), map);
    }
    for (Layer *layer : whole.allLayers()) {
        stateSize(layer->image);
        resolveObjects(layer->objects, map);
    }
    return whole;
}

} // namespace lozenge
