#include "core/render/compose/damage.h"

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
        && a.placed.grid == b.placed.grid && first.objectColor == second.objectColor
        && first.sortObjects == second.sortObjects && first.image == second.image && first.repeatX == second.repeatX
        && first.repeatY == second.repeatY;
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

void Damage::addChanges(const Composition &before, const Composition &after)
{
    if (&before.art() != &after.art() || before.look().hiddenClasses != after.look().hiddenClasses
        || !std::ranges::equal(before.layers(), after.layers(), drawnAlike))
        addEverything();
    TileCatalog &catalog = after.art().catalog;
    for (std::size_t i = 0; i < after.layers().size() && !m_everything; ++i) {
        const ShownLayer &first = before.layers()[i];
        const ShownLayer &second = after.layers()[i];
        addTileChanges(catalog, first, second);
        const std::vector<int> objects = second.layer().objects.changedSince(first.layer().objects);
        if (objects.size() > kMostChangesTraced) {
            addEverything();
            return;
        }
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
        add(layer.grid.bounds(changed).translated(layer.shift));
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
