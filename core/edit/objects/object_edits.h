// Commands on the selected objects. Each is one undo step, and tells the user when it cannot be done.
#pragma once

#include "core/edit/objects/carried_objects.h"
#include "core/edit/tool.h"

namespace lozenge {

CopiedObjects copyObjects(const ToolContext &context);
/// Onto the cell at `at` or, without it, where they were. Those of one layer go on the current object layer, else the
/// top one in view, else a new one; those of several go each on its own. The copies are selected.
void pasteObjects(ToolContext &context, const CopiedObjects &copied, std::optional<WorldPoint> at);
/// `text` names the undo step, when it is not "Delete".
void deleteObjects(ToolContext &context, const QString &text = {});
/// The copies go one cell along, on the layers of their originals.
void duplicateObjects(ToolContext &context);
/// All that are shown and not locked: on the current layer if it is an object layer, else on every one.
void selectAllObjects(ToolContext &context);

/// Mirrors the selection as it is seen. Qt::Horizontal swaps left and right.
void flipObjects(ToolContext &context, Qt::Orientation direction);
/// Clockwise quarters or, on hexes, sixths.
void turnObjects(ToolContext &context, int steps);

/// Flips or turns Brush::object by one of those two. False when the brush has no object.
bool changeBrushObject(ToolContext &context, const std::function<void(ToolContext &)> &change);

/// Lines up the selected objects' outlines along the screen's `axis`: at 0 by their left or top edges, at 1 by the
/// opposite ones, and at a half by their middles.
void alignObjects(ToolContext &context, Qt::Orientation axis, double share);
/// Leaves equal gaps between them, from the first to the last.
void distributeObjects(ToolContext &context, Qt::Orientation axis);

enum class OrderChange : std::uint8_t { Raise, Lower, ToTop, ToBottom };
void orderObjects(ToolContext &context, OrderChange change);
/// They stay where they are seen, and keep their ids.
void moveObjectsToLayer(ToolContext &context, int layerId);

} // namespace lozenge
