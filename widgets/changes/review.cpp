#include "widgets/changes/review.h"

#include "core/base/background.h"
#include "core/formats/conflict_file.h"
#include "core/project/file_watcher.h"
#include "widgets/workspace.h"

#include <ranges>

namespace lozenge {
namespace {

constexpr QLatin1StringView kConflictBanner{"conflicts"};

/// A tileset's tab holds it under its file's name, and a merge without.
Result<Map> withTheirSide(const Conflicts &conflicts, Map map, bool isTileset, const Change &conflict)
{
    if (!isTileset)
        return conflicts.withTheirs(map, conflict);
    const Tileset old = *map.tilesets.front().tileset;
    return conflicts.withTheirs(mapAround(old), conflict).transform([&](const Map &merged) {
        map.tilesets.front().tileset = merged.tilesets.front().tileset;
        map.tilesets.front().tileset.edit().source = old.source;
        return map;
    });
}

} // namespace

Review::Review(Workspace &workspace, Editor &editor) : QObject(&editor), m_workspace(workspace), m_editor(editor)
{
    m_edited.setSingleShot(true);
    m_edited.setInterval(100);
    m_edited.callOnTimeout(this, &Review::compare);
    connect(&editor.document(), &Document::mapChanged, this, [this] {
        if (isComparing())
            m_edited.start();
    });
    connect(&editor.document(), &Document::fileStateChanged, this, &Review::storeConflicts, Qt::QueuedConnection);
    connect(&workspace.watcher(), &FileWatcher::checked, this, &Review::readConflicts);
    readConflicts();
}

Review *Review::of(const Editor *editor)
{
    return editor ? editor->findChild<Review *>(QString(), Qt::FindDirectChildrenOnly) : nullptr;
}

void Review::compareWith(const QString &title, Map version)
{
    m_title = title;
    m_version = std::move(version);
    m_shown = {};
    compare();
}

void Review::stop()
{
    m_version.reset();
    wipe = 0;
    ++m_comparisons;
    showConflicts();
}

void Review::compare()
{
    if (!m_version)
        return;
    const Map after = m_editor.document().ownMap();
    runInBackground(
        this, [before = *m_version, after] { return compareMaps(before, after); },
        [this, after, number = ++m_comparisons](Comparison comparison) {
            if (number != m_comparisons)
                return;
            m_shown = std::move(comparison);
            m_after = after;
            emit changed();
        });
}

void Review::revert(const std::vector<Change> &changes)
{
    m_editor.document().run(
        tr("Revert Change"), [before = *m_version, changes](const Map &map, const Selection &, Progress &) {
            return withChangesReverted(before, map, [&changes](const Change &change) {
                return std::ranges::any_of(changes, [&change](const Change &chosen) { return chosen.isAbout(change); });
            });
        });
}

void Review::revertSelection()
{
    m_editor.document().run(
        tr("Revert Selection"), [before = *m_version](const Map &map, const Selection &selection, Progress &) {
            const auto standsInSelection = [&](const Map &version, const Change &change) {
                const Layer *layer = version.findLayer(change.layerId);
                const int index = layer && !selection.cells.empty() ? layer->objects.indexOf(change.objectId) : -1;
                return index >= 0
                    && selection.cells.contains(
                        map.grid().pick(map.objectProjection()(WorldPoint{} + layer->objects[index].position)).cell);
            };
            const Map aligned = compareMaps(before, map).before;
            return withChangesReverted(before, map, [&](Change &change) {
                if (change.subject == Change::Subject::Object)
                    return selection.objects.contains(change.objectId) || standsInSelection(map, change)
                        || standsInSelection(aligned, change);
                change.cells.intersect(selection.cells);
                return !change.cells.empty();
            });
        });
}

void Review::readConflicts()
{
    const QString path = m_editor.document().path();
    const DiskStamp stamp = path.isEmpty() ? DiskStamp() : DiskStamp::of(conflictFileOf(path));
    if (std::exchange(m_conflictStamp, stamp) == stamp)
        return;
    m_conflicts.reset();
    showConflicts();
    if (!stamp.exists())
        return;
    runInBackground(
        this,
        [path, options = m_workspace.loadOptions()] {
            return loadConflicts(path, options).transform([](const Conflicts &conflicts) {
                return std::pair(conflicts, compareMaps(conflicts.theirs, conflicts.ours));
            });
        },
        [this, stamp](const Result<std::pair<Conflicts, Comparison>> &read) {
            if (stamp != m_conflictStamp)
                return;
            if (!read) {
                m_editor.showBanner(kConflictBanner,
                                    {tr("A merge left conflicts that cannot be read. %1").arg(read.error().message()),
                                     {{tr("OK"), {}}}});
                return;
            }
            std::tie(m_conflicts, m_allConflicts) = *read;
            m_settledOnDisk = m_conflicts->settled;
            showConflicts();
            if (m_workspace.editor() == &m_editor && showsConflicts() && !m_editor.document().isTileset())
                emit m_workspace.panelRequested("changes");
        });
}

void Review::showConflicts()
{
    std::vector<Change> open;
    for (const auto [place, conflict] : std::views::enumerate(m_allConflicts.changes)) {
        if (m_conflicts && !m_conflicts->settled.contains(static_cast<int>(place)))
            open.push_back(conflict);
    }
    if (open.empty()) {
        m_editor.hideBanner(kConflictBanner);
    } else {
        const auto settling = [this, first = open.front()](bool takesTheirs) {
            // Later, as the click takes this banner down, and settling puts up the next.
            return [=, this] { QTimer::singleShot(0, this, [=, this] { settle({first}, takesTheirs); }); };
        };
        const QString count =
            open.size() == 1 ? tr("A merge left a conflict.") : tr("A merge left %L1 conflicts.").arg(open.size());
        m_editor.showBanner(kConflictBanner,
                            {count + u' ' + tr("Theirs → yours, %1").arg(open.front().text()),
                             {{tr("Keep Mine"), settling(false)}, {tr("Take Theirs"), settling(true)}}});
    }
    if (!isComparing()) {
        m_shown = {m_allConflicts.before, std::move(open)};
        m_after = m_conflicts ? m_conflicts->ours : Map();
        emit changed();
    }
}

void Review::settle(const std::vector<Change> &conflicts, bool takesTheirs)
{
    if (!m_conflicts)
        return;
    QSet<int> places;
    for (const auto [place, known] : std::views::enumerate(m_allConflicts.changes)) {
        if (std::ranges::any_of(conflicts, [&known](const Change &chosen) { return chosen.isAbout(known); }))
            places.insert(static_cast<int>(place));
    }
    const auto mark = [self = QPointer(this), places](bool forward) {
        if (!self || !self->m_conflicts)
            return;
        self->m_conflicts->settled =
            forward ? self->m_conflicts->settled + places : self->m_conflicts->settled - places;
        self->showConflicts();
        QMetaObject::invokeMethod(self, &Review::storeConflicts, Qt::QueuedConnection);
    };
    Document &document = m_editor.document();
    document.run(takesTheirs ? tr("Take Theirs") : tr("Keep Mine"),
                 [all = *m_conflicts, conflicts, takesTheirs, mark,
                  isTileset = document.isTileset()](Map map, const Selection &, Progress &) {
                     Result<Map> settled = std::move(map);
                     for (const Change &conflict : conflicts | std::views::take(takesTheirs ? conflicts.size() : 0))
                         settled = settled.and_then(
                             [&](const Map &now) { return withTheirSide(all, now, isTileset, conflict); });
                     return settled.transform([&mark](const Map &result) {
                         Edited edited(result);
                         edited.effect = mark;
                         return edited;
                     });
                 });
}

/// A conflict is settled on disk only once the map is, so that closing without saving leaves it open.
void Review::storeConflicts()
{
    const Document &document = m_editor.document();
    if (!m_conflicts || m_conflicts->settled == m_settledOnDisk || document.isModified())
        return;
    m_settledOnDisk = m_conflicts->settled;
    const bool isDone = m_settledOnDisk.size() == std::ssize(m_allConflicts.changes);
    m_workspace.runTask(
        tr("Saving %1").arg(document.title()),
        [conflicts = *m_conflicts, path = document.path(), isDone](Progress &) -> Result<> {
            if (!isDone)
                return saveConflicts(conflicts, path);
            return QFile::remove(conflictFileOf(path)) ? Result<>()
                                                       : failure(tr("could not be removed"), conflictFileOf(path));
        },
        [self = QPointer(this), &workspace = m_workspace, path = document.path()](const Result<> &stored) {
            if (self)
                self->m_conflictStamp = DiskStamp::of(conflictFileOf(path));
            if (!stored)
                workspace.notify(stored.error());
        });
}

} // namespace lozenge
