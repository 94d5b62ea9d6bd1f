#include "widgets/tilesets/tileset_actions.h"

#include "core/base/tr.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "core/formats/map_file.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/properties/properties_panel.h"
#include "widgets/tilesets/art_dialogs.h"
#include "widgets/tilesets/art_import.h"
#include "widgets/tilesets/art_watcher.h"
#include "widgets/tilesets/tileset_editor.h"
#include "widgets/workspace.h"

namespace lozenge {
namespace {

void changeMapInBackground(Workspace &workspace, const QString &text, const std::function<void(Map &)> &change)
{
    workspace.canvas()->toolContext().applyInBackground(text, [map = workspace.document()->map(), change] {
        Map changed = map;
        change(changed);
        return changed;
    });
}

void embedFocusedTileset(Workspace &workspace, Gid firstGid)
{
    workspace.document()->edit(Tr::tr("Embed Tileset"), [firstGid](Map &map) {
        editTileset(map, firstGid, [](Tileset &tileset) { tileset.source = {}; });
    });
    workspace.notify(Notice{Tr::tr("The map now holds its own copy of “%1”.")
                                .arg(findTileset(workspace.document()->map(), firstGid)->name)});
}

void replaceFocusedTileset(Workspace &workspace, Gid firstGid)
{
    const Map map = workspace.document()->map();
    const QString path =
        askForArtFile(workspace, Tr::tr("Replace “%1” With").arg(findTileset(map, firstGid)->name), tilesetFilter());
    if (path.isEmpty())
        return;
    workspace.runTask(
        Tr::tr("Replace Tileset"),
        [map, firstGid, path](Progress &) {
            return loadTileset(path).transform([&](const Tileset &tileset) {
                Map replaced = map;
                replaceTileset(replaced, firstGid, tileset);
                return replaced;
            });
        },
        [&workspace](Result<Map> replaced) {
            if (replaced)
                workspace.document()->apply(Tr::tr("Replace Tileset"), std::move(*replaced));
            else
                workspace.notify(replaced.error());
        });
}

void removeFocusedTileset(Workspace &workspace, Gid firstGid)
{
    const Map &map = workspace.document()->map();
    const qint64 uses = countUses(map, firstGid);
    if (uses > 0
        && ask(workspace.window(), Tr::tr("Remove “%1” from the map?").arg(findTileset(map, firstGid)->name),
               Tr::tr("The cells and objects that use it go with it: %L1 in all.").arg(uses),
               {Tr::tr("Remove"), Tr::tr("Cancel")})
            != 0)
        return;
    changeMapInBackground(workspace, Tr::tr("Remove Tileset"),
                          [firstGid](Map &edited) { removeTileset(edited, firstGid); });
}

/// A brush must not paint the numbers of a tileset that is gone, or that has moved.
void keepBrushOnItsTiles(Document &document, const Map &before)
{
    Brush brush = document.brush();
    if (followTilesets(brush, before, document.map()))
        document.setBrush(std::move(brush));
}

void addImportActions(Workspace &workspace)
{
    workspace.addAction(
        {.id = "tileset.import",
         .text = Tr::tr("Import Images as Tiles…"),
         .menu = Menu::File,
         .group = 50,
         .keys = {Qt::CTRL | Qt::Key_T},
         .icon = "add",
         .needsDocument = false},
        [&workspace] { importArt(workspace, askForArtFiles(workspace, Tr::tr("Import Images"), imageFilter())); });
    workspace.addAction({.id = "tileset.addFile",
                         .text = Tr::tr("Add Tileset File…"),
                         .menu = Menu::Map,
                         .group = 30,
                         .submenu = Tr::tr("Tilesets")},
                        [&workspace] {
                            addTilesetFiles(workspace,
                                            askForArtFiles(workspace, Tr::tr("Add Tileset"), tilesetFilter()));
                        });
    workspace.addAction(
        {.id = "layer.addImage", .text = Tr::tr("New Image Layer…"), .menu = Menu::Layer, .group = 10}, [&workspace] {
            loadImages(workspace, askForArtFiles(workspace, Tr::tr("New Image Layer"), imageFilter()),
                       [&workspace](const QList<ImageRef> &images) { addImageLayers(workspace, images); });
        });
}

} // namespace

void installTilesets(Workspace &workspace, PropertiesPanel &properties)
{
    addImportActions(workspace);
    const auto add = [&](const char *id, const QString &text, const char *iconName, bool (*suits)(const Tileset &),
                         const std::function<void(Workspace &, Gid)> &run) {
        const auto enabled = [&workspace, &properties, suits] {
            const Tileset *tileset = findTileset(workspace.document()->map(), properties.tileFocus().firstGid);
            return tileset && suits(*tileset);
        };
        workspace.addAction({.id = id,
                             .text = text,
                             .menu = Menu::Map,
                             .group = 30,
                             .submenu = Tr::tr("Tilesets"),
                             .icon = iconName,
                             .enabled = enabled},
                            [&workspace, &properties, run] { run(workspace, properties.tileFocus().firstGid); });
    };
    const auto notTheGames = [](const Tileset &tileset) { return isEditable(tileset) || !tileset.loadError.isEmpty(); };
    add("tileset.edit", Tr::tr("Edit Tileset…"), "edit", isEditable,
        [&properties](Workspace &in, Gid) { showTilesetEditor(in, properties); });
    add(
        "tileset.embed", Tr::tr("Embed Tileset in Map"), "",
        [](const Tileset &tileset) { return isEditable(tileset) && !tileset.source.empty(); }, embedFocusedTileset);
    add("tileset.export", Tr::tr("Save Tileset As…"), "", isEditable, exportTileset);
    add("tileset.replace", Tr::tr("Replace Tileset…"), "", notTheGames, replaceFocusedTileset);
    add("tileset.remove", Tr::tr("Remove Tileset"), "remove", notTheGames, removeFocusedTileset);

    QObject::connect(&workspace, &Workspace::tilesFocused, &workspace, &Workspace::updateActions);
    QObject::connect(&workspace, &Workspace::imagesDropped, &workspace,
                     [&workspace](const QStringList &paths) { importArt(workspace, paths); });
    QObject::connect(&workspace, &Workspace::editorAdded, &workspace,
                     [&workspace](Editor *editor) { new ArtWatcher(workspace, *editor); });
    QObject::connect(&workspace, &Workspace::mapChanged, &workspace,
                     [&workspace](const Map &before) { keepBrushOnItsTiles(*workspace.document(), before); });
}

} // namespace lozenge
