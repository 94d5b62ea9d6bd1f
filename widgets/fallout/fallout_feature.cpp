#include "widgets/fallout/fallout_feature.h"

#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/layout.h"
#include "core/fallout/map_queries.h"
#include "widgets/editor.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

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

/// Painted cells keep their numbers, as they would on saving a MAP.
void useGameTiles(Map &map)
{
    std::erase_if(map.tilesets, [](const MapTileset &entry) { return entry.firstGid <= Gid{fallout::kTileIds}; });
    map.tilesets.insert(map.tilesets.begin(), {1, Cow(fallout::gameTileset()), {}});
}

void addFalloutMapActions(Workspace &workspace)
{
    workspace.addAction({.id = "fallout.header",
                         .text = Tr::tr("Fallout Header…"),
                         .menu = Menu::Map,
                         .group = 60,
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { editFalloutHeader(workspace); });
    const auto exitIsSelected = [&workspace] {
        const Document &document = *workspace.document();
        return !document.selection().objects.isEmpty()
            && !fallout::exitsAmong(document.map(), document.selection().objects).isEmpty();
    };
    workspace.addAction({.id = "fallout.destination",
                         .text = Tr::tr("Exit Grid Destination…"),
                         .menu = Menu::Map,
                         .group = 60,
                         .keys = {Qt::SHIFT | Qt::Key_E},
                         .enabled = exitIsSelected,
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { editExitDestination(workspace); });
    workspace.addAction({.id = "fallout.gameTiles",
                         .text = Tr::tr("Use the Game's Tiles"),
                         .menu = Menu::Map,
                         .group = 60,
                         .onlyFor = lacksGameTiles},
                        [&workspace] { workspace.document()->edit(Tr::tr("Use the Game's Tiles"), useGameTiles); });
}

} // namespace

void installFallout(Workspace &workspace)
{
    installGameFolders(workspace);
    installFalloutView(workspace);
    installFalloutOverlays(workspace);
    installPrototypePanel(workspace);
    addFalloutMapActions(workspace);
    installGoToHex(workspace);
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
