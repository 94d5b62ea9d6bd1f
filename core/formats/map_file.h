// Opening and saving a map in any format of the table (format_table.h).
#pragma once

#include "core/base/result.h"
#include "core/map/view.h"

#include <QStringList>
#include <QVariantMap>

#include "core/map/property_types.h"
#include <functional>

namespace lozenge {

class SharedFiles;

struct LoadOptions {
    QStringList gameFolders; ///< Fallout's data, highest priority first.
    Progress *progress = nullptr;
    /// Receives what did not stop the load, such as an image that could not be read.
    std::vector<Error> *warnings = nullptr;
    /// When set, the bytes come from this file, as if it lay at the path: for an earlier version kept elsewhere.
    QString bytesFrom;
    /// Only for a copy that we wrote with SaveOptions::selfContained. Such a copy names tileset files for the next
    /// save to write, which a stranger's map must not do.
    bool selfContained = false;
    std::shared_ptr<SharedFiles> library; ///< Without one, each load reads its tilesets, templates and images anew.
    QString project;             ///< The project file whose classes hold for a file that is in no project's folder.
    bool keepsFirstGids = false; ///< Even where a tileset has grown into the next: see mendFirstGids().
};

struct SaveOptions {
    /// For a recovery copy: only the one file is written, with `editedTilesets` and unsaved art inside it, in a
    /// way that loadMap() undoes. The map that comes back saves exactly as the original would have.
    bool selfContained = false;
    QStringList editedTilesets;
    Progress *progress = nullptr;
    std::function<void(const ImageRef &)> artStored; ///< Told of each image that was given a file.
    QString format;     ///< An id from the table. Without one, the suffix picks the format.
    QVariantMap values; ///< By FormatOption::id. What is absent has its usual value.
    View view;          ///< This and the next are for an export that shows the map.
    ClassColors classColors;
};

/// Both may run on any thread.
Result<Map> loadMap(const QString &path, const LoadOptions &options = {});
/// An unknown suffix is refused. The old file is replaced whole or not at all. Art that exists only in memory is
/// written beside the map, under a name that is free or already holds that same art.
Result<> saveMap(const Map &map, const QString &path, const SaveOptions &options = {});

/// What saving under this name would leave out, a sentence each.
QStringList lossesOnSaving(const Map &map, const QString &path, const QString &format = {});

Result<Tileset> loadTileset(const QString &path, const LoadOptions &options = {});
Result<> saveTileset(const Tileset &tileset, const QString &path);
Result<std::shared_ptr<const ObjectTemplate>> loadTemplate(const QString &path, const LoadOptions &options = {});
Result<> saveTemplate(const ObjectTemplate &objectTemplate, const QString &path);
/// Reads `image.file` or `image.embedded` into `image.pixels`.
Result<> loadPixels(ImageRef &image);

} // namespace lozenge
