#include "widgets/welcome/new_maps.h"

#include "core/base/tr.h"
#include "core/samples/sample_world.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/fallout/fallout_feature.h"
#include "widgets/settings.h"
#include "widgets/welcome/new_map_dialog.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QFile>

namespace lozenge {
namespace {

/// A world needs files. They are written once, so that what the user saves there stays.
void openSampleWorld(Workspace &workspace, const Sample &sample)
{
    const QString path = dataFolder("samples") + QStringLiteral("/%1/%1.world").arg(sample.id);
    workspace.runTask(
        Tr::tr("Making the world"),
        [sample, path](Progress &) {
            return QFile::exists(path) ? Result<>() : writeAsWorld(sample.make(), sample.worldPieces, path);
        },
        [&workspace, path](const Result<> &written) {
            if (written)
                emit workspace.openRequested(path);
            else
                workspace.notify(written.error());
        });
}

} // namespace

void openUntitled(Workspace &workspace, const QString &name, const std::function<Map()> &make,
                  const std::function<void()> &then)
{
    workspace.runTask(
        Tr::tr("Making the map"),
        [make](Progress &) {
            Map map = make();
            fitToNamedGame(map);
            return map;
        },
        [&workspace, name, then](Map map) {
            QString title = name;
            const auto isTaken = [&](const Editor *editor) { return editor->document().title() == title; };
            for (int number = 2; std::ranges::any_of(workspace.editors(), isTaken); ++number)
                title = QStringLiteral("%1 %2").arg(name).arg(number);
            auto document = std::make_unique<Document>(std::move(map));
            document->setUntitledName(title);
            workspace.addEditor(std::move(document));
            if (then)
                then();
        });
}

void openSample(Workspace &workspace, const Sample &sample)
{
    if (!sample.worldPieces.isEmpty()) {
        openSampleWorld(workspace, sample);
        return;
    }
    openUntitled(workspace, sample.title, sample.make, [&workspace, sample] {
        if (!sample.closeUp.empty())
            workspace.canvas()->fitCells(sample.closeUp);
        for (const QString &id : sample.actions) {
            if (QAction *action = workspace.action(id); !action->isChecked())
                action->trigger();
        }
    });
}

void installNewMaps(Workspace &workspace)
{
    workspace.addAction({.id = "file.new",
                         .text = Tr::tr("New Map…"),
                         .menu = Menu::File,
                         .group = 5,
                         .keys = {Qt::CTRL | Qt::Key_N},
                         .icon = "add",
                         .needsDocument = false},
                        [&workspace] {
                            NewMapDialog dialog(workspace.window());
                            if (dialog.exec() == QDialog::Accepted)
                                openUntitled(workspace, Tr::tr("Untitled"), dialog.maker());
                        });
    for (const Sample &sample : samples()) {
        workspace.addAction({.id = "sample." + sample.id,
                             .text = sample.title,
                             .menu = Menu::Help,
                             .group = 10,
                             .submenu = Tr::tr("Open a Sample"),
                             .needsDocument = false},
                            [&workspace, sample] { openSample(workspace, sample); });
    }
}

} // namespace lozenge
