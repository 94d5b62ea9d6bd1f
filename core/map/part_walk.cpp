#include "core/map/part_walk.h"

#include <map>

namespace lozenge {
namespace {

/// Copies `old` into `changed` at the first change, and then lets `put` store the new part there.
template <class Whole, class Part, class Put>
void takePart(std::optional<Whole> &changed, const Whole &old, std::optional<Part> part, Put put)
{
    if (!part)
        return;
    if (!changed)
        changed = old;
    std::invoke(put, *changed) = std::move(*part);
}

class PartWalk {
public:
    explicit PartWalk(const PartVisitor &visitor) : m_visitor(visitor) {}

    std::optional<Map> walk(const Map &map)
    {
        m_map = &map;
        std::optional<Map> changed;
        walkProperties(changed, map, {});
        takePart(changed, map, walkEach(map.tilesets, {}), &Map::tilesets);
        takePart(changed, map, walkEach(map.layers, {}), &Map::layers);
        return changed;
    }

    std::optional<Tileset> walkInside(const Tileset &tileset, PartPlace place)
    {
        place.tileset = &tileset;
        std::optional<Tileset> changed;
        takePart(changed, tileset, walk(tileset.image, place), &Tileset::image);
        walkProperties(changed, tileset, place);
        takePart(changed, tileset, walkEach(tileset.terrainSets, place), &Tileset::terrainSets);
        for (auto tile = tileset.tiles.begin(); tile != tileset.tiles.end(); ++tile) {
            place.tile = tile.key();
            takePart(changed, tileset, walk(*tile, place), [&](Tileset &to) -> Tile & { return to.tiles[place.tile]; });
        }
        return changed;
    }

    std::optional<ObjectTemplate> walkInside(const ObjectTemplate &source, PartPlace place)
    {
        place.source = &source;
        std::optional<ObjectTemplate> changed;
        if (source.tileset)
            takePart(changed, source, walk(*source.tileset, place), &ObjectTemplate::tileset);
        takePart(changed, source, walk(source.object, place), &ObjectTemplate::object);
        return changed;
    }

private:
    using SharedSource = std::shared_ptr<const ObjectTemplate>;

    template <class Owner>
    void walkProperties(std::optional<Owner> &changed, const Owner &owner, const PartPlace &place)
    {
        if (m_visitor.properties && !owner.properties.isEmpty())
            takePart(changed, owner, m_visitor.properties(owner.properties, classOf(owner, place), place),
                     &Owner::properties);
        if (m_visitor.className && !owner.className.isEmpty() && reachesClassOf(owner))
            takePart(changed, owner, m_visitor.className(owner.className), &Owner::className);
    }

    static bool reachesClassOf(const auto & /*owner*/) { return true; }
    bool reachesClassOf(const Object &object) const
    {
        return m_visitor.reach == Reach::Everything || !object.source || (object.overrides & ClassField) != 0;
    }

    static QString classOf(const auto &owner, const PartPlace & /*place*/) { return owner.className; }
    QString classOf(const Object &object, const PartPlace &place) const
    {
        if (!place.source)
            return m_map ? effectiveClass(*m_map, object) : object.className;
        Map numbering;
        if (place.source->tileset)
            numbering.tilesets = {*place.source->tileset};
        return effectiveClass(numbering, object);
    }

    template <class List>
    std::optional<List> walkEach(const List &list, const PartPlace &place)
    {
        std::optional<List> changed;
        for (decltype(list.size()) i = 0; i < list.size(); ++i) {
            takePart(changed, list, walk(list[i], place), [i](List &to) -> auto & {
                if constexpr (std::is_same_v<List, ObjectList>)
                    return to.edit(i);
                else
                    return to[i];
            });
        }
        return changed;
    }

    std::optional<FileRef> walk(const FileRef &file, FileUse use, const QString &loadError,
                                const PartPlace &place) const
    {
        return m_visitor.file && !file.empty() ? m_visitor.file(file, use, loadError, place) : std::nullopt;
    }

    std::optional<ImageRef> walk(const ImageRef &image, const PartPlace &place) const
    {
        return m_visitor.image && !image.empty() ? m_visitor.image(image, place) : std::nullopt;
    }

