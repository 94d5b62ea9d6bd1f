#include "core/base/tr.h"
#include "core/formats/tiled/parts.h"
#include "core/map/gids.h"

namespace lozenge::tiled {
namespace {

/// A fact of a map's tileset entry: the file does not list it.
constexpr std::string_view kForTemplates = "for-templates";

bool inheritsTile(const Object &object)
{
    return object.source && (object.overrides & TileField) == 0 && object.source->tileset
        && withoutFlags(object.source->object.gid) >= object.source->tileset->firstGid;
}

Gid firstGidFor(Map &map, const Cow<Tileset> &tileset)
{
    const auto listed = std::ranges::find_if(map.tilesets, [&](const MapTileset &entry) {
        return entry.tileset->source.path == tileset->source.path
            && (!tileset->source.empty() || entry.tileset.sharesWith(tileset));
    });
    if (listed != map.tilesets.end())
        return listed->firstGid;
    const Gid firstGid = map.addTileset(tileset);
    setFact(map.tilesets.back().foreign, kForTemplates, "1");
    return firstGid;
}

bool statesGids(const Map &map, GidRange range)
{
    bool stated = false;
    forEachGid(map, range, [&](Gid, const Object *object) { stated = stated || !object || !inheritsTile(*object); });
    return stated;
}

} // namespace

ObjectTemplate readTemplate(Element &root, Loader &loader)
{
    ObjectTemplate result;
    if (root.json())
        root.usual("type", Kind::Text, "template", When::New);
    root.child("tileset", [&](Element &entry) { result.tileset = readTilesetEntry(entry, loader); });
    if (!root.child("object", [&](Element &object) { readObject(object, loader, result.object); }))
        root.refuse(Tr::tr("the template has no object"));
    result.foreign = root.form();
    return result;
}

void writeTemplate(Draft &root, const ObjectTemplate &objectTemplate)
{
    root.keep(objectTemplate.foreign);
    if (root.json())
        root.usual("type", Kind::Text, "template", When::New);
    if (objectTemplate.tileset)
        root.child("tileset", true,
                   [entry = &*objectTemplate.tileset](Draft &draft) { writeTilesetEntry(draft, *entry); });
    root.child("object", true, [&objectTemplate](Draft &object) { writeObject(object, objectTemplate.object); });
}

void inheritTiles(Map &map)
{
    std::unordered_map<const ObjectTemplate *, Gid> gids;
    for (Layer *layer : map.allLayers()) {
        for (int index = 0; index < layer->objects.size(); ++index) {
            if (!inheritsTile(layer->objects[index]))
                continue;
            Object &object = layer->objects.edit(index);
            const ObjectTemplate &source = *object.source;
            Gid &gid = gids[&source];
            if (gid == 0 && source.tileset)
                gid = source.object.gid - source.tileset->firstGid + firstGidFor(map, source.tileset->tileset);
            object.gid = gid;
        }
    }
}

std::vector<const MapTileset *> listedTilesets(const Map &map)
{
    std::vector<const MapTileset *> listed;
    for (const MapTileset &entry : map.tilesets) {
        if (factOf(entry.foreign, kForTemplates).empty() || statesGids(map, gidsOf(map, entry)))
            listed.push_back(&entry);
    }
    if (!listed.empty() && listed.front() != &map.tilesets.front()) // A file's first tileset begins at 1.
        listed.insert(listed.begin(), &map.tilesets.front());
    return listed;
}

} // namespace lozenge::tiled
