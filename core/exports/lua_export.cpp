#include "core/exports/lua_export.h"

#include "core/exports/grid_words.h"
#include "core/exports/lua_printer.h"
#include "core/exports/standalone_map.h"
#include "core/exports/text_stream.h"
#include "core/formats/file_paths.h"
#include "core/formats/image_file.h"
#include "core/formats/tiled/cell_codec.h"
#include "core/formats/tiled/words.h"
#include "core/map/gids.h"
#include "core/map/qt_geometry.h"

namespace lozenge {
namespace {

using tiled::wordFor;

constexpr int kLuaChunkSide = 16;

/// The chunks of an infinite layer that hold something, row by row.
std::vector<Cell> filledLuaChunks(const TileData &cells)
{
    std::vector<Cell> corners;
    std::array<Gid, std::size_t{kLuaChunkSide} * kLuaChunkSide> gids{};
    for (const ChunkKey key : cells.keys()) {
        for (int top = key.cells().top; top < key.cells().bottom; top += kLuaChunkSide) {
            for (int left = key.cells().left; left < key.cells().right; left += kLuaChunkSide) {
                cells.read({left, top, left + kLuaChunkSide, top + kLuaChunkSide}, gids);
                if (std::ranges::any_of(gids, [](Gid gid) { return gid != 0; }))
                    corners.push_back({left, top});
            }
        }
    }
    std::sort(corners.begin(), corners.end());
    return corners;
}

class LuaMapWriter {
public:
    LuaMapWriter(tiled::Output &out, const Map &map, const QString &path, Progress *progress)
        : m_lua(out), m_map(map), m_paths(path), m_progress(progress),
          m_layerCount(std::max<std::size_t>(1, map.allLayers().size()))
    {
        out.indent = "  ";
        out << "return";
        m_lua.table({}, [&] { writeMap(); });
        out << '\n';
    }

private:
    static constexpr auto kLines = LuaPrinter::Layout::Lines;
    static constexpr auto kOneLine = LuaPrinter::Layout::OneLine;

    /// A table for each item, filled by write(item).
    template <class Items, class Write>
    void list(LuaPrinter::Key key, const Items &items, Write write, LuaPrinter::Layout layout = kLines)
    {
        m_lua.table(key, [&] {
            for (const auto &item : items)
                m_lua.table({}, [&] { write(item); }, layout);
        });
    }

    void report(double partOfLayer)
    {
        advanceOrStop(m_progress,
                      (static_cast<double>(m_layersDone) + partOfLayer) / static_cast<double>(m_layerCount));
    }

    void writeMap()
    {
        m_lua.word("version", "1.10");
        m_lua.word("luaversion", "5.1");
        m_lua.word("tiledversion", "1.12.0");
        m_lua.text("class", m_map.className);
        m_lua.word("orientation", wordFor(m_map.spec.orientation, tiled::kOrientations));
        m_lua.word("renderorder", wordFor(m_map.spec.renderOrder, tiled::kRenderOrders));
        m_lua.integer("width", m_map.width);
        m_lua.integer("height", m_map.height);
        m_lua.integer("tilewidth", m_map.spec.cellWidth);
        m_lua.integer("tileheight", m_map.spec.cellHeight);
        m_lua.integer("nextlayerid", m_map.nextLayerId);
        m_lua.integer("nextobjectid", m_map.nextObjectId);
        for (const auto &[name, value] : gridFields(m_map.spec)) {
            if (value.typeId() == QMetaType::Int)
                m_lua.integer(name, value.toInt());
            else
                m_lua.text(name, value.toString());
        }
        if (m_map.parallaxOrigin != Vec{})
            m_lua.table("parallaxorigin", [&] { writePoint(m_map.parallaxOrigin); }, kOneLine);
        m_lua.color("backgroundcolor", m_map.background);
        writeProperties(m_map.properties);
        list("tilesets", m_map.tilesets, [&](const MapTileset &entry) { writeTileset(entry); });
        writeLayers(m_map.layers);
    }

