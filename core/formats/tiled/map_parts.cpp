#include "core/base/tr.h"
#include "core/formats/file_limits.h"
#include "core/formats/tiled/parts.h"

#include <unordered_set>

namespace lozenge::tiled {
namespace {

constexpr ListName kLayerList{"layers", "layer objectgroup imagelayer group"};
constexpr ListName kTilesetList{"tilesets", "tileset"};
constexpr std::string_view kLayerTags[] = {"layer", "objectgroup", "imagelayer", "group"};
/// A fact of an old image layer: its x and y stand for the offset.
constexpr std::string_view kOffsetAsPosition = "offset-as-position";

template <class Io, class AnyLayer>
void layerNameFields(Io &io, AnyLayer &layer)
{
    if (layer.kind == LayerKind::Objects) {
        io.field("color", layer.objectColor);
        io.choice("draworder", layer.sortObjects, kDrawOrders, true, When::Json);
    }
    io.field("id", layer.id, 0, When::Always);
    io.field("name", layer.name, {}, When::Json);
    io.field("class", layer.className);
    if (io.json() && layer.kind != LayerKind::Tiles) {
        io.usual("x", Kind::Number, "0", When::New);
        io.usual("y", Kind::Number, "0", When::New);
    }
}

template <class Io, class AnyLayer>
void layerLookFields(Io &io, AnyLayer &layer, bool offsetAsPosition)
{
    // Tiled hides a JSON layer that leaves these out, and ignores an image layer's offsety that comes alone in XML.
    constexpr bool kWrites = std::is_const_v<AnyLayer>;
    const When inJson = kWrites && io.json() ? When::Always : When::Json;
    const bool needsX =
        kWrites && layer.kind == LayerKind::Image && !io.json() && !offsetAsPosition && layer.offset.y != 0;
    io.field("visible", layer.visible, true, inJson);
    io.field("locked", layer.locked);
    io.field("opacity", layer.opacity, 1, inJson);
    io.field("tintcolor", layer.tint);
    io.field(offsetAsPosition ? "x" : "offsetx", layer.offset.x, 0, needsX ? When::Always : When::Set);
    io.field(offsetAsPosition ? "y" : "offsety", layer.offset.y);
    io.field("parallaxx", layer.parallax.x, 1);
    io.field("parallaxy", layer.parallax.y, 1);
    io.choice("mode", layer.blend, kBlendModes);
    if (layer.kind == LayerKind::Image) {
        io.field("repeatx", layer.repeatX);
        io.field("repeaty", layer.repeatY);
    }
}

void readLayers(Element &parent, Loader &loader, const Map &map, std::vector<Layer> &layers, int depth)
{
    parent.list(kLayerList, [&](Element &element) {
        const Names names = element.json() ? kLayerTypes : kLayerTags;
        const auto name = std::ranges::find(names, element.json() ? element.take("type") : element.node().name);
        if (name == names.end()) {
            element.leave();
            return;
        }
        loader.countLayer(element);
        Layer &layer = layers.emplace_back();
        layer.kind = static_cast<LayerKind>(name - names.begin());
        const bool offsetAsPosition = layer.kind == LayerKind::Image && !element.json()
            && (element.has("x") || element.has("y")) && !element.has("offsetx") && !element.has("offsety");
        if (offsetAsPosition)
            element.fact(kOffsetAsPosition, "1");
        layerNameFields(element, layer);
        layerLookFields(element, layer, offsetAsPosition);
        readProperties(element, layer.properties);
        if (layer.kind == LayerKind::Tiles) {
            readCells(element, loader, map, layer);
            return;
        }
        if (layer.kind == LayerKind::Objects)
            readObjects(element, loader, layer.objects);
        else if (layer.kind == LayerKind::Image)
            readImageRef(element, layer.image);
        else if (depth < limits::kNesting)
            readLayers(element, loader, map, layer.children, depth + 1);
        else
            element.refuse(tooDeep());
        layer.foreign = element.form();
    });
}

void writeLayers(Draft &parent, MapJob &job, const std::vector<Layer> &layers)
{
    const auto writeLayer = [&job, &layers](Draft &draft, int index) {
        if (!advance(draft.target().progress,
                     static_cast<double>(job.layersWritten++) / static_cast<double>(job.layerCount)))
            throw cancelledError();
        const Layer &layer = layers[static_cast<std::size_t>(index)];
        draft.keep(layer.foreign);
        draft.setTag(kLayerTags[static_cast<std::size_t>(layer.kind)]);
        if (draft.json())
            draft.choice("type", layer.kind, kLayerTypes, {}, When::Always);
        layerNameFields(draft, layer);
        if (layer.kind == LayerKind::Tiles)
            writeLayerSize(draft, job.map, layer);
        const bool wholeOffset = layer.offset == Vec{std::trunc(layer.offset.x), std::trunc(layer.offset.y)};
        layerLookFields(draft, layer, !draft.fact(kOffsetAsPosition).empty() && wholeOffset);
        if (layer.kind == LayerKind::Image)
            writeImage(draft, layer.image);
        writeProperties(draft, layer.properties);
        if (layer.kind == LayerKind::Tiles)
            writeCells(draft, job.map, layer);
        else if (layer.kind == LayerKind::Objects)
            writeObjects(draft, layer.objects);
        else if (layer.kind == LayerKind::Group)
            writeLayers(draft, job, layer.children);
    };
    parent.list(kLayerList, std::ssize(layers), writeLayer, When::Always);
}

template <class Io, class AnyMap>
void mapFields(Io &io, AnyMap &map)
{
    auto &spec = map.spec;
    io.usual("version", Kind::Text, kFormatVersion, When::New);
    if (io.json())
        io.usual("type", Kind::Text, "map", When::New);
    io.field("class", map.className);
    io.choice("orientation", spec.orientation, kOrientations, Orientation::Orthogonal, When::Always);
    io.choice("renderorder", spec.renderOrder, kRenderOrders, RenderOrder::RightDown, When::New);
    io.field("width", map.width, 0, When::Always);
    io.field("height", map.height, 0, When::Always);
    io.field("tilewidth", spec.cellWidth, 0, When::Always);
    io.field("tileheight", spec.cellHeight, 0, When::Always);
    io.field("infinite", map.infinite, false, When::New);
    const bool hexagonal = spec.orientation == Orientation::Hexagonal;
    const When stagger = hexagonal || spec.orientation == Orientation::Staggered ? When::Always : When::Set;
    io.field("hexsidelength", spec.hexSide, 0, hexagonal ? When::Always : When::Set);
    io.choice("staggeraxis", spec.staggerAxis, kStaggerAxes, StaggerAxis::Y, stagger);
    io.choice("staggerindex", spec.staggerIndex, kStaggerIndexes, StaggerIndex::Odd, stagger);
    io.field("skewx", spec.skewX);
    io.field("skewy", spec.skewY);
    io.field("parallaxoriginx", map.parallaxOrigin.x);
    io.field("parallaxoriginy", map.parallaxOrigin.y);
    io.field("backgroundcolor", map.background);
}

/// It lies one past the highest id, and so may lie one past the limit on whole numbers.
int readNextId(Element &root, std::string_view name)
{
    qint64 id = 0;
    root.field(name, id, 0, When::Always);
    requireWithin(root, name, id, -limits::kId, limits::kId + 1);
    return static_cast<int>(id);
}

void checkGrid(const Element &root, const Map &map)
{
    const std::string_view orientation = root.peekText("orientation");
    if (!orientation.empty() && std::ranges::count(kOrientations, orientation) == 0)
        root.refuse(Tr::tr("the orientation “%1” is unknown").arg(excerpt(orientation)));
    requireWithin(root, "tilewidth", map.spec.cellWidth, 1, limits::kPixelSize);
    requireWithin(root, "tileheight", map.spec.cellHeight, 1, limits::kPixelSize);
    requireWithin(root, "hexsidelength", map.spec.hexSide, -limits::kPixelSize, limits::kPixelSize);
    requireWithin(root, "skewx", map.spec.skewX, -limits::kPixelSize, limits::kPixelSize);
    requireWithin(root, "skewy", map.spec.skewY, -limits::kPixelSize, limits::kPixelSize);
    if (!isValid(map.spec))
        root.refuse(Tr::tr("the cells of this grid have no area"));
    if (map.infinite) {
        requireWithin(root, "width", map.width, 0, limits::kChunkReach);
        requireWithin(root, "height", map.height, 0, limits::kChunkReach);
    } else if (const QString fault = sizeFault(map.width, map.height); !fault.isEmpty()) {
        root.refuse(fault);
    }
}

/// Old files have no layer ids. Nothing refers to a layer, so they stay without.
void numberLayers(Map &map)
{
    const std::vector<Layer *> layers = map.allLayers();
    const int asRead = map.nextLayerId;
    map.nextLayerId = std::max(1, asRead);
    for (const Layer *layer : layers)
        map.nextLayerId = std::max(map.nextLayerId, layer->id + 1);
    std::unordered_set<int> seen;
    for (Layer *layer : layers) {
        if (layer->id > 0 && seen.insert(layer->id).second)
            continue;
        keepSpelling(layer->foreign, "id", layer->id, map.nextLayerId);
        layer->id = map.nextLayerId++;
    }
    keepSpelling(map.foreign, "nextlayerid", asRead, map.nextLayerId);
}

/// Templates bring tilesets, whose images are decoded while the layers are still being read.
bool needsRehearsal(const Element &root, const Map &map)
{
    constexpr qint64 kMostCellsUnchecked = qint64{3} << 24;
    constexpr qint64 kQuickToReadTwice = 1 << 20; // Bytes.
    return surveyCells(root, map) > kMostCellsUnchecked
        || (root.source().mayUseTemplates && root.source().syntax().size() < kQuickToReadTwice);
}

} // namespace

Map readMap(Element &root, Loader &loader)
{
    Map map;
    mapFields(root, map);
    map.nextLayerId = readNextId(root, "nextlayerid");
    map.nextObjectId = readNextId(root, "nextobjectid");
    checkGrid(root, map);
    readEditorSettings(root);
    readProperties(root, map.properties);
    // Images and cells can unpack to gigabytes, which a fault at the end of a small file should not cost.
    const bool rehearsesLayers = needsRehearsal(root, map);
    std::vector<ImageRef> images = loader.scout([&](Loader &scout) {
        Element again(root.source(), root.node());
        again.list(kTilesetList, [&](Element &entry) { readTilesetEntry(entry, scout); });
        if (std::vector<Layer> unused; rehearsesLayers)
            readLayers(again, scout, map, unused, 0);
    });
    if (rehearsesLayers)
        loader.readAhead(std::exchange(images, {}));
    readLayers(root, loader, map, map.layers, 0);
    loader.readAhead(std::move(images));
    root.list(kTilesetList, [&](Element &entry) { map.tilesets.push_back(readTilesetEntry(entry, loader)); });
    std::ranges::stable_sort(map.tilesets, {}, &MapTileset::firstGid);
    for (Layer *layer : map.allLayers())
        giveImagePixels(root, loader, layer->image);
    map.foreign = root.form();
    numberLayers(map);
    numberObjects(map);
    if (loader.sawTemplates())
        inheritTiles(map);
    return map;
}

void writeMap(Draft &root, MapJob &job)
{
    const Map &map = job.map;
    root.keep(map.foreign);
    decideOnIds(root, map);
    mapFields(root, map);
    root.field("nextlayerid", map.nextLayerId, 0, When::Always);
    root.field("nextobjectid", map.nextObjectId, 0, When::Always);
    writeEditorSettings(root, map.foreign);
    writeProperties(root, map.properties);
    const std::vector<const MapTileset *> tilesets = listedTilesets(map);
    const auto writeEntry = [&job, tilesets](Draft &draft, int index) {
        const MapTileset &entry = *tilesets[static_cast<std::size_t>(index)];
        writeTilesetEntry(draft, entry, std::ranges::count(job.inside, entry.tileset.get()) > 0);
    };
    root.list(kTilesetList, std::ssize(tilesets), writeEntry, When::Always);
    writeLayers(root, job, map.layers);
    // Last, as every other part adds to it.
    root.child(recovery::kForms, root.target().recovery,
               [](Draft &table) { table.content(Kind::Object, viewOf(packForms(table.target().forms).toBase64())); });
}

} // namespace lozenge::tiled
