// The map's own fields, properties, unknown parts, order and tilesets. The layers are in combine_layers.cpp.
#include "core/merge/combiner.h"

#include "core/base/tr.h"
#include "core/map/game.h"
#include "core/map/gids.h"
#include "core/merge/unknown_parts.h"

#include <QFileInfo>

#include <ranges>

namespace lozenge::merge {
namespace {

template <class Key, class T>
const T *valueIn(const QMap<Key, T> &map, const Key &key)
{
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &*found;
}

QMap<QString, TerrainSet> byName(const QList<TerrainSet> &sets, QStringList &order)
{
    QMap<QString, TerrainSet> named;
    for (const TerrainSet &set : sets) {
        QString key = set.name;
        while (named.contains(key))
            key += u'\'';
        named.insert(key, set);
        order.append(key);
    }
    return named;
}

const MapTileset *entryAt(const Map &map, Gid firstGid)
{
    const auto found = std::ranges::find(map.tilesets, firstGid, &MapTileset::firstGid);
    return found == map.tilesets.end() ? nullptr : &*found;
}

} // namespace

bool Combiner::takesTheirs(bool oursChanged, bool theirsChanged, const std::function<Change()> &describe) const
{
    if (!oursChanged || (!theirsChanged && m_asks == Asks::Conflicts))
        return !oursChanged;
    Change change = describe();
    return m_judge(change);
}

Combiner::Place Combiner::within(Place place, const QString &part)
{
    place.part += (place.part.isEmpty() || part.isEmpty() ? "" : ", ") + part;
    return place;
}

template <class Key, class T, class Both>
void Combiner::keyed(const Place &place, const QString &noun, Three<QMap<Key, T>> maps, QMap<Key, T> &out,
                     Both both) const
{
    QMap<Key, T> all = *maps.theirs;
    all.insert(*maps.ours);
    for (const Key &key : all.keys()) {
        const Three<T> parts{valueIn(*maps.base, key), valueIn(*maps.ours, key), valueIn(*maps.theirs, key)};
        if (parts.ours && parts.theirs && same(*parts.ours, *parts.theirs))
            continue;
        const Place here = within(place, noun.arg(spell(key)));
        if (parts.ours && parts.theirs)
            both(here, parts, out[key]);
        else if (const T *kept = oneSided(here, parts, [](const T &a, const T &b) { return same(a, b); }))
            out.insert(key, *kept);
        else
            out.remove(key);
    }
}

void Combiner::properties(const Place &place, Three<Properties> lists, Properties &out) const
{
    if (same(*lists.ours, *lists.theirs))
        return;
    QStringList names;
    for (const Property &property : *lists.ours + *lists.theirs)
        names.append(property.name);
    names.removeDuplicates();
    for (const QString &name : std::as_const(names)) {
        const Three<Property> parts{findProperty(*lists.base, name), findProperty(*lists.ours, name),
                                    findProperty(*lists.theirs, name)};
        if (m_game && m_game->isBookkeeping(name))
            continue;
        const Place here = within(place, Tr::tr("property %1").arg(spell(name)));
        if (!parts.ours || !parts.theirs) {
            if (const Property *kept =
                    oneSided(here, parts, [](const Property &a, const Property &b) { return same(a, b); }))
                setProperty(out, *kept);
            else
                removeProperty(out, name);
            continue;
        }
        Property merged = *parts.ours;
        if (merged.type == PropertyType::Class && parts.theirs->type == merged.type
            && parts.theirs->customType == merged.customType) {
            properties(here, parts[&Property::members], merged.members);
            unknownParts(here, parts[&Property::foreign], merged.foreign);
        } else {
            const Property none;
            value(here, {}, {parts.base ? parts.base : &none, parts.ours, parts.theirs}, merged);
        }
        if (merged != *parts.ours)
            setProperty(out, merged);
    }
}

void Combiner::unknownParts(const Place &place, Three<ForeignData> forms, ForeignData &out) const
{
    out = combineUnknownParts(*forms.base, *forms.ours, *forms.theirs, [&](const QString &name, bool isConflict) {
        return takesTheirs(true, isConflict, [&] {
            return within(place, name.isEmpty() ? Tr::tr("a comment") : Tr::tr("unknown part %1").arg(spell(name)));
        });
    });
}

Combiner::Ids Combiner::order(const Place &place, Three<Ids> lists, const QSet<int> &members,
                              const std::function<bool(int, int)> &ranks) const
{
    if (*lists.ours == *lists.theirs && std::ssize(*lists.ours) == members.size())
        return *lists.ours;
    const auto setOf = [](const Ids &ids) { return QSet<int>(ids.begin(), ids.end()); };
    const auto only = [](Ids ids, const QSet<int> &wanted) {
        std::erase_if(ids, [&wanted](int id) { return !wanted.contains(id); });
        return ids;
    };
    const QSet<int> common = setOf(only(only(*lists.base, setOf(*lists.ours)), setOf(*lists.theirs)));
    const Ids base = only(*lists.base, common);
    const Ids ours = only(*lists.ours, common);
    const Ids theirs = only(*lists.theirs, common);
    const bool followsTheirs = ours != theirs && takesTheirs(ours != base, theirs != base, [&] { return place; });

    // What is not common goes after the common one that it followed on its own side.
    constexpr int kStart = std::numeric_limits<int>::min();
    QHash<int, std::array<Ids, 2>> runs;
    QSet<int> placed = common;
    for (const auto [side, list] : std::views::enumerate(std::array{lists.ours, lists.theirs})) {
        int anchor = kStart;
        for (const int id : *list) {
            if (common.contains(id))
                anchor = id;
            else if (members.contains(id) && !placed.contains(id))
                runs[anchor][side].push_back(*placed.insert(id));
        }
    }
    Ids result;
    const auto appendRuns = [&](int anchor) {
        auto [first, second] = runs.value(anchor);
        if (!first.empty() && !second.empty() && ranks(second.front(), first.front()))
            std::swap(first, second);
        result.append_range(first);
        result.append_range(second);
    };
    appendRuns(kStart);
    for (const int id : followsTheirs ? theirs : ours) {
        if (members.contains(id))
            result.push_back(id);
        appendRuns(id);
    }
    QList<int> strays = (members - placed).values();
    std::ranges::sort(strays);
    result.append_range(strays);
    return result;
}

void Combiner::tile(const Place &place, Three<Tile> tiles, Tile &out) const
{
    const auto field = [&](const QString &name, auto member) { value(place, name, tiles[member], out.*member); };
    field(Tr::tr("class"), &Tile::className);
    field(Tr::tr("probability"), &Tile::probability);
    field(Tr::tr("image"), &Tile::image);
    field(Tr::tr("part of the image"), &Tile::imageRect);
    field(Tr::tr("animation"), &Tile::animation);
    field(Tr::tr("collision shapes"), &Tile::collision);
    properties(place, tiles[&Tile::properties], out.properties);
    unknownParts(place, tiles[&Tile::foreign], out.foreign);
}

void Combiner::tileset(const Place &place, Three<Tileset> sets, Tileset &out) const
{
    const auto field = [&](const QString &name, auto member) { return value(place, name, sets[member], out.*member); };
    field(Tr::tr("name"), &Tileset::name);
    field(Tr::tr("class"), &Tileset::className);
    bool isRecut = field(Tr::tr("image"), &Tileset::image);
    isRecut |= field(Tr::tr("spacing"), &Tileset::spacing);
    isRecut |= field(Tr::tr("margin"), &Tileset::margin);
    if (out.isAtlas())
        isRecut |= field(Tr::tr("tile size"), &Tileset::tileSize);
    else
        out.tileSize = out.tileSize.expandedTo(sets.theirs->tileSize); // That of its largest image.
    if (isRecut)
        out.declaredColumns = out.declaredTileCount = 0;
    field(Tr::tr("offset"), &Tileset::tileOffset);
    field(Tr::tr("object anchor"), &Tileset::objectAlignment);
    field(Tr::tr("drawing size"), &Tileset::renderAtGridSize);
    field(Tr::tr("fill mode"), &Tileset::preserveAspect);
    field(Tr::tr("grid"), &Tileset::isometricGrid);
    field(Tr::tr("grid size"), &Tileset::gridSize);
    field(Tr::tr("allowed turns"), &Tileset::transformations);
    properties(place, sets[&Tileset::properties], out.properties);
    unknownParts(place, sets[&Tileset::foreign], out.foreign);

    // A sheet's tile is there with or without a record.
    const Three<QMap<int, Tile>> given = sets[&Tileset::tiles];
    std::array tiles{*given.base, *given.ours, *given.theirs};
    for (const int id : out.isAtlas() ? tiles[1].keys() + tiles[2].keys() : QList<int>()) {
        for (QMap<int, Tile> &records : tiles)
            records[id];
    }
    keyed(place, Tr::tr("tile %1"), Three{&tiles[0], &tiles[1], &tiles[2]}, out.tiles,
          std::bind_front(&Combiner::tile, this));
    if (!out.isAtlas()) {
        const auto idsOf = [](const Tileset *set) { return set ? Ids(std::from_range, set->tileIds()) : Ids(); };
        const std::array ids{idsOf(sets.base), idsOf(sets.ours), idsOf(sets.theirs)};
        const Ids merged = order(within(place, Tr::tr("order of tiles")), {&ids[0], &ids[1], &ids[2]},
                                 {out.tiles.keyBegin(), out.tiles.keyEnd()}, std::less());
        out.tileOrder = QList(merged.begin(), merged.end());
    }

    QStringList names;
    const Three<QList<TerrainSet>> lists = sets[&Tileset::terrainSets];
    const std::array named{byName(*lists.ours, names), byName(*lists.theirs, names), byName(*lists.base, names)};
    QMap<QString, TerrainSet> merged = named[0];
    keyed(place, Tr::tr("terrain set %1"), Three{&named[2], &named[0], &named[1]}, merged,
          [this](const Place &here, Three<TerrainSet> sides, TerrainSet &set) {
              value(here, Tr::tr("class"), sides[&TerrainSet::className], set.className);
              value(here, Tr::tr("tile"), sides[&TerrainSet::tile], set.tile);
              properties(here, sides[&TerrainSet::properties], set.properties);
              unknownParts(here, sides[&TerrainSet::foreign], set.foreign);
              // Marks count in the list of terrains, so they combine only while it is as long on both sides.
              const bool countAlike = sides.ours->type == sides.theirs->type
                  && (!sides.base
                      || std::min(sides.ours->terrains.size(), sides.theirs->terrains.size())
                          >= sides.base->terrains.size())
                  && sides.base
                  && (sides.ours->terrains.size() == sides.base->terrains.size()
                      || sides.theirs->terrains.size() == sides.base->terrains.size()
                      || same(sides.ours->terrains, sides.theirs->terrains));
              if (!countAlike) {
                  const TerrainSet none;
                  value(here, Tr::tr("terrains and marks"), {sides.base ? sides.base : &none, sides.ours, sides.theirs},
                        set);
                  return;
              }
              value(here, Tr::tr("terrains"), sides[&TerrainSet::terrains], set.terrains);
              keyed(here, Tr::tr("marks of tile %1"), sides[&TerrainSet::marks], set.marks,
                    [this](const Place &at, Three<TerrainMarks> marks, TerrainMarks &kept) {
                        const TerrainMarks none{};
                        value(at, {}, {marks.base ? marks.base : &none, marks.ours, marks.theirs}, kept);
                    });
          });
    out.terrainSets.clear();
    for (const QString &name : std::as_const(names)) {
        if (merged.contains(name))
            out.terrainSets.append(merged.take(name));
    }
}

/// After the layers, as a tileset that one side removed stays if the other has used it.
void Combiner::tilesets(const Three<Map> &maps, Map &out) const
{
    std::vector<MapTileset> all = maps.ours->tilesets;
    std::ranges::copy_if(maps.theirs->tilesets, std::back_inserter(all),
                         [&](const MapTileset &entry) { return !entryAt(*maps.ours, entry.firstGid); });
    std::ranges::sort(all, {}, &MapTileset::firstGid);
    out.tilesets = all;
    std::vector<MapTileset> kept;
    for (const MapTileset &entry : out.tilesets) {
        const auto setIn = [&entry](const Map *map) {
            const MapTileset *found = entryAt(*map, entry.firstGid);
            return found ? &*found->tileset : nullptr;
        };
        const Three<Tileset> sets{setIn(maps.base), setIn(maps.ours), setIn(maps.theirs)};
        const Tileset &any = *entry.tileset;
        const Place place{
            .subject = Change::Subject::Tileset,
            .owner =
                Tr::tr("tileset %1").arg(spell(any.source.empty() ? any.name : QFileInfo(any.source.path).fileName()))};
        Tileset merged = any;
        if (!sets.ours || !sets.theirs) {
            const auto isKept = [&](const Tileset &base, const Tileset &side) {
                bool differs = false;
                Tileset unused = side;
                if (side.source.empty())
                    Combiner(Asks::OurChanges, [&differs](Change &) {
                        return differs = true;
                    }).tileset(place, {&base, &side, &base}, unused);
                return !differs;
            };
            if (!oneSided(place, sets, isKept) && !usesGids(out, gidsOf(out, entry)))
                continue;
        } else if (sets.ours->source.empty() && sets.theirs->source.empty()) {
            tileset(place, sets, merged);
        } else if (value(place, Tr::tr("file"), sets[&Tileset::source], merged.source)) {
            merged = *sets.theirs;
        }
        kept.push_back(entry);
        if (merged != any)
            kept.back().tileset = Cow(std::move(merged));
        if (sets.ours && sets.theirs)
            unknownParts(place,
                         Three{entryAt(*maps.base, entry.firstGid), &entry,
                               entryAt(*maps.theirs, entry.firstGid)}[&MapTileset::foreign],
                         kept.back().foreign);
    }
    out.tilesets = std::move(kept);
}

Map Combiner::combine(const Three<Map> &maps, bool keepsOrder)
{
    m_game = maps.ours->game;
    m_keepsOrder = keepsOrder;
    Map out = *maps.ours;
    const Place place{.owner = Tr::tr("map")};
    const auto field = [&](const QString &name, auto member) { value(place, name, maps[member], out.*member); };
    field(Tr::tr("grid"), &Map::spec);
    field(Tr::tr("infinite"), &Map::infinite);
    field(Tr::tr("class"), &Map::className);
    field(Tr::tr("background"), &Map::background);
    field(Tr::tr("parallax origin"), &Map::parallaxOrigin);
    properties(place, maps[&Map::properties], out.properties);
    unknownParts(place, maps[&Map::foreign], out.foreign);
    out.nextObjectId = std::max(out.nextObjectId, maps.theirs->nextObjectId);
    out.nextLayerId = std::max(out.nextLayerId, maps.theirs->nextLayerId);
    layers(maps, out);
    for (const Layer *layer : out.allLayers())
        out.nextLayerId = std::max(out.nextLayerId, layer->id + 1);
    tilesets(maps, out);
    return out;
}

} // namespace lozenge::merge
