#include "core/base/tr.h"
#include "core/exports/engines/godot_tileset.h"
#include "core/exports/engines/shapes.h"
#include "core/exports/engines/writers.h"
#include "core/geometry/camera.h"
#include "core/map/conventions.h"
#include "core/map/qt_geometry.h"

#include <QtEndian>
#include <QtMath>

#include <algorithm>
#include <limits>
#include <ranges>

namespace lozenge::engines {
namespace godot {
namespace {

/// How far a repeated image reaches beyond the map, in pixels.
constexpr double kRepeatMargin = 4096;
constexpr QLatin1StringView kOwnPrefix{"godot."};

template <class TileOf>
std::string tileMapData(const TileData &cells, TileOf tileOf)
{
    std::vector<std::uint16_t> words{0}; // The format's version.
    Gid last = 0;
    CellTile tile;
    for (const ChunkKey key : cells.keys()) {
        const CellRect area = key.cells();
        for (const auto [index, gid] : std::views::enumerate(*cells.find(key))) {
            if (gid == 0)
                continue;
            if (std::exchange(last, gid) != gid)
                tile = tileOf(gid);
            words.insert(words.end(),
                         {static_cast<std::uint16_t>(area.left + index % kChunkSide),
                          static_cast<std::uint16_t>(area.top + index / kChunkSide), tile.source, tile.column, tile.row,
                          tile.alternative});
        }
    }
    qToLittleEndian<std::uint16_t>(words.data(), std::ssize(words), words.data());
    const QByteArray bytes =
        QByteArray::fromRawData(reinterpret_cast<const char *>(words.data()), std::ssize(words) * 2);
    return "PackedByteArray(\"" + bytes.toBase64().toStdString() + "\")";
}

std::string rectangle(const QRectF &box)
{
    return std::format("Rect2({}, {}, {}, {})", box.x(), box.y(), box.width(), box.height());
}

class SceneWriter {
public:
    SceneWriter(Stage &stage, MapFiles &files) : m_stage(stage), m_map(stage.map()), m_files(files), m_shape(stage) {}

    QByteArray write()
    {
        prepare();
        m_file.node({}, QFileInfo(m_files.name()).completeBaseName(), "Node2D");
        m_file.set("texture_filter", "1");
        describe(m_map.className, m_map.properties);
        m_file.set("metadata/lozenge_bounds", rectangle(toQt(m_stage.bounds())));
        if (m_map.background.isValid())
            m_file.set("metadata/lozenge_background", color(m_map.background));
        for (const StagedLayer &layer : m_stage.layers)
            writeLayer(layer);
        if (std::ranges::none_of(m_stage.layers, &StagedLayer::sorting))
            writeSorter(QStringLiteral("."), 0);
        writeBlocked();
        return m_file.scene();
    }

private:
    void prepare()
    {
        using Limits = std::numeric_limits<std::int16_t>;
        const CellRect extent = m_stage.extent();
        if (!extent.empty()
            && extent.intersected({Limits::min(), Limits::min(), Limits::max(), Limits::max()}) != extent)
            throw Error{Tr::tr("Godot's cells reach only %1 from zero").arg(Limits::max())};
        if (!m_shape.picksAlike)
            m_stage.note(Tr::tr("Godot's hexagons have sides of half their length, and these do not. The art is in its "
                                "place, but local_to_map can give a neighbour near the slanted edges."));
        for (StagedLayer &layer : m_stage.layers) {
            if (m_stage.grid().drawOrder().nextLine.r < 0 && layer.sorting == 0 && m_stage.overlaps(layer)) {
                m_stage.note(Tr::tr("Godot cannot draw tiles from the bottom up, so those of “%1” are sprites.")
                                 .arg(layer.name));
                m_stage.turnIntoSprites(layer);
            }
        }
        if (std::ranges::contains(m_stage.layers, LayerKind::Tiles, &StagedLayer::kind))
            m_tileSet = addTileSet(m_stage, m_files);
    }

    void describe(const QString &className, const Properties &properties)
    {
        if (!className.isEmpty())
            m_file.set("metadata/lozenge_class", quoted(className));
        Properties metadata;
        for (const Property &property : m_files.exported(m_stage.withDefaults(className, properties))) {
            const QString name = property.name.mid(kOwnPrefix.size());
            if (!property.name.startsWith(kOwnPrefix))
                metadata.append(property);
            else if (name != u"scene" && name != u"one_way")
                m_file.set(identifier(name).toStdString(), valueOf(property));
        }
        m_file.setMetadata(metadata);
    }

