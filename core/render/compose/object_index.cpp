#include "core/render/compose/object_index.h"

#include "core/render/compose/object_text.h"

#include <bit>

namespace lozenge {
namespace {

PlacedLayer withoutShift(PlacedLayer layer)
{
    layer.shift = {};
    return layer;
}

bool boxesTouch(const WorldRect &a, const WorldRect &b)
{
    return a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;
}

struct RankedPoint {
    float x;
    float y;
    int rank;
};

/// Halves the points across their longer side until the parts are small, and calls leaf(part) for each.
template <class OnLeaf>
void splitIntoLeaves(std::span<RankedPoint> points, WorldRect box, OnLeaf &leaf)
{
    constexpr std::size_t kLeafSize = 128;
    if (points.size() <= kLeafSize) {
        leaf(points);
        return;
    }
    const bool wide = box.width() > box.height();
    const std::size_t half = points.size() / 2;
    const auto middle = points.begin() + static_cast<std::ptrdiff_t>(half);
    if (wide)
        std::nth_element(points.begin(), middle, points.end(), [](RankedPoint a, RankedPoint b) { return a.x < b.x; });
    else
        std::nth_element(points.begin(), middle, points.end(), [](RankedPoint a, RankedPoint b) { return a.y < b.y; });
    WorldRect first = box;
    WorldRect second = box;
    if (wide)
        first.right = second.left = middle->x;
    else
        first.bottom = second.top = middle->y;
    splitIntoLeaves(points.first(half), first, leaf);
    splitIntoLeaves(points.subspan(half), second, leaf);
}

} // namespace

ObjectItemMaker::ObjectItemMaker(const Map &map, PlacedLayer layer, TileCatalog &catalog)
    : m_map(map), m_layer(withoutShift(layer)), m_catalog(catalog), m_placer(map, m_layer)
{
}

WorldRect ObjectItemMaker::pictureBox(const Object &object, const PlacedObject &placed) const
{
    const TileRef ref = m_map.tileRef(object.gid);
    const bool fitted = ref && ref.tileset().preserveAspect && !placed.picture.rect.isEmpty();
    return fitted ? fittedWithin(placed.box, placed.picture.rect.size()) : placed.box;
}

std::optional<ObjectItem> ObjectItemMaker::item(int index)
{
    using enum PlacedObject::Kind;
    const Object &object = m_layer.layer->objects[index];
    if (!object.visible)
        return {};
    const PlacedObject placed = m_placer.place(object);
    ObjectItem item;
    item.bounds = boundsOf(placed.toWorld,
                           placed.kind == Tile       ? pictureBox(object, placed)
                               : placed.kind == Text ? textExtent(*object.text, placed.box)
                                                     : placed.box);
    constexpr double kFarthest = 1e15;
    if (placed.kind == Nothing
        || !(std::abs(item.bounds.left) + std::abs(item.bounds.top) + item.bounds.width() + item.bounds.height()
                 + std::abs(placed.foot.y)
             < kFarthest))
        return {};
    item.index = index;
    item.id = object.id;
    item.opacity = static_cast<float>(object.opacity);
    item.kind = placed.kind;
    item.band = placed.kind == FlatArt ? 0 : 1;
    item.depth = placed.foot.y;
    const Grid &grid = m_layer.grid;
    if (m_map.art && grid.drawOrder().byAddress)
        item.order = static_cast<double>(grid.drawKey(grid.pick(placed.foot).axial));
    else if (m_layer.layer->sortObjects || m_placer.turn() != 0)
        item.order = placed.anchor.y;
    if (placed.kind == Tile)
        item.art = &m_catalog.objectArt(object.gid);
    else if (placed.kind == Art || placed.kind == FlatArt)
        item.art = &m_catalog.pictureArt(placed.picture);
    const bool upright = placed.toWorld.xAxis == Vec{1, 0} && placed.toWorld.yAxis == Vec{0, 1};
    item.fillsBounds = upright && (item.art || object.shape == ObjectShape::Rectangle);
    return item;
}

void ObjectIndex::update(ObjectItemMaker &maker)
{
    const PlacedLayer &placed = maker.layer();
    const ObjectList &objects = placed.layer->objects;
    const bool sameRules = placed.layer->sortObjects == m_sorted && placed.grid == m_grid;
    if (sameRules && objects.sharesWith(m_current))
        return;
    m_current = objects;
    m_replacedRanks.clear();
    m_edited.clear();
    const std::vector<int> changed = objects.changedSince(m_indexed);
    if (!sameRules || std::ssize(changed) > 64 + objects.size() / 16) {
        rebuild(maker);
        return;
    }
    for (const int index : changed) {
        if (index < m_indexed.size() && m_rankOfIndex[index] >= 0)
            m_replacedRanks.push_back(m_rankOfIndex[index]);
        if (const std::optional<ObjectItem> item = index < objects.size() ? maker.item(index) : std::nullopt)
            m_edited.push_back(*item);
    }
    std::sort(m_edited.begin(), m_edited.end());
}

void ObjectIndex::rebuild(ObjectItemMaker &maker)
{
    m_indexed = m_current;
    m_grid = maker.layer().grid;
    m_sorted = maker.layer().layer->sortObjects;
    m_items.clear();
    m_items.reserve(m_indexed.size());
    for (int index = 0; index < m_indexed.size(); ++index) {
        if (const std::optional<ObjectItem> item = maker.item(index))
            m_items.push_back(*item);
    }
    std::sort(m_items.begin(), m_items.end());
    m_rankOfIndex.assign(m_indexed.size(), -1);
    for (int rank = 0; const ObjectItem &item : m_items)
        m_rankOfIndex[item.index] = rank++;
    buildLeaves();
}

void ObjectIndex::buildLeaves()
{
    std::vector<RankedPoint> points;
    points.reserve(m_items.size());
    WorldRect all;
    for (const ObjectItem &item : m_items) {
        const WorldPoint centre = item.bounds.centre();
        points.push_back({static_cast<float>(centre.x), static_cast<float>(centre.y), static_cast<int>(points.size())});
        all = all.united(WorldRect::of(centre));
    }
    m_ranks.clear();
    m_leaves.clear();
    auto addLeaf = [this](std::span<const RankedPoint> part) {
        Leaf leaf{{}, static_cast<int>(m_ranks.size()), static_cast<int>(m_ranks.size() + part.size())};
        for (const RankedPoint point : part) {
            m_ranks.push_back(point.rank);
            leaf.bounds = leaf.bounds.united(m_items[point.rank].bounds);
        }
        m_leaves.push_back(leaf);
    };
    splitIntoLeaves(points, all, addLeaf);
}

std::vector<const ObjectItem *> ObjectIndex::find(WorldRect area) const
{
    // Marking ranks and reading the marks back sorts them.
    std::vector<quint64> marks((m_items.size() + 63) / 64);
    for (const Leaf &leaf : m_leaves) {
        if (!boxesTouch(leaf.bounds, area))
            continue;
        const bool inside = leaf.bounds.intersected(area) == leaf.bounds;
        for (const int rank : std::span(m_ranks).subspan(leaf.begin, leaf.end - leaf.begin)) {
            if (inside || boxesTouch(m_items[rank].bounds, area))
                marks[rank >> 6] |= quint64{1} << (rank & 63);
        }
    }
    for (const int rank : m_replacedRanks)
        marks[rank >> 6] &= ~(quint64{1} << (rank & 63));
    std::vector<const ObjectItem *> found;
    for (std::size_t word = 0; word < marks.size(); ++word) {
        for (quint64 bits = marks[word]; bits != 0; bits &= bits - 1)
            found.push_back(&m_items[word * 64 + std::countr_zero(bits)]);
    }
    const std::ptrdiff_t indexed = std::ssize(found);
    for (const ObjectItem &item : m_edited) {
        if (boxesTouch(item.bounds, area))
            found.push_back(&item);
    }
    std::inplace_merge(found.begin(), found.begin() + indexed, found.end(),
                       [](const ObjectItem *a, const ObjectItem *b) { return *a < *b; });
    return found;
}

} // namespace lozenge
