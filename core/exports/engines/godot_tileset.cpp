#include "core/exports/engines/godot_tileset.h"

#include "core/base/tr.h"
#include "core/exports/engines/shapes.h"
#include "core/map/conventions.h"
#include "core/map/qt_geometry.h"
#include "core/map/turn_flags.h"

#include <algorithm>
#include <ranges>

namespace lozenge::engines::godot {
namespace {

constexpr int kWidestSheet = 4096;
constexpr QLatin1StringView kClassDataName{"lozenge.class"};

struct AtlasTile {
    Gid gid = 0;
    QPoint cell;
    WorldPoint middle;              ///< Of its region, from the cell's centre.
    const Figure *figure = nullptr; ///< Null for a tile of which the tileset says nothing.
};

struct Atlas {
    QString title;
    QString image;
    QSize region;
    QPoint margins;
    int spacing = 0;
    int framesInARow = 0;
    std::vector<AtlasTile> tiles;
};

/// Godot centres art on a whole number of pixels from the cell's centre, which may take one more column or row.
WorldRect regionFor(WorldRect box)
{
    const auto odd = [](double middle) { return middle == std::floor(middle) ? 0 : 1; };
    return {box.left, box.top, box.right + odd(box.centre().x), box.bottom + odd(box.centre().y)};
}

bool needsNoSheet(const Figure &figure, const Picture &picture)
{
    const Still &first = figure.stills.front();
    return figure.stills.size() == 1 && first.isPlain() && first.picture.rect == picture.rect
        && first.picture.image.cacheKey() == picture.image.cacheKey() && regionFor(figure.box) == figure.box;
}

int variantType(const Property &property)
{
    constexpr std::array kByPropertyType{4, 2, 3, 1, 20, 4, 2, 27, 28};
    return kByPropertyType[static_cast<std::size_t>(property.type)];
}

/// Godot names a side or corner by where it is on the screen.
std::string peeringBit(Vec way, const char *part)
{
    const auto word = [](double value, const char *below, const char *above) {
        return value < -1e-6 ? below : value > 1e-6 ? above : "";
    };
    return std::format("{}{}{}", word(way.y, "top_", "bottom_"), word(way.x, "left_", "right_"), part);
}

class TileSetWriter {
public:
    TileSetWriter(Stage &stage, MapFiles &files) : m_stage(stage), m_map(stage.map()), m_files(files) {}

    TileSetFile write()
    {
        for (const MapTileset &entry : m_map.tilesets)
            addTileset(entry);
        const std::unordered_map<Gid, Gid> flippedByGodot = addTheRest();
        TileSetFile made;
        for (const auto [source, atlas] : std::views::enumerate(m_atlases)) {
            for (const AtlasTile &tile : atlas.tiles) {
                if (m_wanted.contains(tile.gid))
                    made.tiles[tile.gid] = {static_cast<std::uint16_t>(source),
                                            static_cast<std::uint16_t>(tile.cell.x()),
                                            static_cast<std::uint16_t>(tile.cell.y())};
            }
        }
        for (const auto &[gid, plain] : flippedByGodot) {
            CellTile tile = made.tiles.at(plain);
            tile.alternative =
                static_cast<std::uint16_t>((gid & kFlipHorizontal ? 0x1000 : 0) | (gid & kFlipVertical ? 0x2000 : 0)
                                           | (gid & kFlipDiagonal ? 0x4000 : 0));
            made.tiles[gid] = tile;
        }
        made.name = addFile();
        return made;
    }

private:
    void addTileset(const MapTileset &entry)
    {
        const Tileset &tileset = *entry.tileset;
        Atlas whole{tileset.name, {}, tileset.tileSize, {tileset.margin, tileset.margin}, tileset.spacing};
        std::vector<Atlas> singles;
        std::vector<const Figure *> repacked;
        std::optional<WorldPoint> usualMiddle;
        const int columns = std::max(1, tileset.columns());
        QList<int> ids = tileset.isAtlas() ? tileset.tileIds() : tileset.tiles.keys();
        ids.removeIf([&](int id) { return m_map.tileRef(entry.firstGid + id).entry != &entry; });
        for (const int id : std::as_const(ids)) {
            const Gid gid = entry.firstGid + id;
            const QPoint cell(id % columns, id / columns);
            const bool usual = tileset.isAtlas() && m_stage.turn() == 0 && !tileset.tile(id);
            if (usual && usualMiddle) {
                whole.tiles.emplace_back(gid, cell, *usualMiddle);
                continue;
            }
            const Picture picture = tileset.picture(id);
            if (picture.isNull())
                continue;
            const Figure &figure = m_stage.cellFigure(gid);
            if (!needsNoSheet(figure, picture)) {
                repacked.push_back(&figure);
            } else if (picture.image.cacheKey() == tileset.image.pixels.cacheKey()) {
                whole.tiles.emplace_back(gid, cell, figure.box.centre(), &figure);
                usualMiddle = usual ? figure.box.centre() : usualMiddle;
            } else {
                singles.push_back({tileset.name + u' ' + QString::number(id), m_files.addImage(picture.image),
                                   picture.rect.size(), picture.rect.topLeft()});
                singles.back().tiles.emplace_back(gid, QPoint(), figure.box.centre(), &figure);
            }
        }
        if (!whole.tiles.empty()) {
            whole.image = m_files.addImage(tileset.image.pixels);
            m_atlases.push_back(std::move(whole));
        }
        std::ranges::move(singles, std::back_inserter(m_atlases));
        addSheets(tileset.name, repacked);
    }