    std::optional<Terrain> walk(const Terrain &terrain, const PartPlace &place)
    {
        std::optional<Terrain> changed;
        walkProperties(changed, terrain, place);
        return changed;
    }

    std::optional<TerrainSet> walk(const TerrainSet &set, const PartPlace &place)
    {
        std::optional<TerrainSet> changed;
        walkProperties(changed, set, place);
        takePart(changed, set, walkEach(set.terrains, place), &TerrainSet::terrains);
        return changed;
    }

    std::optional<Tile> walk(const Tile &tile, const PartPlace &place)
    {
        std::optional<Tile> changed;
        takePart(changed, tile, walk(tile.image, place), &Tile::image);
        walkProperties(changed, tile, place);
        takePart(changed, tile, walkEach(tile.collision, place), &Tile::collision);
        return changed;
    }

    std::optional<MapTileset> walk(const MapTileset &entry, PartPlace place)
    {
        const Tileset &tileset = *entry.tileset;
        const auto [known, isNew] = m_tilesets.try_emplace(&tileset);
        if (isNew) {
            place.tileset = &tileset;
            std::optional<FileRef> name = walk(tileset.source, FileUse::Tileset, tileset.loadError, place);
            std::optional<Tileset> changed;
            if (m_visitor.reach == Reach::Everything || tileset.source.empty())
                changed = walkInside(tileset, place);
            takePart(changed, tileset, std::move(name), &Tileset::source);
            if (changed)
                known->second = Cow(std::move(*changed));
        }
        std::optional<MapTileset> changed;
        takePart(changed, entry, known->second, &MapTileset::tileset);
        return changed;
    }

    std::optional<SharedSource> walk(const SharedSource &source, const PartPlace &place)
    {
        const auto [known, isNew] = m_templates.try_emplace(source.get());
        if (isNew) {
            std::optional<FileRef> name = walk(source->file, FileUse::Template, source->loadError, place);
            std::optional<ObjectTemplate> changed;
            if (m_visitor.reach == Reach::Everything)
                changed = walkInside(*source, place);
            takePart(changed, *source, std::move(name), &ObjectTemplate::file);
            if (changed)
                known->second = std::make_shared<const ObjectTemplate>(std::move(*changed));
        }
        return known->second;
    }

    std::optional<Object> walk(const Object &object, PartPlace place)
    {
        if (!place.source || !place.object)
            place.object = &object;
        std::optional<Object> changed;
        walkProperties(changed, object, place);
        if (object.source)
            takePart(changed, object, walk(object.source, place), &Object::source);
        return changed;
    }

    std::optional<Layer> walk(const Layer &layer, PartPlace place)
    {
        place.layer = &layer;
        std::optional<Layer> changed;
        takePart(changed, layer, walk(layer.image, place), &Layer::image);
        walkProperties(changed, layer, place);
        takePart(changed, layer, walkEach(layer.objects, place), &Layer::objects);
        takePart(changed, layer, walkEach(layer.children, place), &Layer::children);
        return changed;
    }

    const PartVisitor &m_visitor;
    const Map *m_map = nullptr;
    // What was shared before the walk is shared after it.
    std::map<const Tileset *, std::optional<Cow<Tileset>>> m_tilesets;
    std::map<const ObjectTemplate *, std::optional<SharedSource>> m_templates;
};

} // namespace

QString effectiveClass(const Map &map, const Object &object)
{
    const TileRef ref = object.className.isEmpty() ? map.tileRef(object.gid) : TileRef();
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    return tile ? tile->className : object.className;
}

std::optional<Map> walkParts(const Map &map, const PartVisitor &visitor) { return PartWalk(visitor).walk(map); }

std::optional<Tileset> walkParts(const Tileset &tileset, const PartVisitor &visitor)
{
    return PartWalk(visitor).walkInside(tileset, {});
}

std::optional<ObjectTemplate> walkParts(const ObjectTemplate &objectTemplate, const PartVisitor &visitor)
{
    return PartWalk(visitor).walkInside(objectTemplate, {});
}

} // namespace lozenge