    void writePoint(Vec point)
    {
        m_lua.number("x", point.x);
        m_lua.number("y", point.y);
    }

    void writeProperties(const Properties &properties, LuaPrinter::Key key = "properties", bool named = true)
    {
        m_lua.table(key, [&] {
            for (const Property &property : properties)
                writeProperty(named ? LuaPrinter::Key(property.name) : LuaPrinter::Key(), property);
        });
    }

    void writeProperty(LuaPrinter::Key key, const Property &property)
    {
        if (property.type == PropertyType::Class || property.type == PropertyType::List)
            writeProperties(property.members, key, property.type == PropertyType::Class);
        else if (property.type == PropertyType::Object)
            m_lua.table(key, [&] { m_lua.integer("id", property.toInt()); }, kOneLine);
        else if (const auto *file = std::get_if<FileRef>(&property.value))
            m_lua.text(key, pathTo(*file));
        else if (const auto *whole = std::get_if<qint64>(&property.value))
            m_lua.integer(key, *whole);
        else if (const auto *real = std::get_if<double>(&property.value))
            m_lua.number(key, *real);
        else if (const auto *on = std::get_if<bool>(&property.value))
            m_lua.flag(key, *on);
        else
            m_lua.text(key, property.text());
    }

    QString pathTo(const FileRef &file) { return m_paths.spell(file); }

    QString pathTo(const ImageRef &image)
    {
        if (image.empty() || !image.file.empty())
            return pathTo(image.file);
        const Result<FileRef> stored = storeImage(image, m_paths.folder());
        if (!stored)
            throw Error(stored.error());
        return pathTo(*stored);
    }

    void writeTransparentColor(const ImageRef &image)
    {
        if (image.transparent.isValid())
            m_lua.text("transparentcolor", image.transparent.name());
    }

    void writeTileset(const MapTileset &entry)
    {
        const Tileset &tileset = *entry.tileset;
        m_lua.text("name", tileset.name);
        m_lua.integer("firstgid", entry.firstGid);
        if (!tileset.loadError.isEmpty()) {
            m_lua.text("filename", pathTo(tileset.source));
            return;
        }
        m_lua.text("class", tileset.className);
        m_lua.integer("tilewidth", tileset.tileSize.width());
        m_lua.integer("tileheight", tileset.tileSize.height());
        m_lua.integer("spacing", tileset.spacing);
        m_lua.integer("margin", tileset.margin);
        m_lua.integer("columns", tileset.columns());
        if (tileset.isAtlas()) {
            m_lua.text("image", pathTo(tileset.image));
            m_lua.integer("imagewidth", std::max(0, tileset.image.declaredSize.width()));
            m_lua.integer("imageheight", std::max(0, tileset.image.declaredSize.height()));
            writeTransparentColor(tileset.image);
        }
        m_lua.word("objectalignment", wordFor(tileset.objectAlignment, tiled::kAlignments));
        m_lua.word("tilerendersize", wordFor(tileset.renderAtGridSize, tiled::kRenderSizes));
        m_lua.word("fillmode", wordFor(tileset.preserveAspect, tiled::kFillModes));
        m_lua.table("tileoffset", [&] { writePoint(toVec(tileset.tileOffset)); }, kOneLine);
        m_lua.table("grid", [&] {
            const QSize size = tileset.gridSize.isEmpty() ? tileset.tileSize : tileset.gridSize;
            m_lua.word("orientation", wordFor(tileset.isometricGrid, tiled::kTilesetGrids));
            m_lua.integer("width", size.width());
            m_lua.integer("height", size.height());
        });
        writeProperties(tileset.properties);
        list("wangsets", tileset.terrainSets, [&](const TerrainSet &set) { writeTerrainSet(set); });
        m_lua.integer("tilecount", tileset.tileCount());
        list("tiles", tileset.tiles.keys(), [&](int id) { writeTile(id, *tileset.tile(id)); });
    }

