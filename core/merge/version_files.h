// Versions of a map or tileset in files that lie elsewhere, as git hands them over, and the file of open conflicts.
#pragma once

#include "core/formats/map_file.h"
#include "core/merge/merge.h"

#include <QSet>

namespace lozenge {

struct VersionFile {
    QString bytesFrom;
    QString place; ///< The file's real name, from which its format and its references follow.
};

struct Version {
    Map map; ///< For a tileset, see mapAround().
    bool isTileset = false;
};

/// Options under which no image is decoded: comparing and merging need only what the files say.
LoadOptions withoutImages(LoadOptions options = {});
/// Side by side. Fails with the first that cannot be read, or if they are not all of one kind.
Result<std::vector<Version>> loadVersions(const std::vector<VersionFile> &files, const LoadOptions &options);

/// The two sides of a merge that had conflicts. They are kept in a file beside the map until all are settled.
struct Conflicts {
    Map ours;
    Map theirs;
    QSet<int> settled; ///< Places in list().

    std::vector<Change> list() const { return compareMaps(theirs, ours).changes; }
    /// Gives `map`, which may have been edited since, their side of one of them.
    Result<Map> withTheirs(const Map &map, const Change &conflict) const;
};

Result<Conflicts> loadConflicts(const QString &mapPath, const LoadOptions &options);
Result<> saveConflicts(const Conflicts &conflicts, const QString &mapPath);

/// Writes the merge over `ours`, and gives the conflicts, which it also records beside `place`. On a failure nothing
/// is written.
Result<std::vector<Change>> mergeFiles(const QString &base, const QString &ours, const QString &theirs,
                                       const QString &place, const LoadOptions &options = {});

} // namespace lozenge
