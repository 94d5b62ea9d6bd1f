#include "core/starter/sheet.h"

#include "core/map/conventions.h"
#include "core/starter/starter_art.h"

#include <QPainter>

namespace lozenge::starter {

QRect paintedPart(const QImage &picture)
{
    QRect part;
    for (int y = 0; y < picture.height(); ++y) {
        const auto *row = reinterpret_cast<const QRgb *>(picture.constScanLine(y));
        int left = 0;
        int right = picture.width();
        while (left < right && row[left] == 0)
            ++left;
        while (left < right && row[right - 1] == 0)
            --right;
        if (left < right)
            part |= QRect(left, y, right - left, 1);
    }
    return part;
}

Sheet::Sheet(const QString &name, QRect frame) : m_frame(frame) { m_tileset.name = name; }

QImage Sheet::blank() const
{
    QImage picture(m_frame.size(), QImage::Format_ARGB32_Premultiplied);
    picture.fill(0);
    return picture;
}

Tile &Sheet::add(QImage picture, Properties properties)
{
    Tile &tile = m_tileset.editTile(nextId());
    tile.properties = std::move(properties);
    m_pictures.push_back(std::move(picture));
    return tile;
}

Tileset Sheet::pack(const GridSpec &spec, int columns) &&
{
    QRect used;
    for (const QImage &picture : m_pictures)
        used |= paintedPart(picture);
    if (used.isEmpty())
        used = QRect(QPoint(), m_frame.size());
    const int rows = (nextId() + columns - 1) / columns;
    QImage atlas(used.width() * columns, used.height() * rows, QImage::Format_ARGB32_Premultiplied);
    atlas.fill(0);
    QPainter painter(&atlas);
    for (int id = 0; id < nextId(); ++id)
        painter.drawImage(QPoint(id % columns * used.width(), id / columns * used.height()), m_pictures[id], used);
    painter.end();

    m_tileset.tiles.removeIf([](std::pair<const int &, Tile &> entry) { return entry.second == Tile{}; });
    m_tileset.tileSize = used.size();
    m_tileset.tileOffset = m_frame.topLeft() + QPoint(used.left(), used.top() + used.height());
    m_tileset.declaredColumns = columns;
    m_tileset.declaredTileCount = columns * rows;
    if (spec.orientation == Orientation::Isometric || spec.orientation == Orientation::Staggered) {
        m_tileset.isometricGrid = true;
        m_tileset.gridSize = {spec.cellWidth, spec.cellHeight};
    }
    m_tileset.image.declaredSize = atlas.size();
    m_tileset.image.pixels = std::move(atlas);
    m_tileset.image.unsavedName = "starter-" + m_tileset.name.toLower() + ".png";
    return std::move(m_tileset);
}

Properties labelled(const QString &name, const QString &layer)
{
    Properties properties;
    if (!layer.isEmpty())
        properties.append(Property::ofText(kLayerProperty, layer));
    if (!name.isEmpty())
        properties.append(Property::ofText(kNameProperty, name));
    return properties;
}

Terrain makeTerrain(const QString &name, QColor color, int tile)
{
    return {.name = name, .color = color, .tile = tile};
}

TerrainSet makeTerrainSet(const QString &name, TerrainSetType type, int sides, QList<Terrain> terrains)
{
    TerrainSet set{.name = name, .type = type, .terrains = std::move(terrains)};
    if (sides == 6)
        set.properties.append(Property::ofInt(kSidesProperty, sides));
    return set;
}

TerrainMarks marksFor(unsigned mask, int sides, TerrainSetType type, int low, int high)
{
    TerrainMarks marks{};
    for (int i = 0; i < sides; ++i) {
        const int slot = sides == 6 ? i : type == TerrainSetType::Edge ? 2 * i : (2 * i + 7) % 8;
        marks[slot] = static_cast<std::uint8_t>((mask >> i & 1) != 0 ? high : low);
    }
    return marks;
}

QList<Gid> tilesNamed(const Map &map, QAnyStringView name)
{
    QList<Gid> gids;
    for (const MapTileset &entry : map.tilesets) {
        for (const auto &[id, tile] : entry.tileset->tiles.asKeyValueRange()) {
            if (name == textProperty(tile.properties, kNameProperty))
                gids.append(entry.firstGid + static_cast<Gid>(id));
        }
    }
    return gids;
}

} // namespace lozenge::starter
