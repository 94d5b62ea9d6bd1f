#include "core/formats/tiled/refusals.h"

#include "core/base/tr.h"
#include "core/formats/file_limits.h"
#include "core/formats/tiled/syntax/element.h"

namespace lozenge::tiled {
namespace {

int depthOfGroups(const std::vector<Layer> &layers)
{
    int depth = 0;
    for (const Layer &layer : layers) {
        if (layer.kind == LayerKind::Group)
            depth = std::max(depth, 1 + depthOfGroups(layer.children));
    }
    return depth;
}

} // namespace

Error cancelledError() { return {Tr::tr("cancelled")}; }
void stopIfCancelled(const Progress *progress)
{
    if (progress && progress->cancelled)
        throw cancelledError();
}

QString tooManyLayers() { return Tr::tr("there are more layers than the limit of %1").arg(limits::kLayers); }
QString tooManyObjects() { return Tr::tr("there are more objects than the limit of %1").arg(limits::kObjects); }
QString tooManyTilesets() { return Tr::tr("there are more tilesets than the limit of %1").arg(limits::kTilesets); }
QString tooManyCells() { return Tr::tr("the layers have more cells than the limit of %1").arg(limits::kCells); }
QString tooDeep() { return Tr::tr("the nesting is deeper than the limit of %1 levels").arg(limits::kNesting); }

QString sizeFault(int width, int height)
{
    if (width < 0 || height < 0)
        return Tr::tr("the size %1 x %2 is negative").arg(width).arg(height);
    if (std::max(width, height) <= limits::kMapSide && qint64{width} * height <= limits::kLayerCells)
        return {};
    return Tr::tr("%1 x %2 cells is past the limit of %3 a side and %4 a layer")
        .arg(width)
        .arg(height)
        .arg(limits::kMapSide)
        .arg(limits::kLayerCells);
}

QString limitFault(const Map &map)
{
    const std::vector<const Layer *> layers = map.allLayers();
    qint64 objects = 0;
    qint64 cells = 0;
    for (const Layer *layer : layers) {
        objects += layer->objects.size();
        cells += layer->kind == LayerKind::Tiles && !map.infinite ? qint64{map.width} * map.height : 0;
        if (!map.infinite)
            continue;
        for (const ChunkKey key : layer->cells.keys()) {
            const CellRect area = key.cells();
            if (std::max({-area.left, -area.top, area.right, area.bottom}) > limits::kChunkReach)
                return Tr::tr("there are cells further out than the limit of %1").arg(limits::kChunkReach);
        }
    }
    if (std::ssize(layers) > limits::kLayers)
        return tooManyLayers();
    if (objects > limits::kObjects)
        return tooManyObjects();
    if (cells > limits::kCells)
        return tooManyCells();
    if (std::ssize(map.tilesets) > limits::kTilesets)
        return tooManyTilesets();
    if (std::max(map.nextLayerId, map.nextObjectId) > limits::kId + 1)
        return Tr::tr("an id is past the limit of %1").arg(limits::kId);
    if (depthOfGroups(map.layers) > limits::kNesting)
        return tooDeep();
    return map.infinite ? QString() : sizeFault(map.width, map.height);
}

void requireWithin(const Element &element, std::string_view name, qint64 value, qint64 lowest, qint64 highest)
{
    if (value < lowest || value > highest) {
        element.refuse(Tr::tr("%1 is %2, outside the limits of %3 to %4")
                           .arg(toQString(name))
                           .arg(value)
                           .arg(lowest)
                           .arg(highest));
    }
}

} // namespace lozenge::tiled
