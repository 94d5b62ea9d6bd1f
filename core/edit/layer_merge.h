// Commands on a layer and those around it.
#pragma once

#include "core/base/result.h"
#include "core/map/map.h"

namespace lozenge {

/// The layer just under it in its group, if both hold tiles or both hold objects; else null.
const Layer *layerToMergeInto(const Map &map, int id);
/// Returns the id of the layer that is left. Refused where the picture would change in another way than by a tile that
/// is covered giving way.
Result<int> mergeDown(Map &map, int id);

/// Hides all layers that share the view with these, or shows them if they are all hidden already.
void toggleOtherLayers(Map &map, const QList<int> &ids);

} // namespace lozenge
