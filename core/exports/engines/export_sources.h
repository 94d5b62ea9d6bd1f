#pragma once

#include "core/formats/world_file.h"

#include <QSet>
#include <QStringList>

namespace lozenge::engines {

/// Paths are absolute.
struct ExportSources {
    QStringList maps;    ///< Each once.
    QSet<QString> named; ///< Those that were asked for by name, or by a world.
    std::vector<World> worlds;
    QString root; ///< The folder that the export's folder stands for.
};

/// Follows worlds, projects and folders to their maps. What an export wrote is no part of a project.
/// The root is `root` or a folder above it, unless that is empty.
Result<ExportSources> gatherSources(const QStringList &paths, const QString &root);

} // namespace lozenge::engines
