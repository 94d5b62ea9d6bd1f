#include "app/features.h"

#include "widgets/chrome/view_controls.h"
#include "widgets/inspector/inspector.h"
#include "widgets/panels/layer_actions.h"
#include "widgets/tiles/tile_feature.h"

namespace lozenge {

void installFeatures(Workspace &workspace)
{
    installViewActions(workspace);
    installLayers(workspace);
    installTiles(workspace);
    installInspector(workspace);
}

} // namespace lozenge