    /// TMX flips art within its box and Godot about the cell's centre, so they agree only on art that is centred.
    bool godotFlipsAlike(Gid gid)
    {
        const Flips flips = Flips::of(gid, flagsTurnBySixths(m_map.spec));
        const Figure &plain = m_stage.cellFigure(withoutFlags(gid));
        const auto centred = [&](const Still &still) {
            return (still.box.centre().x == 0 || !(flips.horizontal || flips.transposed))
                && (still.box.centre().y == 0 || !(flips.vertical || flips.transposed));
        };
        return m_stage.turn() == 0 && flips.sixths == 0 && std::ranges::all_of(plain.stills, centred)
            && m_stage.cellFigure(gid).box == plain.box
            && (!flips.transposed || plain.box.width() == plain.box.height());
    }

    /// Adds the gids in use that no tileset gave. Returns those that need only Godot's flip bits, with their tiles.
    std::unordered_map<Gid, Gid> addTheRest()
    {
        std::unordered_map<Gid, Gid> flipped;
        std::vector<Gid> rest;
        for (const StagedLayer &layer : m_stage.layers) {
            for (const Gid gid : layer.gids) {
                const TileRef ref = m_map.tileRef(gid);
                const bool listed = ref && !ref.tileset().picture(ref.id).isNull();
                const bool hasFlags = (gid & kGidFlags) != 0;
                if (listed && hasFlags && godotFlipsAlike(gid))
                    m_wanted.insert(flipped[gid] = withoutFlags(gid));
                else if (!m_wanted.contains(gid) && (hasFlags || !listed))
                    rest.push_back(gid);
                m_wanted.insert(gid);
            }
        }
        std::ranges::sort(rest);
        std::vector<const Figure *> figures;
        figures.reserve(rest.size());
        for (const Gid gid : rest)
            figures.push_back(&m_stage.cellFigure(gid));
        addSheets(QStringLiteral("flipped"), figures);
        return flipped;
    }

    /// A sheet for each size. An animation's frames follow its tile, and start a new row if they would not fit.
    void addSheets(const QString &title, const std::vector<const Figure *> &figures)
    {
        std::map<std::pair<int, int>, std::vector<const Figure *>> bySize;
        for (const Figure *figure : figures) {
            const WorldRect region = regionFor(figure->box);
            bySize[{qRound(region.width()), qRound(region.height())}].push_back(figure);
        }
        for (const auto &[size, alike] : bySize) {
            std::size_t count = 0;
            int longest = 1;
            for (const Figure *figure : alike) {
                count += figure->stills.size();
                longest = std::max(longest, static_cast<int>(figure->stills.size()));
            }
            Sheet sheet = Sheet::toHold({size.first, size.second}, count);
            sheet.columns = std::max(sheet.columns, std::min(longest, kWidestSheet / size.first));
            Atlas atlas{.title = title, .region = sheet.slotSize, .framesInARow = sheet.columns};
            for (const Figure *figure : alike) {
                const auto column = [&] { return sheet.cellOf(sheet.places.size()).x(); };
                while (column() != 0 && column() + std::ssize(figure->stills) > sheet.columns)
                    sheet.places.emplace_back();
                atlas.tiles.emplace_back(figure->gid, sheet.cellOf(sheet.places.size()),
                                         regionFor(figure->box).centre(), figure);
                for (const Still &still : figure->stills)
                    sheet.places.emplace_back(&still, WorldPoint{figure->box.left, figure->box.top});
            }
            atlas.image = m_files.addSheet(title, sheet);
            m_atlases.push_back(std::move(atlas));
        }
    }

