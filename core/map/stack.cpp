#include "core/map/stack.h"

#include "core/base/tr.h"

#include <algorithm>
#include <ranges>

namespace lozenge {
namespace {

template <class Visit>
void visitStackLeaves(const Layer &group, Vec offset, bool visible, Visit &visit)
{
    for (const Layer &child : group.children) {
        if (child.kind == LayerKind::Group)
            visitStackLeaves(child, offset + child.offset, visible && child.visible, visit);
        else
            visit(child, offset + child.offset, visible && child.visible);
    }
}

const Layer *outermostStack(const std::vector<Layer> &layers, int layerId, const Layer *around)
{
    for (const Layer &layer : layers) {
        const Layer *stack = around || stepOf(layer) == 0 ? around : &layer;
        if (layer.id == layerId)
            return stack;
        if (const Layer *found = outermostStack(layer.children, layerId, stack))
            return found;
    }
    return nullptr;
}

bool holdsNothing(const Layer &layer)
{
    return layer.objects.empty() && !layer.cells.anyChunk([](const TileChunk &chunk) { return chunk != TileChunk{}; });
}

bool sameKind(const StackPart &a, const StackPart &b)
{
    return a.holdsBlocks == b.holdsBlocks && a.layer->kind == b.layer->kind && (a.holdsBlocks || a.kind() == b.kind());
}

/// `like` as it would be on another level, with nothing in it.
Layer emptyCopy(Layer like, const Layer &identity)
{
    like.id = identity.id;
    like.name = identity.name;
    like.offset = identity.offset;
    like.foreign = identity.foreign;
    like.cells = {};
    like.objects = {};
    return like;
}

/// Layers go by level; within one, the blocks come first and the rest in the order in which their kinds first appear.
Layer &layerOnLevel(Map &map, int stackId, const StackPart &wanted)
{
    Layer &stack = *map.findLayer(stackId);
    const std::vector<StackPart> parts = partsOf(stack);
    for (const StackPart &part : parts | std::views::reverse) {
        if (part.level == wanted.level && part.visible && sameKind(part, wanted))
            return *map.findLayer(part.layer->id);
    }
    const auto firstLike = [&](const StackPart &part) {
        return std::ranges::find_if(parts, [&](const StackPart &other) { return sameKind(other, part); });
    };
    const auto rank = [&](const StackPart &part) { return part.holdsBlocks ? -1 : firstLike(part) - parts.begin(); };
    Layer layer = map.makeLayer(wanted.layer->kind, wanted.layer->name);
    layer.className = wanted.layer->className;
    layer.offset.y = -wanted.level * stepOf(stack);
    if (const auto model = firstLike(wanted); model != parts.end() && model->visible)
        layer = emptyCopy(*model->layer, layer);
    auto place = stack.children.end();
    for (const StackPart &part : parts) {
        const bool later = part.level > wanted.level || (part.level == wanted.level && rank(part) > rank(wanted));
        if (later && place == stack.children.end())
            place = std::ranges::find(stack.children, part.layer->id, &Layer::id);
    }
    return *stack.children.insert(place, std::move(layer));
}

} // namespace

int stepOf(const Layer &layer)
{
    if (layer.kind != LayerKind::Group || layer.className != kStackClass)
        return 0;
    const qint64 step = intProperty(layer.properties, kStepProperty);
    return step > 0 && step <= kMaxStep ? static_cast<int>(step) : 0;
}

int levelAtOffset(Vec offset, int step) { return std::max(0, -floorToCoordinate(offset.y / step + 1e-9)); }

bool holdsBlocks(const Layer &layer, Vec offset, int step)
{
    const int level = levelAtOffset(offset, step);
    return layer.kind == LayerKind::Tiles && layer.className == kLevelClass && level < kMaxLevels
        && offset == Vec{0, -1.0 * level * step};
}

const Layer *stackAround(const Map &map, int layerId) { return outermostStack(map.layers, layerId, nullptr); }

bool hasStack(const Map &map)
{
    return std::ranges::any_of(map.allLayers(), [](const Layer *layer) { return stepOf(*layer) != 0; });
}

Error tooManyLevels(qint64 levels)
{
    return {Tr::tr("That needs %1 levels, and a stack holds at most %2.").arg(levels).arg(kMaxLevels)};
}

Result<> checkStack(const Layer &stack)
{
    const int step = stepOf(stack);
    if (step == 0) {
        return failure(Tr::tr("The stack “%1” needs the property %2, from 1 to %3 pixels.")
                           .arg(stack.name, kStepProperty, QString::number(kMaxStep)));
    }
    Result<> result;
    auto check = [&](const Layer &layer, Vec offset, bool /*visible*/) {
        const int level = levelAtOffset(offset, step);
        if (result && level >= kMaxLevels) {
            result = failure(Tr::tr("The layer “%1” is on level %2, and a stack holds at most %3 levels.")
                                 .arg(layer.name, QString::number(level), QString::number(kMaxLevels)));
        } else if (result && layer.className == kLevelClass && !holdsBlocks(layer, offset, step)) {
            result = failure(Tr::tr("The layer “%1” is on no level: blocks need a tile layer that is offset straight "
                                    "up by a multiple of %2 pixels.")
                                 .arg(layer.name, QString::number(step)));
        }
    };
    visitStackLeaves(stack, {}, true, check);
    return result;
}

QString StackPart::kind() const
{
    const QString number = u' ' + QString::number(level);
    return layer->name.endsWith(number) ? layer->name.chopped(number.size()) : layer->name;
}

std::vector<StackPart> partsOf(const Layer &stack)
{
    std::vector<StackPart> parts;
    const int step = stepOf(stack);
    auto add = [&](const Layer &layer, Vec offset, bool visible) {
        parts.push_back({&layer, levelAtOffset(offset, step), holdsBlocks(layer, offset, step), visible});
    };
    if (step != 0)
        visitStackLeaves(stack, {}, true, add);
    return parts;
}

Heights Heights::of(const Layer &stack, CellRect limits, int highestLevel)
{
    Heights heights{stepOf(stack), limits, {}};
    for (const StackPart &part : partsOf(stack)) {
        if (!part.holdsBlocks || !part.visible || part.level > highestLevel)
            continue;
        heights.levels.resize(std::max(heights.count(), part.level + 1));
        TileData &level = heights.levels[part.level];
        const TileData under = std::exchange(level, part.layer->cells);
        for (const ChunkKey key : under.keys()) {
            for (const auto [upper, lower] : std::views::zip(level.edit(key), *under.find(key)))
                upper = upper != 0 ? upper : lower;
        }
    }
    return heights;
}

int Heights::surface(Cell cell, int from) const
{
    int level = std::min(from, count() - 1);
    while (level >= 0 && at(cell, level) == 0)
        --level;
    if (level < 0) {
        for (level = std::max(from, 0); level < count() && at(cell, level) == 0;)
            ++level;
        if (level >= count())
            return -1;
    }
    while (at(cell, level + 1) != 0)
        ++level;
    return level;
}

Blocks Heights::blocks() const
{
    return {1.0 * step, count(), [this](Cell cell, int level) { return withoutFlags(at(cell, level)) != 0; }};
}

Layer makeStack(Map &map, const QString &name, int step)
{
    Layer stack = map.makeLayer(LayerKind::Group, name);
    stack.className = kStackClass;
    stack.properties.append(Property::ofInt(kStepProperty, step));
    stack.children.push_back(map.makeLayer(LayerKind::Tiles, Tr::tr("Level %1").arg(0)));
    stack.children.back().className = kLevelClass;
    return stack;
}

Layer &blocksLayer(Map &map, int stackId, int level)
{
    const Layer wanted{.name = Tr::tr("Level %1").arg(level), .className = kLevelClass};
    return layerOnLevel(map, stackId, {&wanted, level, true});
}

Layer &standingLayer(Map &map, int stackId, int level, LayerKind type, const QString &kind)
{
    const Layer wanted{.kind = type, .name = level == 0 ? kind : kind + u' ' + QString::number(level)};
    return layerOnLevel(map, stackId, {&wanted, level, false});
}

void dropEmptyLevels(Layer &stack)
{
    const std::vector<StackPart> parts = partsOf(stack);
    std::vector<int> dropped;
    for (const StackPart &part : parts) {
        const Layer &layer = *part.layer;
        if (part.level == 0 || layer.kind == LayerKind::Image || !holdsNothing(layer))
            continue;
        const auto model = std::ranges::find_if(parts, [&](const StackPart &other) {
            return &other != &part && sameKind(other, part) && !std::ranges::contains(dropped, other.layer->id);
        });
        if (model != parts.end() && emptyCopy(*model->layer, layer) == layer)
            dropped.push_back(layer.id);
    }
    std::erase_if(stack.children, [&](const Layer &layer) { return std::ranges::contains(dropped, layer.id); });
}

} // namespace lozenge
