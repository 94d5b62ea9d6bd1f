#include "app/features.h"

#include "widgets/changes/changes.h"
#include "widgets/chrome/view_controls.h"
#include "widgets/export/export_actions.h"
#include "widgets/fallout/fallout_feature.h"
#include "widgets/heights/heights_feature.h"
#include "widgets/inspector/inspector.h"
#include "widgets/objects/object_actions.h"
#include "widgets/panels/layer_actions.h"
#include "widgets/panels/overview_panels.h"
#include "widgets/play/play.h"
#include "widgets/properties/properties_panel.h"
#include "widgets/rules/rules_feature.h"
#include "widgets/tiles/tile_feature.h"
#include "widgets/tilesets/tileset_actions.h"
#include "widgets/welcome/new_maps.h"
#include "widgets/world/worlds.h"

namespace lozenge {

void installFeatures(Workspace &workspace)
{
    installViewActions(workspace);
    installNewMaps(workspace);
    installLayers(workspace);
    installTiles(workspace);
    installHeights(workspace);
    PropertiesPanel &properties = installProperties(workspace);
    installObjects(workspace, properties);
    installTilesets(workspace, properties);
    installExport(workspace);
    installMinimap(workspace);
    installHistory(workspace);
    installChanges(workspace);
    Inspector &inspector = installInspector(workspace);
    installWalkers(inspector);
    installRules(inspector);
    installSplitView(workspace);
    installTwoPlayers(workspace);
    installWorlds(workspace);
    installFallout(workspace, properties);
}

} // namespace lozenge
