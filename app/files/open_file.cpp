#include "app/files/open_file.h"

#include "app/files/shared_file_banners.h"
#include "core/project/project.h"
#include "core/project/versions.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <QDir>
#include <QPointer>

namespace lozenge {
namespace {

QString listOf(const QStringList &paths)
{
    constexpr int kMostListed = 15;
    QStringList lines;
    for (const QString &path : paths.mid(0, kMostListed))
        lines.append(QDir::toNativeSeparators(path));
    if (paths.size() > kMostListed)
        lines.append(OpenFile::tr("and %L1 more").arg(paths.size() - kMostListed));
    return lines.join(u'\n');
}

} // namespace

OpenFile::OpenFile(Workspace &workspace, Editor &editor)
    : m_workspace(workspace), m_editor(editor), m_document(editor.document()), m_disk(workspace, editor)
{
    keepCopiesIn(RecoverySlot::create(dataFolder("recovery")));
}

void OpenFile::keepCopiesIn(std::shared_ptr<RecoverySlot> slot)
{
    m_autosave = std::make_unique<Autosave>(m_document, m_disk, std::move(slot));
    connect(m_autosave.get(), &Autosave::written, this, [this] { m_editor.hideBanner("recovery"); });
    connect(m_autosave.get(), &Autosave::failed, this, [this](const Error &error) {
        m_editor.showBanner("recovery",
                            {tr("No recovery copy could be written, so save often. %1").arg(error.message()), {}});
    });
}

void OpenFile::restoreVersion(const QString &path, const QString &versionFile)
{
    LoadOptions options = m_workspace.loadOptions();
    options.bytesFrom = versionFile;
    const std::optional<SharedFile> file = m_document.library().find(path);
    using Version = std::variant<Map, SharedValue>;
    m_workspace.runTask(
        tr("Opening %1").arg(QFileInfo(path).fileName()),
        [path, options, file](Progress &progress) mutable -> Result<Version> {
            options.progress = &progress;
            if (!file)
                return loadMap(path, options);
            if (file->value.index() == 1)
                return loadTemplate(path, options).transform([](const auto &source) { return SharedValue(source); });
            return loadTileset(path, options).transform([&](const Tileset &tileset) {
                return succeeding(file->value, Cow(tileset));
            });
        },
        [self = QPointer(this), this](const Result<Version> &version) {
            if (!self)
                return;
            if (!version) {
                m_workspace.notify(version.error());
                return;
            }
            if (const Map *map = std::get_if<Map>(&*version))
                m_document.replace(tr("Restore Earlier Version"), *map);
            else
                m_document.editFile(tr("Restore Earlier Version"), std::get<SharedValue>(*version));
            m_workspace.notify(Notice{tr("Restored. Save to keep it, or undo.")});
        });
}

void OpenFile::reload()
{
    if (!m_document.isTileset())
        m_disk.reloadMap();
    else if (const Result<Cow<Tileset>> read = m_document.library().tileset(m_document.path()); !read)
        m_workspace.notify(read.error());
    else if (!m_document.library().publish() || m_document.library().find(m_document.path())->edited)
        loadTheirs(m_document, m_document.path());
}

bool OpenFile::acceptsLosses(const QString &path)
{
    const QStringList losses = lossesOnSaving(m_document.map(), path);
    if (losses.isEmpty() || losses == m_acceptedLosses)
        return true;
    if (ask(&m_editor, tr("%1 cannot hold all of this map.").arg(QFileInfo(path).fileName()), losses.join(u'\n'),
            {tr("Save Anyway"), tr("Cancel")})
        != 0)
        return false;
    m_acceptedLosses = losses;
    return true;
}

/// For a file that another program has changed.
bool OpenFile::acceptsReplacing(const QString &path)
{
    const Result<> kept = keepVersion(dataFolder("versions"), path);
    const QString details = kept
        ? tr("Saving replaces those changes. You could bring them back from File > Earlier Versions.")
        : tr("Saving replaces those changes for good, as no copy of them can be kept. %1").arg(kept.error().message());
    return ask(&m_editor, tr("%1 was changed by another program.").arg(QFileInfo(path).fileName()), details,
               {tr("Replace"), tr("Cancel")})
        == 0;
}

std::optional<FileBatch> OpenFile::agreedPartOf(const Renumbering &renumbering)
{
    if (renumbering.batch.empty())
        return FileBatch();
    const QString unreadable = renumbering.unreadable.isEmpty()
        ? QString()
        : "\n\n" + tr("These could not be read, and stay as they are:") + u'\n' + listOf(renumbering.unreadable);
    const int answer = ask(&m_editor, tr("Other files count on the tileset's old numbers."),
                           tr("Renumber them, so that they keep showing the same art? Each keeps an earlier version.")
                               + "\n\n" + listOf(renumbering.batch.paths()) + unreadable,
                           {tr("Renumber Them"), tr("Leave Them"), tr("Cancel")});
    return answer == 0 ? renumbering.batch : answer == 1 ? std::optional(FileBatch()) : std::nullopt;
}

void OpenFile::saveTo(const QString &path, const std::function<void()> &then)
{
    SavePlan plan{.path = path, .versions = dataFolder("versions")};
    if (!path.isEmpty()) {
        plan.map = m_document.ownMap();
        if (!acceptsLosses(path))
            return;
    }
    std::vector<SharedFile> files = unsavedFilesOf(m_document);
    QSet<QString> written{fileIdentity(path)};
    for (const SharedFile &file : files) {
        if (const DiskStamp now = DiskStamp::of(file.path());
            now.exists() && now != file.stamp && !acceptsReplacing(file.path()))
            return;
        plan.shared.push_back(file.value);
        written.insert(fileIdentity(file.path()));
    }
    // Save As has already asked about any other file.
    if (plan.map && path == m_document.path() && m_disk.hasForeignChanges() && !acceptsReplacing(path))
        return;
    std::erase_if(files, std::not_fn(outdatesMaps));
    if (files.empty()) {
        write(plan, then);
        return;
    }
    m_workspace.runTask(
        tr("Looking for other maps that use the tileset"),
        [files, written, findNeighbours = m_document.project().neighbourFinder()](Progress &progress) {
            QStringList candidates = findNeighbours();
            candidates.removeIf([&written](const QString &other) { return written.contains(fileIdentity(other)); });
            return planRenumbering(files, candidates, progress);
        },
        [self = QPointer(this), plan, then](const Renumbering &renumbering) mutable {
            if (const std::optional<FileBatch> batch = self ? self->agreedPartOf(renumbering) : std::nullopt) {
                plan.renumbering = *batch;
                self->write(plan, then);
            }
        });
}

void OpenFile::write(const SavePlan &plan, const std::function<void()> &then)
{
    const QString path = plan.map ? plan.path : m_document.path();
    const auto outcome = std::make_shared<SaveOutcome>(SaveOutcome{failure(tr("the save was not finished"), path)});
    DiskStamps others;
    for (const QString &other : plan.renumbering.paths())
        others.insert(other, DiskStamp::of(other));
    m_workspace.startTask(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [plan, outcome](Progress &progress) { *outcome = carryOut(plan, &progress); },
        // Cancel may come too late to stop the write, so the outcome decides.
        [self = QPointer(this), this, plan, path, others, outcome, then,
         revision = m_document.revision()](bool cancelled) {
            if (!self)
                return;
            noteOutcome(m_document, plan, *outcome, revision);
            emit renumbered(others, outcome->written);
            if (!outcome->result) {
                if (!cancelled)
                    ask(&m_editor, tr("%1 was not saved.").arg(m_document.title()), outcome->result.error().message(),
                        {tr("OK")});
                return;
            }
            if (plan.map) {
                m_disk.agree(outcome->written[path]);
                emit saved(path);
            }
            if (then)
                then();
        });
}

} // namespace lozenge
