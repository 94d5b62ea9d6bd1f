// Commands on the selected objects. Each is one undo step, and tells the user when it cannot be done.
#pragma once

#include "core/edit/tool.h"

#include <QPointer>

namespace lozenge {

/// Objects as they were seen. It shares their map's data, so making one costs nothing.
struct CopiedObjects {
    Map source;
    View view;
    QSet<int> ids;
    QPointer<Document> document;

    bool empty() const { return ids.isEmpty(); }
};

/// Gives the gid in `target` for one of the source map, flags kept. It may add a tileset to `target`.
using GidMapping = std::function<Gid(Map &target, Gid gid)>;

CopiedObjects copyObjects(const ToolContext &context);
/// Onto the cell at `at` or, without it, where they were; on the current object layer, else the top one in view,
/// else a new one. The copies are selected, and references among them follow. `translate` may be empty,
/// and must capture values only.
void pasteObjects(ToolContext &context, const CopiedObjects &copied, std::optional<WorldPoint> at,
                  const GidMapping &translate = {});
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

enum class OrderChange : std::uint8_t { Raise, Lower, ToTop, ToBottom };
void orderObjects(ToolContext &context, OrderChange change);
/// They stay where they are seen, and keep their ids.
void moveObjectsToLayer(ToolContext &context, int layerId);

} // namespace lozenge