    /// The topmost is the one for the game's walkers.
    QString writeSorter(const QString &parent, int sorting)
    {
        const QString path = m_file.node(parent, QStringLiteral("Sorted"), "Node2D");
        if (std::ranges::none_of(m_stage.layers, [&](const StagedLayer &layer) { return layer.sorting > sorting; }))
            m_file.set("unique_name_in_owner", "true");
        m_file.set("y_sort_enabled", "true");
        return path;
    }

    /// Makes the groups, and the node that sorts, as they are first needed.
    QString parentFor(const StagedLayer &layer)
    {
        QString parent = QStringLiteral(".");
        for (const Layer *group : layer.groups | std::views::take(layer.wholeGroups)) {
            QString &path = m_groupPaths[group];
            if (path.isEmpty()) {
                path = m_file.node(parent, group->name, "Node2D");
                if (!group->visible)
                    m_file.set("visible", "false");
                describe(group->className, group->properties);
            }
            parent = path;
        }
        if (layer.sorting != 0 && !layer.sortsAlone) {
            QString &path = m_sortingPaths[layer.sorting];
            if (path.isEmpty())
                path = writeSorter(parent, layer.sorting);
            parent = path;
        }
        if (layer.parallax == Vec{1, 1})
            return parent;
        parent = m_file.node(parent, layer.name + " parallax", "Parallax2D");
        m_file.set("y_sort_enabled", layer.sorting != 0 ? "true" : "false");
        m_file.set("scroll_scale", vector(layer.parallax));
        m_file.set("script", m_file.external("Script", m_files.link(m_files.addScript("lozenge_parallax.gd"))));
        m_file.set("origin", vector(m_stage.parallaxOrigin()));
        return parent;
    }

    void writeLayer(const StagedLayer &layer)
    {
        const Layer &source = *layer.source;
        const bool tiles = layer.kind == LayerKind::Tiles;
        const bool image = layer.kind == LayerKind::Image;
        const QString path = m_file.node(parentFor(layer), layer.name,
                                         tiles       ? "TileMapLayer"
                                             : image ? "Sprite2D"
                                                     : "Node2D");
        if (!source.visible
            || !std::ranges::all_of(layer.groups | std::views::drop(layer.wholeGroups), &Layer::visible))
            m_file.set("visible", "false");
        QColor modulate = layer.tint;
        modulate.setAlphaF(modulate.alphaF() * static_cast<float>(std::clamp(layer.opacity, 0.0, 1.0)));
        if (modulate != Qt::white)
            m_file.set("modulate", color(modulate));
        if (source.blend == BlendMode::Add)
            m_file.set("material", m_file.internal("CanvasItemMaterial", "blend_mode = 1\n"));
        else if (source.blend != BlendMode::Normal)
            m_stage.note(Tr::tr("Godot lacks the blend mode of “%1”, so it is drawn plainly.").arg(layer.name));
        if (tiles)
            writeTiles(layer);
        else if (image)
            writeImage(layer);
        else if (layer.sorting != 0 || (source.kind == LayerKind::Objects && source.sortObjects && !m_map.game))
            m_file.set("y_sort_enabled", "true");
        describe(source.className, source.properties);
        for (const StagedObject &object : layer.objects)
            writeObject(layer, path, object);
        if (layer.sortsAlone) {
            writeSorter(path, layer.sorting);
            m_file.setPosition(-(m_shape.position + layer.offset));
        }
    }

    void writeTiles(const StagedLayer &layer)
    {
        if (layer.sorting != 0 || m_stage.overlaps(layer))
            m_file.set("y_sort_enabled", "true");
        m_file.setPosition(m_shape.position + layer.offset);
        if (layer.sorting != 0 && layer.offset.y != layer.depth)
            m_file.set("y_sort_origin", std::to_string(qRound(layer.depth - layer.offset.y)));
        if (m_stage.grid().drawOrder().along.q < 0)
            m_file.set("x_draw_order_reversed", "true");
        m_file.set("tile_set", m_file.external("TileSet", m_files.link(m_tileSet.name)));
        if (!layer.gids.empty())
            m_file.set("tile_map_data", tileMapData(layer.cells, [this](Gid gid) { return m_tileSet.tiles.at(gid); }));
    }

