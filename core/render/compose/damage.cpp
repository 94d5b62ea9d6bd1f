#include "core/render/compose/damage.h"

#include "core/map/stack.h"
#include "core/render/compose/object_shapes.h"

namespace lozenge {
namespace {

/// Past this many changed chunks or objects, looking at each takes longer than drawing everything.
constexpr std::size_t kMostChangesTraced = 1024;
/// Up to this many chunks are compared cell by cell.
constexpr std::size_t kMostChunksCompared = 16;

bool drawnAlike(const ShownLayer &a, const ShownLayer &b)
{
    const Layer &first = a.layer();
    const Layer &second = b.layer();
    return first.id == second.id && first.kind == second.kind && a.ink == b.ink && a.opacity == b.opacity
        && a.placed.shift == b.placed.shift && a.placed.parallax == b.placed.parallax
        && a.placed.limits == b.placed.limits && a.placed.depthGroup == b.placed.depthGroup
        && a.placed.holdsBlocks == b.placed.holdsBlocks && a.placed.grid == b.placed.grid
        && first.objectColor == second.objectColor && first.sortObjects == second.sortObjects
        && first.image == second.image && first.repeatX == second.repeatX && first.repeatY == second.repeatY;
}

WorldRect grownBy(WorldRect box, WorldRect reach)
{
    return {box.left + reach.left, box.top + reach.top, box.right + reach.right, box.bottom + reach.bottom};
}

} // namespace

Damage::Damage(const Surface &picture)
    : m_picture(picture), m_columns((picture.clip.right >> kBlockShift) + 1),
      m_blocks(static_cast<std::size_t>(m_columns) * ((picture.clip.bottom >> kBlockShift) + 1))
{
}

void Damage::add(WorldRect box)
{
    const PixelBox pixels =
        m_picture.cover(box).grown(floorPixel(kObjectMargin * m_picture.lineWidth) + 1).intersected(m_picture.clip);
    if (box.empty() || pixels.empty())
        return;
    m_any = true;
    const int left = pixels.left >> kBlockShift;
    for (qsizetype row = pixels.top >> kBlockShift; row <= (pixels.bottom - 1) >> kBlockShift; ++row)
        std::fill_n(&m_blocks[row * m_columns + left], ((pixels.right - 1) >> kBlockShift) - left + 1, 1);
}

void Damage::addTile(TileCatalog &catalog, const ShownLayer &layer, Cell cell)
{
    if (const Gid gid = layer.tiles.at(cell); withoutFlags(gid) != 0) {
        const WorldRect box = catalog.art(gid).box.united(catalog.shape().box);
        add(box.translated(layer.placed.grid.centre(cell) + layer.placed.shift - WorldPoint{}));
    }
}

void Damage::addObject(const ShownLayer &layer, int index)
{
    if (const std::optional<ObjectItem> item =
            index < layer.layer().objects.size() ? layer.objects->item(index) : std::nullopt)
        add(item->bounds.translated(layer.placed.shift));
}

void Damage::addTileChanges(TileCatalog &catalog, const ShownLayer &before, const ShownLayer &after)
{
    static const TileChunk blank{};
    const std::vector<ChunkKey> keys = after.tiles.changedSince(before.tiles);
    m_everything = m_everything || keys.size() > kMostChangesTraced;
    for (auto key = keys.begin(); key != keys.end() && !m_everything; ++key) {
        const CellRect cells = key->cells();
        const TileChunk &first = before.tiles.find(*key) ? *before.tiles.find(*key) : blank;
        const TileChunk &second = after.tiles.find(*key) ? *after.tiles.find(*key) : blank;
        if (first == second)
            continue;
        if (keys.size() > kMostChunksCompared) {
            add(grownBy(after.placed.grid.bounds(cells), catalog.reach()).translated(after.placed.shift));
            continue;
        }
        for (int i = 0; i < kChunkSide * kChunkSide; ++i) {
            if (first[i] == second[i])
                continue;
            const Cell cell{cells.left + i % kChunkSide, cells.top + i / kChunkSide};
            addTile(catalog, before, cell);
            addTile(catalog, after, cell);
        }
    }
}

void Damage::addLayerChanges(TileCatalog &catalog, const ShownLayer &first, const ShownLayer &second)
{
    addTileChanges(catalog, first, second);
    const std::vector<int> objects = second.layer().objects.changedSince(first.layer().objects);
    m_everything = m_everything || objects.size() > kMostChangesTraced;
    if (m_everything)
        return;
    const bool sameFades = first.fadedCells == second.fadedCells && first.fadedObjects == second.fadedObjects;
    for (const ShownLayer *layer : {&first, &second}) {
        for (const int index : objects)
            addObject(*layer, index);
        if (sameFades)
            continue;
        for (const Cell cell : layer->fadedCells)
            addTile(catalog, *layer, cell);
        for (const int index : layer->fadedObjects)
            addObject(*layer, index);
    }
}

void Damage::addChanges(const Composition &before, const Composition &after)
{
    if (&before.art() != &after.art() || before.look().hiddenClasses != after.look().hiddenClasses
        || before.look().classColors != after.look().classColors || before.lighting() != after.lighting()
        || before.look().view.heightDisplay != after.look().view.heightDisplay)
        addEverything();
    TileCatalog &catalog = after.art().catalog;
    // A stack's layers come and go as it is sculpted. One that the other side lacks counts as empty there.
    const auto takeIfUnmatched = [&](std::span<const ShownLayer> &own, std::span<const ShownLayer> others) {
        const auto isSame = [&](const ShownLayer &other) { return drawnAlike(own.front(), other); };
        if (own.empty() || own.front().placed.stackId == 0 || std::ranges::any_of(others, isSame))
            return false;
        static const Layer nothing;
        ShownLayer empty{own.front().placed};
        empty.placed.layer = &nothing;
        addLayerChanges(catalog, empty, own.front());
        own = own.subspan(1);
        return true;
    };
    std::span<const ShownLayer> first = before.layers();
    std::span<const ShownLayer> second = after.layers();
    while (!m_everything && !(first.empty() && second.empty())) {
        if (takeIfUnmatched(first, second) || takeIfUnmatched(second, first))
            continue;
        if (first.empty() || second.empty() || !drawnAlike(first.front(), second.front())) {
            addEverything();
            return;
        }
        addLayerChanges(catalog, first.front(), second.front());
        first = first.subspan(1);
        second = second.subspan(1);
    }
}

std::optional<qint64> Damage::addAnimations(const Composition &composition, qint64 earlier)
{
    const qint64 now = composition.look().milliseconds;
    const WorldRect area = m_picture.world(2);
    std::optional<qint64> nextChange;
    const auto note = [&](const TileArt &art, WorldRect box) {
        if (art.frames.empty())
            return;
        nextChange = earliest(nextChange, art.nextChange(now));
        if (&art.at(now) != &art.at(earlier))
            add(box);
    };
    const bool tilesMove = !composition.isFromAfar(m_picture.scale);
    for (const ShownLayer &layer : composition.layers()) {
        const Vec shift = layer.placed.shift;
        if (layer.objects) {
            for (const ObjectItem *item : composition.objectsIn(layer, area)) {
                if (item->art)
                    note(*item->art, item->bounds.translated(shift));
            }
        } else if (tilesMove) {
            composition.forEachTileIn(layer, area, [&](Gid gid, WorldPoint centre, Cell /*cell*/) {
                const TileArt &art = composition.art().catalog.art(gid);
                note(art, art.box.translated(centre + shift - WorldPoint{}));
            });
        }
    }
    return nextChange;
}

void Damage::addCellChanges(const PlacedLayer &layer, const CellSet &before, const CellSet &after)
{
    const std::vector<ChunkKey> keys = after.changedSince(before);
    m_everything = m_everything || keys.size() > 4 * kMostChangesTraced;
    for (auto key = keys.begin(); key != keys.end() && !m_everything; ++key) {
        const BitChunk first = before.find(*key) ? *before.find(*key) : BitChunk{};
        const BitChunk second = after.find(*key) ? *after.find(*key) : BitChunk{};
        const CellRect cells = key->cells();
        CellRect changed;
        for (int row = 0; row < kChunkSide; ++row) {
            if (const std::uint32_t bits = first[row] ^ second[row]; bits != 0) {
                changed = changed.united({cells.left + std::countr_zero(bits), cells.top + row,
                                          cells.right - std::countl_zero(bits), cells.top + row + 1});
            }
        }
        const WorldRect box = layer.grid.bounds(changed).translated(layer.shift);
        add(box.united(box.translated(layer.lift(layer.heights ? layer.heights->count() : 0))));
    }
}

void Damage::addObjectChanges(const Composition &composition, const QSet<int> &before, const QSet<int> &after)
{
    if (before == after)
        return;
    if (static_cast<std::size_t>(before.size() + after.size()) > kMostChangesTraced)
        addEverything();
    for (auto layer = composition.layers().begin(); layer != composition.layers().end() && !m_everything; ++layer) {
        if (!layer->objects)
            continue;
        for (const ObjectItem *item :
             composition.objectsIn(*layer, m_picture.world(kObjectMargin * m_picture.lineWidth))) {
            if (before.contains(item->id) != after.contains(item->id))
                add(item->bounds.translated(layer->placed.shift));
        }
    }
}

QRegion Damage::region() const
{
    constexpr int kBlock = 1 << kBlockShift;
    constexpr int kMostRects = 96;
    const QRect all = m_picture.clip.toRect();
    if (m_everything || !m_any)
        return m_everything ? all : QRect();
    QRegion region;
    for (int row = 0; row * kBlock < all.height(); ++row) {
        const auto begin = m_blocks.begin() + qsizetype{row} * m_columns;
        const auto end = begin + m_columns;
        for (auto first = std::find(begin, end, 1); first != end; first = std::find(first, end, 1)) {
            const int left = static_cast<int>(first - begin) * kBlock;
            first = std::find(first, end, 0);
            region += QRect(left, row * kBlock, static_cast<int>(first - begin) * kBlock - left, kBlock);
        }
    }
    // Tall art would be visited again for each of many thin rectangles.
    return (region.rectCount() > kMostRects ? region.boundingRect() : region) & all;
}

} // namespace lozenge
