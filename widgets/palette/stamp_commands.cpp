#include "widgets/palette/stamp_commands.h"

#include "core/base/tr.h"
#include "core/edit/stamps/stamp_files.h"
#include "core/edit/tiles/cell_selection.h"
#include "core/edit/tiles/stamps.h"
#include "core/edit/tiles/tile_layers.h"
#include "core/edit/tiles/tile_pick.h"
#include "core/project/project.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/palette/palette_entries.h"
#include "widgets/tiles/block_clipboard.h"
#include "widgets/tiles/tile_settings.h"
#include "widgets/workspace.h"

#include <QFileInfo>
#include <QInputDialog>

namespace lozenge {
namespace {

TileSettings &tileSettingsOf(const Workspace &workspace) { return *workspace.findChild<TileSettings *>(); }

/// Empty when cancelled.
QString askForStampName(const Workspace &workspace, const QString &title, const QString &label, const QString &name)
{
    return QInputDialog::getText(workspace.window(), title, label, QLineEdit::Normal, name).trimmed();
}

void paintWithBlock(Workspace &workspace, const TileBlock &block)
{
    Document &document = *workspace.document();
    selectNothing(document);
    setForeignStamp(document, stampOf(block), block.source);
    const Layer *current = document.currentLayer();
    if (!current || current->kind == LayerKind::Objects || current->kind == LayerKind::Image)
        document.setCurrentLayer(tileLayerFor(document.map(), workspace.canvas()->look().view.elevation, 0, 0));
    tileSettingsOf(workspace).set(&TileOptions::useTerrain, false);
    workspace.setTool("brush");
}

} // namespace

void chooseStamp(Workspace &workspace, const PaletteEntry &entry)
{
    workspace.runTask(
        Tr::tr("Opening %1").arg(entry.name),
        [path = entry.path, options = workspace.loadOptions()](Progress &) { return loadStamps(path, options); },
        [&workspace, variation = entry.variation](Result<std::vector<NamedBlock>> stamps) {
            if (!stamps) {
                workspace.notify(stamps.error());
            } else if (workspace.document() && variation < std::ssize(*stamps)) {
                TileBlock &block = (*stamps)[variation].block;
                workspace.library().conform(block.source);
                paintWithBlock(workspace, block);
            }
        });
}

void saveSelectionAsStamp(Workspace &workspace, const std::function<void()> &changed)
{
    const QString folder = stampFolder(workspace);
    const std::optional<TileBlock> block =
        selectionAsBlock(workspace, tileSettingsOf(workspace).options().allLayers, false);
    if (!block)
        return;
    const QString label =
        Tr::tr("Tile layers: %1. Objects: %L2.\nName:").arg(block->layerIds.size()).arg(block->objects.size());
    const QString name = askForStampName(workspace, Tr::tr("Save as Stamp"), label, {});
    const QString path = stampPath(folder, name);
    if (name.isEmpty()
        || (QFileInfo::exists(path)
            && ask(workspace.window(), Tr::tr("There is a stamp called “%1” already.").arg(name), {},
                   {Tr::tr("Replace"), Tr::tr("Cancel")})
                != 0))
        return;
    workspace.runTask(
        Tr::tr("Saving %1").arg(name), [block, path](Progress &) { return saveStamp(*block, path); },
        [&workspace, changed](const Result<> &saved) { saved ? changed() : workspace.notify(saved.error()); });
}

void renameStamp(Workspace &workspace, const PaletteEntry &entry, const std::function<void()> &changed)
{
    const QFileInfo file(entry.path);
    const QString name = askForStampName(workspace, Tr::tr("Rename Stamp"), Tr::tr("Name:"), entry.name);
    if (name.isEmpty() || name == entry.name)
        return;
    QFile stamp(entry.path);
    if (stamp.rename(stampPath(file.path(), name).chopped(3) + file.suffix()))
        changed();
    else
        workspace.notify(Error{stamp.errorString(), entry.path});
}

void trashStamp(Workspace &workspace, const PaletteEntry &entry, const std::function<void()> &changed)
{
    if (ask(workspace.window(), Tr::tr("Move %1 to the trash?").arg(QFileInfo(entry.path).fileName()),
            Tr::tr("What was painted with it stays."), {Tr::tr("Move to Trash"), Tr::tr("Cancel")})
        != 0)
        return;
    if (QFile stamp(entry.path); stamp.moveToTrash())
        changed();
    else
        workspace.notify(Error{stamp.errorString(), entry.path});
}

} // namespace lozenge
