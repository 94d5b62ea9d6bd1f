#include "core/base/tr.h"
#include "core/formats/file_limits.h"
#include "core/formats/tiled/parts.h"
#include "core/formats/tiled/syntax/printer.h"
#include "core/formats/tiled/tiled_file.h"

#include <QFileInfo>
#include <QSet>

namespace lozenge::tiled {
namespace {

constexpr ListName kTileList{"tiles", "tile"};
constexpr ListName kFrameList{"animation", "frame", true};
// Facts, each a digest. An old dialect is saved as it was until what it describes is edited.
constexpr std::string_view kOldTerrain = "old-terrain";
constexpr std::string_view kOldTiles = "old-tiles";

constexpr std::string_view kRecovered = "recovered";
/// A fact of a tile: the names of the properties that its file has on its layer of collision shapes, a line each.
constexpr std::string_view kOnCollisionLayer = "on-collision-layer";

template <class Io, class Set>
void tilesetNameFields(Io &io, Set &tileset)
{
    io.field("name", tileset.name, {}, When::Always);
    io.field("class", tileset.className);
    io.size("tilewidth", "tileheight", tileset.tileSize, When::Always);
    io.field("spacing", tileset.spacing, 0, When::Json);
    io.field("margin", tileset.margin, 0, When::Json);
}

template <class Io, class Set>
void tilesetLookFields(Io &io, Set &tileset)
{
    io.choice("objectalignment", tileset.objectAlignment, kAlignments);
    io.choice("tilerendersize", tileset.renderAtGridSize, kRenderSizes);
    io.choice("fillmode", tileset.preserveAspect, kFillModes);
}

template <class Io, class Set>
void tilesetGridFields(Io &io, Set &tileset)
{
    io.choice("orientation", tileset.isometricGrid, kTilesetGrids, false, When::New);
    io.size("width", "height", tileset.gridSize, When::Set);
}

template <class Io, class Transformations>
void transformationFields(Io &io, Transformations &transformations)
{
    io.field("hflip", transformations.flipHorizontally, false, When::New);
    io.field("vflip", transformations.flipVertically, false, When::New);
    io.field("rotate", transformations.rotate, false, When::New);
    io.field("preferuntransformed", transformations.preferUntransformed, false, When::New);
}

template <class Io, class Step>
void frameFields(Io &io, Step &frame)
{
    io.field("tileid", frame.tile, 0, When::Always);
    io.field("duration", frame.milliseconds, 0, When::Always);
}

template <class Io>
void collisionGroupFields(Io &io)
{
    io.usual("draworder", Kind::Text, "index", When::New);
    if (!io.json())
        return;
    io.usual("name", Kind::Text, "", When::New);
    io.usual("opacity", Kind::Number, "1", When::New);
    io.usual("type", Kind::Text, "objectgroup", When::New);
    io.usual("visible", Kind::Bool, "true", When::New);
    io.usual("x", Kind::Number, "0", When::New);
    io.usual("y", Kind::Number, "0", When::New);
}

Tile &addTile(const Element &element, Tileset &tileset, int id)
{
    requireWithin(element, "id", id, 0, limits::kTilesInTileset - 1);
    if (!tileset.tiles.contains(id))
        tileset.tileOrder.append(id);
    return tileset.editTile(id);
}

void readTile(Element &element, Loader &loader, Tile &tile)
{
    readClassName(element, tile.className);
    element.field("probability", tile.probability, 1);
    QPoint corner;
    QSize size;
    element.point(corner);
    element.size("width", "height", size, When::Set);
    for (const int value : {corner.x(), corner.y(), size.width(), size.height()})
        requireWithin(element, "x, y, width or height", value, -limits::kPixelSize, limits::kPixelSize);
    if (size.isValid())
        tile.imageRect = QRect(corner, size);
    readProperties(element, tile.properties);
    readImageRef(element, tile.image);
    giveImagePixels(element, loader, tile.image);
    Properties ofLayer;
    element.child("objectgroup", [&](Element &group) {
        collisionGroupFields(group);
        readProperties(group, ofLayer);
        readObjects(group, loader, tile.collision);
    });
    // Tiled before 1.1 let users put them there. Today's takes them for the tile's.
    QStringList names;
    for (const Property &property : std::as_const(ofLayer)) {
        setProperty(tile.properties, property);
        names.append(property.name);
    }
    if (!names.isEmpty())
        element.fact(kOnCollisionLayer, names.join(u'\n').toStdString());
    element.list(kFrameList, [&](Element &step) {
        Frame &frame = tile.animation.emplace_back();
        frameFields(step, frame);
        frame.foreign = step.form();
    });
}

void writeTile(Draft &draft, int id, const Tile &tile)
{
    draft.keep(tile.foreign);
    draft.field("id", id, 0, When::Always);
    draft.field(classKey(draft), tile.className);
    draft.field("probability", tile.probability, 1);
    if (!tile.imageRect.isNull()) {
        draft.point(tile.imageRect.topLeft());
        draft.size("width", "height", tile.imageRect.size(), When::Always);
    }
    // The writer of the layer keeps both lists alive until they are printed.
    const auto lists = std::make_shared<std::pair<Properties, Properties>>(tile.properties, Properties());
    auto &[own, ofLayer] = *lists;
    for (const QString &name : toQString(draft.fact(kOnCollisionLayer)).split(u'\n', Qt::SkipEmptyParts)) {
        if (const Property *property = findProperty(own, name))
            ofLayer.append(*property);
        removeProperty(own, name);
    }
    writeProperties(draft, ofLayer.isEmpty() ? tile.properties : own);
    writeImage(draft, tile.image);
    draft.child("objectgroup", !tile.collision.empty() || draft.has("objectgroup"), [&tile, lists](Draft &group) {
        collisionGroupFields(group);
        writeProperties(group, lists->second);
        writeObjects(group, tile.collision);
    });
    draft.list(kFrameList, tile.animation.size(), [&tile](Draft &step, int index) {
        step.keep(tile.animation[index].foreign);
        frameFields(step, tile.animation[index]);
    });
}

/// JSON before 1.2 keeps tiles, and apart from them their properties, in objects whose keys are ids.
bool readKeyedTiles(Element &element, Loader &loader, Tileset &tileset, OldTerrainMarks &marks)
{
    bool found = false;
    const auto forEachKeyed = [&](std::string_view name, auto read) {
        const Node *table = element.json() ? element.peek(name) : nullptr;
        if (!table || table->kind != Kind::Object)
            return;
        found = true;
        element.forEachPart(*table, [&](const Node &node) {
            if (int id = 0; node.kind == Kind::Object && decode(node.name, id))
                read(id, node);
        });
        element.legacy(name);
    };
    forEachKeyed("tiles", [&](int id, const Node &node) {
        Element tile(element.source(), node);
        readOldTerrainMarks(tile, id, marks);
        readTile(tile, loader, addTile(tile, tileset, id));
    });
    std::unordered_map<int, Node> types;
    forEachKeyed("tilepropertytypes", [&](int id, const Node &node) { types[id] = node; });
    forEachKeyed("tileproperties", [&](int id, const Node &node) {
        addTile(element, tileset, id).properties =
            readKeyedProperties(element, node, types.contains(id) ? &types[id] : nullptr);
    });
    if (found)
        std::ranges::sort(tileset.tileOrder);
    return found;
}

QList<int> recordsToWrite(const Tileset &tileset)
{
    QList<int> ids = std::ranges::is_sorted(tileset.tileOrder) && tileset.isAtlas()
        ? tileset.tiles.keys()
        : tileset.tileOrder + tileset.tiles.keys();
    QSet<int> seen;
    ids.removeIf([&](int id) {
        const Tile *tile = tileset.tile(id);
        const bool repeated = seen.contains(id);
        seen.insert(id);
        if (!tile || repeated)
            return true;
        return tileset.isAtlas() && *tile == Tile{};
    });
    return ids;
}

void writeTiles(Draft &draft, const Tileset &tileset, bool keepOldTerrain)
{
    const QList<int> ids = recordsToWrite(tileset);
    draft.list(kTileList, ids.size(), [&tileset, ids, keepOldTerrain](Draft &tile, int index) {
        writeTile(tile, ids[index], *tileset.tile(ids[index]));
        if (keepOldTerrain)
            tile.keepLegacy({"terrain"});
    });
}

std::string digestOfTerrain(const QString &file, const Tileset &tileset)
{
    return digestOf(file, [&](Draft &draft) { writeTerrainSets(draft, tileset.terrainSets); });
}

std::string digestOfTiles(const QString &file, const Tileset &tileset)
{
    return digestOf(file, [&](Draft &draft) { writeTiles(draft, tileset, false); }) + digestOfTerrain(file, tileset);
}

void checkTilesetLimits(const Element &element, const Tileset &tileset)
{
    if (tileset.tileSize != QSize()) {
        requireWithin(element, "tilewidth", tileset.tileSize.width(), 0, limits::kPixelSize);
        requireWithin(element, "tileheight", tileset.tileSize.height(), 0, limits::kPixelSize);
    }
    requireWithin(element, "spacing", tileset.spacing, -limits::kPixelSize, limits::kPixelSize);
    requireWithin(element, "margin", tileset.margin, -limits::kPixelSize, limits::kPixelSize);
    for (const int offset : {tileset.tileOffset.x(), tileset.tileOffset.y()})
        requireWithin(element, "tileoffset", offset, -limits::kPixelSize, limits::kPixelSize);
}

Tileset readTileset(Element &element, Loader &loader)
{
    Tileset tileset;
    tilesetNameFields(element, tileset);
    element.field("tilecount", tileset.declaredTileCount, 0, When::Always);
    element.field("columns", tileset.declaredColumns, 0, When::Always);
    tilesetLookFields(element, tileset);
    readEditorSettings(element);
    element.child("tileoffset", [&](Element &offset) { offset.point(tileset.tileOffset); });
    element.child("grid", [&](Element &grid) { tilesetGridFields(grid, tileset); });
    element.child("transformations", [&](Element &ways) { transformationFields(ways, tileset.transformations); });
    readProperties(element, tileset.properties);
    readImageRef(element, tileset.image);
    giveImagePixels(element, loader, tileset.image);

    OldTerrainMarks oldMarks;
    const bool oldTiles = readKeyedTiles(element, loader, tileset, oldMarks);
    element.list(kTileList, [&](Element &record) {
        int id = 0;
        record.field("id", id, 0, When::Always);
        Tile &tile = addTile(record, tileset, id);
        readOldTerrainMarks(record, id, oldMarks);
        readTile(record, loader, tile);
        tile.foreign = record.form();
    });
    const QString &file = element.source().paths().file();
    if (readTerrainSets(element, oldMarks, tileset.terrainSets))
        element.fact(kOldTerrain, digestOfTerrain(file, tileset));
    if (oldTiles)
        element.fact(kOldTiles, digestOfTiles(file, tileset));
    checkTilesetLimits(element, tileset);
    if (!loader.isRehearsing()) // The image decides the count.
        requireWithin(element, "tilecount", tileset.tileCount(), 0, limits::kTilesInTileset);

    tileset.foreign = element.form();
    // An outdated count is kept only where the image is as the file declares it, so that renumbering can correct it.
    if (!element.source().isRecoveryCopy() && tileset.numberedColumns() == tileset.columns()) {
        keepSpelling(tileset.foreign, "tilecount", tileset.declaredTileCount, tileset.tileCount());
        keepSpelling(tileset.foreign, "columns", tileset.declaredColumns, tileset.columns());
    }
    return tileset;
}

void writeTileset(Draft &draft, const Tileset &tileset)
{
    tilesetNameFields(draft, tileset);
    draft.field("tilecount", tileset.tileCount(), 0, When::Always);
    draft.field("columns", tileset.columns(), 0, When::Always);
    tilesetLookFields(draft, tileset);
    writeEditorSettings(draft, tileset.foreign);
    draft.child("tileoffset", !tileset.tileOffset.isNull() || draft.has("tileoffset"),
                [&tileset](Draft &offset) { offset.point(tileset.tileOffset); });
    const bool ownGrid = tileset.isometricGrid || (tileset.gridSize.isValid() && tileset.gridSize != tileset.tileSize);
    draft.child("grid", ownGrid || draft.has("grid"), [&tileset](Draft &grid) { tilesetGridFields(grid, tileset); });
    draft.child("transformations", tileset.transformations != TileTransformations{} || draft.has("transformations"),
                [&tileset](Draft &ways) { transformationFields(ways, tileset.transformations); });
    writeProperties(draft, tileset.properties);
    writeImage(draft, tileset.image);

    const QString &file = draft.target().paths.file();
    const bool hadOldTiles = !draft.fact(kOldTiles).empty();
    const bool keepOldTiles = hadOldTiles && draft.fact(kOldTiles) == digestOfTiles(file, tileset);
    const bool keepOldTerrain = !draft.fact(kOldTerrain).empty() && keepOldTiles == hadOldTiles
        && draft.fact(kOldTerrain) == digestOfTerrain(file, tileset);
    if (keepOldTiles)
        draft.keepLegacy({"tiles", "tileproperties", "tilepropertytypes"});
    else
        writeTiles(draft, tileset, keepOldTerrain);
    if (keepOldTerrain)
        draft.keepLegacy({"terraintypes", "terrains", "wangsets"});
    else
        writeTerrainSets(draft, tileset.terrainSets);
}

template <class Io>
void tilesetFileFields(Io &io)
{
    io.usual("version", Kind::Text, kFormatVersion, When::New);
    if (io.json())
        io.usual("type", Kind::Text, "tileset", When::New);
}

} // namespace

Tileset readTilesetFile(Element &root, Loader &loader)
{
    if (!root.peekText("source").empty()) {
        // Followed only to tell a loop from a mere mistake.
        loader.tileset(root, root.source().paths().resolve(toQString(root.peekText("source"))));
        root.refuse(Tr::tr("this file only refers to another tileset"));
    }
    tilesetFileFields(root);
    return readTileset(root, loader);
}

void writeTilesetFile(Draft &root, const Tileset &tileset)
{
    root.keep(tileset.foreign);
    if (root.has("firstgid"))
        root.restate();
    tilesetFileFields(root);
    writeTileset(root, tileset);
}

MapTileset readTilesetEntry(Element &element, Loader &loader)
{
    loader.countTileset(element);
    MapTileset entry;
    element.field("firstgid", entry.firstGid, 1, When::Always);
    requireWithin(element, "firstgid", entry.firstGid, 0, withoutFlags(~Gid{0}));
    if (!element.peekText("source").empty()) {
        FileRef source;
        element.path("source", source);
        entry.tileset = loader.tileset(element, source);
        if (entry.tileset->source != source)
            entry.tileset.edit().source = source;
        entry.foreign = element.form(recovery::kEntryForm);
        return entry;
    }
    entry.tileset = Cow(readTileset(element, loader));
    if (element.source().isRecoveryCopy()) {
        element.path(recovery::kSource, entry.tileset.edit().source);
        entry.foreign = element.form(recovery::kEntryForm);
        if (!entry.tileset->source.empty())
            setFact(entry.tileset.edit().foreign, kRecovered, "1");
    }
    return entry;
}

void writeTilesetEntry(Draft &draft, const MapTileset &entry, bool inside)
{
    const Tileset &tileset = *entry.tileset;
    const bool embedded = inside || tileset.source.empty();
    draft.keep(entry.foreign, recovery::kEntryForm);
    if (embedded)
        draft.keep(tileset.foreign);
    draft.field("firstgid", entry.firstGid, 1, When::Always);
    if (!embedded) {
        draft.path("source", tileset.source);
        return;
    }
    if (inside)
        draft.path(recovery::kSource, tileset.source);
    if (!draft.has("firstgid")) {
        draft.drop("version");
        draft.drop("tiledversion");
    }
    writeTileset(draft, tileset);
}

bool cameFromRecoveryCopy(const Tileset &tileset) { return !factOf(tileset.foreign, kRecovered).empty(); }

} // namespace lozenge::tiled
