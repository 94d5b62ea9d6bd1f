// Changes to the layer tree. Those that make a layer return its id.
#pragma once

#include "core/map/map.h"

namespace lozenge {

/// Above the layer `besideId` or, when that is a group, at its top. Its name is made unique among its siblings.
int addLayer(Map &map, Layer layer, int besideId);
void removeLayer(Map &map, int id);
/// Copies get fresh layer and object ids, and references among the copied objects follow them.
int duplicateLayer(Map &map, int id);
/// To `index` among the children of `parentId`, or at the top level when that is 0. The index counts the layer
/// itself where it still is. A group cannot move into itself.
void moveLayer(Map &map, int id, int parentId, int index);
/// One place up (1) or down (-1), and out of its group at the end.
void stepLayer(Map &map, int id, int step);
/// Puts the layers into a new group, where the highest of them was.
int groupLayers(Map &map, const QList<int> &ids);
/// What the group added to its children passes to them, so the picture stays the same.
void ungroupLayer(Map &map, int id);
/// A new top elevation with empty layers like those of the one below. On a map that has none, the present layers
/// first become elevation 0.
int addElevation(Map &map);

} // namespace lozenge
