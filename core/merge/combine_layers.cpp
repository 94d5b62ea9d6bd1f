// The layers of three versions, with their cells and objects.
#include "core/base/tr.h"
#include "core/map/game.h"
#include "core/merge/combiner.h"

#include <map>
#include <ranges>
#include <set>

namespace lozenge::merge {
namespace {

/// Splits cells into the areas that a person would point at: those less than a few cells apart go together.
std::vector<CellSet> areasOf(const CellSet &cells)
{
    constexpr int kBlockShift = 2;
    std::map<ChunkKey, std::vector<Cell>> blocks;
    cells.forEach([&](Cell cell) { blocks[{cell.column >> kBlockShift, cell.row >> kBlockShift}].push_back(cell); });
    std::vector<CellSet> areas;
    while (!blocks.empty()) {
        CellSet &area = areas.emplace_back();
        for (std::vector<ChunkKey> open{blocks.begin()->first}; !open.empty();) {
            const ChunkKey key = open.back();
            open.pop_back();
            const auto block = blocks.extract(key);
            if (!block)
                continue;
            for (const Cell cell : block.mapped())
                area.insert(cell);
            for (int side = 0; side < 9; ++side)
                open.push_back({key.x + side % 3 - 1, key.y + side / 3 - 1});
        }
    }
    return areas;
}

/// Too many to take apart in good time stay one area.
std::vector<CellSet> areasWorthListing(const CellSet &cells)
{
    constexpr qint64 kMostCells = 50'000;
    return cells.count() > kMostCells ? std::vector{cells} : areasOf(cells);
}

struct Held {
    int layerId = 0;
    const Cow<Object> *object = nullptr;
};

std::unordered_map<int, Held> objectsById(const Map &map)
{
    std::unordered_map<int, Held> found;
    for (const Layer *layer : map.allLayers()) {
        found.reserve(found.size() + layer->objects.size());
        for (int index = 0; index < layer->objects.size(); ++index)
            found.emplace(layer->objects[index].id, Held{layer->id, &layer->objects.shared(index)});
    }
    return found;
}

int parentIdOf(const Map &map, int id)
{
    const Layer *parent = map.parentOf(id);
    return parent ? parent->id : 0;
}

std::vector<int> childIdsOf(const Map &map, int id)
{
    const Layer *group = map.findLayer(id);
    if (id != 0 && !group)
        return {};
    return (group ? group->children : map.layers) | std::views::transform(&Layer::id) | std::ranges::to<std::vector>();
}

std::vector<int> objectIdsOf(const Map &map, int layerId)
{
    std::vector<int> ids;
    if (const Layer *layer = map.findLayer(layerId)) {
        for (const Object &object : layer->objects)
            ids.push_back(object.id);
    }
    return ids;
}

Change placeOf(const Layer &layer)
{
    return {.subject = Change::Subject::Layer, .layerId = layer.id, .owner = Tr::tr("layer %1").arg(spell(layer.name))};
}

} // namespace

/// The result's layers by id, before they are put into their groups.
struct Combiner::LayerTable {
    struct Row {
        Layer layer;
        int parent = 0;
        bool isKept = true;
    };
    std::map<int, Row> rows;
};

void Combiner::cells(Place place, Three<TileData> sides, TileData &out) const
{
    static const TileChunk blank{};
    CellSet disputed;
    for (const ChunkKey key : sides.ours->changedSince(*sides.theirs)) {
        const auto chunkOf = [key](const TileData *data) -> const TileChunk & {
            const TileChunk *chunk = data->find(key);
            return chunk ? *chunk : blank;
        };
        const TileChunk &base = chunkOf(sides.base);
        const TileChunk &ours = chunkOf(sides.ours);
        const TileChunk &theirs = chunkOf(sides.theirs);
        if (ours == theirs || (m_asks == Asks::Conflicts && base == theirs))
            continue;
        TileChunk merged = ours;
        BitChunk asked{};
        for (std::size_t index = 0; index < merged.size(); ++index) {
            if (ours[index] == base[index])
                merged[index] = theirs[index];
            else if (ours[index] != theirs[index] && (m_asks == Asks::OurChanges || theirs[index] != base[index]))
                asked[index / kChunkSide] |= 1U << index % kChunkSide;
        }
        if (merged != ours)
            out.edit(key) = merged;
        if (asked != BitChunk{})
            disputed.edit(key) = asked;
    }
    place.subject = Change::Subject::Cells;
    for (const CellSet &area : areasWorthListing(disputed)) {
        place.cells = area;
        if (m_judge(place))
            place.cells.forEach([&](Cell cell) { out.set(cell, sides.theirs->at(cell)); });
    }
}

void Combiner::layerFields(const Place &place, Three<Layer> sides, Layer &out) const
{
    const auto field = [&](const QString &name, auto member) { value(place, name, sides[member], out.*member); };
    field(Tr::tr("name"), &Layer::name);
    field(Tr::tr("class"), &Layer::className);
    field(Tr::tr("visible"), &Layer::visible);
    field(Tr::tr("locked"), &Layer::locked);
    field(Tr::tr("opacity"), &Layer::opacity);
    field(Tr::tr("tint"), &Layer::tint);
    field(Tr::tr("offset"), &Layer::offset);
    field(Tr::tr("parallax"), &Layer::parallax);
    field(Tr::tr("blend mode"), &Layer::blend);
    field(Tr::tr("colour"), &Layer::objectColor);
    field(Tr::tr("sorting"), &Layer::sortObjects);
    field(Tr::tr("image"), &Layer::image);
    field(Tr::tr("repeats across"), &Layer::repeatX);
    field(Tr::tr("repeats down"), &Layer::repeatY);
    properties(place, sides[&Layer::properties], out.properties);
    unknownParts(place, sides[&Layer::foreign], out.foreign);
    if (sides.base && sides.base->encoding == out.encoding)
        out.encoding = sides.theirs->encoding;
    cells(place, sides[&Layer::cells], out.cells);
}

bool Combiner::isUntouched(const Layer &base, const Layer &side) const
{
    bool differs = false;
    Combiner probe(Asks::OurChanges, [&differs](Change &) { return differs = true; });
    probe.m_game = m_game;
    Layer unused = side;
    probe.layerFields({}, {&base, &side, &base}, unused);
    return !differs && same(base.objects, side.objects);
}

void Combiner::objectFields(const Place &place, Three<Object> sides, Object &out) const
{
    // With a value goes the mark that it overrides the template's.
    const auto field = [&](const QString &name, auto member, int override) {
        if (value(place, name, sides[member], out.*member))
            out.overrides =
                static_cast<std::uint16_t>((out.overrides & ~override) | (sides.theirs->overrides & override));
    };
    value(place, {}, sides[&Object::position], out.position, Change::Kind::Moved);
    field(Tr::tr("template"), &Object::source, ~0);
    field(Tr::tr("name"), &Object::name, NameField);
    field(Tr::tr("class"), &Object::className, ClassField);
    field(Tr::tr("size"), &Object::size, SizeField);
    field(Tr::tr("rotation"), &Object::rotation, RotationField);
    field(Tr::tr("opacity"), &Object::opacity, OpacityField);
    field(Tr::tr("visible"), &Object::visible, VisibleField);
    field(Tr::tr("tile"), &Object::gid, TileField);
    field(Tr::tr("shape"), &Object::shape, ShapeField);
    field(Tr::tr("points"), &Object::points, ShapeField);
    field(Tr::tr("text"), &Object::text, TextField);
    properties(place, sides[&Object::properties], out.properties);
    unknownParts(place, sides[&Object::foreign], out.foreign);
}

void Combiner::objects(const Three<Map> &maps, LayerTable &table) const
{
    const std::array indices{objectsById(*maps.base), objectsById(*maps.ours), objectsById(*maps.theirs)};
    std::unordered_map<int, Cow<Object>> kept;
    std::map<int, QSet<int>> members;
    const auto combineOne = [&](int id) {
        std::array<Held, 3> held;
        for (const auto [index, each] : std::views::zip(indices, held))
            each = index.contains(id) ? index.at(id) : Held();
        const auto &[base, ours, theirs] = held;
        const auto objectOf = [](const Held &each) { return each.object ? &**each.object : nullptr; };
        const Three<Object> sides{objectOf(base), objectOf(ours), objectOf(theirs)};
        const Held &any = sides.ours ? ours : theirs;
        const auto place = [&] {
            const Object &object = **any.object;
            QString name = object.name.isEmpty() ? object.className : object.name;
            if (const QString own = m_game ? m_game->objectName(*maps.ours, object) : QString(); !own.isEmpty())
                name = own;
            return Place{
                .subject = Change::Subject::Object,
                .layerId = any.layerId,
                .objectId = id,
                .owner =
                    Tr::tr("object %1 %2").arg(QString::number(id), name.isEmpty() ? name : spell(name)).trimmed()};
        };
        Cow<Object> result = *any.object;
        int layerId = any.layerId;
        if (!sides.ours || !sides.theirs) {
            const auto isKept = [&](const Object &old, const Object &side) {
                bool differs = base.layerId != any.layerId;
                Combiner probe(Asks::OurChanges, [&differs](Change &) { return differs = true; });
                probe.m_game = m_game;
                Object unused = side;
                probe.objectFields({}, {&old, &side, &old}, unused);
                return !differs;
            };
            // On a layer that only one side has, it shares that layer's fate.
            const bool isOnOwnLayer = !(sides.ours ? maps.theirs : maps.ours)->findLayer(layerId);
            if (isOnOwnLayer ? !table.rows[layerId].isKept : !oneSided(place(), sides, isKept))
                return;
        } else if (ours.layerId != theirs.layerId || !same(*sides.ours, *sides.theirs)) {
            objectFields(place(), sides, result.edit());
            const auto describe = [&] {
                Change change = within(place(), Tr::tr("layer"));
                change.before = spell(table.rows[theirs.layerId].layer.name);
                change.after = spell(table.rows[ours.layerId].layer.name);
                return change;
            };
            if (ours.layerId != theirs.layerId
                && takesTheirs(ours.layerId != base.layerId, theirs.layerId != base.layerId, describe))
                layerId = theirs.layerId;
            if (!table.rows[layerId].isKept)
                layerId = ours.layerId + theirs.layerId - layerId;
            table.rows[layerId].isKept = true;
        }
        kept.emplace(id, std::move(result));
        members[layerId].insert(id);
    };
    for (const Map *map : {maps.ours, maps.theirs}) {
        for (const Layer *layer : map->allLayers()) {
            for (const Object &object : layer->objects) {
                if (map == maps.ours || !indices[1].contains(object.id))
                    combineOne(object.id);
            }
        }
    }

    const auto ranks = [&kept](int a, int b) {
        const auto key = [&kept](int id) {
            return std::tuple(kept[id]->position.y, kept[id]->position.x, kept[id]->name);
        };
        return key(a) < key(b);
    };
    const Combiner silent(Asks::Conflicts, [](Change &) { return false; });
    for (auto &[id, row] : table.rows) {
        const std::array lists{objectIdsOf(*maps.base, id), objectIdsOf(*maps.ours, id), objectIdsOf(*maps.theirs, id)};
        const Place place = within(placeOf(row.layer), Tr::tr("order of objects"));
        row.layer.objects = {};
        for (const int objectId :
             (m_keepsOrder ? *this : silent).order(place, {&lists[0], &lists[1], &lists[2]}, members[id], ranks))
            row.layer.objects.append(kept[objectId]);
    }
}

void Combiner::layers(const Three<Map> &maps, Map &out) const
{
    LayerTable table;
    std::vector<const Layer *> all = maps.ours->allLayers();
    all.append_range(maps.theirs->allLayers());
    for (const Layer *any : all) {
        const int id = any->id;
        if (table.rows.contains(id))
            continue;
        const Three<Layer> sides{maps.base->findLayer(id), maps.ours->findLayer(id), maps.theirs->findLayer(id)};
        LayerTable::Row &row = table.rows[id] = {*any, parentIdOf(sides.ours ? *maps.ours : *maps.theirs, id)};
        row.layer.children.clear();
        if (!sides.ours || !sides.theirs) {
            row.isKept = oneSided(placeOf(*any), sides, std::bind_front(&Combiner::isUntouched, this)) != nullptr;
            continue;
        }
        layerFields(placeOf(*any), sides, row.layer);
        const int theirParent = parentIdOf(*maps.theirs, id);
        const int oldParent = parentIdOf(*maps.base, id);
        if (row.parent != theirParent && takesTheirs(row.parent != oldParent, theirParent != oldParent, [any] {
                return within(placeOf(*any), Tr::tr("group"));
            }))
            row.parent = theirParent;
    }
    objects(maps, table);

    // A group stays while anything in it does. Two that were each put into the other come apart.
    std::map<int, QSet<int>> children;
    for (auto &[id, row] : table.rows) {
        std::set seen{id};
        for (LayerTable::Row *inner = &row; row.isKept && inner->parent != 0;) {
            if (!seen.insert(inner->parent).second) {
                inner->parent = 0;
                break;
            }
            inner = &table.rows[inner->parent];
            inner->isKept = true;
        }
    }
    for (const auto &[id, row] : table.rows) {
        if (row.isKept)
            children[row.parent].insert(id);
    }
    const auto ranks = [&table](int a, int b) { return table.rows[a].layer.name < table.rows[b].layer.name; };
    const auto build = [&](this const auto &self, int parent) -> std::vector<Layer> {
        const std::array lists{childIdsOf(*maps.base, parent), childIdsOf(*maps.ours, parent),
                               childIdsOf(*maps.theirs, parent)};
        const Place place = within(parent == 0 ? Place{.owner = Tr::tr("map")} : placeOf(table.rows[parent].layer),
                                   Tr::tr("order of layers"));
        std::vector<Layer> built;
        for (const int id : order(place, {&lists[0], &lists[1], &lists[2]}, children[parent], ranks)) {
            built.push_back(table.rows[id].layer);
            built.back().children = self(id);
        }
        return built;
    };
    out.layers = build(0);
}

} // namespace lozenge::merge
