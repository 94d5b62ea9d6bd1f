#include "core/edit/heights/stack_edits.h"

#include "core/base/tr.h"
#include "core/edit/heights/block_tiles.h"
#include "core/edit/layer_edits.h"
#include "core/edit/tiles/cell_access.h"
#include "core/map/view.h"
#include "core/starter/starter_art.h"

#include <set>

namespace lozenge {
namespace {

struct OffsetLayer {
    Layer *layer = nullptr;
    Vec offset;
};

void collectTileLayers(Layer &group, Vec offset, std::vector<OffsetLayer> &found)
{
    for (Layer &child : group.children) {
        if (child.kind == LayerKind::Tiles)
            found.push_back({&child, offset + child.offset});
        collectTileLayers(child, offset + child.offset, found);
    }
}

Result<int> evenStepOf(const std::vector<OffsetLayer> &layers, const OffsetLayer &lowest)
{
    std::set<double> rises;
    for (const OffsetLayer &each : layers)
        rises.insert(lowest.offset.y - each.offset.y);
    if (rises.size() < 2)
        return failure(Tr::tr("A stack needs tile layers at different heights, and these all have one offset."));
    double step = HUGE_VAL;
    for (auto rise = std::next(rises.begin()); rise != rises.end(); ++rise)
        step = std::min(step, *rise - *std::prev(rise));
    if (step != std::floor(step) || step > kMaxStep)
        return failure(
            Tr::tr("The layers are %1 pixels apart. A step is a whole number up to %2.").arg(step).arg(kMaxStep));
    for (const OffsetLayer &each : layers) {
        if (each.offset.x != lowest.offset.x || std::fmod(lowest.offset.y - each.offset.y, step) != 0) {
            return failure(Tr::tr("“%1” is not straight above “%2” by a multiple of %3 pixels.")
                               .arg(each.layer->name, lowest.layer->name, QString::number(step)));
        }
    }
    if (const double levels = *rises.rbegin() / step + 1; levels > kMaxLevels)
        return std::unexpected(tooManyLevels(static_cast<qint64>(std::min(levels, 1e15))));
    return static_cast<int>(step);
}

int groupForStack(Map &map, QList<int> ids)
{
    const Layer &first = *map.findLayer(ids.first());
    if (ids.size() == 1 && first.kind == LayerKind::Group
        && (first.className.isEmpty() || first.className == kStackClass))
        return first.id;
    if (ids.size() == 1 && first.kind != LayerKind::Group) {
        if (const Layer *parent = map.parentOf(first.id); parent && parent->className.isEmpty())
            return parent->id;
        for (const Layer &sibling : *map.siblingsOf(first.id)) {
            if (sibling.id != first.id)
                ids.append(sibling.id);
        }
    }
    const int id = groupLayers(map, ids);
    map.findLayer(id)->name = Tr::tr("Land");
    return id;
}

} // namespace

int usualStep(const GridSpec &spec)
{
    const WorldRect box = makeGrid(spec, 0).cellBox();
    return std::max(2, static_cast<int>(std::lround(std::min(box.height() / 2, box.width() * 0.375) / 2)) * 2);
}

int addStack(Map &map)
{
    const int step = usualStep(map.spec);
    const int id = map.layers.emplace_back(makeStack(map, Tr::tr("Land"), step)).id;
    for (const QLatin1StringView kind : {starter::kGroundLayer, starter::kRoadsLayer, starter::kPropsLayer})
        standingLayer(map, id, 0, LayerKind::Tiles, kind);
    const Gid land = ensureLandTile(map, step);
    if (!map.infinite)
        setCells(blocksLayer(map, id, 0).cells, cellsOf(map.extent()), land);
    return id;
}

Map withHills(Map blank)
{
    blank.layers.clear();
    blank.nextLayerId = 1;
    addStack(blank);
    return blank;
}

WorldRect withStackHeights(const Map &map, WorldRect box)
{
    WorldRect whole = box;
    for (const Layer *layer : map.allLayers()) {
        for (const StackPart &part : partsOf(*layer)) {
            if (const double step = stepOf(*layer); part.holdsBlocks)
                whole = whole.united({box.left, box.top - part.level * step, box.right, box.bottom + step});
        }
    }
    return whole;
}

Result<int> treatAsStack(Map &map, const QList<int> &layerIds)
{
    Map adopted = map;
    const int id = groupForStack(adopted, layerIds);
    Layer &group = *adopted.findLayer(id);
    std::vector<OffsetLayer> layers;
    collectTileLayers(group, {}, layers);
    if (layers.empty())
        return failure(Tr::tr("A stack needs tile layers."));
    for (const OffsetLayer &each : layers) {
        if (const Layer *other = stackAround(adopted, each.layer->id))
            return failure(Tr::tr("“%1” is a stack already.").arg(other->name));
    }
    const OffsetLayer lowest = std::ranges::max(layers, {}, [](const OffsetLayer &each) { return each.offset.y; });
    const Result<int> step = evenStepOf(layers, lowest);
    if (!step)
        return step;
    std::set<double> taken;
    for (const auto &[layer, offset] : layers) {
        if (layer->className == kLevelClass)
            taken.insert(offset.y);
    }
    for (const auto &[layer, offset] : layers) {
        if (!taken.insert(offset.y).second)
            continue;
        if (!layer->className.isEmpty()) {
            return failure(
                Tr::tr("“%1” would lose its class “%2”. Clear that first.").arg(layer->name, layer->className));
        }
        layer->className = kLevelClass;
    }
    group.offset = group.offset + lowest.offset;
    for (Layer &child : group.children)
        child.offset = child.offset - lowest.offset;
    group.className = kStackClass;
    setProperty(group.properties, Property::ofInt(kStepProperty, *step));
    map = std::move(adopted);
    return id;
}

void treatAsGroup(Map &map, int stackId)
{
    // The layers of blocks keep their class, so that they are known again.
    Layer &group = *map.findLayer(stackId);
    group.className.clear();
    removeProperty(group.properties, kStepProperty);
}

} // namespace lozenge