    QString addFile()
    {
        File file;
        std::vector<std::string> sources;
        QByteArray layout = QByteArray::fromStdString(GridShape(m_stage).settings) + QByteArray::number(m_stage.turn());
        for (const Atlas &atlas : m_atlases) {
            std::string body = std::format(
                "resource_name = {}\ntexture = {}\nmargins = {}\nseparation = {}\ntexture_region_size = {}\n",
                quoted(atlas.title), file.external("Texture2D", "../" + atlas.image), vector(atlas.margins),
                vector(QPoint(atlas.spacing, atlas.spacing)),
                vector(QPoint(atlas.region.width(), atlas.region.height())));
            layout += QByteArray::fromStdString(body);
            for (const AtlasTile &tile : atlas.tiles) {
                writeTile(body, atlas, tile);
                if (atlas.framesInARow > 0)
                    layout += QByteArray::number(m_map.tileRef(tile.gid).id) + ' ';
            }
            sources.push_back(file.internal("TileSetAtlasSource", body));
        }
        writeSettings(file);
        for (const auto [index, source] : std::views::enumerate(sources))
            file.set(std::format("sources/{}", index), source);

        QByteArray bytes = file.resource("TileSet");
        QStringList titles;
        bool ownsTiles = false;
        for (const MapTileset &entry : m_map.tilesets) {
            titles.append(entry.tileset->name);
            ownsTiles |= entry.tileset->source.path.isEmpty();
            layout += m_files.keyOf(entry.tileset->source);
        }
        // An embedded tileset is known only by what it holds.
        return m_files.addShared("tilesets", titles.mid(0, 3).join(u'-'), ownsTiles ? bytes : layout, ".tres",
                                 [&] { return bytes; });
    }

    void writeSettings(File &file)
    {
        file.write(GridShape(m_stage).settings);
        file.set("physics_layer_0/collision_layer", "1");
        for (const auto [index, set] : std::views::enumerate(m_terrainSets)) {
            const char *mode = set->type == TerrainSetType::Mixed ? "0"
                : set->type == TerrainSetType::Corner             ? "1"
                                                                  : "2";
            file.set(std::format("terrain_set_{}/mode", index), mode);
            for (const auto [number, terrain] : std::views::enumerate(set->terrains)) {
                file.set(std::format("terrain_set_{}/terrain_{}/name", index, number), quoted(terrain.name));
                file.set(std::format("terrain_set_{}/terrain_{}/color", index, number), color(terrain.color));
            }
        }
        for (const auto [index, layer] : std::views::enumerate(m_dataLayers)) {
            file.set(std::format("custom_data_layer_{}/name", index), quoted(layer.first));
            file.set(std::format("custom_data_layer_{}/type", index), std::to_string(layer.second));
        }
    }

    void writeTile(std::string &out, const Atlas &atlas, const AtlasTile &tile)
    {
        const std::string key = std::to_string(tile.cell.x()) + ':' + std::to_string(tile.cell.y());
        const auto set = [&](std::string_view name, std::string_view value) {
            out.append(key).append("/").append(name).append(" = ").append(value) += '\n';
        };
        if (tile.figure && tile.figure->stills.size() > 1) {
            if (std::ssize(tile.figure->stills) > atlas.framesInARow)
                set("animation_columns", std::to_string(atlas.framesInARow));
            for (const auto [index, still] : std::views::enumerate(tile.figure->stills))
                set(std::format("animation_frame_{}/duration", index), real(still.milliseconds / 1000.0));
        }
        set("0", "0");
        if (tile.middle != WorldPoint{})
            set("0/texture_origin", vector(toQt(WorldPoint{} - tile.middle).toPoint()));
        writeTerrain(set, tile.gid);
        const Tile *record = tile.figure ? recordOf(m_map, tile.gid) : nullptr;
        if (!record)
            return;
        if (tile.figure->depth != 0)
            set("0/y_sort_origin", std::to_string(qRound(tile.figure->depth)));
        if (record->probability != 1)
            set("0/probability", real(std::max(0.0, record->probability)));
        int polygons = 0;
        for (const Object &shape : collisionShapes(m_map, *tile.figure, tile.figure->stills.front().box)) {
            for (const QPolygonF &solid : solidsOf(shape)) {
                const std::string polygon = std::format("0/physics_layer_0/polygon_{}/", polygons++);
                set(polygon + "points", points(solid.translated(toQt(shape.position))));
                if (isOneWay(shape))
                    set(polygon + "one_way", "true");
            }
        }
        Properties data = m_files.exported(m_stage.withDefaults(record->className, record->properties), true);
        if (!record->className.isEmpty())
            data.append(Property::ofText(kClassDataName, record->className));
        for (const Property &property : std::as_const(data))
            set(std::format("0/custom_data_{}", dataLayerOf(property)), valueOf(property));
    }

    /// A name that tiles give several types gets Godot's "any".
    std::ptrdiff_t dataLayerOf(const Property &property)
    {
        auto layer = std::ranges::find(m_dataLayers, property.name, &std::pair<QString, int>::first);
        if (layer == m_dataLayers.end())
            layer = m_dataLayers.emplace(layer, property.name, variantType(property));
        if (layer->second != variantType(property))
            layer->second = 0;
        return layer - m_dataLayers.begin();
    }

