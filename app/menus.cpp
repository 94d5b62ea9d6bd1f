#include "app/menus.h"

#include "core/base/tr.h"
#include "widgets/action_index.h"
#include "widgets/controls.h"
#include "widgets/dialogs/command_palette.h"
#include "widgets/dialogs/keys_dialog.h"
#include "widgets/editor.h"
#include "widgets/theme.h"
#include "widgets/workspace.h"

#include <QMenuBar>

namespace lozenge {
namespace {

void addHistoryAction(Workspace &workspace, ActionSpec spec, bool undo)
{
    spec.menu = Menu::Edit;
    spec.group = 10;
    spec.enabled = [&workspace, id = spec.id, verb = spec.text, undo] {
        const QUndoStack &stack = workspace.document()->undoStack();
        workspace.action(id)->setText(
            (verb + u' ' + plainMenuText(undo ? stack.undoText() : stack.redoText())).trimmed());
        return undo ? stack.canUndo() : stack.canRedo();
    };
    workspace
        .addAction(spec,
                   [&workspace, undo] {
                       QUndoStack &stack = workspace.document()->undoStack();
                       undo ? stack.undo() : stack.redo();
                   })
        ->setIconText(spec.text);
}

void showNeighbourTab(Workspace &workspace, int step)
{
    const std::vector<Editor *> &editors = workspace.editors();
    const int count = static_cast<int>(editors.size());
    if (count > 0)
        workspace.setCurrent(editors[floorMod(
            static_cast<int>(std::ranges::find(editors, workspace.editor()) - editors.begin()) + step, count)]);
}

} // namespace

void buildMenus(QMenuBar &bar, const Workspace &workspace)
{
    QMenu *menu = nullptr;
    QHash<QString, QMenu *> submenus;
    const ActionSpec *previous = nullptr;
    for (const Workspace::RegisteredAction *entry : actionsInMenuOrder(workspace)) {
        const ActionSpec &spec = entry->spec;
        if (spec.menu == Menu::None)
            continue;
        if (!previous || previous->menu != spec.menu) {
            menu = bar.addMenu(menuTitle(spec.menu));
            submenus.clear();
        } else if (previous->group != spec.group) {
            menu->addSeparator();
        }
        if (!spec.submenu.isEmpty() && !submenus.contains(spec.submenu))
            submenus.insert(spec.submenu, menu->addMenu(spec.submenu));
        submenus.value(spec.submenu, menu)->addAction(entry->action);
        if (QMenu *submenu = submenus.value(spec.submenu)) {
            QObject::connect(entry->action, &QAction::visibleChanged, submenu, [submenu] {
                submenu->menuAction()->setVisible(std::ranges::any_of(submenu->actions(), &QAction::isVisible));
            });
        }
        previous = &spec;
    }
}

void installGeneralActions(Workspace &workspace)
{
    addHistoryAction(workspace,
                     {.id = "edit.undo",
                      .text = Tr::tr("Undo"),
                      .keys = {Qt::CTRL | Qt::Key_Z},
                      .icon = "undo",
                      .forTilesets = true},
                     true);
    addHistoryAction(workspace,
                     {.id = "edit.redo",
                      .text = Tr::tr("Redo"),
                      .keys = {Qt::CTRL | Qt::Key_Y, Qt::CTRL | Qt::SHIFT | Qt::Key_Z},
                      .icon = "redo",
                      .forTilesets = true},
                     false);

    const auto addSetting = [&](const char *id, const QString &text) {
        return workspace.addAction({.id = id,
                                    .text = text,
                                    .menu = Menu::Edit,
                                    .group = 90,
                                    .checkable = true,
                                    .remembered = true,
                                    .needsDocument = false});
    };
    const QAction *light = addSetting("settings.lightTheme", Tr::tr("Light Theme"));
    const auto showTheme = [light] { applyTheme(light->isChecked() ? Theme::Light : Theme::Dark); };
    QObject::connect(light, &QAction::toggled, light, showTheme);
    showTheme();
    addSetting("settings.wheelScrolls", Tr::tr("Wheel Scrolls, Ctrl+Wheel Zooms"));

    const auto addGlobal = [&](const char *id, const QString &text, Menu menu, int group,
                               const QList<QKeySequence> &keys, std::function<void()> run) {
        return workspace.addAction(
            {.id = id, .text = text, .menu = menu, .group = group, .keys = keys, .needsDocument = false},
            std::move(run));
    };
    addGlobal("view.nextTab", Tr::tr("Next Map"), Menu::View, 95, {Qt::CTRL | Qt::Key_Tab},
              [&workspace] { showNeighbourTab(workspace, 1); });
    addGlobal("view.previousTab", Tr::tr("Previous Map"), Menu::View, 95, {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab},
              [&workspace] { showNeighbourTab(workspace, -1); });
    addGlobal("file.findMap", Tr::tr("Open by Name…"), Menu::File, 10, {Qt::CTRL | Qt::Key_P},
              [&workspace] { showMapFinder(workspace); });
    workspace.addAction(
        {.id = "file.closeOthers", .text = Tr::tr("Close Other Saved Maps"), .menu = Menu::File, .group = 91},
        [&workspace] {
            for (Editor *editor : std::vector(workspace.editors())) {
                if (editor != workspace.editor() && !editor->document().isModified())
                    workspace.removeEditor(editor);
            }
        });
    addGlobal("help.commands", Tr::tr("Search Commands…"), Menu::Help, 10,
              {Qt::CTRL | Qt::Key_K, Qt::CTRL | Qt::SHIFT | Qt::Key_P},
              [&workspace] { showCommandPalette(workspace); });
    addGlobal("help.keys", Tr::tr("Keys…"), Menu::Help, 10, {Qt::Key_F1}, [&workspace] { showKeysDialog(workspace); });
    addGlobal("help.welcome", Tr::tr("Welcome Screen"), Menu::Help, 10, {},
              [&workspace] { workspace.setCurrent(nullptr); });
    addGlobal("help.about", Tr::tr("About Lozenge"), Menu::Help, 20, {}, [&workspace] {
        ask(workspace.window(), "Lozenge " LOZENGE_VERSION,
            Tr::tr("A map editor for square, diamond, staggered, hex and Fallout-style grids.\nBuilt with Qt %1.")
                .arg(qVersion()),
            {Tr::tr("OK")});
    })->setMenuRole(QAction::AboutRole);
    addGlobal("file.quit", Tr::tr("Quit"), Menu::File, 95, {Qt::CTRL | Qt::Key_Q}, [&workspace] {
        workspace.window()->close();
    })->setMenuRole(QAction::QuitRole);
}

} // namespace lozenge
