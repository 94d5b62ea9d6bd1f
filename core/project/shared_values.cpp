#include "core/project/shared_values.h"

#include "core/formats/map_file.h"
#include "core/map/gids.h"
#include "core/map/templates.h"

#include <ranges>

namespace lozenge {
namespace {

template <class T>
void replay(const T &before, const T &after, T &onto);

/// Replays these members one by one.
template <class T, class... Members>
void replayMembers(const T &before, const T &after, T &onto, Members... members)
{
    (replay(before.*members, after.*members, onto.*members), ...);
}

template <class T>
void replayParts(const T & /*before*/, const T &after, T &onto)
{
    onto = after;
}

template <class Value>
void replayParts(const QMap<int, Value> &before, const QMap<int, Value> &after, QMap<int, Value> &onto)
{
    for (const int id : before.keys() + after.keys()) {
        if (before.contains(id) == after.contains(id) && before[id] == after[id])
            continue;
        replay(before[id], after[id], onto[id]);
        if (!after.contains(id) && onto[id] == Value{})
            onto.remove(id);
    }
}

void replayParts(const Properties &before, const Properties &after, Properties &onto)
{
    for (const Property &property : before) {
        if (!findProperty(after, property.name))
            removeProperty(onto, property.name);
    }
    for (const Property &property : after) {
        if (const Property *old = findProperty(before, property.name); !old || *old != property)
            setProperty(onto, property);
    }
}

void replayParts(const Tile &before, const Tile &after, Tile &onto)
{
    replayMembers(before, after, onto, &Tile::className, &Tile::probability, &Tile::image, &Tile::imageRect,
                  &Tile::animation, &Tile::collision, &Tile::properties, &Tile::foreign);
}

void replayParts(const TerrainSet &before, const TerrainSet &after, TerrainSet &onto)
{
    replayMembers(before, after, onto, &TerrainSet::name, &TerrainSet::className, &TerrainSet::type, &TerrainSet::tile,
                  &TerrainSet::terrains, &TerrainSet::marks, &TerrainSet::properties);
}

void replayParts(const QList<TerrainSet> &before, const QList<TerrainSet> &after, QList<TerrainSet> &onto)
{
    const auto indexIn = [](const QList<TerrainSet> &sets, const QString &name) {
        const auto found = std::ranges::find(sets, name, &TerrainSet::name);
        return found == sets.end() ? -1 : found - sets.begin();
    };
    for (const auto &[index, old] : std::views::enumerate(before)) {
        const qsizetype now = before.size() == after.size() ? index : indexIn(after, old.name);
        if (const qsizetype there = indexIn(onto, old.name); there >= 0 && now >= 0)
            replay(old, after[now], onto[there]);
        else if (there >= 0)
            onto.removeAt(there);
    }
    for (const TerrainSet &set : after) {
        if (before.size() != after.size() && indexIn(before, set.name) < 0)
            onto.append(set);
    }
}

void replayParts(const Object &before, const Object &after, Object &onto)
{
    replayMembers(before, after, onto, &Object::name, &Object::className, &Object::size, &Object::rotation,
                  &Object::opacity, &Object::visible, &Object::shape, &Object::points, &Object::text,
                  &Object::properties);
}

template <class T>
void replay(const T &before, const T &after, T &onto)
{
    if (onto == before)
        onto = after;
    else if (before != after)
        replayParts(before, after, onto);
}

Tileset numberedAs(Tileset tileset, const Tileset &model)
{
    if (tileset.renumberings != model.renumberings) {
        renumberTileRecords(tileset, [&, old = tileset](int id) { return followTileId(old, model, id); });
        tileset.renumberings = model.renumberings;
    }
    return tileset;
}

Tileset replayedTileset(const Tileset &before, const Tileset &after, const Tileset &onto)
{
    const Tileset &model = before.renumberings == after.renumberings ? onto : after;
    Tileset result = numberedAs(onto, model);
    using T = Tileset;
    replayMembers(numberedAs(before, model), numberedAs(after, model), result, &T::name, &T::className, &T::tileSize,
                  &T::spacing, &T::margin, &T::declaredTileCount, &T::declaredColumns, &T::tileOffset,
                  &T::objectAlignment, &T::renderAtGridSize, &T::preserveAspect, &T::isometricGrid, &T::gridSize,
                  &T::transformations, &T::image, &T::tiles, &T::tileOrder, &T::terrainSets, &T::properties,
                  &T::foreign);
    return result;
}

} // namespace

bool isSameValue(const SharedValue &a, const SharedValue &b)
{
    if (a.index() != b.index())
        return false;
    const SharedValue other = respelled(b, fileOf(a));
    return a.index() == 0 ? a == other : *std::get<1>(a) == *std::get<1>(other);
}

SharedValue replayed(const SharedValue &before, const SharedValue &after, const SharedValue &onto)
{
    if (isSameValue(before, onto))
        return respelled(after, fileOf(onto));
    if (onto.index() == 0)
        return Cow(replayedTileset(*std::get<0>(before), *std::get<0>(after), *std::get<0>(onto)));
    const ObjectTemplate &old = *std::get<1>(before);
    const ObjectTemplate &edited = *std::get<1>(after);
    ObjectTemplate result = *std::get<1>(onto);
    replay(old.object, edited.object, result.object);
    if (old.object.gid != edited.object.gid || old.tileset != edited.tileset) {
        result.object.gid = edited.object.gid;
        result.tileset = edited.tileset;
    }
    return std::make_shared<const ObjectTemplate>(std::move(result));
}

SharedValue succeeding(const SharedValue &old, SharedValue fresh)
{
    if (old.index() != 0 || fresh.index() != 0)
        return fresh;
    const Tileset &before = *std::get<0>(old);
    Tileset &after = std::get<0>(fresh).edit();
    after.renumberings = before.renumberings;
    const ColumnChange change{before.numberedColumns(), after.numberedColumns()};
    if (before.isAtlas() && after.isAtlas() && before.tileSize == after.tileSize && before.margin == after.margin
        && before.spacing == after.spacing && change.from != change.to && std::min(change.from, change.to) > 0)
        after.renumberings.append(change);
    return fresh;
}

SharedTemplate withTilesetVersion(SharedTemplate source, const Cow<Tileset> &version)
{
    if (!source->tileset || source->tileset->tileset == version)
        return source;
    ObjectTemplate result = *source;
    MapTileset &entry = *result.tileset;
    if (const Gid plain = withoutFlags(result.object.gid); plain >= entry.firstGid) {
        if (const int id = followTileId(*entry.tileset, *version, static_cast<int>(plain - entry.firstGid)); id >= 0)
            result.object.gid += entry.firstGid + id - plain;
    }
    entry.tileset = version;
    return std::make_shared<const ObjectTemplate>(std::move(result));
}

Result<> saveValue(const SharedValue &value, const QString &path)
{
    return value.index() == 0 ? saveTileset(*std::get<0>(value), path) : saveTemplate(*std::get<1>(value), path);
}

} // namespace lozenge
