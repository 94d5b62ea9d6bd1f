// Where each layer is, for one way of looking at the map. Drawing and picking both start here, so they agree.
#pragma once

#include "core/map/map.h"

namespace lozenge {

struct Heights;

enum class HeightDisplay : std::uint8_t { None, Numbers, Colours };

/// A way of looking at a map. "World" points are those of the turned picture; only stored data is unturned.
struct View {
    int turn = 0;      ///< Clockwise steps.
    int elevation = 0; ///< Only this one is shown, with the layers that are on none.
    bool showElevationBelow = false;
    bool showRoofs = true;
    /// The view's centre. Empty freezes parallax.
    std::optional<WorldPoint> parallaxCamera;
    int cutLevel = kMaxCoordinate; ///< What stacks have above this level is cut away.
    HeightDisplay heightDisplay = HeightDisplay::None;

    friend bool operator==(const View &, const View &) = default;
};

/// A layer with all that its groups and the view add to it. It points into the map.
struct PlacedLayer {
    const Layer *layer = nullptr;
    /// The layer's cells or, for objects, the cells they snap to. Turned, but not shifted.
    Grid grid;
    CellRect limits; ///< The cells of `grid` that are on the map.
    Vec shift;       ///< Offsets and parallax: world = layer point + shift.
    Vec offset;      ///< The part of `shift` that is not parallax.
    Vec parallax{1, 1};
    double opacity = 1;
    QColor tint = Qt::white;
    bool visible = true; ///< It and its groups are visible, and the view shows it.
    bool locked = false;
    bool below = false; ///< On the elevation under the view's: drawn dimmed.
    int elevation = -1; ///< -1 when it is on none.
    int depthGroup = 0; ///< The id of the outermost group that sorts it by depth, or 0.
    int stackId = 0;    ///< Of the stack that it is, or is in.
    int level = -1;     ///< In that stack; -1 for the stack itself.
    bool holdsBlocks = false;
    /// Only placeLayer() gives them, and only for a stack. The layers in one are each level ground.
    std::shared_ptr<const Heights> heights;

    /// The one call that turns a world point into a cell, for the tools, the inspector and the command line. On a
    /// stack it gives the frontmost face of a block.
    Pick pick(WorldPoint world) const;
    /// On a stack these two are on top of the cell's column.
    WorldPoint centre(Axial cell) const;
    std::vector<WorldPoint> outline(Axial cell) const;
    /// Of the cell or, on a stack, of the face that was picked.
    std::vector<WorldPoint> outline(const Pick &picked) const;
    /// Where a level of a stack is from level 0. Nothing on other layers.
    Vec lift(int toLevel) const;
    Grid shiftedGrid() const { return grid.translated(shift); }
};

/// Every layer that is not a group, bottom first, hidden ones too.
std::vector<PlacedLayer> placeLayers(const Map &map, const View &view);
/// Works for groups too. Without such a layer it gives the map's own grid, and `layer` is null.
PlacedLayer placeLayer(const Map &map, const View &view, int layerId);

/// The groups that are elevations, lowest first.
std::vector<const Layer *> elevationsOf(const Map &map);

} // namespace lozenge
