// Checking many files: maps, tilesets, templates, worlds, projects and folders.
#pragma once

#include "core/base/result.h"
#include "core/exports/map_references.h"

#include <QHash>

namespace lozenge {

struct FileProblem {
    enum class Severity : std::uint8_t {
        Warning, ///< Such as a gap in a world. It does not fail the check.
        Problem,
        Unreadable,
    };

    QString file;
    int line = 0;
    Problem problem;
    Severity severity = Severity::Problem;
};

struct CheckReport {
    int files = 0;
    std::vector<FileProblem> problems; ///< Those of one file are together.
};

/// Each file is checked once, and what is wrong in a tileset that is among them is not told again for each map.
/// `edited` holds open maps by their paths, to be checked in place of their files.
CheckReport checkFiles(const QStringList &paths, const QStringList &gameFolders = {},
                       const QHash<QString, Map> &edited = {}, Progress *progress = nullptr);

} // namespace lozenge
