// The box around the selected objects, and its handles.
#pragma once

#include "core/edit/objects/placement.h"

namespace lozenge {

struct ObjectFrame {
    Affine toWorld;
    WorldRect box;
    bool uniform = false; ///< Around several objects, which can only be scaled alike both ways.

    /// A grip is a share of the box each way: 0, a half or 1.
    WorldPoint local(Vec grip) const { return {box.left + grip.x * box.width(), box.top + grip.y * box.height()}; }
    WorldPoint at(Vec grip) const { return toWorld(local(grip)); }
    /// Those that there is room for on screen.
    std::vector<Vec> grips(double zoom) const;
    WorldPoint rotationHandle(double zoom) const;
    std::vector<Mark> marks(double zoom) const;
};

/// Empty when there is nothing to resize or rotate, or a layer's own grid forbids it.
std::optional<ObjectFrame> frameAround(const std::vector<SeenObject> &objects);
Qt::CursorShape resizeCursor(const ObjectFrame &frame, Vec grip, const Camera &camera);

bool hasPoints(const Object &object);
/// In the view's world: its points, and the middles of the lines between them.
std::vector<WorldPoint> pointHandles(const SeenObject &placed);
std::vector<WorldPoint> insertionHandles(const SeenObject &placed);
std::vector<Mark> pointMarks(const SeenObject &placed, const QSet<int> &chosen);

Mark outlineMark(const Placer &placer, const Object &object, Mark::Tone tone);

} // namespace lozenge
