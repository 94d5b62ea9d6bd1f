#include "widgets/world/world_edits.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/format_table.h"
#include "core/project/project.h"
#include "core/project/world/world_maps.h"
#include "widgets/editor.h"
#include "widgets/workspace.h"
#include "widgets/world/world_dialog.h"

#include <QDir>
#include <QFileDialog>

#include <ranges>

namespace lozenge {
namespace {

bool editWorld(WorldView &view, const QString &text, const World &after, const OpenWorld::Effect &also = {})
{
    // The edit may take this map out of the world, and so end the view.
    const std::shared_ptr<OpenWorld> world = view.world().shared_from_this();
    return world->edit(view.editor().document(), text, after, also);
}

bool isFoundByPattern(const World &world, const QString &path)
{
    const QFileInfo file(path);
    return fileIdentity(file.path()) == fileIdentity(QFileInfo(world.path).path())
        && std::ranges::any_of(world.patterns, [&](const WorldPattern &pattern) {
               return pattern.positionOf(file.fileName()).has_value();
           });
}

/// Empty when cancelled.
QString askNewMapPath(WorldView &view, Side side)
{
    constexpr std::array kEndings{"_right", "_down", "_left", "_up"};
    const QFileInfo model(view.editor().document().path());
    QFileDialog dialog(view.workspace().window(), Tr::tr("New Map in the World"), model.path(),
                       Tr::tr("Maps (*.%1)").arg(model.suffix()));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.selectFile(model.completeBaseName() + kEndings[std::to_underlying(side)] + u'.' + model.suffix());
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const QString typed = dialog.selectedFiles().value(0);
    return typed.endsWith(u'.' + model.suffix(), Qt::CaseInsensitive) ? typed : typed + u'.' + model.suffix();
}

/// Undo takes a new map's file away only while it is still as it was made, and redo brings it back.
OpenWorld::Effect makingFile(Workspace &workspace, const QString &path, const QByteArray &bytes)
{
    return [&workspace, path, bytes](bool forward) {
        if (forward && !QFile::exists(path)) {
            if (const Result<> written = writeFile(path, bytes); !written)
                workspace.notify(written.error());
        } else if (!forward && readFile(path).value_or(QByteArray()) == bytes
                   && !workspace.project()->documentOf(path)) {
            QFile::remove(path);
        }
    };
}

} // namespace

bool requireListed(WorldView &view, int index)
{
    const OpenWorld::Member &member = view.world().members()[index];
    if (member.entry.pattern < 0)
        return true;
    const auto list = [target = QPointer(&view)] {
        if (target)
            editWorld(*target, Tr::tr("List the World's Maps"), withPatternsListed(target->world().world()));
    };
    view.workspace().notify(
        {Tr::tr("A pattern places %1 by its name.").arg(member.label()), Tr::tr("List the Maps Instead"), list, true});
    return false;
}

void removeMember(WorldView &view, int index)
{
    if (index >= std::ssize(view.world().members()) || !requireListed(view, index))
        return;
    Workspace &workspace = view.workspace();
    const QString name = view.world().members()[index].label();
    World after = view.world().world();
    after.listed.removeAt(index);
    if (editWorld(view, Tr::tr("Remove from World"), after))
        workspace.notify(Notice{Tr::tr("%1 is no longer in the world. No map file was deleted.").arg(name)});
}

void addNewMap(WorldView &view, Side side)
{
    const QPointer alive(&view);
    Workspace &workspace = view.workspace();
    const Plot plot = plotBeside(view.plot(), side);
    const WorldMember own = view.world().members()[view.index()].entry;
    const QFileInfo model(own.file.path);
    const QString patterned = own.pattern < 0
        ? QString()
        : view.world().world().patterns[own.pattern].nameAt(plot.position, model.fileName());
    const QString path = patterned.isEmpty() ? askNewMapPath(view, side) : model.dir().filePath(patterned);
    if (path.isEmpty() || !alive)
        return;
    if (QFile::exists(path)) {
        workspace.notify(Error{Tr::tr("there is such a file already; Add Maps puts it in the world"), path});
        return;
    }
    if (patterned.isEmpty() && isFoundByPattern(view.world().world(), path)) {
        workspace.notify(Error{Tr::tr("a pattern would place a map of this name elsewhere; choose another"), path});
        return;
    }
    workspace.runTask(
        Tr::tr("Making the map"),
        [map = blankLike(view.editor().document().ownMap(), plot.shape), path](Progress &) {
            return saveMap(map, path).and_then([&] { return readFile(path); });
        },
        [&workspace, alive, path, plot, isListed = patterned.isEmpty()](const Result<QByteArray> &bytes) {
            if (!bytes)
                workspace.notify(bytes.error());
            if (!bytes || !alive)
                return;
            World after = alive->world().world();
            if (isListed)
                after.listed.append({{path, {}}, plot.position, plot.box().size()});
            const OpenWorld::Effect making = makingFile(workspace, path, *bytes);
            if (!editWorld(*alive, Tr::tr("New Map in World"), after, making))
                making(false);
        });
}

void addExistingMaps(WorldView &view)
{
    const QPointer alive(&view);
    Workspace &workspace = view.workspace();
    const QStringList paths = QFileDialog::getOpenFileNames(
        workspace.window(), Tr::tr("Add Maps to the World"), QFileInfo(view.editor().document().path()).path(),
        nameFilter(Tr::tr("Maps"), formats(FileKind::Map, FormatUse::Open)));
    if (paths.isEmpty())
        return;
    const auto measure = [paths, options = workspace.loadOptions()](Progress &progress) {
        std::vector<Result<MapShape>> shapes;
        for (const QString &path : paths) {
            if (advance(&progress, static_cast<double>(shapes.size()) / static_cast<double>(paths.size())))
                shapes.push_back(loadMap(path, options).transform(MapShape::of));
        }
        return shapes;
    };
    workspace.runTask(
        Tr::tr("Adding maps"), measure, [&workspace, alive, paths](const std::vector<Result<MapShape>> &shapes) {
            if (!alive)
                return;
            World after = alive->world().world();
            std::vector<Plot> others = alive->world().plotsBut(alive->index());
            for (const auto &[path, shape] : std::views::zip(paths, shapes)) {
                if (!shape) {
                    workspace.notify(shape.error());
                } else if (alive->world().indexOf(fileIdentity(path)) >= 0) {
                    workspace.notify(Error{Tr::tr("%1 is in the world already.").arg(QFileInfo(path).fileName())});
                } else {
                    const Plot &plot = others.emplace_back(*shape, freePosition(*shape, alive->plot(), others));
                    after.listed.append({{path, {}}, plot.position, plot.box().size()});
                }
            }
            editWorld(*alive, Tr::tr("Add to World"), after);
        });
}

void editWorldSettings(WorldView &view)
{
    const QPointer alive(&view);
    const World before = view.world().world();
    WorldDialog dialog(before, view.workspace().window());
    if (dialog.exec() == QDialog::Accepted && alive)
        editWorld(view, Tr::tr("World Settings"), withChange(view.world().world(), before, dialog.world()));
}

void revertWorld(WorldView &view) { editWorld(view, Tr::tr("Revert World"), World(view.world().original())); }

} // namespace lozenge
