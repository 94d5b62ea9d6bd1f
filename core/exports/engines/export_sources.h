#pragma once

#include "core/formats/world_file.h"

#include <QStringList>

namespace lozenge::engines {

/// Paths are absolute.
struct ExportSources {
    QStringList maps; ///< Each once.
    std::vector<World> worlds;
    QString root; ///< The folder that the export's folder stands for.
};

/// Follows worlds, projects and folders to their maps. Nothing in the `exported` folder is taken from those.
/// The root is `root` or a folder above it, unless that is empty.
Result<ExportSources> gatherSources(const QStringList &paths, const QString &root, const QString &exported);

} // namespace lozenge::engines
