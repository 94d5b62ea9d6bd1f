// Files for a game to load. Unlike a save, an export is not meant to be opened and edited again.
#pragma once

#include "core/exports/csv_export.h"
#include "core/exports/png_export.h"

namespace lozenge {

enum class ExportFormat : std::uint8_t { Tmj, Tmx, Lua, Csv, Png };

/// By the suffix, in any letter case. Empty when it is no export's.
std::optional<ExportFormat> exportFormatOf(const QString &path);
QString suffixOf(ExportFormat format);

struct ExportRequest {
    QString path; ///< Its suffix picks the format.
    PngOptions png;
    CsvNumbering numbering = CsvNumbering::AcrossTilesets;
};

/// The files that an export to `path` writes, apart from art that had no file, which never replaces anything.
QStringList exportTargets(const Map &map, const QString &path);
/// Those of `targets` that are the map's own file, or a file that it uses.
QStringList ownFilesAmong(const QStringList &targets, const Map &map, const QString &mapPath);
/// What the game will miss, or has to be told, a sentence each.
QStringList exportCaveats(const Map &map, const QString &path);

/// Replaces its targets, whole or not at all. May run on any thread.
Result<> exportMap(const Map &map, const ExportRequest &request, Progress *progress = nullptr);

} // namespace lozenge