    void writeTerrainSet(const TerrainSet &set)
    {
        m_lua.text("name", set.name);
        m_lua.text("class", set.className);
        m_lua.integer("tile", set.tile);
        m_lua.word("wangsettype", wordFor(set.type, tiled::kTerrainSetTypes));
        writeProperties(set.properties);
        list("colors", set.terrains, [&](const Terrain &terrain) {
            m_lua.color("color", terrain.color);
            m_lua.text("name", terrain.name);
            m_lua.text("class", terrain.className);
            m_lua.number("probability", terrain.probability);
            m_lua.integer("tile", terrain.tile);
            writeProperties(terrain.properties);
        });
        const auto writeMarks = [&](int id) {
            const auto marks = [&] {
                for (const std::uint8_t mark : set.marks[id])
                    m_lua.integer({}, mark);
            };
            m_lua.table("wangid", marks, kOneLine);
            m_lua.integer("tileid", id);
        };
        list("wangtiles", set.marks.keys(), writeMarks, kOneLine);
    }

    void writeTile(int id, const Tile &tile)
    {
        m_lua.integer("id", id);
        if (!tile.className.isEmpty())
            m_lua.text("type", tile.className);
        if (!tile.properties.isEmpty())
            writeProperties(tile.properties);
        if (!tile.image.empty()) {
            m_lua.text("image", pathTo(tile.image));
            if (!tile.imageRect.isNull()) {
                m_lua.integer("x", tile.imageRect.x());
                m_lua.integer("y", tile.imageRect.y());
            }
            const QSize size = tile.imageRect.isNull() ? tile.image.declaredSize : tile.imageRect.size();
            m_lua.integer("width", std::max(0, size.width()));
            m_lua.integer("height", std::max(0, size.height()));
        }
        if (tile.probability != 1)
            m_lua.number("probability", tile.probability);
        if (!tile.collision.empty()) {
            Layer shapes{.kind = LayerKind::Objects, .objects = tile.collision, .sortObjects = false};
            m_lua.table("objectGroup", [&] { writeLayer(shapes); });
        }
        const auto writeFrame = [&](const Frame &frame) {
            m_lua.integer("tileid", frame.tile);
            m_lua.integer("duration", frame.milliseconds);
        };
        if (!tile.animation.isEmpty())
            list("animation", tile.animation, writeFrame, kOneLine);
    }

    void writeLayers(const std::vector<Layer> &layers)
    {
        list("layers", layers, [&](const Layer &layer) {
            writeLayer(layer);
            ++m_layersDone;
        });
    }

    void writeLayer(const Layer &layer)
    {
        m_lua.word("type", wordFor(layer.kind, tiled::kLayerTypes));
        if (layer.id != 0)
            m_lua.integer("id", layer.id);
        m_lua.text("name", layer.name);
        m_lua.text("class", layer.className);
        m_lua.flag("visible", layer.visible);
        m_lua.number("opacity", layer.opacity);
        m_lua.number("offsetx", layer.offset.x);
        m_lua.number("offsety", layer.offset.y);
        m_lua.number("parallaxx", layer.parallax.x);
        m_lua.number("parallaxy", layer.parallax.y);
        m_lua.color("tintcolor", layer.tint);
        if (layer.blend != BlendMode::Normal)
            m_lua.word("mode", wordFor(layer.blend, tiled::kBlendModes));
        writeProperties(layer.properties);
        switch (layer.kind) {
        case LayerKind::Tiles:
            writeCells(layer.cells);
            break;
        case LayerKind::Objects:
            m_lua.word("draworder", wordFor(layer.sortObjects, tiled::kDrawOrders));
            list("objects", layer.objects, [&, done = 0.0](const Object &object) mutable {
                report(layer.id == 0 ? 0 : done++ / layer.objects.size());
                writeObject(object);
            });
            break;
        case LayerKind::Image:
            m_lua.text("image", pathTo(layer.image));
            writeTransparentColor(layer.image);
            m_lua.flag("repeatx", layer.repeatX);
            m_lua.flag("repeaty", layer.repeatY);
            break;
        case LayerKind::Group:
            writeLayers(layer.children);
        }
    }

