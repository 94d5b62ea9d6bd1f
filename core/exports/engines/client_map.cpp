// Phaser and Simple Tiled Implementation both read Tiled's shapes, and both hang art from the top of its cell. The map
// written here has one size of art in each layer, so that one offset puts all of it right.
#include "core/base/tr.h"
#include "core/exports/engines/shapes.h"
#include "core/exports/engines/writers.h"
#include "core/exports/lua_export.h"
#include "core/exports/lua_printer.h"
#include "core/exports/text_stream.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/geometry/camera.h"
#include "core/map/conventions.h"
#include "core/map/qt_geometry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <format>
#include <ranges>

namespace lozenge::engines {
namespace {

constexpr std::int64_t kMostClientCells = std::int64_t{1} << 26;
/// Layer, int: neighbours that share it are drawn together, by depth.
constexpr QLatin1StringView kSortingProperty{"lozenge.sorting"};
/// Float. Of an object, the y by which it is sorted. A tile's is the y of its art's top, plus its layer's and its own.
constexpr QLatin1StringView kDepthProperty{"lozenge.depth"};

using GidMap = std::unordered_map<Gid, Gid>;

Vec cornerOf(WorldRect box) { return {box.left, box.top}; }
QSize pixelSizeOf(WorldRect box) { return toQt(box).size().toSize(); }

ByteSink appendingTo(QByteArray &bytes)
{
    return [&bytes](QByteArrayView piece) { return !bytes.append(piece).isNull(); };
}

class ClientMapWriter {
public:
    ClientMapWriter(Stage &stage, MapFiles &files, Engine engine)
        : m_stage(stage), m_map(stage.map()), m_files(files), m_phaser(engine == Engine::Phaser)
    {
    }

    Map make()
    {
        describeMap();
        for (const MapTileset &entry : m_map.tilesets)
            keepTileset(entry);
        m_layerNames.take(QStringLiteral("Blocked"));
        for (const StagedLayer &layer : m_stage.layers)
            addLayer(layer);
        addBlocked();
        return m_out;
    }

private:
    void describeMap()
    {
        GridSpec &spec = m_out.spec = m_map.spec;
        if (spec.orientation == Orientation::Oblique) {
            spec = {.cellWidth = spec.cellWidth, .cellHeight = spec.cellHeight, .renderOrder = spec.renderOrder};
        } else if (spec.orientation != Orientation::Orthogonal) {
            const std::optional<Hexagon> &hexagon = m_stage.grid().hexagon();
            spec.cellWidth = m_stage.cellSize().width();
            spec.cellHeight = m_stage.cellSize().height();
            spec.hexSide = hexagon ? qRound(hexagon->side) : 0;
            spec.renderOrder = RenderOrder::RightDown;
        }
        // Phaser knows one kind of stagger, and all four kinds of hexagon.
        if (m_phaser && spec.orientation == Orientation::Staggered
            && (spec.staggerAxis == StaggerAxis::X || spec.staggerIndex == StaggerIndex::Even))
            spec.orientation = Orientation::Hexagonal;
        m_out.width = std::max(1, m_stage.extent().right);
        m_out.height = std::max(1, m_stage.extent().bottom);
        if (m_out.extent().area() > kMostClientCells)
            throw Error{Tr::tr("its cells span %1 by %2, which is more than the engine can hold")
                            .arg(m_out.width)
                            .arg(m_out.height)};
        m_out.className = m_map.className;
        m_out.background = m_map.background;
        m_out.parallaxOrigin = m_stage.parallaxOrigin();
        m_out.nextObjectId = m_map.nextObjectId;
        m_out.properties = m_files.exported(m_stage.withDefaults(m_map.className, m_map.properties));
        removeProperty(m_out.properties, kOriginProperty);
        const WorldRect bounds = m_stage.bounds();
        const Cell first = m_stage.turn() == 0 ? m_stage.firstCell() : Cell{};
        setProperty(m_out.properties,
                    Property::ofText(QStringLiteral("lozenge.bounds"),
                                     QString::fromStdString(std::format("{},{},{},{}", bounds.left, bounds.top,
                                                                        bounds.width(), bounds.height()))));
        if (first != Cell{}) {
            m_stage.note(Tr::tr("The engine has no negative cells, so its cell 0,0 is the map's %1,%2.")
                             .arg(first.column)
                             .arg(first.row));
            setProperty(m_out.properties,
                        Property::ofText(QStringLiteral("lozenge.firstCell"),
                                         QStringLiteral("%1,%2").arg(first.column).arg(first.row)));
        }
    }