    std::string textureOf(const QString &name) { return m_file.external("Texture2D", m_files.link(name)); }

    void writeImage(const StagedLayer &layer)
    {
        const Layer &source = *layer.source;
        if (layer.imageBox.empty())
            return;
        const WorldRect box = layer.imageBox.translated(layer.offset);
        m_file.setPosition({box.left, box.top});
        m_file.set("texture", textureOf(m_files.addImage(source.image.pixels)));
        m_file.set("centered", "false");
        if (!source.repeatX && !source.repeatY)
            return;
        const WorldRect map = m_stage.bounds();
        const double faster = std::max({1.0, std::abs(layer.parallax.x), std::abs(layer.parallax.y)}) - 1;
        const QRectF cover = toQt(map.united(WorldRect::of({}))
                                      .grown(kRepeatMargin + faster * std::max(map.width(), map.height()))
                                      .translated({-box.left, -box.top}))
                                 .toAlignedRect();
        const QRectF region(source.repeatX ? cover.x() : 0, source.repeatY ? cover.y() : 0,
                            source.repeatX ? cover.width() : box.width(),
                            source.repeatY ? cover.height() : box.height());
        m_file.set("texture_repeat", "2");
        m_file.set("offset", vector(toVec(region.topLeft())));
        m_file.set("region_enabled", "true");
        m_file.set("region_rect", rectangle(region));
    }

    /// The user's own scene that the object stands for; empty for none.
    QString sceneOf(const Object &object)
    {
        const Property *scene = findProperty(object.properties, "godot.scene");
        scene = scene ? scene : findProperty(object.properties, "resPath");
        const auto *file = scene ? std::get_if<FileRef>(&scene->value) : nullptr;
        const QString text = file ? file->written : scene ? scene->text() : QString();
        if (text.isEmpty() || text.startsWith(u"res://"))
            return text;
        if (file && QDir::isAbsolutePath(file->path))
            return m_files.link(file->path);
        m_stage.note(
            Tr::tr("The scene “%1” is neither a file property nor a res:// path, so it is left out.").arg(text));
        return {};
    }

    void writeObject(const StagedLayer &layer, const QString &parent, const StagedObject &staged)
    {
        const Object &object = staged.object;
        const Object shape = movedShape(object, staged.placed, {.shift = layer.offset});
        const QString scene = sceneOf(object);
        const bool isText = staged.placed.kind == PlacedObject::Kind::Text;
        const bool blocks = boolProperty(object.properties, kBlocksProperty);
        const bool isPath = shape.shape == ObjectShape::Polyline && !blocks;
        const bool isShape = scene.isEmpty() && !staged.figure && !isText;
        const QList<QPolygonF> solids = isShape && !isPath ? solidsOf(shape) : QList<QPolygonF>();
        const std::string what = !scene.isEmpty() ? m_file.external("PackedScene", scene)
            : staged.figure                       ? (staged.figure->stills.size() > 1 ? "AnimatedSprite2D" : "Sprite2D")
            : isText                              ? "Label"
            : isPath                              ? "Path2D"
            : solids.isEmpty()                    ? "Marker2D"
            : blocks                              ? "StaticBody2D"
                                                  : "Area2D";
        const QString title = !object.name.isEmpty() ? object.name
            : !object.className.isEmpty()            ? object.className
            : staged.wasCell                         ? QStringLiteral("Tile")
                                                     : QStringLiteral("Object");
        const QString path = m_file.node(parent, title, what);
        if (!object.visible)
            m_file.set("visible", "false");
        if (object.opacity != 1)
            m_file.set("modulate", std::format("Color(1, 1, 1, {})", object.opacity));
        if (layer.source->blend == BlendMode::Add)
            m_file.set("use_parent_material", "true");
        if (!isShape && object.rotation != 0)
            m_file.set("rotation", real(qDegreesToRadians(object.rotation)));

        std::vector<Object> collision;
        if (!scene.isEmpty())
            m_file.setPosition(staged.placed.foot + layer.offset - WorldPoint{});
        else if (staged.figure)
            collision = collisionShapes(m_map, *staged.figure, writeSprite(layer, staged));
        else if (isText)
            writeLabel(*object.text, shape.position, staged.placed.box);
        else
            m_file.setPosition(shape.position);
        if (isShape && isPath)
            m_file.set("curve", curveThrough(outlineOf(shape)));
        if (!staged.wasCell)
            m_file.set("metadata/lozenge_id", std::to_string(object.id));
        if (!object.name.isEmpty())
            m_file.set("metadata/lozenge_name", quoted(object.name));
        if (!staged.figure && object.size != Vec{})
            m_file.set("metadata/lozenge_size", vector(object.size));
        describe(object.className, object.properties);

        writePolygons(path, solids, {}, isOneWay(object));
        const QString body = collision.empty() ? QString() : m_file.node(path, QStringLiteral("Body"), "StaticBody2D");
        for (const Object &part : collision)
            writePolygons(body, solidsOf(part), part.position, isOneWay(part));
    }

