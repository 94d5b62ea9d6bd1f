// Where objects stand in the view's world, and where they snap to.
#pragma once

#include "core/edit/objects/object_store.h"
#include "core/edit/tool.h"
#include "core/render/object_placer.h"

namespace lozenge {

inline constexpr int kMostObjectsAtOnce = 10'000;

/// Measures and moves objects as one layer of one view shows them. It points into the map.
class Placer {
public:
    Placer(const Map &map, const View &view, int layerId);
    Placer(const Placer &) = delete;
    Placer &operator=(const Placer &) = delete;

    const PlacedLayer &layer() const { return m_layer; }
    bool ownGrid() const { return m_ownGrid; }
    ObjectGeometry geometry(const Object &object) const { return m_objects.place(object); }
    std::vector<WorldPoint> outline(const Object &object) const { return objectOutline(object, geometry(object)); }

    /// Tiles, points and all on a layer with its own grid belong on cells. Other shapes belong on cells' corners.
    bool standsOnCell(const Object &object) const;
    /// The point that snaps. A tile object's is the centre of the cell in which its tile would look the same.
    WorldPoint spot(const Object &object) const;
    void moveSpot(Object &object, WorldPoint to) const;
    /// The middle of its box. Art that is itself flipped or rotated goes by this, so that it covers what it covered.
    WorldPoint centre(const Object &object) const;
    void moveCentre(Object &object, WorldPoint to) const;
    /// Where it is said to be: its spot if it stands on a cell, else its centre.
    WorldPoint middle(const Object &object) const;
    void moveMiddle(Object &object, WorldPoint to) const;
    void moveAnchor(Object &object, WorldPoint to) const;

    WorldPoint cellCentre(WorldPoint point) const { return m_layer.centre(m_layer.pick(point).axial); }
    /// The nearest corner of a cell or, where shapes do not run along the cells' edges, corner or centre.
    WorldPoint nearestCorner(WorldPoint point) const;
    WorldPoint snapSpot(const Object &object, WorldPoint point) const;
    /// False off the edge of a layer's own grid, where no object can be.
    bool allows(WorldPoint spot) const;
    /// Whether the cells are upright rectangles.
    bool upright() const;

private:
    Vec standingOffset(const Object &object, const ObjectGeometry &geometry) const;

    const Map *m_map;
    PlacedLayer m_layer;
    bool m_ownGrid;
    mutable ObjectPlacer m_objects; ///< It remembers what it has learnt of each tile.
};

/// An object with the means to measure it.
struct SeenObject {
    ObjectSlot slot;
    const Object *object = nullptr;
    std::shared_ptr<const Placer> placer;
};

std::vector<SeenObject> placeObjects(const Map &map, const View &view, const std::vector<ObjectSlot> &found);
/// The selected objects. Empty, and the user is told why, if one of them is on a locked or hidden layer.
std::vector<SeenObject> editableSelection(ToolContext &context);

/// For a command on the selected objects to call first. When there are very many, it runs `command`, which captures
/// values only, on another thread, and returns true. `objects` counts them for a command that is about others.
bool sentToBackground(ToolContext &context, const QString &text, const std::function<void(ToolContext &)> &command,
                      std::optional<qsizetype> objects = {});

/// Why Placer::allows() said no.
QString offGridMessage();

/// The size at which a tile layer draws this tile.
Vec naturalTileSize(const Map &map, Gid gid);
/// Drops the noise that projecting there and back leaves.
double tidy(double value);
inline Vec tidy(Vec vector) { return {tidy(vector.x), tidy(vector.y)}; }
/// In (-180, 180].
double tidyAngle(double degrees);

} // namespace lozenge
