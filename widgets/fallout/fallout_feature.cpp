#include "widgets/fallout/fallout_feature.h"

#include "core/base/tr.h"
#include "core/edit/objects/object_store.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/layout.h"
#include "core/fallout/map_queries.h"
#include "core/fallout/rules/entrances.h"
#include "core/fallout/rules/inventory.h"
#include "core/fallout_tools/named_fields.h"
#include "core/fallout_tools/tools.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/fallout/game_folders.h"
#include "widgets/fallout/parts.h"
#include "widgets/properties/properties_panel.h"
#include "widgets/workspace.h"

#include <QAction>

namespace lozenge {
namespace {

/// Some maps leave elevation 0 empty.
void showStartElevation(Editor *editor)
{
    Document &document = editor->document();
    if (!fallout::isFalloutMap(document.map()))
        return;
    const View view{.elevation = fallout::startOf(document.map()).elevation};
    if (const Layer *floor = fallout::elevationGrids(document.map(), view).floor.layer; floor && view.elevation > 0)
        document.setCurrentLayer(floor->id);
}

bool lacksGameTiles(const Map &map) { return fallout::isFalloutMap(map) && !fallout::listsGameTiles(map); }

/// With all its layers, so that it moves, is copied and becomes a stamp as a whole.
void selectBuilding(Workspace &workspace)
{
    const Canvas &canvas = *workspace.canvas();
    Document &document = canvas.document();
    const View view = canvas.look().view;
    const WorldPoint point = canvas.pointer() ? canvas.camera().toWorld(*canvas.pointer()) : canvas.camera().centre;
    const CellSet squares = fallout::buildingAround(document.map(), view, point);
    if (squares.empty())
        return workspace.notify({.text = Tr::tr("Point at a building that has a roof."), .isProblem = true});
    QList<int> layers;
    for (const PlacedLayer &placed : placeLayers(document.map(), view)) {
        if (placed.elevation == view.elevation)
            layers.append(placed.layer->id);
    }
    if (!view.showRoofs)
        workspace.action("view.hideRoofs")->trigger(); // What is hidden would stay behind.
    document.setCurrentLayer(layers.first(), {layers.begin(), layers.end()});
    document.selectCells(Tr::tr("Select Building"), squares);
    workspace.setTool("select");
}

void addFalloutMapActions(Workspace &workspace)
{
    workspace.addAction({.id = "fallout.selectBuilding",
                         .text = Tr::tr("Select the Building"),
                         .menu = Menu::Map,
                         .group = 60,
                         .keys = {Qt::ALT | Qt::Key_B},
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { selectBuilding(workspace); });
    workspace.addAction({.id = "fallout.header",
                         .text = Tr::tr("Fallout Header…"),
                         .menu = Menu::Map,
                         .group = 60,
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { editFalloutHeader(workspace); });
    const auto passageIsSelected = [&workspace] {
        const Document &document = *workspace.document();
        return !document.selection().objects.isEmpty()
            && !fallout::passagesAmong(document.map(), document.selection().objects).isEmpty();
    };
    workspace.addAction({.id = "fallout.destination",
                         .text = Tr::tr("Destination…"),
                         .menu = Menu::Map,
                         .group = 60,
                         .keys = {Qt::SHIFT | Qt::Key_E},
                         .enabled = passageIsSelected,
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { editDestination(workspace); });
    const auto carrierIsSelected = [&workspace] {
        const Document &document = *workspace.document();
        const QSet<int> &ids = document.selection().objects;
        const Object *object = ids.size() == 1 ? findObject(document.map(), *ids.begin()) : nullptr;
        return object && fallout::canCarry(fallout::gameDataOf(document.map()), object->properties);
    };
    workspace.addAction({.id = "fallout.inventory",
                         .text = Tr::tr("Inventory…"),
                         .menu = Menu::Map,
                         .group = 60,
                         .keys = {Qt::ALT | Qt::Key_I},
                         .enabled = carrierIsSelected,
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { editInventory(workspace); });
    workspace.addAction(
        {.id = "fallout.gameTiles",
         .text = Tr::tr("Use the Game's Tiles"),
         .menu = Menu::Map,
         .group = 60,
         .onlyFor = lacksGameTiles},
        [&workspace] { workspace.document()->edit(Tr::tr("Use the Game's Tiles"), fallout::useGameTiles); });
}

} // namespace

void fitToNamedGame(Map &map)
{
    const auto isEmpty = [](const Layer *layer) { return layer->objects.empty() && layer->cells.usedCells().empty(); };
    if (!fallout::isFalloutMap(map) || gameFolders().isEmpty() || !std::ranges::all_of(map.allLayers(), isEmpty))
        return;
    map.tilesets.clear();
    fallout::useGameTiles(map);
    fallout::attachArt(map, {}, {.gameFolders = gameFolders()});
}

void installFallout(Workspace &workspace, PropertiesPanel &properties)
{
    installGameFolders(workspace);
    installFalloutView(workspace);
    installFalloutOverlays(workspace);
    installPrototypePanel(workspace);
    addFalloutMapActions(workspace);
    installGoToHex(workspace);
    installEnrolment(workspace);
    installPlayInGame(workspace);
    installBuildTool(workspace);
    const fallout::FieldDialogs dialogs{[&workspace] { workspace.action("fallout.destination")->trigger(); },
                                        [&workspace] { workspace.action("fallout.inventory")->trigger(); }};
    properties.setObjectFieldsFilter([dialogs](Fields &fields, const Map &map, const QSet<int> &ids) {
        fallout::nameFields(fields, map, ids, dialogs);
    });
    workspace.addTool({.id = "startHex",
                       .text = Tr::tr("Start Hex"),
                       .icon = "start-hex",
                       .key = Qt::SHIFT | Qt::Key_S,
                       .order = 390,
                       .tool = fallout::makeStartTool(),
                       .onlyFor = fallout::isFalloutMap});
    QObject::connect(&workspace, &Workspace::editorAdded, &workspace, showStartElevation);
}

} // namespace lozenge
