// Pictures and checks of whole worlds.
#pragma once

#include "core/exports/map_references.h"
#include "core/exports/png_export.h"
#include "core/project/world/world_maps.h"

namespace lozenge {

/// Framed as by tmxrasterizer, and drawn in the world's order. A gap stays clear. A turn is about the first map.
Result<> exportWorldPng(std::span<const WorldMap> maps, const QString &path, const PngOptions &options,
                        Progress *progress = nullptr);

struct WorldReport {
    /// Of the world itself: bad patterns and numbers, and maps that are missing or damaged. A world works with these.
    std::vector<Error> warnings;
    /// What checkMap() finds, with the path of each one's map.
    std::vector<std::pair<QString, Problem>> problems;
};
Result<WorldReport> checkWorld(const QString &path, const LoadOptions &options = {});
/// The warning for a member that cannot be read.
Error gapWarning(const QString &worldPath, const WorldMap &gap);

} // namespace lozenge
