#include "core/edit/heights/flat_stack.h"

#include "core/edit/heights/columns.h"

#include <ranges>
#include <set>

namespace lozenge {
namespace {

/// No layer of a real map has such ids. The standing tiles' layers count down from the last.
constexpr int kFlatGroupId = -1;
constexpr int kFlatBlocksId = -2;
constexpr int kFlatStandingId = -3;

std::set<ChunkKey> chunksToFlatten(const std::vector<StackPart> &parts, const std::optional<CellRect> &area)
{
    constexpr std::int64_t kLargestListed = 1 << 16;
    std::set<ChunkKey> keys;
    if (area && area->area() <= kLargestListed) {
        forEachChunkPart(*area, [&](ChunkKey key, CellRect) { keys.insert(key); });
        return keys;
    }
    for (const StackPart &part : parts) {
        for (const ChunkKey key : part.layer->cells.keys()) {
            if (!area || !area->intersected(key.cells()).empty())
                keys.insert(key);
        }
    }
    return keys;
}

/// 0 when the lowest tile layer is in no stack.
int groundStackOf(const Map &map)
{
    const std::vector<const Layer *> layers = map.allLayers();
    const auto lowest = std::ranges::find(layers, LayerKind::Tiles, &Layer::kind);
    const Layer *stack = lowest == layers.end() ? nullptr : stackAround(map, (*lowest)->id);
    return stack ? stack->id : 0;
}

} // namespace

FlatStack::FlatStack(const Map &source, int stackId, FlatOptions options)
    : map(source), m_stack(*source.findLayer(stackId)), m_flat(m_stack), m_options(std::move(options)),
      m_blocksId(m_options.current ? kFlatBlocksId : stackId)
{
    const Heights heights = heightsOf(source, stackId);
    const std::vector<StackPart> parts = partsOf(m_stack);
    const std::set<ChunkKey> keys = chunksToFlatten(parts, m_options.area);
    m_flat.id = kFlatGroupId;
    m_flat.className.clear();
    m_flat.children = {Layer{.id = m_blocksId, .name = m_stack.name}};
    for (const ChunkKey key : keys)
        flattenChunk(key, heights, m_flat.children.front().cells);

    const auto layerOfKind = [&](const QString &kind, const Properties &properties) -> Layer & {
        const auto found = std::ranges::find(m_flat.children | std::views::drop(1), kind, &Layer::name);
        if (found != m_flat.children.end())
            return *found;
        m_standingIds.push_back(kind == m_options.current ? stackId
                                                          : kFlatStandingId - static_cast<int>(m_standingIds.size()));
        return m_flat.children.emplace_back(Layer{.id = m_standingIds.back(), .name = kind, .properties = properties});
    };
    for (const StackPart &part : parts) {
        if (part.holdsBlocks || !part.visible || part.layer->kind != LayerKind::Tiles)
            continue;
        TileData &flat = layerOfKind(part.kind(), part.layer->properties).cells;
        for (const ChunkKey key : keys) {
            const TileChunk *tiles = part.layer->cells.find(key);
            if (!tiles)
                continue;
            for (auto [to, gid, level] : std::views::zip(flat.edit(key), *tiles, *m_levels.find(key)))
                to = gid != 0 && std::max(level, 1U) == part.level + 1U ? gid : to;
        }
    }
    if (m_options.current)
        layerOfKind(*m_options.current, {});
    for (const StackPart &part : parts) {
        if (part.layer->kind != LayerKind::Objects)
            continue;
        m_flat.children.emplace_back(*part.layer).offset = {};
        m_flat.children.back().name = part.kind();
    }
    *map.findLayer(stackId) = m_flat;
}

void FlatStack::flattenChunk(ChunkKey key, const Heights &heights, TileData &blocks)
{
    TileChunk levels{};
    TileChunk tops{};
    for (int level = 0; level < heights.count(); ++level) {
        const TileChunk *chunk = heights.levels[level].find(key);
        const auto own = static_cast<Gid>(level);
        const Gid always = level <= m_options.from ? ~Gid{0} : 0;
        // Masks in place of branches let the compiler take several cells at a time.
        const auto maskIf = [](bool condition) { return Gid{0} - Gid{condition}; };
        for (std::size_t i = 0; chunk && i < tops.size(); ++i) {
            const Gid taken = maskIf((*chunk)[i] != 0) & (always | maskIf(levels[i] == own) | maskIf(levels[i] == 0));
            tops[i] ^= (tops[i] ^ (*chunk)[i]) & taken;
            levels[i] ^= (levels[i] ^ (own + 1)) & taken;
        }
    }
    m_levels.slot(key) = Cow(levels);
    blocks.slot(key) = Cow(tops);
}

void FlatStack::drapeTiles(Map &result, const Layer &before, const Layer &after) const
{
    const auto isOpen = [&](Cell cell) {
        const bool flattened = !m_options.area || m_options.area->contains(cell) || m_levels.find(ChunkKey::of(cell));
        return flattened && levelAt(cell) <= m_options.ceiling;
    };
    if (after.id == m_blocksId) {
        ColumnEditor editor(result, m_stack.id);
        forEachChangedTile(before.cells, after.cells, [&](Cell cell, Gid, Gid gid) {
            const int level = std::max(levelAt(cell), 0);
            if (isOpen(cell) && gid != 0) {
                editor.replaceTop(cell, level, gid);
            } else if (isOpen(cell)) {
                editor.setBlock(cell, level, 0);
                editor.carry(cell, level, editor.heights().surface(cell, level));
            }
        });
        editor.finish();
        return;
    }
    std::map<int, std::vector<std::pair<Cell, Gid>>> byLevel;
    forEachChangedTile(before.cells, after.cells, [&](Cell cell, Gid, Gid gid) {
        if (isOpen(cell))
            byLevel[std::max(levelAt(cell), 0)].emplace_back(cell, gid);
    });
    for (const auto &[level, changes] : byLevel) {
        TileData &tiles = standingLayer(result, m_stack.id, level, LayerKind::Tiles, after.name).cells;
        for (const auto &[cell, gid] : changes)
            tiles.set(cell, gid);
    }
}

Map FlatStack::draped() const
{
    Map result = map;
    const Layer edited = std::exchange(*result.findLayer(kFlatGroupId), m_stack);
    QSet<int> unsettled;
    // The blocks go last, as they may take what stands on them to another level.
    for (const Layer &after : edited.children | std::views::reverse) {
        const auto found = std::ranges::find(m_flat.children, after.id, &Layer::id);
        const Layer before = found == m_flat.children.end() ? Layer() : *found;
        // The layers of a kind are made after its lowest.
        if (after.properties != before.properties && after.id != m_blocksId && !result.findLayer(after.id))
            standingLayer(result, m_stack.id, 0, after.kind, after.name).properties = after.properties;
        if (after.kind == LayerKind::Tiles && !after.cells.sharesWith(before.cells))
            drapeTiles(result, before, after);
        if (after.objects.sharesWith(before.objects))
            continue;
        for (const int index : after.objects.changedSince(before.objects)) {
            if (index < after.objects.size())
                unsettled.insert(after.objects[index].id);
        }
        if (Layer *own = found == m_flat.children.end() ? nullptr : result.findLayer(after.id)) {
            own->objects = after.objects;
            continue;
        }
        Layer &lowest = standingLayer(result, m_stack.id, 0, LayerKind::Objects, after.name);
        for (const Object &object : after.objects)
            lowest.objects.append(object);
    }
    if (!unsettled.isEmpty())
        settleObjects(result, unsettled, m_options.from);
    dropEmptyLevels(*result.findLayer(m_stack.id));
    return result;
}

Map editSurface(const Map &map, const std::function<Map(const Map &)> &edit)
{
    const int stackId = groundStackOf(map);
    if (stackId == 0)
        return edit(map);
    FlatStack flat(map, stackId);
    flat.map = edit(flat.map);
    const auto isNew = [&](const Layer &layer) { return layer.id >= map.nextLayerId; };
    flat.map.findLayer(kFlatGroupId)->children.append_range(flat.map.layers | std::views::filter(isNew));
    std::erase_if(flat.map.layers, isNew);
    return flat.draped();
}

Map surfaceOf(const Map &map)
{
    const int stackId = groundStackOf(map);
    return stackId == 0 ? map : FlatStack(map, stackId).map;
}

} // namespace lozenge
