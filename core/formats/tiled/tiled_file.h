// Tiled's maps, tilesets and templates, in XML and JSON. Most callers want map_file.h.
#pragma once

#include "core/formats/file_io.h"
#include "core/formats/format_table.h"

namespace lozenge::tiled {

/// `path` names the file in errors, and references start from it.
Result<Map> parseMap(QByteArray bytes, const QString &path, const LoadOptions &options = {});
/// Only the file's own text, as JSON or XML by the suffix: no tileset or image is written.
Result<> printMap(const Map &map, const QString &path, const ByteSink &sink);
Result<> printTileset(const Tileset &tileset, const QString &path, const ByteSink &sink);
Result<> printTemplate(const ObjectTemplate &objectTemplate, const QString &path, const ByteSink &sink);

/// Whether what has this form was read from JSON.
bool isJsonForm(const ForeignData &form);

Result<Map> openMap(const QString &path, const LoadOptions &options);
Result<> storeMap(const Map &map, const QString &path, const SaveOptions &options);
/// What saving under this name would leave out, a sentence each.
QStringList losses(const Map &map, const QString &path);

/// Whether a recovery copy held this external tileset, in place of a reference to its file.
bool cameFromRecoveryCopy(const Tileset &tileset);

Result<> storeTemplate(const ObjectTemplate &objectTemplate, const QString &path);

/// XML first, for each kind of file.
std::vector<FileFormat> fileFormats();
/// By the suffix or, under one that is not Tiled's, by what the file now holds.
bool isJsonName(const QString &path);
/// Nothing unless there is a map, tileset or template in one of Tiled's formats at this path.
std::optional<FileKind> kindOfContent(const QString &path);
inline bool isTiledFile(const QString &path) { return kindOfContent(path).has_value(); }

} // namespace lozenge::tiled
