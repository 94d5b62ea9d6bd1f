// Where the player enters a Fallout map, and where its exits lead.
#pragma once

#include "core/edit/tool.h"

namespace lozenge::fallout {

struct Arrival {
    int hex = -1;
    int elevation = 0;
    int direction = 0;

    friend auto operator<=>(const Arrival &, const Arrival &) = default;
};

Arrival startOf(const Map &map);
void setStart(Map &map, Arrival start);

/// A click sets the start hex and elevation, and a drag also the direction.
std::unique_ptr<Tool> makeStartTool();

inline constexpr int kWorldMap = -2;
inline constexpr int kTownMap = -1;

struct Destination {
    int map = kWorldMap; ///< One of the two above, or a number in maps.txt.
    Arrival arrival;

    friend auto operator<=>(const Destination &, const Destination &) = default;
};

/// Empty unless the object is an exit grid.
std::optional<Destination> destinationOf(const Object &object);
/// Objects that are not exit grids are left alone.
void setDestination(Map &map, const QSet<int> &objectIds, Destination destination);
/// The exit grids among these objects, and with `alike` all others that lead where one of them does.
QSet<int> exitsAmong(const Map &map, const QSet<int> &objectIds, bool alike = false);

/// Exit grids that touch each other and lead to one place.
struct ExitPatch {
    Destination destination;
    Cell middle; ///< The hex of one of them.
};
std::vector<ExitPatch> exitPatches(const Map &map, int elevation);

} // namespace lozenge::fallout
