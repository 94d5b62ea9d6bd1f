#include "core/exports/export_map.h"

#include "core/map/file_references.h"

#include <QFileInfo>
#include <QSet>

namespace lozenge {

QStringList exportTargets(const Map &map, const ExportRequest &request)
{
    const SharedFormat format = request.format();
    return format && format->targets ? format->targets(map, request.path) : QStringList{request.path};
}

QStringList ownFilesAmong(const QStringList &targets, const Map &map, const QString &mapPath)
{
    QStringList found = targets;
    found.removeIf([](const QString &target) { return !QFileInfo::exists(target); });
    if (found.isEmpty())
        return {};
    QSet<QString> own{QFileInfo(mapPath).canonicalFilePath().toCaseFolded()};
    for (const UsedFile &used : filesOf(map))
        own.insert(QFileInfo(used.file.path).canonicalFilePath().toCaseFolded());
    found.removeIf(
        [&](const QString &target) { return !own.contains(QFileInfo(target).canonicalFilePath().toCaseFolded()); });
    return found;
}

QStringList exportCaveats(const Map &map, const ExportRequest &request)
{
    const SharedFormat format = request.format();
    return format && format->losses ? format->losses(map, request.path) : QStringList();
}

Result<> exportMap(const Map &map, ExportRequest request, Progress *progress)
{
    const SharedFormat format = request.format();
    if (!format)
        return std::unexpected(unknownSuffixError(request.path, formats(FileKind::Map, FormatUse::Export)));
    request.options.progress = progress;
    return format->write(map, request.path, request.options);
}

} // namespace lozenge