    void writeArea(CellRect area)
    {
        m_lua.integer("x", area.left);
        m_lua.integer("y", area.top);
        m_lua.integer("width", area.width());
        m_lua.integer("height", area.height());
    }

    void writeData(const TileData &cells, CellRect area)
    {
        m_lua.table("data", [&] {
            const tiled::CellSpacing spacing{.between = ",", .rowEnd = "," + m_lua.lineStart()};
            for (int top = area.top; top < area.bottom && !area.empty(); top += kChunkSide) {
                report(m_map.infinite ? 0 : static_cast<double>(top) / area.height());
                const CellRect band{area.left, top, area.right, std::min(top + kChunkSide, area.bottom)};
                tiled::printNumbers(m_lua.begin({}), cells, band, spacing);
            }
        });
    }

    void writeCells(const TileData &cells)
    {
        writeArea({0, 0, m_map.width, m_map.height});
        m_lua.word("encoding", "lua");
        if (!m_map.infinite) {
            writeData(cells, m_map.extent());
            return;
        }
        list("chunks", filledLuaChunks(cells), [&](Cell corner) {
            const CellRect area{corner.column, corner.row, corner.column + kLuaChunkSide, corner.row + kLuaChunkSide};
            writeArea(area);
            writeData(cells, area);
        });
    }

    void writeObject(const Object &object)
    {
        const std::string_view shape = wordFor(object.shape, tiled::kShapes);
        m_lua.integer("id", object.id);
        m_lua.text("name", object.name);
        m_lua.text("type", object.className);
        m_lua.word("shape", shape);
        writePoint(object.position);
        m_lua.number("width", object.size.x);
        m_lua.number("height", object.size.y);
        m_lua.number("rotation", object.rotation);
        if (object.opacity != 1)
            m_lua.number("opacity", object.opacity);
        if (object.gid != 0)
            m_lua.integer("gid", object.gid);
        m_lua.flag("visible", object.visible);
        if (object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline)
            list(shape, object.points, [&](Vec point) { writePoint(point); }, kOneLine);
        if (object.shape == ObjectShape::Text)
            writeText(*object.text);
        writeProperties(object.properties);
    }

    void writeText(const ObjectText &text)
    {
        const ObjectText usual;
        m_lua.text("text", text.text);
        if (text.fontFamily != usual.fontFamily)
            m_lua.text("fontfamily", text.fontFamily);
        if (text.pixelSize != usual.pixelSize)
            m_lua.integer("pixelsize", text.pixelSize);
        if (text.color != usual.color)
            m_lua.color("color", text.color);
        for (const auto &[name, field] : {std::pair{"wrap", &ObjectText::wrap},
                                          {"bold", &ObjectText::bold},
                                          {"italic", &ObjectText::italic},
                                          {"underline", &ObjectText::underline},
                                          {"strikeout", &ObjectText::strikeout},
                                          {"kerning", &ObjectText::kerning}}) {
            if (text.*field != usual.*field)
                m_lua.flag(name, text.*field);
        }
        if (const std::size_t across = tiled::indexOfAlignment(text.alignment, tiled::kHorizontalFlags))
            m_lua.word("halign", tiled::kHorizontalNames[across]);
        if (const std::size_t down = tiled::indexOfAlignment(text.alignment, tiled::kVerticalFlags))
            m_lua.word("valign", tiled::kVerticalNames[down]);
    }

    LuaPrinter m_lua;
    const Map &m_map;
    FilePaths m_paths;
    Progress *m_progress;
    std::size_t m_layerCount;
    std::size_t m_layersDone = 0;
};

} // namespace

Result<> exportLua(const Map &map, const QString &path, Progress *progress)
{
    const Map whole = withPackedGids(standaloneMap(map));
    return writeFile(path, [&](const ByteSink &sink) { return printLua(whole, path, sink, progress); });
}

Result<> printLua(const Map &map, const QString &path, const ByteSink &sink, Progress *progress)
{
    return writeThrough(sink, [&](tiled::Output &out) { const LuaMapWriter writer(out, map, path, progress); });
}

} // namespace lozenge
