#include "widgets/objects/template_actions.h"

#include "core/base/tr.h"
#include "core/edit/objects/placement.h"
#include "core/formats/map_file.h"
#include "core/map/templates.h"
#include "core/project/project.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/tilesets/art_dialogs.h"
#include "widgets/workspace.h"

#include <QAction>

namespace lozenge {
namespace {

/// Selections larger than this are taken to hold an instance, as actions are asked after every change.
constexpr qsizetype kMostCheckedForInstances = 100;

const Object *onlySelectedObject(const Document &document)
{
    const QSet<int> &ids = document.selection().objects;
    return ids.size() == 1 ? findObject(document.map(), *ids.begin()) : nullptr;
}

bool selectionHasInstances(const Document &document)
{
    const QSet<int> &ids = document.selection().objects;
    return ids.size() > kMostCheckedForInstances
        || std::ranges::any_of(findObjects(document.map(), ids),
                               [&](ObjectSlot slot) { return objectAt(document.map(), slot).source != nullptr; });
}

void changeInstances(Workspace &workspace, const QString &text, void (*change)(Map &, Object &))
{
    ToolContext context = workspace.canvas()->toolContext();
    Map map = context.map();
    for (const SeenObject &each : editableSelection(context)) {
        if (each.object->source)
            change(map, map.findLayer(each.slot.layerId)->objects.edit(each.slot.index));
    }
    context.document.apply(text, std::move(map));
}

/// The selected object becomes an instance, and the file's other instances follow it. A file that is new to the
/// library is written at once; a change to one in use is an edit like any other.
void writeTemplate(Workspace &workspace, const QString &path, const QString &text)
{
    Document &document = *workspace.document();
    const Object &object = *onlySelectedObject(document);
    const ObjectSlot slot = findObjects(document.map(), {object.id}).front();
    const std::optional<SharedFile> known = workspace.library().find(path);
    const bool isEdit = known && loadErrorOf(known->value).isEmpty();
    const Result<SharedTemplate> made = makeTemplate(document.map(), object, path);
    const Result<> saved =
        made.and_then([&](const SharedTemplate &source) { return isEdit ? Result<>() : saveTemplate(*source, path); });
    if (!saved) {
        workspace.notify(saved.error());
        return;
    }
    if (!isEdit)
        workspace.library().noteWritten(*made, DiskStamp::of(path));
    document.runAtOnce(text, [&](Map map, const Selection &, Progress &) {
        replaceTemplate(map, path, *made);
        Object &instance = map.findLayer(slot.layerId)->objects.edit(slot.index);
        instance.source = *made;
        resetToTemplate(map, instance);
        Edited edited(std::move(map));
        if (isEdit)
            edited.templates.push_back(*made);
        return edited;
    });
    Brush brush = document.brush();
    brush.object = Object{.source = *made};
    document.setBrush(std::move(brush));
    const QString news = isEdit ? Tr::tr("Changed %1 in every map. It is saved with this one.") : Tr::tr("Saved %1.");
    workspace.notify(Notice{news.arg(QFileInfo(path).fileName()), Tr::tr("Place It"),
                            [&workspace] { workspace.setTool("placeObject"); }});
}

void saveAsTemplate(Workspace &workspace)
{
    const Document &document = *workspace.document();
    const TileRef tile = document.map().tileRef(onlySelectedObject(document)->gid);
    if (tile && tile.tileset().source.empty()) {
        const int answer =
            ask(workspace.window(), Tr::tr("A template can only use a tileset that has a file of its own."),
                Tr::tr("“%1” is stored in the map.").arg(tile.tileset().name),
                {Tr::tr("Save the Tileset…"), Tr::tr("Cancel")});
        if (answer != 0 || !exportTileset(workspace, tile.entry->firstGid))
            return;
    }
    const QString path = askWhereToSave(workspace, Tr::tr("Save as Template"),
                                        objectTitle(document.map(), *onlySelectedObject(document)), FileKind::Template);
    if (!path.isEmpty())
        writeTemplate(workspace, path, Tr::tr("Save as Template"));
}

void updateTemplate(Workspace &workspace)
{
    const QString path = onlySelectedObject(*workspace.document())->source->file.path;
    writeTemplate(workspace, path, Tr::tr("Update Template"));
}

void placeTemplate(Workspace &workspace)
{
    const QString path = askForArtFile(workspace, Tr::tr("Place Template"), templateFilter());
    if (!path.isEmpty())
        chooseTemplate(workspace, path);
}

} // namespace

void chooseTemplate(Workspace &workspace, const QString &path)
{
    workspace.runTask(
        Tr::tr("Opening %1").arg(QFileInfo(path).fileName()),
        [path, library = workspace.project()->library()](Progress &) { return library->objectTemplate(path); },
        [&workspace](const Result<SharedTemplate> &loaded) {
            if (!loaded) {
                workspace.notify(loaded.error());
                return;
            }
            Brush brush = workspace.document()->brush();
            brush.object = Object{.source = *loaded};
            workspace.document()->setBrush(std::move(brush));
            workspace.setTool("placeObject");
        });
}

void installTemplateActions(Workspace &workspace)
{
    const auto add = [&workspace](const char *id, const QString &text, bool (*enabled)(const Document &),
                                  void (*run)(Workspace &)) {
        return workspace.addAction({.id = id,
                                    .text = text,
                                    .menu = Menu::Edit,
                                    .group = 50,
                                    .submenu = Tr::tr("Templates"),
                                    .enabled = [&workspace, enabled] { return enabled(*workspace.document()); }},
                                   [&workspace, run] { run(workspace); });
    };
    add(
        "template.place", Tr::tr("Place Template…"), [](const Document &) { return true; }, placeTemplate)
        ->setIconText(Tr::tr("Template…"));
    add(
        "template.save", Tr::tr("Save as Template…"),
        [](const Document &document) { return onlySelectedObject(document) != nullptr; }, saveAsTemplate);
    add(
        "template.update", Tr::tr("Update Template from Object"),
        [](const Document &document) {
            const Object *object = onlySelectedObject(document);
            return object && object->source && object->source->loadError.isEmpty();
        },
        updateTemplate);
    add("template.reset", Tr::tr("Reset to Template"), selectionHasInstances,
        [](Workspace &in) { changeInstances(in, Tr::tr("Reset to Template"), resetToTemplate); });
    add("template.detach", Tr::tr("Detach from Template"), selectionHasInstances, [](Workspace &in) {
        changeInstances(in, Tr::tr("Detach from Template"), [](Map &, Object &object) { detachFromTemplate(object); });
    });
}

} // namespace lozenge
