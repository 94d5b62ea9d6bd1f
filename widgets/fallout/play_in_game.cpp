// The command comes from the user's settings alone. No map, project or game file has a say in it.
#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "widgets/controls.h"
#include "widgets/fallout/fallout_form.h"
#include "widgets/fallout/game_folders.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QDir>
#include <QLineEdit>
#include <QProcess>
#include <QSettings>
#include <QTimer>

namespace lozenge {
namespace {

constexpr QLatin1StringView kPlayCommandKey{"fallout/playCommand"};
constexpr QLatin1StringView kPlayFolderKey{"fallout/playFolder"};

bool choosePlayCommand(Workspace &workspace)
{
    QSettings settings;
    FalloutForm form(workspace.window(), Tr::tr("Fallout Play Command"));
    QLineEdit *command = form.add(Tr::tr("Command"), new QLineEdit(settings.value(kPlayCommandKey).toString()));
    command->setPlaceholderText(QStringLiteral("fallout2-ce [Misc]StartingMap=%map"));
    const QLineEdit *folder =
        form.add(Tr::tr("Start in"),
                 new QLineEdit(QDir::toNativeSeparators(
                     settings.value(kPlayFolderKey, (QStringList{{}} + gameFolders()).last()).toString())));
    form.add({},
             helpLabel(Tr::tr("%map stands for the map's file name, and %path for its whole path. Put quotes around "
                              "anything with spaces. No shell is used.")));
    if (!form.run())
        return false;
    settings.setValue(kPlayCommandKey, command->text().trimmed());
    settings.setValue(kPlayFolderKey, QDir::fromNativeSeparators(folder->text().trimmed()));
    return !command->text().trimmed().isEmpty();
}

void startGame(Workspace &workspace, const QString &mapPath)
{
    const QSettings settings;
    QStringList words = QProcess::splitCommand(settings.value(kPlayCommandKey).toString());
    const QString named = settings.value(kPlayFolderKey).toString();
    const QDir folder(named.isEmpty() ? QDir::homePath() : named);
    const QString program = words.isEmpty() ? QString() : words.takeFirst();
    // The words are split first, so that a file's name is never more than one of them.
    for (QString &word : words) {
        QStringList parts = word.split(QStringLiteral("%map"));
        parts.replaceInStrings(QStringLiteral("%path"), QDir::toNativeSeparators(mapPath));
        word = parts.join(QFileInfo(mapPath).fileName());
    }
    const bool isInFolder = !named.isEmpty() && QFileInfo(folder, program).isFile();
    if (folder.exists()
        && QProcess::startDetached(isInFolder ? folder.absoluteFilePath(program) : program, words, folder.path()))
        return workspace.notify(Notice{Tr::tr("Started %1.").arg(QFileInfo(program).fileName())});
    workspace.notify({folder.exists() ? Tr::tr("\"%1\" could not be started.").arg(program)
                                      : Tr::tr("The folder %1 does not exist.").arg(QDir::toNativeSeparators(named)),
                      Tr::tr("Play Command…"), [&workspace] { choosePlayCommand(workspace); }, true});
}

void playInGame(Workspace &workspace)
{
    const QPointer document = workspace.document();
    if (!document->path().endsWith(u".map", Qt::CaseInsensitive)) {
        return workspace.notify({Tr::tr("The game reads only MAP files. Save the map as one first."),
                                 Tr::tr("Save As…"), [&workspace] { workspace.action("file.saveAs")->trigger(); },
                                 true});
    }
    if (QSettings().value(kPlayCommandKey).toString().isEmpty() && !choosePlayCommand(workspace))
        return;
    if (document && document->isModified())
        workspace.action("file.save")->trigger();
    // Saving goes on in the background. If it fails or is cancelled, the game would show an older map.
    auto *wait = new QTimer(&workspace);
    wait->callOnTimeout(&workspace, [&workspace, document, wait] {
        if (workspace.isBusy())
            return;
        wait->stop();
        wait->deleteLater();
        if (document && !document->isModified())
            startGame(workspace, document->path());
    });
    wait->start(20);
}

} // namespace

void installPlayInGame(Workspace &workspace)
{
    workspace.addAction({.id = "fallout.play",
                         .text = Tr::tr("Play in the Game"),
                         .menu = Menu::Map,
                         .group = 61,
                         .keys = {Qt::CTRL | Qt::Key_F5},
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { playInGame(workspace); });
    workspace.addAction({.id = "fallout.playCommand",
                         .text = Tr::tr("Play Command…"),
                         .menu = Menu::Map,
                         .group = 61,
                         .onlyFor = fallout::isFalloutMap},
                        [&workspace] { choosePlayCommand(workspace); });
}

} // namespace lozenge
