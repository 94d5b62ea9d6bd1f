// A whole world at once, for the command line and for exports.
#pragma once

#include "core/formats/map_file.h"
#include "core/formats/world_file.h"

namespace lozenge {

struct WorldMap {
    WorldMember member;
    Result<Map> map;             ///< A missing or damaged one is a gap.
    std::vector<Error> warnings; ///< Of loading it.
};

/// As fileIdentity(). Empty for an address, or another place that is not to be looked at.
QString identityOf(const QString &worldPath, const WorldMember &member);
Result<Map> loadMember(const QString &worldPath, const WorldMember &member, const LoadOptions &options = {});
/// In the world's order. The maps share their art. `options.warnings` is not used.
std::vector<WorldMap> loadWorldMaps(const World &world, const LoadOptions &options = {});

/// What changed from `before` to `after`, made in `world`, which may have changed in other ways meanwhile. A move is
/// made by its distance. With the two swapped, it is an undo.
World withChange(World world, const World &before, const World &after);
/// The same maps in the same places, with those of the patterns listed and no patterns.
World withPatternsListed(World world);

/// The worlds that may hold this map: those in its folder and in the few above it, nearest first.
QStringList worldsNear(const QString &mapPath);

} // namespace lozenge