    void writePolygons(const QString &parent, const QList<QPolygonF> &solids, Vec position, bool oneWay)
    {
        for (const QPolygonF &solid : solids) {
            m_file.node(parent, QStringLiteral("Shape"), "CollisionPolygon2D");
            m_file.set("polygon", points(solid.translated(toQt(position))));
            if (oneWay)
                m_file.set("one_way_collision", "true");
        }
    }

    std::string curveThrough(const QPolygonF &line)
    {
        QPolygonF withHandles;
        for (const QPointF point : line)
            withHandles << QPointF() << QPointF() << point;
        return m_file.internal(
            "Curve2D", std::format("_data = {{\"points\": {}}}\npoint_count = {}\n", points(withHandles), line.size()));
    }

    void writeLabel(const ObjectText &text, Vec position, WorldRect box)
    {
        m_stage.note(Tr::tr("Text is drawn in the game's font."));
        m_file.write(std::format("offset_left = {}\noffset_top = {}\noffset_right = {}\noffset_bottom = {}\n",
                                 real(position.x), real(position.y), real(position.x + box.width()),
                                 real(position.y + box.height())));
        const auto place = [&](Qt::Alignment middle, Qt::Alignment end) {
            return text.alignment & middle ? "1" : text.alignment & end ? "2" : "0";
        };
        m_file.set("theme_override_colors/font_color", color(text.color));
        m_file.set("theme_override_font_sizes/font_size", std::to_string(std::max(1, text.pixelSize)));
        m_file.set("text", quoted(text.text));
        m_file.set("horizontal_alignment", place(Qt::AlignHCenter, Qt::AlignRight));
        m_file.set("vertical_alignment", place(Qt::AlignVCenter, Qt::AlignBottom));
        m_file.set("autowrap_mode", text.wrap ? "3" : "0");
    }

    /// The lines that give a sprite its art. The source image serves wherever the node's own flips are enough.
    std::string artLines(const Figure &figure, bool wasCell)
    {
        const auto usable = [&](const Still &still) {
            Still unflipped = still;
            unflipped.flags = wasCell ? still.flags : 0;
            return unflipped.isPlain() && still.box == figure.box;
        };
        const bool direct = std::ranges::all_of(figure.stills, usable);
        Sheet sheet = Sheet::toHold(toQt(figure.box).size().toSize(), figure.stills.size());
        for (const Still &still : figure.stills)
            sheet.places.emplace_back(&still, WorldPoint{figure.box.left, figure.box.top});
        const std::string baked = direct ? "" : textureOf(m_files.addSheet(QStringLiteral("sprite"), sheet));
        std::string lines = "centered = false\n";
        lines += direct && figure.gid & kFlipHorizontal ? "flip_h = true\n" : "";
        lines += direct && figure.gid & kFlipVertical ? "flip_v = true\n" : "";
        std::string frames;
        for (const auto [index, still] : std::views::enumerate(figure.stills)) {
            const QPoint cell = sheet.cellOf(index);
            const QRect slot({cell.x() * sheet.slotSize.width(), cell.y() * sheet.slotSize.height()}, sheet.slotSize);
            const std::string texture = direct ? textureOf(m_files.addImage(still.picture.image)) : baked;
            const std::string region = rectangle(direct ? still.picture.rect : slot);
            if (figure.stills.size() == 1)
                return lines + std::format("texture = {}\nregion_enabled = true\nregion_rect = {}\n", texture, region);
            frames +=
                std::format("{{\"duration\": {}, \"texture\": {}}}, ", real(still.milliseconds / 1000.0),
                            m_file.internal("AtlasTexture", std::format("atlas = {}\nregion = {}\n", texture, region)));
        }
        const std::string animations = std::format(
            "animations = [{{\"frames\": [{}], \"loop\": true, \"name\": &\"default\", \"speed\": 1.0}}]\n", frames);
        return lines + "sprite_frames = " + m_file.internal("SpriteFrames", animations) + "\nautoplay = \"default\"\n";
    }

