#include "core/render/compose/object_index.h"

#include "core/base/parallel.h"
#include "core/render/compose/object_text.h"

#include "core/geometry/camera.h"
#include "core/map/turn_flags.h"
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

/// Puts the lower points first, and returns how many they are: about half, and never under an eighth.
template <float RankedPoint::*Axis>
std::size_t splitNearMedian(std::span<RankedPoint> points)
{
    std::array<float, 15> samples;
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = points[i * points.size() / samples.size()].*Axis;
    std::ranges::sort(samples);
    // With no branch to mispredict, this is several times quicker than finding the true median.
    std::size_t lower = 0;
    for (RankedPoint &point : points) {
        const bool isLower = point.*Axis < samples[samples.size() / 2];
        std::swap(point, points[lower]);
        lower += isLower ? 1 : 0;
    }
    if (std::min(lower, points.size() - lower) >= points.size() / 8)
        return lower;
    std::ranges::nth_element(points, points.begin() + std::ssize(points) / 2, {}, Axis);
    return points.size() / 2;
}

/// Halves the points across their longer side until the parts are small, and calls leaf(part) for each.
template <class OnLeaf>
void splitIntoLeaves(std::span<RankedPoint> points, OnLeaf &leaf)
{
    constexpr std::size_t kLeafSize = 160;
    if (points.size() <= kLeafSize) {
        leaf(points);
        return;
    }
    WorldRect box;
    for (std::size_t i = 0; i < points.size(); i += points.size() / 16)
        box = box.united(WorldRect::of({points[i].x, points[i].y}));
    const bool wide = box.width() > box.height();
    const std::size_t half = wide ? splitNearMedian<&RankedPoint::x>(points) : splitNearMedian<&RankedPoint::y>(points);
    splitIntoLeaves(points.first(half), leaf);
    splitIntoLeaves(points.subspan(half), leaf);
}

/// Each batch is sorted.
std::vector<ObjectItem::Key> mergedKeys(std::vector<std::vector<ObjectItem::Key>> batches)
{
    for (std::size_t apart = 1; apart < batches.size(); apart *= 2) {
        forEachInParallel((batches.size() + apart - 1) / (2 * apart), [&](std::size_t pair) {
            std::vector<ObjectItem::Key> &first = batches[2 * apart * pair];
            const std::vector<ObjectItem::Key> second = std::move(batches[2 * apart * pair + apart]);
            std::vector<ObjectItem::Key> merged(first.size() + second.size());
            std::merge(first.begin(), first.end(), second.begin(), second.end(), merged.begin());
            first = std::move(merged);
        });
    }
    return batches.empty() ? std::vector<ObjectItem::Key>() : std::move(batches.front());
}

} // namespace

ObjectItemMaker::ObjectItemMaker(const Map &map, PlacedLayer layer, TileCatalog &catalog)
    : m_map(map), m_layer(withoutShift(std::move(layer))), m_catalog(catalog), m_placer(map, m_layer)
{
}

PlacedObject ObjectItemMaker::place(const Object &object)
{
    PlacedObject placed = m_placer.place(object);
    if (const int sixths = sixthsOf(object.gid); sixths != 0 && flagsTurnBySixths(m_map.spec)) {
        const Vec middle = placed.box.centre() - WorldPoint{};
        const double degrees = 60.0 * sixths;
        placed.toWorld = placed.toWorld
            * Affine{rotated({1, 0}, degrees), rotated({0, 1}, degrees), middle - rotated(middle, degrees)};
    }
    return placed;
}

WorldRect ObjectItemMaker::pictureBox(const Object &object, const PlacedObject &placed) const
{
    const TileRef ref = m_map.tileRef(object.gid);
    const bool fitted = ref && ref.tileset().preserveAspect && !placed.picture.rect.isEmpty();
    WorldRect box = placed.box;
    QSize shape = placed.picture.rect.size();
    if ((object.gid & kFlipDiagonal) != 0 && !flagsTurnBySixths(m_map.spec)) { // It keeps its bottom-left corner.
        box = {box.left, box.bottom - box.width(), box.left + box.height(), box.bottom};
        shape.transpose();
    }
    return fitted ? fittedWithin(box, shape) : box;
}

std::optional<ObjectItem> ObjectItemMaker::item(int index)
{
    using enum PlacedObject::Kind;
    const Object &object = m_layer.layer->objects[index];
    if (!object.visible)
        return {};
    const PlacedObject placed = place(object);
    ObjectItem item;
    item.bounds = boundsOf(placed.toWorld,
                           placed.kind == Tile       ? pictureBox(object, placed)
                               : placed.kind == Text ? textExtent(object, placed.box)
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
    if (m_map.game && grid.drawOrder().byAddress)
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
    constexpr int kBatch = 8192;
    const int count = m_indexed.size();
    std::vector<ObjectItem> byIndex(count);
    std::vector<std::vector<ObjectItem::Key>> batches((count + kBatch - 1) / kBatch);
    forEachInParallel(batches.size(), [&](std::size_t batch) {
        const std::unique_ptr<ObjectItemMaker> own = maker.twin();
        const int first = static_cast<int>(batch) * kBatch;
        for (int index = first; index < std::min(first + kBatch, count); ++index) {
            if (const std::optional<ObjectItem> item = own->item(index))
                batches[batch].push_back((byIndex[index] = *item).key());
        }
        std::sort(batches[batch].begin(), batches[batch].end());
    });
    const std::size_t sliceCount = std::min<std::size_t>(batches.size(), 4); // Their leaves overlap, so only a few.
    const std::vector<ObjectItem::Key> keys = mergedKeys(std::move(batches));
    m_items.resize(keys.size());
    m_ranks.resize(keys.size());
    m_rankOfIndex.assign(count, -1);
    std::vector<std::vector<Leaf>> slices(sliceCount);
    forEachInParallel(slices.size(), [&](std::size_t slice) {
        const auto begin = static_cast<int>(keys.size() * slice / slices.size());
        const auto end = static_cast<int>(keys.size() * (slice + 1) / slices.size());
        for (int rank = begin; rank < end; ++rank) {
            m_rankOfIndex[keys[rank].index] = rank;
            m_items[rank] = byIndex[keys[rank].index];
        }
        slices[slice] = buildLeaves(begin, end);
    });
    m_leaves.clear();
    for (const std::vector<Leaf> &leaves : slices)
        m_leaves.insert(m_leaves.end(), leaves.begin(), leaves.end());
}

std::vector<ObjectIndex::Leaf> ObjectIndex::buildLeaves(int begin, int end)
{
    std::vector<RankedPoint> points;
    points.reserve(end - begin);
    for (int rank = begin; rank < end; ++rank) {
        const WorldPoint centre = m_items[rank].bounds.centre();
        points.push_back({static_cast<float>(centre.x), static_cast<float>(centre.y), rank});
    }
    std::vector<Leaf> leaves;
    auto addLeaf = [&, next = begin](std::span<const RankedPoint> part) mutable {
        Leaf leaf{{}, next, next + static_cast<int>(part.size())};
        for (const RankedPoint point : part) {
            m_ranks[next++] = point.rank;
            leaf.bounds = leaf.bounds.united(m_items[point.rank].bounds);
        }
        leaves.push_back(leaf);
    };
    splitIntoLeaves(points, addLeaf);
    return leaves;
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
