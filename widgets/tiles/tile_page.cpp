// What a tile sheet shows, and its pictures.
#include "widgets/tiles/tile_sheet.h"

#include "core/edit/tilesets/slicing.h"

#include <QPixmapCache>

namespace lozenge {

TilePage TilePage::of(const MapTileset &entry)
{
    // No sheet can be scrolled through more, and its size in pixels has to fit an int.
    constexpr int kMostTiles = 1 << 20;
    const Tileset &tileset = *entry.tileset;
    TilePage page{entry.firstGid, std::min(tileset.tileCount(), kMostTiles)};
    page.tileSize = tileset.tileSize.expandedTo({1, 1});
    if (tileset.isAtlas()) {
        page.columns = std::clamp(tileset.columns(), 0, kMostTiles);
        return page;
    }
    for (const int id : tileset.tileIds().first(page.count))
        page.gids.append(entry.firstGid + static_cast<Gid>(id));
    return page;
}

int TilePage::indexOf(Gid gid) const
{
    if (!gids.isEmpty())
        return static_cast<int>(gids.indexOf(gid));
    return gid - firstGid < static_cast<Gid>(count) ? static_cast<int>(gid - firstGid) : -1;
}

QPixmap scaledPicture(const Picture &picture, QSize size)
{
    const QRect rect = picture.rect;
    const QString key = QString::asprintf("tile:%lld:%d,%d,%d,%d:%d,%d", picture.image.cacheKey(), rect.x(), rect.y(),
                                          rect.width(), rect.height(), size.width(), size.height());
    QPixmap scaled;
    if (!QPixmapCache::find(key, &scaled)) {
        const QImage part = rect == picture.image.rect() ? picture.image : picture.image.copy(rect);
        const bool shrinks = size.width() < rect.width();
        scaled = QPixmap::fromImage(
            part.scaled(size, Qt::IgnoreAspectRatio, shrinks ? Qt::SmoothTransformation : Qt::FastTransformation));
        QPixmapCache::insert(key, scaled);
    }
    return scaled;
}

Picture trimmedPicture(Picture picture)
{
    constexpr int kLargestTrimmed = 512;
    if (picture.isNull() || std::max(picture.rect.width(), picture.rect.height()) > kLargestTrimmed)
        return picture;
    const QRect opaque = opaqueBounds(picture);
    if (!opaque.isEmpty())
        picture.rect &= opaque.adjusted(-1, -1, 1, 1).translated(picture.rect.topLeft());
    return picture;
}

} // namespace lozenge
