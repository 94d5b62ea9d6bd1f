#include "core/edit/layer_merge.h"

#include "core/base/tr.h"
#include "core/edit/layer_edits.h"
#include "core/edit/objects/placement.h"
#include "core/edit/tiles/tile_block.h"
#include "core/edit/tiles/tile_layers.h"

namespace lozenge {
namespace {

/// What the two layers differ in, such that one layer cannot stand for both.
QString obstacleToMerging(const Layer &upper, const Layer &lower)
{
    if (upper.kind == LayerKind::Tiles && upper.offset != lower.offset)
        return Tr::tr("offset");
    if (upper.parallax != lower.parallax)
        return Tr::tr("parallax");
    if (upper.opacity != lower.opacity || upper.tint != lower.tint || upper.blend != lower.blend)
        return Tr::tr("opacity, tint or blend mode");
    if (upper.className != lower.className)
        return Tr::tr("class");
    if (hasOwnGrid(upper) != hasOwnGrid(lower))
        return Tr::tr("grid");
    for (const Property &property : upper.properties) {
        if (const Property *same = findProperty(lower.properties, property.name);
            same && (same->value != property.value || same->members != property.members))
            return Tr::tr("the property “%1”").arg(property.name);
    }
    return {};
}

} // namespace

const Layer *layerToMergeInto(const Map &map, int id)
{
    const Layer *parent = map.parentOf(id);
    const std::vector<Layer> &siblings = parent ? parent->children : map.layers;
    const auto upper = std::ranges::find(siblings, id, &Layer::id);
    if (upper == siblings.end() || upper == siblings.begin() || (upper - 1)->kind != upper->kind)
        return nullptr;
    return upper->kind == LayerKind::Tiles || upper->kind == LayerKind::Objects ? &*(upper - 1) : nullptr;
}

Result<int> mergeDown(Map &map, int id)
{
    const Map before = map;
    const Placer upper(before, {}, id);
    const Placer lower(before, {}, layerToMergeInto(before, id)->id);
    const Layer &top = *upper.layer().layer;
    for (const Placer *placer : {&upper, &lower}) {
        if (placer->layer().locked || !placer->layer().layer->visible)
            return failure(closedLayerMessage(*placer->layer().layer));
    }
    if (const QString obstacle = obstacleToMerging(top, *lower.layer().layer); !obstacle.isEmpty())
        return failure(Tr::tr("“%1” and “%2” differ in %3, so they cannot be one layer.")
                           .arg(top.name, lower.layer().layer->name, obstacle));
    Layer &merged = *map.findLayer(lower.layer().layer->id);
    layOver(merged.cells, top.cells);
    for (Object object : top.objects) {
        lower.moveAnchor(object, upper.geometry(object).anchor);
        merged.objects.append(std::move(object));
    }
    for (const Property &property : top.properties) {
        if (!findProperty(merged.properties, property.name))
            merged.properties.append(property);
    }
    removeLayer(map, id);
    return lower.layer().layer->id;
}

void toggleOtherLayers(Map &map, const QList<int> &ids)
{
    const auto isChosen = [&](int id) {
        const Layer *layer = map.findLayer(id);
        while (layer && !ids.contains(layer->id))
            layer = map.parentOf(layer->id);
        return layer != nullptr;
    };
    const int elevation = placeLayer(map, {}, ids.first()).elevation;
    QList<int> others;
    for (const PlacedLayer &placed : placeLayers(map, {})) {
        if (!isChosen(placed.layer->id) && (placed.elevation < 0 || elevation < 0 || placed.elevation == elevation))
            others.append(placed.layer->id);
    }
    const bool show = std::ranges::none_of(others, [&](int id) { return map.findLayer(id)->visible; });
    for (const int id : std::as_const(others))
        map.findLayer(id)->visible = show;
}

} // namespace lozenge