    /// Where the engine puts the top-left of cell 0,0.
    Vec engineCorner() const
    {
        const GridSpec &spec = m_out.spec;
        if (m_phaser || spec.orientation == Orientation::Orthogonal)
            return {};
        if (spec.orientation == Orientation::Isometric)
            return {(m_out.width - 1) * spec.cellWidth / 2.0, 0};
        if (spec.staggerIndex == StaggerIndex::Odd)
            return {};
        return spec.staggerAxis == StaggerAxis::Y ? Vec{spec.cellWidth / 2.0, 0} : Vec{0, spec.cellHeight / 2.0};
    }

    /// How far the engine lifts art of this box by itself.
    Vec liftOf(WorldRect box) const
    {
        const bool stands = !m_phaser && m_out.spec.orientation == Orientation::Orthogonal;
        return {0, stands ? m_out.spec.cellHeight - box.height() : 0};
    }

    /// Phaser's two renderers disagree about a tileset's offset, so there the layer has to carry it.
    QPoint tileOffsetFor(WorldRect box) const
    {
        const Vec half = Vec{1.0 * m_out.spec.cellWidth, 1.0 * m_out.spec.cellHeight} / 2;
        return m_phaser ? QPoint() : toQt(cornerOf(box) + half - liftOf(box)).toPoint();
    }

    Vec layerOffsetFor(WorldRect box) const
    {
        return m_stage.grid().centre(Cell{}) - WorldPoint{} + cornerOf(box) - engineCorner() - liftOf(box)
            - toVec(tileOffsetFor(box));
    }

    Gid addTileset(Tileset tileset, const QString &image, QSize size)
    {
        tileset.name = m_tilesetNames.take(tileset.name.isEmpty() ? QStringLiteral("art") : tileset.name);
        tileset.image = {.file = {.written = m_files.link(image)}, .declaredSize = size};
        tileset.objectAlignment = ObjectAlignment::BottomLeft;
        const Gid first = std::exchange(m_nextGid, m_nextGid + tileset.tileCount());
        m_out.tilesets.push_back({first, Cow(std::move(tileset)), {}});
        return first;
    }

    Tile recordFor(const Figure &figure, WorldRect box)
    {
        const Tile *own = recordOf(m_map, figure.gid);
        Tile tile;
        if (!own)
            return tile;
        tile.className = own->className;
        tile.properties = m_files.exported(m_stage.withDefaults(own->className, own->properties), true);
        for (Object &shape : collisionShapes(m_map, figure, box)) {
            shape.properties = m_files.exported(shape.properties, true);
            tile.collision.append(std::move(shape));
        }
        return tile;
    }

    /// A sheet that both engines cut as the editor does goes along whole, with its ids.
    void keepTileset(const MapTileset &entry)
    {
        const Tileset &own = *entry.tileset;
        const QSize size = own.image.pixels.size();
        const auto fits = [&](int length, int side) {
            return (length - 2 * own.margin + own.spacing) / (side + own.spacing)
                == (length - own.margin + own.spacing) / (side + own.spacing);
        };
        if (size.isEmpty() || own.tileCount() == 0 || own.spacing < 0 || own.margin < 0 || own.renderAtGridSize
            || !fits(size.width(), own.tileSize.width()) || !fits(size.height(), own.tileSize.height()))
            return;
        Tileset kept{.name = own.name,
                     .className = own.className,
                     .tileSize = own.tileSize,
                     .spacing = own.spacing,
                     .margin = own.margin,
                     .properties = m_files.exported(own.properties, true)};
        const WorldRect box = m_stage.cellFigure(entry.firstGid).box;
        kept.tileOffset = tileOffsetFor(box);
        for (const auto [id, tile] : own.tiles.asKeyValueRange()) {
            if (!own.hasTile(id) || m_map.tileRef(entry.firstGid + id).entry != &entry)
                continue;
            Tile &record = kept.tiles[id] =
                recordFor(m_stage.cellFigure(entry.firstGid + id), toWorldRect(QRectF({}, own.tileSize)));
            for (const Frame &frame : tile.animation) {
                if (frame.milliseconds > 0 && own.hasTile(frame.tile))
                    record.animation.append({frame.tile, frame.milliseconds});
            }
        }
        m_kept[&entry] = {addTileset(std::move(kept), m_files.addImage(own.image.pixels), size), box};
    }

