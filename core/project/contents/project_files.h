// Which files a project has.
#pragma once

#include "core/base/result.h"
#include "core/formats/map_file.h"

#include <QStringList>

#include <optional>
#include <variant>

namespace lozenge {

/// A .tiled-project, or a plain folder.
struct ProjectRoot {
    QString opened;      ///< Either of the two; absolute. Empty when no project is open.
    QString file;        ///< A folder's is the nearest one in or above it. May be empty.
    QString folder;      ///< Paths are shown from here.
    QStringList folders; ///< To list. They need not exist.
    /// Those, and all else where a file might refer to one of theirs.
    QStringList reach;

    static Result<ProjectRoot> open(const QString &path);
    QString name() const;
    QString relative(const QString &path) const;

    friend bool operator==(const ProjectRoot &, const ProjectRoot &) = default;
};

enum class EntryKind : std::uint8_t { Map, Tileset, Template, World, Image, RuleList, Stamp, Project };

struct ProjectEntry {
    QString path;
    EntryKind kind = EntryKind::Map;
    qint64 size = 0;
    qint64 modified = 0; ///< Milliseconds since 1970.

    bool hasContent() const { return kind <= EntryKind::Template; }
    friend bool operator==(const ProjectEntry &, const ProjectEntry &) = default;
};
using ProjectEntries = std::vector<ProjectEntry>;

bool isProjectFile(const QString &path);
/// By its name or, where other programs use that suffix too, by what it holds. Nothing for a file of no use to us.
std::optional<EntryKind> entryKindOf(const QString &path);
/// Sorted by path. A file may stand in place of a folder. Hidden folders are left out. `known` spares a look into
/// unchanged files.
ProjectEntries listEntries(const QStringList &folders, const ProjectEntries &known = {}, Progress *progress = nullptr);
const ProjectEntry *findEntry(const ProjectEntries &entries, const QString &path);

/// With links to folders followed. The file need not exist, and may itself be a link.
QString realPath(const QString &path);
/// Whether it is that file or folder, or lies below it.
bool isWithin(const QString &path, const QString &folder);

using FileContent = std::variant<Map, Tileset, ObjectTemplate>;

} // namespace lozenge
