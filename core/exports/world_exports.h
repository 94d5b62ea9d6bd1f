// Pictures of whole worlds.
#pragma once

#include "core/exports/png_export.h"
#include "core/project/world/world_maps.h"

namespace lozenge {

/// Framed as by tmxrasterizer, and drawn in the world's order. A gap stays clear. A turn is about the first map.
Result<> exportWorldPng(std::span<const WorldMap> maps, const QString &path, const PngOptions &options,
                        Progress *progress = nullptr);

/// The warning for a member that cannot be read.
Error gapWarning(const QString &worldPath, const WorldMap &gap);

} // namespace lozenge
