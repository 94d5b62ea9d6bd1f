#include "widgets/heights/heights_feature.h"

#include "core/base/tr.h"
#include "core/edit/heights/columns.h"
#include "core/edit/heights/sculpt.h"
#include "core/edit/heights/sculpt_tool.h"
#include "core/edit/heights/stack_edits.h"
#include "core/edit/heights/step_change.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/formats/map_file.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/heights/height_controls.h"
#include "widgets/tilesets/art_dialogs.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QInputDialog>

namespace lozenge {
namespace {

bool isOnStack(const Workspace &workspace)
{
    const Layer *layer = workspace.document()->currentLayer();
    return layer && stepOf(*layer) != 0;
}

Edited withCurrentLayer(Map map, Selection selection, int layerId)
{
    selection.layerId = layerId;
    selection.otherLayers = {};
    return {std::move(map), std::move(selection)};
}

void askForHeights(Workspace &workspace)
{
    if (ToolContext context = workspace.canvas()->toolContext();
        isOnStack(workspace) && !requireEditable(context, context.currentLayer()))
        return;
    const QString title = Tr::tr("Import Heights");
    const QString path = askForArtFile(workspace, title, imageFilter());
    bool accepted = !path.isEmpty();
    const int levels = !accepted
        ? 0
        : QInputDialog::getInt(workspace.window(), title, Tr::tr("Levels from black, the lowest, to white:"),
                               kUsualImportedLevels, 2, kMaxLevels, 1, &accepted);
    if (!accepted)
        return;
    workspace.document()->run(title, [path, levels](Map map, const Selection &selection, Progress &) {
        ImageRef image{.file = {path}};
        const int id = stackAround(map, selection.layerId) ? selection.layerId : addStack(map);
        return loadPixels(image).and_then([&] { return importHeights(map, id, image.pixels, levels); }).transform([&] {
            return withCurrentLayer(std::move(map), selection, id);
        });
    });
}

void addStackActions(Workspace &workspace)
{
    const MapFilter isOwnMap = [](const Map &map) { return !map.game; };
    workspace.addAction(
        {.id = "layer.addStack", .text = Tr::tr("New Stack"), .menu = Menu::Layer, .group = 10, .onlyFor = isOwnMap},
        [&workspace] {
            workspace.document()->run(Tr::tr("New Stack"), [](Map map, const Selection &selection, Progress &) {
                const int id = addStack(map);
                return withCurrentLayer(std::move(map), selection, id);
            });
        });
    workspace.addAction({.id = "layer.stack",
                         .text = Tr::tr("Treat as Stack"),
                         .menu = Menu::Layer,
                         .group = 40,
                         .checkable = true,
                         .enabled =
                             [&workspace] {
                                 workspace.action("layer.stack")->setChecked(isOnStack(workspace));
                                 return workspace.document()->currentLayer() != nullptr;
                             },
                         .onlyFor = isOwnMap},
                        [&workspace] {
                            const auto toggle = [](Map map, const Selection &selection, Progress &) -> Result<Edited> {
                                if (stackAround(map, selection.layerId)) {
                                    treatAsGroup(map, selection.layerId);
                                    return map;
                                }
                                return treatAsStack(map, selection.layers()).transform([&](int id) {
                                    return withCurrentLayer(std::move(map), selection, id);
                                });
                            };
                            workspace.document()->runAtOnce(Tr::tr("Treat as Stack"), toggle);
                            workspace.updateActions();
                        });
    workspace.addAction({.id = "map.importHeights",
                         .text = Tr::tr("Import Heights…"),
                         .menu = Menu::Map,
                         .group = 30,
                         .onlyFor = isOwnMap},
                        [&workspace] { askForHeights(workspace); });
}

/// Brings the current tab's canvases in line with the View menu.
void showHeights(const Workspace &workspace)
{
    if (!workspace.editor())
        return;
    const HeightDisplay display = workspace.isChecked("view.heightNumbers") ? HeightDisplay::Numbers
        : workspace.isChecked("view.heightColours")                         ? HeightDisplay::Colours
                                                                            : HeightDisplay::None;
    for (Canvas *canvas : workspace.editor()->canvases()) {
        ensureCutSlider(*canvas);
        if (Look look = canvas->look(); std::exchange(look.view.heightDisplay, display) != display)
            canvas->setLook(look);
    }
}

void addHeightViews(Workspace &workspace)
{
    const auto add = [&](ActionSpec spec, const std::function<void()> &trigger) {
        spec.menu = Menu::View;
        spec.group = 30;
        spec.submenu = Tr::tr("Heights");
        spec.onlyFor = hasStack;
        workspace.addAction(spec, trigger);
    };
    const auto showingInsteadOf = [&workspace](const char *other) {
        return [&workspace, other] {
            workspace.action(other)->setChecked(false);
            showHeights(workspace);
        };
    };
    add({.id = "view.heightNumbers", .text = Tr::tr("Heights as Numbers"), .checkable = true},
        showingInsteadOf("view.heightColours"));
    add({.id = "view.heightColours", .text = Tr::tr("Heights as Colours"), .checkable = true},
        showingInsteadOf("view.heightNumbers"));
    add({.id = "view.cutLower", .text = Tr::tr("Cut Away a Level"), .keys = {Qt::SHIFT | Qt::Key_PageDown}},
        [&workspace] { stepCut(*workspace.canvas(), -1); });
    add({.id = "view.cutHigher", .text = Tr::tr("Bring Back a Level"), .keys = {Qt::SHIFT | Qt::Key_PageUp}},
        [&workspace] { stepCut(*workspace.canvas(), 1); });
    QObject::connect(&workspace, &Workspace::documentChanged, &workspace, [&workspace] { showHeights(workspace); });
    workspace.addReadout([](const Canvas &canvas, WorldPoint point) {
        const PlacedLayer layer = canvas.currentLayer();
        const Pick pick = layer.pick(point);
        if (pick.level < 0)
            return QString();
        return (pick.face == Face::Top ? Tr::tr("Level\t%1, top of %2") : Tr::tr("Level\t%1, side of %2"))
            .arg(QString::number(pick.level),
                 tileName(canvas.document().map(), layer.heights->at(pick.cell, pick.level)));
    });
}

} // namespace

void installHeights(Workspace &workspace)
{
    const auto options = std::make_shared<SculptOptions>();
    workspace.addTool({.id = "sculpt",
                       .text = Tr::tr("Sculpt"),
                       .icon = "sculpt",
                       .key = Qt::Key_L,
                       .order = 150,
                       .tool = makeSculptTool(*options),
                       .options = makeSculptRow(workspace, *options),
                       .onlyFor = hasStack});
    addStackActions(workspace);
    addHeightViews(workspace);
    // The connection keeps the options for as long as the tool can be used.
    QObject::connect(&workspace, &Workspace::editorAdded, &workspace, [&workspace, options](Editor *editor) {
        editor->document().setFollower("heights.objects", settleMovedObjects);
        editor->document().setFollower("heights.step", followStepChanges);
        QObject::connect(editor, &Editor::splitChanged, &workspace, [&workspace] { showHeights(workspace); });
    });
}

} // namespace lozenge
