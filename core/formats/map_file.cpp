#include "core/formats/map_file.h"

#include "core/base/tr.h"
#include "core/formats/format_table.h"
#include "core/formats/tiled/tiled_file.h"
#include "core/map/gids.h"
#include "core/map/templates.h"

namespace lozenge {
namespace {

/// Tiled's reader goes by the content, so it gets every name that no format has.
SharedFormat readerOf(FileKind kind, const QString &path)
{
    const SharedFormat format = findFormat(kind, FormatUse::Open, path);
    return format ? format : formats(kind, FormatUse::Open).front();
}

/// A Tiled file that was opened under an unknown suffix can be saved again as it is. No new one gets such a name.
Result<SharedFormat> writerOf(FileKind kind, const QString &path, const QString &id = {})
{
    if (SharedFormat format = findFormat(kind, FormatUse::Save, path, id))
        return format;
    if (!id.isEmpty())
        return failure(Tr::tr("there is no format “%1” to save it in").arg(id), path);
    if (tiled::isTiledFile(path))
        return formats(kind, FormatUse::Save).front();
    return std::unexpected(unknownSuffixError(path, formats(kind, FormatUse::Save)));
}

} // namespace

Result<Map> loadMap(const QString &path, const LoadOptions &options)
{
    const std::vector<SharedFormat> readers = formats(FileKind::Map, FormatUse::Open);
    const SharedFormat reader = options.selfContained ? readers.front() : readerOf(FileKind::Map, path);
    Result<Map> map = reader->read(path, options);
    for (const SharedFormat &other : readers) {
        if (map && other != reader && other->adopt)
            other->adopt(*map, path, options);
    }
    if (map && !options.keepsFirstGids)
        mendFirstGids(*map);
    return map;
}

Result<> saveMap(const Map &map, const QString &path, const SaveOptions &options)
{
    Map stated = map;
    detachUnstatable(stated); // An edit does so at once, but a template may have changed since.
    if (options.selfContained)
        return tiled::storeMap(stated, path, options);
    return writerOf(FileKind::Map, path, options.format).and_then([&](const SharedFormat &format) {
        return format->write(stated, path, options);
    });
}

QStringList lossesOnSaving(const Map &map, const QString &path, const QString &format)
{
    const SharedFormat writer = writerOf(FileKind::Map, path, format).value_or(nullptr);
    return writer && writer->losses ? writer->losses(map, path) : QStringList();
}

Result<Tileset> loadTileset(const QString &path, const LoadOptions &options)
{
    return readerOf(FileKind::Tileset, path)->readTileset(path, options);
}

Result<> saveTileset(const Tileset &tileset, const QString &path)
{
    return writerOf(FileKind::Tileset, path).and_then([&](const SharedFormat &format) {
        return format->writeTileset(tileset, path);
    });
}

Result<> saveTemplate(const ObjectTemplate &objectTemplate, const QString &path)
{
    return writerOf(FileKind::Template, path).and_then([&](const SharedFormat &) {
        return tiled::storeTemplate(objectTemplate, path);
    });
}

} // namespace lozenge
