// The files that a map draws on: images, tilesets and templates.
#pragma once

#include "core/base/result.h"
#include "core/formats/map_file.h"
#include "core/map/map.h"

namespace lozenge {

struct ArtFile {
    enum class Kind : std::uint8_t { Tileset, Template, Image };

    Kind kind = Kind::Image;
    QString path;
    bool missing = false; ///< It could not be read.

    friend bool operator==(const ArtFile &, const ArtFile &) = default;
};

/// Each once.
std::vector<ArtFile> artFilesOf(const Map &map);

Result<ImageRef> loadImageFile(const QString &path);
/// If the file cannot be read, the image counts as missing. An empty path leaves no image.
void pointAtFile(ImageRef &image, const QString &path);
void setClearColor(ImageRef &image, const QColor &color);

/// Uses `path` in place of `file`. Other missing files are then looked for at the same place relative to it.
Result<Map> relocate(Map map, const ArtFile &file, const QString &path, const LoadOptions &options = {});

/// Writes the tileset, with any art of it that exists only in memory. The map that comes back refers to that file.
Result<Map> withTilesetInFile(Map map, Gid firstGid, const QString &path);

} // namespace lozenge