    /// The figure's gid in a tileset that was kept, with no flags; 0 when that would not show it.
    Gid keptGid(const Figure &figure) const
    {
        const TileRef ref = m_map.tileRef(figure.gid);
        const auto kept = m_kept.find(ref.entry);
        if (kept == m_kept.end())
            return 0;
        const auto onSheet = [&](const Still &still) {
            return still.picture.image.cacheKey() == ref.tileset().image.pixels.cacheKey()
                && pixelSizeOf(still.box) == ref.tileset().tileSize;
        };
        const bool itself =
            figure.stills.size() > 1 || figure.stills.front().picture.rect == ref.tileset().picture(ref.id).rect;
        return itself && std::ranges::all_of(figure.stills, onSheet) ? kept->second.first + ref.id : 0;
    }

    bool engineFlipsAlike(Gid gid, const StagedLayer &layer)
    {
        const Gid flags = gid & kGidFlags;
        const QSize size = pixelSizeOf(m_stage.cellFigure(gid).box);
        const bool sixths =
            m_map.spec.orientation == Orientation::Hexagonal || m_out.spec.orientation == Orientation::Hexagonal;
        if (flags == 0)
            return true;
        if (layer.sorting != 0 || flags & kTurn120
            || (flags & kFlipDiagonal && (sixths || size.width() != size.height())))
            return false;
        return m_phaser || (m_out.spec.orientation == Orientation::Orthogonal && size == m_stage.cellSize());
    }

    /// Empty unless the kept tilesets can draw the whole layer.
    GidMap keptGids(const StagedLayer &layer)
    {
        GidMap gids;
        const Figure &first = m_stage.cellFigure(layer.gids.front());
        bool mixed = false;
        for (const Gid gid : layer.gids) {
            const Figure &figure = m_stage.cellFigure(gid);
            const Gid kept = keptGid(figure);
            if (kept == 0 || figure.box != first.box || figure.box != m_kept.at(m_map.tileRef(gid).entry).second
                || !engineFlipsAlike(gid, layer) || (layer.sorting != 0 && figure.depth != 0))
                return {};
            mixed |= m_map.tileRef(gid).entry != m_map.tileRef(first.gid).entry;
            gids[gid] = kept | (gid & kGidFlags);
        }
        // Simple Tiled Implementation draws a layer one tileset at a time.
        return layer.tint != Qt::white || (!m_phaser && mixed && m_stage.overlaps(layer)) ? GidMap() : gids;
    }

    /// Packs the figures into sheets whose tiles are `slot`, or each figure's own box. Returns their gids.
    std::vector<Gid> repack(const QString &title, std::span<const Figure *const> figures, std::optional<WorldRect> slot,
                            const QColor &tint)
    {
        const QSize size = pixelSizeOf(slot.value_or(figures.front()->box));
        const int longestSide = m_phaser ? 4096 : 8192;
        const std::size_t capacity =
            std::max(1, longestSide / size.width()) * std::max(1, longestSide / size.height() - 1);
        std::vector<Gid> gids;
        while (gids.size() < figures.size()) {
            Sheet sheet{.tint = tint};
            Tileset tileset{.name = title, .tileSize = size, .tileOffset = slot ? tileOffsetFor(*slot) : QPoint()};
            for (const Figure *figure : figures.subspan(gids.size())) {
                const int id = static_cast<int>(sheet.places.size());
                if (id > 0 && id + figure->stills.size() > capacity)
                    break;
                const Vec corner = cornerOf(slot.value_or(figure->box));
                Tile tile = recordFor(*figure, figure->stills.front().box.translated(-corner));
                if (slot && figure->depth != 0)
                    setProperty(tile.properties, Property::ofFloat(kDepthProperty, figure->depth));
                for (const Still &still : figure->stills) {
                    if (figure->stills.size() > 1)
                        tile.animation.append({static_cast<int>(sheet.places.size()), still.milliseconds});
                    sheet.places.emplace_back(&still, WorldPoint{} + corner);
                }
                if (tile != Tile{})
                    tileset.tiles[id] = std::move(tile);
                gids.push_back(m_nextGid + id);
            }
            sheet.slotSize = size;
            sheet.columns =
                std::min(Sheet::toHold(size, sheet.places.size()).columns, std::max(1, longestSide / size.width()));
            addTileset(std::move(tileset), m_files.addSheet(title, sheet), sheet.size());
        }
        return gids;
    }

