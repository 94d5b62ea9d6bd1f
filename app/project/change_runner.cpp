#include "app/project/change_runner.h"

#include "app/files/file_commands.h"
#include "core/project/file_watcher.h"
#include "core/project/project.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/project/open_project.h"
#include "widgets/project/project_dialogs.h"
#include "widgets/recent_maps.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <algorithm>

namespace lozenge {
namespace {

constexpr std::size_t kMostChangesKept = 20;

QString carriedPath(const ProjectChange &change, const QString &path)
{
    return change.carry.path && !path.isEmpty() ? change.carry.path(path).value_or(path) : path;
}

/// Whether it writes or moves that file.
bool touchesFile(const ProjectChange &change, const QString &path)
{
    const auto isIt = [identity = fileIdentity(path)](const QString &other) { return fileIdentity(other) == identity; };
    return carriedPath(change, path) != path || std::ranges::any_of(change.batch.paths(), isIt);
}

} // namespace

ChangeRunner::ChangeRunner(OpenProject &project, FileCommands &files)
    : QObject(&project), m_project(project), m_workspace(project.workspace()), m_files(files)
{
}

void ChangeRunner::run(const Request &request)
{
    const auto planned = std::make_shared<Result<ProjectChange>>();
    m_workspace.startTask(
        tr("Looking through the project"),
        [planned, plan = request.plan](Progress &progress) { *planned = plan(&progress); },
        [this, planned, request](bool cancelled) {
            if (!cancelled && *planned) {
                offer(request, **planned);
                return;
            }
            if (!cancelled)
                ask(m_workspace.window(), tr("Nothing was changed."), planned->error().message(), {tr("OK")});
            if (request.refused)
                request.refused();
        });
}

void ChangeRunner::offer(const Request &request, const ProjectChange &change)
{
    if (needsSaving(change)) {
        if (saveAndRun(request))
            return;
    } else if (change.lines.empty()) {
        m_workspace.notify(Notice{tr("No file of the project would change.")});
        return;
    } else if (change.isExactUndo
               || (request.listing == Listing::ForSeveralFiles && change.lines.size() == 1 && change.notes.isEmpty())
               || confirmChange(m_workspace.window(), change, m_project.root())) {
        commit(request, change);
        return;
    }
    if (request.refused)
        request.refused();
}

/// New names are carried into unsaved maps. Anything else starts from the files.
bool ChangeRunner::needsSaving(const ProjectChange &change) const
{
    const auto isEditedAndTouched = [&](const SharedFile &file) {
        return file.edited && touchesFile(change, file.path());
    };
    const auto isInTheWay = [&](const Document *document) {
        return document->needsWriting() && !document->path().isEmpty()
            && (touchesFile(change, document->path()) || (change.carry.map && change.carry.map(document->ownMap())));
    };
    return std::ranges::any_of(m_workspace.library().unsettled(), isEditedAndTouched)
        || (!change.onlyRenames() && std::ranges::any_of(m_workspace.project()->documents(), isInTheWay));
}

bool ChangeRunner::saveAndRun(const Request &request)
{
    if (ask(m_workspace.window(), tr("Save your changes first?"), tr("This involves files that have unsaved changes."),
            {tr("Save All"), tr("Cancel")})
        != 0)
        return false;
    m_files.saveAll([this, request] { run(request); });
    return true;
}

void ChangeRunner::commit(const Request &request, const ProjectChange &change)
{
    DiskStamps before;
    for (const Document *document : m_workspace.project()->documents())
        before.insert(document->path(), DiskStamp::of(document->path()));
    const auto done = std::make_shared<Result<Done>>(failure(tr("it was not finished")));
    m_workspace.startTask(
        change.title,
        [done, change, root = m_project.root(), versions = dataFolder("versions"),
         library = m_workspace.project()->library()](Progress &progress) {
            *done = change.batch.commit(versions, &progress).transform([&](const FileBatch &back) {
                std::ignore = library->refresh(); // It would tell of the files that have moved.
                return Done{
                    {change.title, change.lines, {}, back, change.carryBack, change.carry, change.planBack, true},
                    listEntries(root.reach)};
            });
        },
        // Cancel may come too late, so the outcome decides.
        [this, done, request, change, before](bool cancelled) {
            if (!*done) {
                if (!cancelled)
                    ask(m_workspace.window(), tr("Nothing was changed."), done->error().message(), {tr("OK")});
                if (request.refused)
                    request.refused();
                return;
            }
            carryIntoOpenMaps(change, before);
            if (request.isUndo) {
                m_workspace.notify(Notice{tr("Undone: %1.").arg(undoTitle())});
                m_done.pop_back();
            } else {
                m_done.push_back(std::move(**done));
                if (m_done.size() > kMostChangesKept)
                    m_done.erase(m_done.begin());
                const auto undoIt = [this, count = m_done.size()] {
                    if (m_done.size() == count)
                        undo();
                };
                m_workspace.notify(Notice{tr("Done: %1.").arg(change.title), tr("Undo"), undoIt});
            }
            m_project.refresh();
            m_workspace.updateActions();
            if (request.applied)
                request.applied();
        });
}

/// What is not a renaming comes in as any change on disk does.
void ChangeRunner::carryIntoOpenMaps(const ProjectChange &change, const DiskStamps &before)
{
    for (Editor *editor : change.onlyRenames() ? m_workspace.editors() : std::vector<Editor *>()) {
        Document &document = editor->document();
        DiskWatch &disk = m_files.fileOf(editor).disk();
        const bool wasInStep = before.value(document.path()) == disk.stamp();
        if (const QString path = carriedPath(change, document.path()); path != document.path()) {
            renameRecentMap(document.path(), path);
            document.setPath(path);
        }
        document.rewriteHistory([&change](Map &map) {
            if (std::optional<Map> carried = change.carry.map(map))
                map = std::move(*carried);
        });
        if (wasInStep)
            disk.agree(DiskStamp::of(document.path()));
    }
    m_workspace.library().publish();
    m_workspace.project()->trim();
    m_workspace.watcher().checkSoon();
    emit m_workspace.project()->typesChanged();
}

void ChangeRunner::undo()
{
    // The old bytes are right only while nothing else has come to use the new names.
    const Planner plan = [done = m_done.back(), root = m_project.root()](Progress *progress) -> Result<ProjectChange> {
        if (!done.undo.onlyRenames() || listEntries(root.reach, done.entries, progress) == done.entries)
            return done.undo;
        return done.undo.planBack(progress);
    };
    run({.plan = plan, .isUndo = true});
}

} // namespace lozenge
