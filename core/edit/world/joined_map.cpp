#include "core/edit/world/joined_map.h"

#include "core/edit/tiles/cell_access.h"
#include "core/edit/tiles/gid_translator.h"
#include "core/map/cell_difference.h"
#include "core/map/view.h"

#include <QSet>

#include <ranges>

namespace lozenge {
namespace {

bool namedAlike(const Layer &a, const Layer &b)
{
    return a.kind == b.kind && a.name.compare(b.name, Qt::CaseInsensitive) == 0;
}

/// A stack's levels make sense only together, and two maps need not have the same ones, so stacks are not joined.
std::vector<PlacedLayer> placedTileLayers(const Map &map)
{
    std::vector<PlacedLayer> layers = placeLayers(map, {});
    std::erase_if(layers, [](const PlacedLayer &placed) {
        return placed.layer->kind != LayerKind::Tiles || placed.stackId != 0;
    });
    return layers;
}

/// Makes a layer in `to` like this one of `from`, in a group of the same name and above the same layers.
int makeCounterpart(const Map &from, const Layer &layer, Map &to, QHash<int, int> &matches)
{
    const Layer *group = from.parentOf(layer.id);
    const int groupId = group ? makeCounterpart(from, *group, to, matches) : 0;
    std::vector<Layer> &siblings = group ? to.findLayer(groupId)->children : to.layers;
    const auto sameName = [&](const Layer &wanted) {
        return std::ranges::find_if(siblings, [&](const Layer &other) { return namedAlike(wanted, other); });
    };
    if (const auto found = sameName(layer); layer.kind == LayerKind::Group && found != siblings.end())
        return found->id;

    auto place = siblings.begin();
    for (const Layer &below : group ? group->children : from.layers) {
        if (below.id == layer.id)
            break;
        const auto match =
            matches.contains(below.id) ? std::ranges::find(siblings, matches[below.id], &Layer::id) : sameName(below);
        place = match == siblings.end() ? place : std::max(place, match + 1);
    }
    const Layer fresh = to.makeLayer(layer.kind, layer.name);
    Layer made = layer;
    made.id = fresh.id;
    made.encoding = fresh.encoding;
    made.foreign = {};
    made.cells = {};
    made.children.clear();
    siblings.insert(place, std::move(made));
    matches.insert(layer.id, fresh.id);
    return fresh.id;
}

bool isMadeByRules(const Layer &layer) { return boolProperty(layer.properties, u"lozenge.madeByRules"); }

QString describeJoined(const Map &map, CellRect cells)
{
    return QString::asprintf("%d,%d,%d,%d,%lld", cells.left, cells.top, cells.right, cells.bottom,
                             intProperty(map.properties, u"lozenge.seed"));
}

const TileData &cellsOfLayer(const Map &map, int id)
{
    static const TileData none;
    const Layer *layer = map.findLayer(id);
    return layer ? layer->cells : none;
}

} // namespace

QHash<int, int> matchTileLayers(const Map &from, const Map &to)
{
    const std::vector<PlacedLayer> wanted = placedTileLayers(from);
    const std::vector<PlacedLayer> present = placedTileLayers(to);
    QHash<int, int> matches;
    QSet<int> taken;
    const auto match = [&](const PlacedLayer &a, const PlacedLayer &b) {
        if (!matches.contains(a.layer->id) && !taken.contains(b.layer->id) && a.elevation == b.elevation
            && a.offset == b.offset && a.parallax == b.parallax) {
            matches.insert(a.layer->id, b.layer->id);
            taken.insert(b.layer->id);
        }
    };
    for (const auto [a, b] : std::views::cartesian_product(wanted, present)) {
        if (namedAlike(*a.layer, *b.layer))
            match(a, b);
    }
    for (const auto [a, b] : std::views::zip(wanted, present)) {
        if (a.layer->className == b.layer->className)
            match(a, b);
    }
    return matches;
}

JoinedMap::JoinedMap(Map own, std::span<const Neighbour> neighbours, CellRect reach)
    : m_own(std::move(own)), m_joined(m_own), m_grid(m_own.grid()), m_cells(cellsOf(m_own.extent()))
{
    m_joined.infinite = true;
    for (const auto [index, neighbour] : std::views::enumerate(neighbours)) {
        const Plot plot{{neighbour.map.spec, neighbour.map.height}, neighbour.offset};
        const Grid grid = plot.grid().translated(m_own.origin());
        if (const std::optional<Axial> offset = latticeOffset(m_grid, grid))
            take({static_cast<std::size_t>(index), neighbour.map, grid, *offset}, reach);
    }
    QStringList maps{describeJoined(m_own, m_own.extent())};
    for (const Piece &piece : m_pieces) {
        const auto joinedCell = [&](int column, int row) {
            return CellRect::of(m_grid.toCell(piece.grid.toAxial({column, row}) - piece.offset));
        };
        const auto [left, top, right, bottom] = piece.map.extent();
        maps.append(describeJoined(piece.map, joinedCell(left, top).united(joinedCell(right - 1, bottom - 1))));
    }
    setProperty(m_joined.properties, Property::ofText(kJoinedProperty, maps.join(u';')));
    if (m_own.infinite)
        m_cells.unite(cellsOf(reach));
}

void JoinedMap::take(Piece piece, CellRect reach)
{
    const CellRect extent = piece.map.extent();
    const CellRect range = extent.empty() ? extent : m_grid.visibleRange(piece.grid.bounds(extent)).intersected(reach);
    std::vector<std::pair<Cell, Cell>> places; // Here, and there.
    {
        CellSetReader claimed(m_cells);
        CellSetWriter writer(piece.cells);
        for (int row = range.top; row < range.bottom; ++row) {
            for (int column = range.left; column < range.right; ++column) {
                const Cell here{column, row};
                const Cell there = piece.grid.toCell(m_grid.toAxial(here) + piece.offset);
                if (extent.contains(there) && !claimed.contains(here)) {
                    places.emplace_back(here, there);
                    writer.insert(here);
                }
            }
        }
    }
    if (places.empty())
        return;
    piece.layers = matchTileLayers(m_own, piece.map);
    GidCache translate(GidTranslator(piece.map, m_joined));
    for (const auto [ownId, id] : std::as_const(piece.layers).asKeyValueRange()) {
        TileReader reader(cellsOfLayer(piece.map, id));
        TileWriter writer(m_joined.findLayer(ownId)->cells);
        for (const auto &[here, there] : places) {
            if (const Gid gid = translate(reader.at(there)))
                writer[here] = gid;
        }
    }
    m_cells.unite(piece.cells);
    m_borrowed.unite(piece.cells);
    m_pieces.push_back(std::move(piece));
}

std::optional<Map> JoinedMap::shareOf(const Piece &piece, const Map &edited,
                                      const std::vector<std::pair<int, CellSet>> &changes) const
{
    std::optional<Map> map;
    QHash<int, int> layers = piece.layers;
    for (auto [id, cells] : changes) {
        cells.intersect(piece.cells);
        if (cells.empty() || placeLayer(edited, {}, id).stackId != 0)
            continue;
        if (!map)
            map = piece.map;
        const Layer &source = *edited.findLayer(id);
        if (const int named = m_own.findLayer(id) ? 0 : matchTileLayers(edited, *map).value(id);
            named != 0 && namedAlike(source, *map->findLayer(named)))
            layers.insert(id, named);
        const int targetId = layers.contains(id) ? layers[id] : makeCounterpart(edited, source, *map, layers);
        const PlacedLayer model = placeLayer(edited, {}, id);
        const View view{.elevation = std::max(0, model.elevation)};
        if (const PlacedLayer target = placeLayer(*map, view, targetId);
            target.locked || (!target.visible && placeLayer(edited, view, id).visible))
            continue;
        // Rules clear what they did not make, which must not reach a neighbour's layer that was painted by hand.
        if (isMadeByRules(source) && !isMadeByRules(*map->findLayer(targetId)))
            continue;
        GidCache translate(GidTranslator(edited, *map));
        TileData &target = map->findLayer(targetId)->cells;
        cells.forEach([&](Cell cell) {
            target.set(piece.grid.toCell(m_grid.toAxial(cell) + piece.offset), translate(source.cells.at(cell)));
        });
    }
    return map == piece.map ? std::nullopt : map;
}

JoinedMap::Parts JoinedMap::split(const Map &edited) const
{
    Parts parts{edited};
    Map &own = parts.own;
    own.infinite = m_own.infinite;
    removeProperty(own.properties, kJoinedProperty);
    own.tilesets.resize(std::min(own.tilesets.size(), m_own.tilesets.size()));
    std::vector<std::pair<int, CellSet>> changes;
    for (Layer *layer : own.allLayers()) {
        if (layer->kind == LayerKind::Tiles) {
            changes.emplace_back(layer->id, differingCells(cellsOfLayer(m_joined, layer->id), layer->cells));
            layer->cells = cellsOfLayer(m_own, layer->id);
        }
    }
    GidCache translate(GidTranslator(edited, own));
    for (auto [id, cells] : changes) {
        cells.subtract(m_borrowed);
        TileReader reader(cellsOfLayer(edited, id));
        TileData &target = own.findLayer(id)->cells;
        cells.forEach([&](Cell cell) {
            if (own.contains(cell))
                target.set(cell, translate(reader.at(cell)));
        });
    }
    for (Layer *layer : own.allLayers()) {
        const Layer *before = m_own.findLayer(layer->id);
        for (const int index : layer->objects.changedSince(before ? before->objects : ObjectList())) {
            if (index < layer->objects.size() && translate(layer->objects[index].gid) != layer->objects[index].gid)
                layer->objects.edit(index).gid = translate(layer->objects[index].gid);
        }
    }
    for (const Piece &piece : m_pieces) {
        if (std::optional<Map> share = shareOf(piece, edited, changes))
            parts.neighbours.emplace_back(piece.index, std::move(*share));
    }
    return parts;
}

} // namespace lozenge
