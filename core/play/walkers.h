// Objects that walk: how they come onto a map, and the way that they take.
#pragma once

#include "core/edit/objects/object_store.h"

namespace lozenge {

/// For walkers in a stack, when neither they nor it say: see kClimbProperty.
inline constexpr int kUsualClimb = 1;

bool isWalker(const Map &map, const Object &object);
/// Whether that object is still stored there.
bool holdsObject(const Map &map, ObjectSlot slot, int objectId);
/// Those that the view shows, bottom layer first.
std::vector<ObjectSlot> findWalkers(const Map &map, const View &view);

/// What the walkers of this layer walk on: its stack, or else the layer itself.
PlacedLayer groundOfLayer(const Map &map, const View &view, int layerId);

/// Puts a walker on the cell at this point of the view's world, and says where it is stored. What the map lacks is
/// added: the walker's art, an object layer, and a group that sorts that layer by depth with the tall art.
ObjectSlot addWalker(Map &map, const View &view, int currentLayerId, WorldPoint point);

/// Where a walker's feet are, in the unturned world without parallax.
WorldPoint feetOf(const Map &map, ObjectSlot slot);
void putFeet(Map &map, ObjectSlot slot, WorldPoint feet);
/// Takes a walker of a stack to another level of it, over the same spot, and says where it is then stored.
ObjectSlot putOnLevel(Map &map, ObjectSlot slot, int level);
/// Where a view shows such a point. It has no jumps between cells, even on a turned map.
WorldPoint feetInView(const PlacedLayer &layer, WorldPoint feet);
WorldPoint feetFromView(const PlacedLayer &layer, WorldPoint shown);

/// One walker's way. The document already has it at the end; the walk is only shown.
struct Walk {
    ObjectSlot slot;
    int objectId = 0;
    std::vector<WorldPoint> points; ///< For its feet.
    double speed = 1;               ///< Pixels a second.
    std::vector<double> rises;      ///< On a stack, for each point: pixels above the level on which it ends.

    WorldPoint feetAfter(double elapsed) const;
    double riseAfter(double elapsed) const;
    /// Changes a copy of the map to show the walker on its way.
    void show(Map &map, double elapsed) const;
    /// False once the walker is gone, or no longer at the end, as after an undo.
    bool appliesTo(const Map &map) const;
};

/// From `feet`, which lie in the first cell of the path, through the centres of the others. On a stack, `levels` has
/// one for each cell.
Walk makeWalk(const Map &map, ObjectSlot slot, WorldPoint feet, std::span<const Axial> path,
              std::span<const int> levels = {});

} // namespace lozenge