    /// Returns the box of the first still, in the node's frame.
    WorldRect writeSprite(const StagedLayer &layer, const StagedObject &staged)
    {
        const Figure &figure = *staged.figure;
        const PlacedObject &placed = staged.placed;
        // Godot sorts by a node's position, so that is where it stands, whatever its layer's offset.
        const WorldPoint position =
            layer.sorting != 0 ? placed.foot + Vec{layer.offset.x, 0} : placed.anchor + layer.offset;
        const Vec corner = rotated(placed.anchor + layer.offset - position, -staged.object.rotation)
            + Vec{placed.box.left, placed.box.top};
        const Vec scale{std::max(placed.box.width() / figure.box.width(), 1e-4),
                        std::max(placed.box.height() / figure.box.height(), 1e-4)};
        const Vec offset{corner.x / scale.x, corner.y / scale.y};
        m_file.setPosition(position - WorldPoint{});
        if (scale != Vec{1, 1})
            m_file.set("scale", vector(scale));
        m_file.set("offset", vector(offset));
        std::string &lines = m_artLines[&figure];
        if (lines.empty())
            lines = artLines(figure, staged.wasCell);
        m_file.write(lines);
        return figure.stills.front().box.translated(offset - Vec{figure.box.left, figure.box.top});
    }

    void writeBlocked()
    {
        QPolygonF outline;
        for (const Vec corner : m_stage.grid().corners())
            outline.append(toQt(corner));
        const std::string atlas =
            m_file.internal("TileSetAtlasSource",
                            std::format("texture = {}\ntexture_region_size = Vector2i(8, 8)\n0:0/0 = 0\n"
                                        "0:0/0/physics_layer_0/polygon_0/points = {}\n",
                                        textureOf(m_files.addImage(blockedMark())), points(outline)));
        m_file.node(QStringLiteral("."), QStringLiteral("Blocked"), "TileMapLayer");
        m_file.write("unique_name_in_owner = true\nvisible = false\ncollision_enabled = false\n");
        m_file.setPosition(m_shape.position);
        m_file.set(
            "tile_set",
            m_file.internal("TileSet",
                            m_shape.settings + "physics_layer_0/collision_layer = 1\nsources/0 = " + atlas + '\n'));
        m_file.set("tile_map_data", tileMapData(m_stage.blocked(), [](Gid) { return CellTile{}; }));
    }

    static QImage blockedMark()
    {
        QImage mark(8, 8, QImage::Format_ARGB32_Premultiplied);
        mark.fill(QColor(230, 40, 40));
        return mark;
    }

    Stage &m_stage;
    const Map &m_map;
    MapFiles &m_files;
    GridShape m_shape;
    TileSetFile m_tileSet;
    File m_file;
    std::map<const Layer *, QString> m_groupPaths;
    std::map<int, QString> m_sortingPaths;
    std::map<const Figure *, std::string> m_artLines;
};

} // namespace
} // namespace godot

void addGodotScene(Stage &stage, MapFiles &files)
{
    files.add(files.name(), [&] { return godot::SceneWriter(stage, files).write(); });
}

QByteArray godotWorld(const QString &title, const std::vector<WorldPart> &parts)
{
    godot::File file;
    file.node({}, title, "Node2D");
    for (const WorldPart &part : parts) {
        file.node(QStringLiteral("."), QFileInfo(part.link).completeBaseName(),
                  file.external("PackedScene", part.link));
        file.setPosition(toVec(part.position));
    }
    return file.scene();
}

} // namespace lozenge::engines
