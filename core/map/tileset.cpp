#include "core/map/tileset.h"

#include <QSet>

#include <numeric>

namespace lozenge {
namespace {

int tilesAlong(int imageLength, int tileLength, const Tileset &tileset)
{
    const qint64 pitch = qint64{tileLength} + tileset.spacing;
    if (tileLength <= 0 || pitch <= 0)
        return 0;
    const qint64 count = (qint64{imageLength} - tileset.margin + tileset.spacing) / pitch;
    return static_cast<int>(std::clamp<qint64>(count, 0, std::max(imageLength, 0)));
}

/// Such a tileset has no images. It only numbers the tiles that Map::art supplies.
bool listsGameArt(const Tileset &tileset) { return tileset.className == u"lozenge.gameArt" && !tileset.isAtlas(); }

} // namespace

bool ImageRef::operator==(const ImageRef &other) const
{
    return file == other.file && pixels.cacheKey() == other.pixels.cacheKey() && declaredSize == other.declaredSize
        && transparent == other.transparent && unsavedName == other.unsavedName && embedded == other.embedded;
}

bool Tile::operator==(const Tile &other) const = default;
bool Tileset::operator==(const Tileset &other) const = default;

int Tileset::columns() const
{
    if (!isAtlas() || (image.pixels.isNull() && declaredColumns > 0))
        return declaredColumns;
    return tilesAlong(image.pixels.isNull() ? image.declaredSize.width() : image.pixels.width(), tileSize.width(),
                      *this);
}

int Tileset::numberedColumns() const
{
    const int width = image.declaredSize.width();
    return isAtlas() && width > 0 ? tilesAlong(width, tileSize.width(), *this) : columns();
}

int Tileset::tileCount() const
{
    if (listsGameArt(*this))
        return std::clamp(declaredTileCount, 0, 1 << 16);
    if (!isAtlas())
        return static_cast<int>(tiles.size());
    if (image.pixels.isNull() && declaredTileCount > 0)
        return declaredTileCount;
    const int height = image.pixels.isNull() ? image.declaredSize.height() : image.pixels.height();
    const qint64 count = qint64{columns()} * tilesAlong(height, tileSize.height(), *this);
    return static_cast<int>(std::clamp<qint64>(count, 0, withoutFlags(~Gid{0})));
}

int Tileset::idLimit() const { return std::max(tileCount(), tiles.isEmpty() ? 0 : tiles.lastKey() + 1); }

bool Tileset::hasTile(int id) const
{
    return isAtlas() || listsGameArt(*this) ? id >= 0 && id < tileCount() : tiles.contains(id);
}

QList<int> Tileset::tileIds() const
{
    QList<int> ids;
    if (isAtlas() || listsGameArt(*this)) {
        ids.resize(tileCount());
        std::iota(ids.begin(), ids.end(), 0);
        return ids;
    }
    QSet<int> listed;
    for (const int id : tileOrder + tiles.keys()) {
        if (tiles.contains(id) && !listed.contains(id)) {
            listed.insert(id);
            ids.append(id);
        }
    }
    return ids;
}

const Tile *Tileset::tile(int id) const
{
    const auto found = tiles.find(id);
    return found == tiles.end() ? nullptr : &*found;
}

Tile &Tileset::editTile(int id) { return tiles[id]; }

Picture Tileset::picture(int id) const
{
    if (const Tile *record = tile(id); record && !record->image.pixels.isNull()) {
        const QImage &pixels = record->image.pixels;
        const QRect rect = record->imageRect.isNull() ? pixels.rect() : record->imageRect & pixels.rect();
        return rect.isEmpty() ? Picture{} : Picture{pixels, rect, tileOffset};
    }
    if (image.pixels.isNull() || !hasTile(id))
        return {};
    const QPoint corner(margin + id % columns() * (tileSize.width() + spacing),
                        margin + id / columns() * (tileSize.height() + spacing));
    const QRect rect(corner, tileSize);
    return image.pixels.rect().contains(rect) ? Picture{image.pixels, rect, tileOffset} : Picture{};
}

} // namespace lozenge
