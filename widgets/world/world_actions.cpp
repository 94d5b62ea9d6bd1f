#include "core/base/tr.h"
#include "widgets/canvas/canvas.h"
#include "widgets/objects/object_options.h"
#include "widgets/world/border_tool.h"
#include "widgets/world/place_tool.h"
#include "widgets/world/world_edits.h"
#include "widgets/world/world_overlay.h"
#include "widgets/world/worlds.h"

#include <QAction>

namespace lozenge {
namespace {

QString neighbourAt(const Canvas &canvas, WorldPoint point)
{
    WorldView *view = Worlds::viewOf(&canvas.editor());
    const WorldView::Seen *member = view ? view->pick(point, canvas.look().view.turn) : nullptr;
    if (!member || member->index == view->index())
        return {};
    const OpenWorld::Member &listed = view->world().members()[member->index];
    const Cell cell = member->grid.pick(point).cell;
    return listed.label() + u'\t'
        + (listed.file->fault.isEmpty() ? Tr::tr("%1, %2").arg(cell.column).arg(cell.row) : Tr::tr("cannot be read"));
}

} // namespace

void installWorlds(Workspace &workspace)
{
    auto *worlds = new Worlds(workspace);
    const auto inMenu = [](ActionSpec spec) {
        spec.menu = Menu::Map;
        spec.group = 5;
        spec.submenu = Tr::tr("World");
        return spec;
    };
    const auto addOnWorld = [&](ActionSpec spec, void (*run)(WorldView &)) {
        spec.enabled = [worlds, also = spec.enabled] { return worlds->current() && (!also || also()); };
        workspace.addAction(spec, [worlds, run] {
            if (WorldView *view = worlds->current())
                run(*view);
        });
    };
    workspace.addAction(inMenu({.id = "world.new", .text = Tr::tr("New World…")}), [worlds] { worlds->makeWorld(); });
    addOnWorld(inMenu({.id = "world.add", .text = Tr::tr("Add Maps to World…")}), addExistingMaps);
    addOnWorld(inMenu({.id = "world.remove", .text = Tr::tr("Remove This Map from World")}),
               [](WorldView &view) { removeMember(view, view.index()); });
    addOnWorld(inMenu({.id = "world.settings", .text = Tr::tr("World Settings…")}), editWorldSettings);
    addOnWorld(inMenu({.id = "world.revert",
                       .text = Tr::tr("Revert World to When Opened"),
                       .enabled = [worlds] { return worlds->current()->world().isEdited(); }}),
               revertWorld);
    const auto addSwitch = [&](ActionSpec spec) {
        spec.checkable = spec.checked = spec.remembered = true;
        QObject::connect(workspace.addAction(spec), &QAction::toggled, worlds, [worlds] {
            if (WorldView *view = worlds->current())
                view->repaint();
        });
    };
    addSwitch(inMenu({.id = "world.paintAcross", .text = Tr::tr("Paint Across Borders")}));
    addSwitch({.id = "world.show",
               .text = Tr::tr("Show World"),
               .menu = Menu::View,
               .group = 40,
               .keys = {Qt::SHIFT | Qt::Key_M}});
    addOnWorld({.id = "world.fit",
                .text = Tr::tr("Fit World"),
                .menu = Menu::View,
                .group = 10,
                .keys = {Qt::CTRL | Qt::Key_M}},
               [](WorldView &view) {
                   view.workspace().action("world.show")->setChecked(true);
                   view.keepFitted();
               });

    workspace.addTool({kPlaceMapsTool, Tr::tr("Place Maps"), "world", Qt::Key_M, 380, makePlaceMapsTool(*worlds),
                       makeActionRow(workspace, {"world.new", "world.add", "world.settings", "world.fit"})});
    workspace.addReadout(neighbourAt);
    workspace.addOverlay([](QPainter &painter, const Canvas &canvas, QRect exposed) {
        if (WorldView *view = Worlds::viewOf(&canvas.editor()))
            paintWorldOverlay(painter, canvas, exposed, *view);
    });
}

} // namespace lozenge
