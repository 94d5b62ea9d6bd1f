#include "core/samples/sample_world.h"

#include "core/edit/tiles/reshape.h"
#include "core/formats/map_file.h"
#include "core/formats/world_file.h"
#include "core/map/map_shape.h"
#include "core/map/qt_geometry.h"

#include <QDir>

namespace lozenge {
namespace {

/// A resize looks at every chunk, so it is given only those that matter.
Result<Reshaped> cutOut(Map map, CellRect cells)
{
    for (Layer *layer : map.allLayers()) {
        const TileData all = std::exchange(layer->cells, {});
        forEachChunkPart(cells, [&](ChunkKey key, CellRect) {
            if (all.find(key))
                layer->cells.edit(key) = *all.find(key);
        });
    }
    return resizedMap(map, cells);
}

} // namespace

Result<> writeAsWorld(Map map, QSize pieces, const QString &worldPath)
{
    const QFileInfo file(worldPath);
    const QDir folder = file.dir();
    folder.mkpath(QStringLiteral("."));
    for (MapTileset &entry : map.tilesets) {
        const QString path = folder.filePath(entry.tileset->name.toLower() + ".tsx");
        Result<Tileset> stored = saveTileset(*entry.tileset, path).and_then([&] { return loadTileset(path); });
        if (!stored)
            return std::unexpected(stored.error());
        entry.tileset = Cow(std::move(*stored));
    }
    World world{file.absoluteFilePath()};
    const QSize size(map.width / pieces.width(), map.height / pieces.height());
    for (int row = 0; row < pieces.height(); ++row) {
        for (int column = 0; column < pieces.width(); ++column) {
            const Result<Reshaped> piece = cutOut(
                map,
                {column * size.width(), row * size.height(), (column + 1) * size.width(), (row + 1) * size.height()});
            const QString path = folder.filePath(file.baseName() + QString::asprintf("_%d_%d.tmx", column, row));
            if (Result<> saved = piece.and_then([&](const Reshaped &cut) { return saveMap(cut.map, path); }); !saved)
                return saved;
            const bool isMiddle = column == pieces.width() / 2 && row == pieces.height() / 2;
            world.listed.insert(
                isMiddle ? 0 : world.listed.size(),
                {{path, {}}, -toQt(piece->world.shift).toPoint(), MapShape::of(piece->map).frame().size()});
        }
    }
    return saveWorld(world);
}

} // namespace lozenge
