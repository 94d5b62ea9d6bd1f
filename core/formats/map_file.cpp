#include "core/formats/map_file.h"

#include "core/fallout/fallout_file.h"
#include "core/fallout/records.h"
#include "core/formats/file_io.h"
#include "core/formats/tiled/tiled_file.h"

namespace lozenge {
namespace {

bool isFalloutName(const QString &path)
{
    return path.endsWith(u".map", Qt::CaseInsensitive) || path.endsWith(u".sav", Qt::CaseInsensitive);
}

} // namespace

Result<Map> loadMap(const QString &path, const LoadOptions &options)
{
    if (isFalloutName(path)) {
        return readFile(options.bytesFrom.isEmpty() ? path : options.bytesFrom, fallout::kMaxMapBytes)
            .and_then([&](const QByteArray &bytes) { return fallout::readMap(bytes, path, options); });
    }
    Result<Map> map = tiled::openMap(path, options);
    if (map)
        fallout::attachArt(*map, path, options);
    return map;
}

Result<> saveMap(const Map &map, const QString &path, const SaveOptions &options)
{
    if (!isFalloutName(path) || options.selfContained)
        return tiled::storeMap(map, path, options);
    return fallout::writeMap(map, path).and_then([&](const QByteArray &bytes) {
        return tiled::saveChangedTilesets(map, options.onDisk).and_then([&] { return writeFile(path, bytes); });
    });
}

QStringList lossesOnSaving(const Map &map, const QString &path)
{
    return isFalloutName(path) ? fallout::losses(map) : tiled::losses(map, path);
}

} // namespace lozenge