    void addLayer(const StagedLayer &staged)
    {
        const Layer &source = *staged.source;
        QStringList names;
        Properties properties = m_stage.withDefaults(source.className, source.properties);
        for (const Layer *group : staged.groups)
            names.append(group->name);
        for (const Layer *group : staged.groups | std::views::reverse) {
            for (const Property &property : group->properties) {
                if (!findProperty(properties, property.name) && !property.name.startsWith(u"lozenge."))
                    properties.append(property);
            }
        }
        // Groups are spelled as each engine would flatten them.
        const QString name = (names << staged.name).join(m_phaser ? u'/' : u'.');
        Layer layer = m_out.makeLayer(staged.kind, m_layerNames.take(name));
        layer.className = source.className;
        layer.visible = staged.visible;
        layer.opacity = staged.opacity;
        layer.parallax = staged.parallax;
        layer.properties = m_files.exported(properties);
        if (source.blend == BlendMode::Add
            || (m_phaser && (source.blend == BlendMode::Multiply || source.blend == BlendMode::Screen)))
            layer.blend = source.blend;
        else if (source.blend != BlendMode::Normal)
            m_stage.note(Tr::tr("The engine lacks the blend mode of “%1”, so it is drawn plainly.").arg(staged.name));
        if (staged.sorting != 0)
            setProperty(layer.properties, Property::ofInt(kSortingProperty, staged.sorting));
        if (staged.kind == LayerKind::Objects) {
            addObjects(layer, staged);
        } else if (!staged.gids.empty()) {
            addCells(layer, staged);
        } else if (!staged.imageBox.empty()) {
            const QImage &image = source.image.pixels;
            layer.image = {.file = {.written = m_files.link(m_files.addImage(image, staged.tint))},
                           .declaredSize = image.size()};
            layer.offset = staged.offset + cornerOf(staged.imageBox);
            layer.repeatX = source.repeatX;
            layer.repeatY = source.repeatY;
        }
        m_out.layers.push_back(std::move(layer));
    }

    void addCells(Layer &layer, const StagedLayer &staged)
    {
        std::vector<const Figure *> figures;
        WorldRect box;
        for (const Gid gid : staged.gids) {
            figures.push_back(&m_stage.cellFigure(gid));
            box = box.united(figures.back()->box);
        }
        GidMap gids = keptGids(staged);
        if (gids.empty()) {
            for (const auto [own, packed] :
                 std::views::zip(staged.gids, repack(staged.name, figures, box, staged.tint)))
                gids[own] = packed;
        }
        layer.offset = staged.offset + layerOffsetFor(box);
        if (staged.sorting != 0)
            setProperty(layer.properties, Property::ofFloat(kDepthProperty, staged.depth - box.top - staged.offset.y));
        layer.cells = staged.cells;
        if (std::ranges::all_of(gids, [](const auto &pair) { return pair.first == pair.second; }))
            return;
        for (const ChunkKey key : layer.cells.keys()) {
            for (Gid &gid : layer.cells.edit(key))
                gid = gid == 0 ? 0 : gids.at(gid);
        }
    }

    std::map<const Figure *, Gid> spriteGids(const StagedLayer &staged)
    {
        std::map<const Figure *, Gid> gids;
        std::map<std::pair<int, int>, std::vector<const Figure *>> bySize;
        for (const StagedObject &object : staged.objects) {
            const Figure *figure = object.figure;
            if (!figure || gids.contains(figure))
                continue;
            gids[figure] = staged.tint == Qt::white && (figure->gid & kGidFlags) == 0 ? keptGid(*figure) : 0;
            if (gids[figure] == 0)
                bySize[{qRound(figure->box.width()), qRound(figure->box.height())}].push_back(figure);
        }
        for (const auto &[size, figures] : bySize) {
            for (const auto [figure, gid] : std::views::zip(figures, repack(staged.name, figures, {}, staged.tint)))
                gids[figure] = gid;
        }
        return gids;
    }

