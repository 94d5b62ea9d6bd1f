// The gestures of the tool that selects objects.
#pragma once

#include "core/edit/objects/tools/object_frame.h"
#include "core/edit/objects/tools/object_tools.h"

namespace lozenge {

/// Above this many selected objects, a drag shows only their box until it ends, and they have no handles.
inline constexpr int kMostLiveObjects = 1000;

struct DragStart {
    SharedObjectOptions options;
    WorldPoint pressed;
    std::vector<ObjectSlot> objects;
    std::vector<Reference> references; ///< Drawn as they follow.
};

/// `grabbed` is the one that snaps. `click` is called instead if the pointer never left its place.
std::unique_ptr<Drag> startMove(DragStart start, ObjectSlot grabbed, std::function<void(ToolContext &)> click);
std::unique_ptr<Drag> startResize(DragStart start, const ObjectFrame &frame, Vec grip);
std::unique_ptr<Drag> startRotate(DragStart start, const ObjectFrame &frame);
/// `point` snaps, and `others` go along. `click` is as for startMove().
std::unique_ptr<Drag> startPointMove(DragStart start, int point, QSet<int> others, std::function<void()> click);
/// Of a new point, which is put after that one.
std::unique_ptr<Drag> startPointInsertion(DragStart start, int point);
/// Adds the polygon's points in an upright box on the screen to `points`, which must outlive it. A click calls `click`.
std::unique_ptr<Drag> startPointBand(WorldPoint pressed, ObjectSlot polygon, QSet<int> &points,
                                     std::function<void(ToolContext &)> click);
/// Selects what an upright box on the screen touches, besides `kept`.
std::unique_ptr<Drag> startRubberBand(WorldPoint pressed, QSet<int> kept);

/// `objects` are measured in another copy of the map. False when one would leave its layer's own grid.
bool shiftObjects(Map &map, const std::vector<SeenObject> &objects, Vec by);
/// `by` is in the view's world.
void shiftPoints(Map &map, const SeenObject &polygon, const QSet<int> &points, Vec by);
std::vector<Mark> referenceArrows(const Map &map, const View &view, const std::vector<Reference> &references);

} // namespace lozenge
