#include "widgets/tilesets/tileset_actions.h"

#include "core/base/tr.h"
#include "core/edit/tilesets/tileset_edits.h"
#include "core/project/project.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/properties/properties_panel.h"
#include "widgets/tilesets/art_banners.h"
#include "widgets/tilesets/art_dialogs.h"
#include "widgets/tilesets/art_import.h"
#include "widgets/tilesets/tileset_editor.h"
#include "widgets/workspace.h"

namespace lozenge {
namespace {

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
    const QString name = findTileset(workspace.document()->map(), firstGid)->name;
    const QString path = askForArtFile(workspace, Tr::tr("Replace “%1” With").arg(name), tilesetFilter());
    if (path.isEmpty())
        return;
    workspace.document()->run(
        Tr::tr("Replace Tileset"),
        [firstGid, path, library = workspace.project()->library()](Map map, const Selection &, Progress &) {
            return library->tileset(path).transform([&](const Cow<Tileset> &tileset) {
                replaceTileset(map, firstGid, *tileset);
                return map;
            });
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
    workspace.document()->run(Tr::tr("Remove Tileset"),
                              changing([firstGid](Map &edited) { removeTileset(edited, firstGid); }));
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
    QObject::connect(&workspace, &Workspace::editorAdded, &workspace, [&workspace, &properties](Editor *editor) {
        new ArtBanners(workspace, *editor);
        if (editor->document().isTileset())
            showTilesetInTab(workspace, *editor, properties);
    });
}

} // namespace lozenge
