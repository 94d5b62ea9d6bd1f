#include "app/features.h"

#include "widgets/chrome/view_controls.h"
#include "widgets/panels/layer_actions.h"

namespace lozenge {

void installFeatures(Workspace &workspace)
{
    installViewActions(workspace);
    installLayers(workspace);
}

} // namespace lozenge
