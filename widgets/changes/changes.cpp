#include "widgets/changes/changes.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"
#include "core/formats/format_table.h"
#include "core/merge/repository.h"
#include "core/project/versions.h"
#include "widgets/changes/changes_panel.h"
#include "widgets/changes/review.h"
#include "widgets/controls.h"
#include "widgets/recent_maps.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QTemporaryDir>

namespace lozenge {
namespace {

using VersionLoader = std::function<Result<Map>(LoadOptions)>;

void startComparing(Workspace &workspace, const QString &title, const VersionLoader &load)
{
    workspace.runTask(
        Tr::tr("Opening %1").arg(title),
        [load, options = workspace.loadOptions()](Progress &progress) mutable {
            options.progress = &progress;
            return load(options);
        },
        [&workspace, review = QPointer(Review::of(workspace.editor())), title](Result<Map> version) {
            if (!version) {
                workspace.notify(version.error());
            } else if (review) {
                workspace.library().conform(*version);
                review->compareWith(title, std::move(*version));
                emit workspace.panelRequested("changes");
            }
        });
}

Result<Map> loadAs(const QString &path, const QString &bytesFrom, LoadOptions options)
{
    options.bytesFrom = bytesFrom;
    return loadMap(path, options);
}

void compareWithRevision(Workspace &workspace, const QString &title, const QString &revision)
{
    startComparing(workspace, title, [path = workspace.document()->path(), revision](const LoadOptions &options) {
        const QTemporaryDir folder;
        const QString copy = folder.filePath(QFileInfo(path).fileName());
        return bytesAt(path, revision)
            .and_then([&copy](const QByteArray &bytes) { return writeFile(copy, bytes); })
            .and_then([&] { return loadAs(path, copy, options); });
    });
}

/// Empty when cancelled.
QString chooseFrom(Workspace &workspace, const QString &title, const QString &label, const QStringList &items,
                   bool mayType)
{
    bool isChosen = false;
    const QString text = QInputDialog::getItem(workspace.window(), title, label, items, 0, mayType, &isChosen);
    return isChosen ? text : QString();
}

void chooseCommit(Workspace &workspace)
{
    workspace.runTask(
        Tr::tr("Reading the history"),
        [path = workspace.document()->path()](Progress &progress) { return commitsOf(path, &progress); },
        [&workspace](const Result<std::vector<Commit>> &commits) {
            if (!commits) {
                workspace.notify(commits.error());
                return;
            }
            QStringList items;
            for (const Commit &commit : *commits) {
                items.append(QStringList{commit.id.left(10), commit.time.toString("yyyy-MM-dd"), commit.author.left(24),
                                         commit.summary.left(60)}
                                 .join("  "));
            }
            const QString revision =
                chooseFrom(workspace, Tr::tr("Compare with Commit"),
                           Tr::tr("Choose a commit that changed the map, or type a branch or tag:"), items, true)
                    .section(u' ', 0, 0, QString::SectionSkipEmpty);
            if (!revision.isEmpty() && workspace.document())
                compareWithRevision(workspace, revision, revision);
        });
}

void chooseEarlierVersion(Workspace &workspace)
{
    const QString path = workspace.document()->path();
    QStringList names{Tr::tr("the last save")};
    QStringList files{path};
    for (const SavedVersion &version : savedVersions(dataFolder("versions"), path)) {
        names.append(version.time.toString("yyyy-MM-dd HH:mm:ss.zzz"));
        files.append(version.file);
    }
    const QString name =
        chooseFrom(workspace, Tr::tr("Compare with Earlier Version"), Tr::tr("Show the changes since:"), names, false);
    if (!name.isEmpty())
        startComparing(workspace, name, std::bind_front(loadAs, path, files[names.indexOf(name)]));
}

void chooseOtherFile(Workspace &workspace)
{
    const QString path =
        QFileDialog::getOpenFileName(workspace.window(), Tr::tr("Compare with File"), dialogFolder(workspace),
                                     nameFilter(Tr::tr("Maps"), formats(FileKind::Map, FormatUse::Open)));
    if (!path.isEmpty())
        startComparing(workspace, QFileInfo(path).fileName(), std::bind_front(loadAs, path, QString()));
}

void setUpGit(Workspace &workspace)
{
    workspace.runTask(
        Tr::tr("Reading the repository"),
        [folder = QFileInfo(workspace.document()->path()).path()](Progress &) {
            return planGitSetup(folder, programForGit());
        },
        [&workspace](const Result<GitSetup> &setup) {
            if (setup && !setup->empty()
                && ask(workspace.window(), Tr::tr("Have git compare and merge maps with Lozenge?"),
                       Tr::tr("These lines will be added.") + "\n\n" + setup->text(),
                       {Tr::tr("Write Them"), Tr::tr("Cancel")})
                    != 0)
                return;
            if (const Result<> written = setup.and_then(&GitSetup::write); written)
                workspace.notify(
                    Notice{Tr::tr("Git now uses Lozenge here. Commit .gitattributes; each clone needs this once.")});
            else
                workspace.notify(written.error());
        });
}

} // namespace

void installChanges(Workspace &workspace)
{
    const auto add = [&workspace](const char *id, const QString &text, std::function<bool()> enabled,
                                  void (*run)(Workspace &)) {
        workspace.addAction({.id = id,
                             .text = text,
                             .menu = Menu::Map,
                             .group = 80,
                             .submenu = Tr::tr("Compare"),
                             .enabled = std::move(enabled)},
                            [&workspace, run] { run(workspace); });
    };
    const auto hasFile = [&workspace] { return !workspace.document()->path().isEmpty(); };
    const auto isComparing = [&workspace] { return Review::of(workspace.editor())->isComparing(); };
    add("changes.lastCommit", Tr::tr("Compare with Last Commit"), hasFile,
        [](Workspace &in) { compareWithRevision(in, Tr::tr("the last commit"), "HEAD"); });
    add("changes.commit", Tr::tr("Compare with Commit…"), hasFile, chooseCommit);
    add("changes.version", Tr::tr("Compare with Earlier Version…"), hasFile, chooseEarlierVersion);
    add("changes.file", Tr::tr("Compare with File…"), {}, chooseOtherFile);
    add(
        "changes.revertSelection", Tr::tr("Revert Selection"),
        [&workspace, isComparing] {
            const Selection &selection = workspace.document()->selection();
            return isComparing() && !(selection.objects.isEmpty() && selection.cells.empty());
        },
        [](Workspace &in) { Review::of(in.editor())->revertSelection(); });
    add("changes.stop", Tr::tr("Stop Comparing"), isComparing, [](Workspace &in) { Review::of(in.editor())->stop(); });
    add("changes.setUpGit", Tr::tr("Set Up Git for Maps…"), hasFile, setUpGit);
    QObject::connect(&workspace, &Workspace::editorAdded, &workspace,
                     [&workspace](Editor *editor) { new Review(workspace, *editor); });
    installChangesPanel(workspace);
}

} // namespace lozenge
