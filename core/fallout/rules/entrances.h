// Where the player enters a Fallout map, and where its exit grids, stairs, ladders and elevators lead.
#pragma once

#include "core/fallout/game/game_data.h"
#include "core/map/view.h"

#include <QSet>

namespace lozenge::fallout {

struct Arrival {
    int hex = -1;
    int elevation = 0;
    int direction = 0;

    friend auto operator<=>(const Arrival &, const Arrival &) = default;
};

Arrival startOf(const Map &map);
void setStart(Map &map, Arrival start);

/// In maps.txt, by the name in its header or else as its header says. -1 when it has none.
int ownMapNumber(const Map &map);

enum class Passage : std::uint8_t { Exit, Stairs, Ladder, Elevator };

inline constexpr int kWorldMap = -2;
inline constexpr int kTownMap = -1;
/// For stairs and ladders. Nothing can lead to the map that has this number in maps.txt.
inline constexpr int kThisMap = 0;

struct Destination {
    Passage passage = Passage::Exit;
    int map = kWorldMap; ///< One of the three above, or a number in maps.txt. An elevator's type.
    /// Hex -1 is another map's own start; on this map it means that the passage leads nowhere. An elevator has only
    /// `elevation`, which is its level.
    Arrival arrival;

    bool leadsNowhere() const { return passage != Passage::Elevator && map == kThisMap && arrival.hex < 0; }
    friend auto operator<=>(const Destination &, const Destination &) = default;
};

/// Empty unless the object is a passage. Without its prototype, scenery is one only if its fields show of which kind.
std::optional<Destination> destinationOf(const Properties &properties, int version);
/// The object must be a passage of that kind.
void setDestination(Properties &properties, int version, Destination destination);
/// Those that are not passages of that kind are left alone.
void setDestination(Map &map, const QSet<int> &objectIds, Destination destination);
/// Exits to another map are green, and the others brown.
void fitExitArt(Properties &properties);

/// The passages among these objects that are of the first one's kind, and with `alike` all others that lead where one
/// of them does.
QSet<int> passagesAmong(const Map &map, const QSet<int> &objectIds, bool alike = false);
/// Where such a passage can lead, by Destination::map.
Listing destinationChoices(const Map &map, Passage passage);
/// Such as "World map" or "Elevation 1, hex 20100".
QString describeDestination(const Map &map, const Destination &destination);

/// Passages that touch each other and lead to one place.
struct ExitPatch {
    Destination destination;
    std::vector<Cell> hexes;

    Cell middle() const { return hexes[hexes.size() / 2]; }
};
std::vector<ExitPatch> exitPatches(const Map &map, int elevation);

} // namespace lozenge::fallout