    template <class Set>
    void writeTerrain(const Set &set, Gid gid)
    {
        const TileRef ref = m_map.tileRef(gid);
        if (!ref || gid != withoutFlags(gid) || m_stage.turn() != 0)
            return;
        const Grid &grid = m_stage.grid();
        bool taken = false;
        for (const TerrainSet &terrains : ref.tileset().terrainSets) {
            const TerrainMarks marks = terrains.marks.value(ref.id);
            if (marks == TerrainMarks{} || terrains.terrains.isEmpty())
                continue;
            if (intProperty(terrains.properties, kSidesProperty, 4) != grid.sides()) {
                m_stage.note(Tr::tr("The terrain set “%1” is for cells of another shape, so it is left out.")
                                 .arg(terrains.name));
            } else if (std::exchange(taken, true)) {
                m_stage.note(
                    Tr::tr("In Godot a tile is in one terrain set, so “%1” lacks those that an earlier set has.")
                        .arg(terrains.name));
            } else {
                writeMarks(set, terrains, marks);
            }
        }
    }

    template <class Set>
    void writeMarks(const Set &set, const TerrainSet &terrains, const TerrainMarks &marks)
    {
        auto place = std::ranges::find(m_terrainSets, &terrains);
        if (place == m_terrainSets.end())
            place = m_terrainSets.insert(place, &terrains);
        set("0/terrain_set", std::to_string(place - m_terrainSets.begin()));
        const std::span<const Vec> corners = m_stage.grid().corners();
        const bool six = corners.size() == 6;
        const auto known = [&](int mark) { return mark > 0 && mark <= terrains.terrains.size(); };
        // TMX gives a tile's centre no terrain, so it gets the one that most marks have.
        const int middle =
            std::ranges::max(marks, {}, [&](int mark) { return known(mark) ? std::ranges::count(marks, mark) : 0; });
        if (known(middle))
            set("0/terrain", std::to_string(middle - 1));
        for (std::size_t i = 0; i < (six ? 6 : 8); ++i) {
            const bool corner = six ? terrains.type == TerrainSetType::Corner : i % 2 == 1;
            const std::size_t from = six ? i : (i + 1) / 2 % 4;
            const Vec way = corner ? corners[from] : corners[from] + corners[(from + 1) % corners.size()];
            if (known(marks[i]) && terrains.type != (corner ? TerrainSetType::Edge : TerrainSetType::Corner))
                set("0/terrains_peering_bit/" + peeringBit(way, corner ? "corner" : "side"),
                    std::to_string(marks[i] - 1));
        }
    }

    Stage &m_stage;
    const Map &m_map;
    MapFiles &m_files;
    std::vector<Atlas> m_atlases;
    QSet<Gid> m_wanted;
    std::vector<const TerrainSet *> m_terrainSets;
    std::vector<std::pair<QString, int>> m_dataLayers;
};

} // namespace

GridShape::GridShape(const Stage &stage)
{
    const GridSpec &spec = stage.map().spec;
    const Grid &grid = stage.grid();
    QSize size = stage.cellSize();
    const bool shifted = grid.addressing().shifted != Addressing::Shifted::None;
    const bool byColumns = shifted && spec.staggerAxis == StaggerAxis::X;
    const bool even = shifted && spec.staggerIndex == StaggerIndex::Even;
    int shape = shifted || spec.orientation == Orientation::Isometric ? 1 : 0;
    if (const std::optional<Hexagon> &hexagon = grid.hexagon()) {
        // Godot's hexagons overlap by a quarter. Others get the same centres from another length, or from bricks.
        const int pitch = qRound(hexagon->side + hexagon->tip);
        shape = pitch % 3 == 0 ? 3 : 2;
        (byColumns ? size.rwidth() : size.rheight()) = shape == 3 ? pitch / 3 * 4 : pitch;
        picksAlike = hexagon->side == 2 * hexagon->tip;
    }
    const int layout = spec.orientation == Orientation::Isometric ? 5 : even ? 1 : 0;
    settings = std::format("tile_shape = {}\ntile_layout = {}\ntile_offset_axis = {}\ntile_size = {}\n", shape, layout,
                           byColumns ? 1 : 0, vector(QPoint(size.width(), size.height())));
    const Vec first{size.width() * (even && !byColumns ? 1 : 0.5), size.height() * (even && byColumns ? 1 : 0.5)};
    position = grid.centre(Cell{}) - first - WorldPoint{};
}

bool isOneWay(const Object &shape) { return boolProperty(shape.properties, "godot.one_way"); }

TileSetFile addTileSet(Stage &stage, MapFiles &files) { return TileSetWriter(stage, files).write(); }

} // namespace lozenge::engines::godot
