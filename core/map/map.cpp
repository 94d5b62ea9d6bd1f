#include "core/map/map.h"

#include "core/map/conventions.h"
#include "core/map/game.h"
#include "core/map/gids.h"

namespace lozenge {
namespace {

template <class Layers, class LayerType>
void collectLayers(Layers &layers, std::vector<LayerType *> &found)
{
    for (LayerType &layer : layers) {
        found.push_back(&layer);
        collectLayers(layer.children, found);
    }
}

template <class Layers>
auto searchLayers(Layers &layers, int id) -> decltype(layers.data())
{
    decltype(layers.data()) found = nullptr;
    for (auto layer = layers.begin(); layer != layers.end() && !found; ++layer)
        found = layer->id == id ? &*layer : searchLayers(layer->children, id);
    return found;
}

} // namespace

bool Layer::operator==(const Layer &other) const = default;
bool Map::operator==(const Map &other) const = default;

Vec Map::origin() const
{
    const QString text = textProperty(properties, kOriginProperty);
    if (text.isEmpty())
        return {};
    const Vec shift{text.section(u',', 0, 0).toDouble(), text.section(u',', 1, 1).toDouble()};
    return length(shift) < kMaxCoordinate ? shift : Vec{};
}

Grid Map::grid() const { return makeGrid(spec, height).translated(origin()); }

Affine Map::objectProjection() const
{
    Affine projection = lozenge::objectProjection(spec, height);
    projection.shift = projection.shift + origin();
    return projection;
}

CellRect Map::extent() const
{
    if (!infinite)
        return {0, 0, width, height};
    CellRect used;
    for (const Layer *layer : allLayers())
        used = used.united(layer->cells.usedCells());
    return used;
}

const Layer *Map::findLayer(int id) const { return searchLayers(layers, id); }

Layer *Map::findLayer(int id) { return searchLayers(layers, id); }

std::vector<Layer> *Map::siblingsOf(int id)
{
    if (const Layer *parent = parentOf(id))
        return &findLayer(parent->id)->children;
    return findLayer(id) ? &layers : nullptr;
}

const Layer *Map::parentOf(int id) const
{
    for (const Layer *layer : allLayers()) {
        if (std::ranges::find(layer->children, id, &Layer::id) != layer->children.end())
            return layer;
    }
    return nullptr;
}

std::vector<const Layer *> Map::allLayers() const
{
    std::vector<const Layer *> found;
    collectLayers(layers, found);
    return found;
}

std::vector<Layer *> Map::allLayers()
{
    std::vector<Layer *> found;
    collectLayers(layers, found);
    return found;
}

Layer Map::makeLayer(LayerKind kind, QString name)
{
    Layer layer;
    layer.id = nextLayerId++;
    layer.kind = kind;
    layer.name = std::move(name);
    for (const Layer *other : allLayers()) {
        if (other->kind == LayerKind::Tiles)
            layer.encoding = other->encoding;
    }
    return layer;
}

TileRef Map::tileRef(Gid gid) const
{
    const auto after = std::ranges::upper_bound(tilesets, withoutFlags(gid), {}, &MapTileset::firstGid);
    if (withoutFlags(gid) == 0 || after == tilesets.begin())
        return {};
    const MapTileset &entry = *(after - 1);
    return {&entry, static_cast<int>(withoutFlags(gid) - entry.firstGid)};
}

Picture Map::picture(Gid gid) const
{
    const TileRef tile = tileRef(gid);
    Picture found = tile ? tile.tileset().picture(tile.id) : Picture{};
    if (found.isNull() && game && withoutFlags(gid) != 0)
        found = game->tile(withoutFlags(gid));
    return found;
}

Gid Map::addTileset(Cow<Tileset> tileset)
{
    Gid firstGid = highestGid(*this) + 1; // A missing tileset does not say how many tiles it has.
    if (!tilesets.empty()) {
        const MapTileset &last = tilesets.back();
        firstGid = std::max(firstGid, last.firstGid + static_cast<Gid>(std::max(1, last.tileset->idLimit())));
    }
    tilesets.push_back({firstGid, std::move(tileset), {}});
    return firstGid;
}

} // namespace lozenge
