#include "core/fallout/fallout_format.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/records.h"
#include "core/formats/file_io.h"

namespace lozenge::fallout {
namespace {

Result<Map> openMapFile(const QString &path, const LoadOptions &options)
{
    return readFile(options.bytesFrom.isEmpty() ? path : options.bytesFrom, kMaxMapBytes)
        .and_then([&](const QByteArray &bytes) { return readMap(bytes, path, options); });
}

Result<> storeMapFile(const Map &map, const QString &path, const SaveOptions & /*options*/)
{
    return writeMap(map, path).and_then([&](const QByteArray &bytes) { return writeFile(path, bytes); });
}

} // namespace

FileFormat fileFormat()
{
    return {.id = "fallout",
            .name = Tr::tr("Fallout map"),
            .suffixes = {"map", "sav"},
            .read = openMapFile,
            .write = storeMapFile,
            .losses = [](const Map &map, const QString &) { return losses(map); },
            .adopt = attachArt};
}

} // namespace lozenge::fallout
