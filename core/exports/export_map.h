// Files for a game to load. Unlike a save, an export is not meant to be opened and edited again.
#pragma once

#include "core/formats/format_table.h"

namespace lozenge {

struct ExportRequest {
    QString path;
    SaveOptions options; ///< Without a format, the path's suffix picks one.

    /// Null when there is no such export.
    SharedFormat format() const { return findFormat(FileKind::Map, FormatUse::Export, path, options.format); }
};

/// The files that an export writes, apart from art that had no file, which never replaces anything.
QStringList exportTargets(const Map &map, const ExportRequest &request);
/// Those of `targets` that are the map's own file, or a file that it uses.
QStringList ownFilesAmong(const QStringList &targets, const Map &map, const QString &mapPath);
/// What the game will miss, or has to be told, a sentence each.
QStringList exportCaveats(const Map &map, const ExportRequest &request);

/// Replaces its targets, whole or not at all. May run on any thread.
Result<> exportMap(const Map &map, ExportRequest request, Progress *progress = nullptr);

} // namespace lozenge
