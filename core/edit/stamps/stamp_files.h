// The stamps of a project. Ours are small maps, named by their files; Tiled's .stamp files are read too.
#pragma once

#include "core/edit/stamps/block_maps.h"

namespace lozenge {

struct NamedBlock {
    QString name;
    TileBlock block;
};

/// By name.
QStringList stampFilesIn(const QString &folder);
/// One for a map, and one for each variation of a .stamp.
Result<std::vector<NamedBlock>> loadStamps(const QString &path, const LoadOptions &options = {});

/// Where a stamp of this name goes. What a file's name cannot hold becomes "_".
QString stampPath(const QString &folder, const QString &name);
/// Makes the folder if need be.
Result<> saveStamp(const TileBlock &block, const QString &path);

} // namespace lozenge
