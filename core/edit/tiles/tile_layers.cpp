#include "core/edit/tiles/tile_layers.h"

#include "core/base/tr.h"
#include "core/edit/objects/references.h"
#include "core/formats/file_limits.h"
#include "core/map/conventions.h"
#include "core/map/game.h"
#include "core/map/stack.h"

#include <QPointer>

namespace lozenge {
namespace {

QString tileText(const Map &map, Gid gid, QLatin1StringView property)
{
    const TileRef ref = map.tileRef(gid);
    const Tile *tile = ref ? ref.tileset().tile(ref.id) : nullptr;
    return tile ? textProperty(tile->properties, property) : QString();
}

bool isNamedByATile(const Map &map, const QString &layerName)
{
    return !layerName.isEmpty() && std::ranges::any_of(map.tilesets, [&](const MapTileset &entry) {
        return std::ranges::any_of(entry.tileset->tiles, [&](const Tile &tile) {
            return textProperty(tile.properties, kLayerProperty) == layerName;
        });
    });
}

std::vector<PlacedLayer> layersOfKindOn(const Map &map, const View &view, int elevation, LayerKind kind)
{
    std::vector<PlacedLayer> layers = placeLayers(map, view);
    std::erase_if(layers, [&](const PlacedLayer &placed) {
        return placed.layer->kind != kind || (placed.elevation != -1 && placed.elevation != elevation);
    });
    return layers;
}

std::vector<int> workingLayersOfKind(const ToolContext &context, bool all, bool readOnly, LayerKind kind)
{
    QSet<int> chosen;
    for (const int id : context.document.selection().layers())
        chosen.insert(id);
    for (const Layer *layer : context.map().allLayers()) {
        for (const Layer &child : layer->children) {
            if (chosen.contains(layer->id))
                chosen.insert(child.id);
        }
    }
    std::vector<int> ids;
    for (const PlacedLayer &placed :
         layersOfKindOn(context.map(), context.look.view, context.look.view.elevation, kind)) {
        if ((all || chosen.contains(placed.layer->id)) && placed.visible && (readOnly || !placed.locked))
            ids.push_back(placed.layer->id);
    }
    return ids;
}

int insertAbove(Map &map, int aboveLayer, Layer layer)
{
    const int id = layer.id;
    std::vector<Layer> &siblings = map.findLayer(aboveLayer) ? *map.siblingsOf(aboveLayer) : map.layers;
    const auto below = std::ranges::find(siblings, aboveLayer, &Layer::id);
    siblings.insert(below == siblings.end() ? below : below + 1, std::move(layer));
    return id;
}

/// What a game reads from a layer goes along; where it is, and a grid that only its own map has, do not.
Layer emptyLayerLike(Map &map, const Layer &model)
{
    Layer layer = map.makeLayer(model.kind, model.name);
    layer.className = model.className;
    layer.objectColor = model.objectColor;
    layer.sortObjects = model.sortObjects;
    layer.properties = model.properties;
    removeProperty(layer.properties, kGridProperty);
    changeReferences(layer.properties, [](int) { return 0; });
    return layer;
}

} // namespace

std::vector<PlacedLayer> tileLayersOn(const Map &map, const View &view, int elevation)
{
    return layersOfKindOn(map, view, elevation, LayerKind::Tiles);
}

std::vector<int> workingLayers(const ToolContext &context, bool all, bool readOnly)
{
    return workingLayersOfKind(context, all, readOnly, LayerKind::Tiles);
}

std::vector<int> workingObjectLayers(const ToolContext &context, bool all, bool readOnly)
{
    return workingLayersOfKind(context, all, readOnly, LayerKind::Objects);
}

int tileLayerFor(const Map &map, int elevation, int currentLayer, Gid gid)
{
    const Layer *current = map.findLayer(currentLayer);
    if (current && stepOf(*current) != 0)
        return currentLayer;
    const bool onTiles = current && current->kind == LayerKind::Tiles;
    const QString home = tileText(map, gid, kLayerProperty);
    if (onTiles && (home.isEmpty() || current->name == home || !isNamedByATile(map, current->name)))
        return currentLayer;
    int fallback = 0;
    for (const PlacedLayer &placed : tileLayersOn(map, {.elevation = elevation}, elevation)) {
        if (!home.isEmpty() && placed.layer->name == home)
            return placed.stackId != 0 ? placed.stackId : placed.layer->id;
        if (fallback == 0 || (isPaintable(placed) && placed.layer->className != kRoofClass))
            fallback = placed.layer->id;
    }
    const Layer *stack = stackAround(map, fallback);
    return onTiles ? currentLayer : stack ? stack->id : fallback;
}

int layerFor(const Map &map, int elevation, int currentLayer, Gid gid)
{
    const Layer *current = map.findLayer(currentLayer);
    const bool follows = !current || isNamedByATile(map, current->name);
    if (!follows && current->kind == LayerKind::Objects && !isGameArt(map, gid))
        return currentLayer;
    const QString home = tileText(map, gid, kLayerProperty);
    for (const PlacedLayer &placed : placeLayers(map, {.elevation = elevation})) {
        const bool inView = placed.elevation == -1 || placed.elevation == elevation;
        if (follows && inView && placed.layer->kind == LayerKind::Objects && !home.isEmpty()
            && placed.layer->name == home)
            return placed.layer->id;
    }
    return tileLayerFor(map, elevation, currentLayer, gid);
}

bool isGameArt(const Map &map, Gid gid)
{
    const TileRef ref = map.tileRef(gid);
    return ref && map.game && ref.tileset().picture(ref.id).isNull();
}

int insertTileLayer(Map &map, int aboveLayer, const QString &name)
{
    return insertAbove(map, aboveLayer, map.makeLayer(LayerKind::Tiles, name));
}

std::vector<int> layersLike(Map &map, int layerId, int elevation, const std::vector<const Layer *> &models)
{
    std::vector<int> ids;
    int below = layerId;
    QSet<int> taken;
    for (const Layer *model : models) {
        std::vector<PlacedLayer> layers = layersOfKindOn(map, {.elevation = elevation}, elevation, model->kind);
        std::erase_if(layers, [&](const PlacedLayer &placed) {
            return placed.layer->name != model->name || taken.contains(placed.layer->id);
        });
        // Among several of one name, its own comes first.
        const auto found = std::ranges::min_element(
            layers, {}, [&](const PlacedLayer &placed) { return placed.layer->id != model->id; });
        const bool usable = found == layers.end() || (found->visible && !found->locked);
        below = found == layers.end() ? insertAbove(map, below, emptyLayerLike(map, *model)) : found->layer->id;
        taken.insert(below);
        ids.push_back(usable ? below : 0);
    }
    return ids;
}

QString closedLayerMessage(const Layer &model) { return Tr::tr("Layer “%1” is locked or hidden.").arg(model.name); }

std::vector<int> layersNamed(Map &map, int layerId, int elevation, const QStringList &names)
{
    std::vector<Layer> layers(names.size());
    std::vector<const Layer *> models;
    for (qsizetype i = 0; i < names.size(); ++i) {
        layers[i].name = names[i];
        models.push_back(&layers[i]);
    }
    return names.isEmpty() ? std::vector{layerId} : layersLike(map, layerId, elevation, models);
}

bool isPaintable(const PlacedLayer &placed)
{
    return placed.layer && (placed.layer->kind == LayerKind::Tiles || placed.heights) && placed.visible
        && !placed.locked;
}

bool requirePaintable(ToolContext &context)
{
    const PlacedLayer placed = context.currentLayer();
    if (placed.layer && (placed.layer->kind == LayerKind::Tiles || placed.heights))
        return requireEditable(context, placed);
    const Layer *other = context.map().findLayer(tileLayerFor(context.map(), context.look.view.elevation, 0, 0));
    const auto fix = [document = QPointer(&context.document), id = other ? other->id : 0] {
        if (!document)
            return;
        Map map = document->map();
        const int layer = id != 0 ? id : insertTileLayer(map, document->selection().layerId, Tr::tr("Tiles"));
        document->apply(Tr::tr("Add Layer"), std::move(map));
        document->setCurrentLayer(layer);
    };
    context.notify({Tr::tr("Tiles go on a tile layer."),
                    other ? Tr::tr("Use “%1”").arg(other->name) : Tr::tr("Add one"), fix, true});
    return false;
}

bool isTooFarOut(const ToolContext &context)
{
    return context.map().infinite
        && context.map().grid().visibleRange(context.camera.visibleWorld()).area() > limits::kLayerCells;
}

bool requireCloseEnough(ToolContext &context)
{
    if (!isTooFarOut(context))
        return true;
    context.notify({.text = Tr::tr("Zoom in to work on cells."), .isProblem = true});
    return false;
}

QString tileName(const Map &map, Gid gid)
{
    QString name = tileText(map, gid, kNameProperty);
    if (name.isEmpty() && isGameArt(map, gid))
        name = map.game->tileName(withoutFlags(gid));
    return name.isEmpty() ? Tr::tr("Tile %1").arg(map.tileRef(gid).id) : name;
}

} // namespace lozenge