    /// Positions are world pixels, as both engines take them to be, and the layer's offset is in them.
    void addObjects(Layer &layer, const StagedLayer &staged)
    {
        const std::map<const Figure *, Gid> gids = spriteGids(staged);
        // But Simple Tiled Implementation projects the corners of shapes on diamonds.
        const bool projected = !m_phaser && m_out.spec.orientation == Orientation::Isometric;
        Affine toStored = objectProjection(m_out.spec, 0);
        toStored.shift.x = m_out.width * m_out.spec.cellWidth / 2.0;
        toStored = toStored.inverted();
        layer.sortObjects = false;
        for (const auto &[own, placed, figure, wasCell] : staged.objects) {
            const Affine moved{.shift = staged.offset};
            const bool hasCorners = !figure && own.shape != ObjectShape::Point && own.shape != ObjectShape::Text;
            Object object = movedShape(own, placed, projected && hasCorners ? toStored * moved : moved);
            if (figure) {
                object = {.id = wasCell ? m_out.nextObjectId++ : own.id,
                          .name = own.name,
                          .className = own.className,
                          .size = {placed.box.width(), placed.box.height()},
                          .rotation = own.rotation,
                          .opacity = own.opacity,
                          .gid = gids.at(figure),
                          .visible = own.visible};
                object.position = placed.toWorld({placed.box.left, placed.box.bottom}) + staged.offset - WorldPoint{}
                    - toVec(m_out.tileRef(object.gid).tileset().tileOffset);
            }
            if (own.shape == ObjectShape::Text)
                m_stage.note(Tr::tr("Text is drawn in the game's font."));
            object.properties = m_files.exported(own.properties);
            if (staged.sorting != 0)
                setProperty(object.properties, Property::ofFloat(kDepthProperty, placed.foot.y));
            layer.objects.append(std::move(object));
        }
    }

    void addBlocked()
    {
        const QSize size(m_out.spec.cellWidth, m_out.spec.cellHeight);
        const WorldRect box = toWorldRect(QRectF(QPointF(size.width(), size.height()) / -2, size));
        Tileset tileset{.name = QStringLiteral("Blocked"), .tileSize = size};
        tileset.tiles[0].properties = {Property::ofBool(kBlocksProperty, true)};
        const Gid gid = addTileset(std::move(tileset), m_files.addSheet(QStringLiteral("blocked"), {size}), size);
        Layer layer = m_out.makeLayer(LayerKind::Tiles, QStringLiteral("Blocked"));
        layer.visible = false;
        layer.offset = layerOffsetFor(box);
        layer.properties = {Property::ofBool(QStringLiteral("collidable"), true)};
        layer.cells = m_stage.blocked();
        for (const ChunkKey key : layer.cells.keys()) {
            for (Gid &cell : layer.cells.edit(key))
                cell *= gid;
        }
        m_out.layers.push_back(std::move(layer));
    }

    Stage &m_stage;
    const Map &m_map;
    MapFiles &m_files;
    bool m_phaser;
    Map m_out;
    Gid m_nextGid = 1;
    UniqueNames m_layerNames;
    UniqueNames m_tilesetNames;
    /// The first gid that a kept tileset has now, and the box of its art.
    std::map<const MapTileset *, std::pair<Gid, WorldRect>> m_kept;
};

} // namespace

void addClientMap(Stage &stage, MapFiles &files, Engine engine)
{
    const bool phaser = engine == Engine::Phaser;
    files.addScript(phaser ? "lozenge.js" : "lozenge.lua");
    files.add(files.name(), [&] {
        const Map map = ClientMapWriter(stage, files, engine).make();
        QByteArray bytes;
        const Result<> printed = phaser ? tiled::printMap(map, files.name(), appendingTo(bytes))
                                        : printLua(map, files.name(), appendingTo(bytes));
        if (!printed)
            throw Error(printed.error());
        return bytes;
    });
}

QByteArray clientWorld(const std::vector<WorldPart> &parts, Engine engine)
{
    if (engine == Engine::Phaser) {
        QJsonArray maps;
        for (const auto &[link, position] : parts)
            maps.append(QJsonObject{{"fileName", link}, {"x", position.x()}, {"y", position.y()}});
        return QJsonDocument(QJsonObject{{"type", "world"}, {"maps", maps}}).toJson();
    }
    QByteArray bytes;
    std::ignore = writeThrough(appendingTo(bytes), [&](tiled::Output &out) {
        LuaPrinter lua(out);
        const auto writeParts = [&] {
            for (const WorldPart &part : parts) {
                const auto fill = [&] {
                    lua.text("fileName", part.link);
                    lua.integer("x", part.position.x());
                    lua.integer("y", part.position.y());
                };
                lua.table({}, fill, LuaPrinter::Layout::OneLine);
            }
        };
        out << "return";
        lua.table({}, [&] { lua.table("maps", writeParts); });
        out << '\n';
    });
    return bytes;
}

} // namespace lozenge::engines
