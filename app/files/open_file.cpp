#include "app/files/open_file.h"

#include "core/edit/safety/versions.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/editor.h"
#include "widgets/settings.h"
#include "widgets/workspace.h"

#include <QApplication>
#include <QPointer>
#include <QSettings>

namespace lozenge {

LoadOptions usersLoadOptions() { return {.gameFolders = QSettings().value("fallout/gameFolders").toStringList()}; }

OpenFile::OpenFile(Workspace &workspace, Editor &editor)
    : m_workspace(workspace), m_editor(editor), m_document(editor.document())
{
    // Programs write in several steps; wait until they have been quiet for a moment.
    m_settle.setSingleShot(true);
    m_settle.setInterval(200);
    m_settle.callOnTimeout(this, &OpenFile::checkDisk);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_settle.isActive())
            m_settle.start();
    });
    start(DiskStamp::of(m_document.path()));
}

void OpenFile::start(DiskStamp stamp, std::shared_ptr<RecoverySlot> slot)
{
    m_stamp = m_announced = stamp;
    if (!slot)
        slot = RecoverySlot::create(dataFolder("recovery"));
    m_autosave = std::make_unique<Autosave>(m_document, std::move(slot), [this] { return m_stamp; });
    connect(m_autosave.get(), &Autosave::written, this, [this] { m_editor.hideBanner("recovery"); });
    connect(m_autosave.get(), &Autosave::failed, this, [this](const Error &error) {
        m_editor.showBanner("recovery",
                            {tr("No recovery copy could be written, so save often. %1").arg(error.message()), {}});
    });
    if (!m_document.path().isEmpty()) {
        watch();
        m_settle.start();
    }
}

/// A file that is replaced by renaming drops out of the watcher, so its folder is watched too.
void OpenFile::watch()
{
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty())
        m_watcher.removePaths(old);
    for (const QString &path : {m_document.path(), QFileInfo(m_document.path()).path()}) {
        if (QFile::exists(path))
            m_watcher.addPath(path);
    }
}

void OpenFile::checkDisk()
{
    // Dialogs, tasks and drags hold on to the map that they began with.
    if (m_workspace.isBusy() || QApplication::activeModalWidget() || m_editor.canvas().isDragging()) {
        m_settle.start();
        return;
    }
    watch();
    const DiskStamp now = DiskStamp::of(m_document.path());
    if (now == m_stamp)
        m_editor.hideBanner("disk");
    if (now == std::exchange(m_announced, now) || now == m_stamp)
        return;
    if (!now.exists()) {
        m_document.markUnsaved(m_document.savedMap());
        m_editor.showBanner(
            "disk", {tr("%1 is no longer on disk. Save to write it again.").arg(m_document.title()), {{tr("OK"), {}}}});
    } else if (!m_document.isModified()) {
        reload();
    } else {
        m_editor.showBanner(
            "disk",
            {tr("%1 was changed by another program, and you have changes of your own.").arg(m_document.title()),
             {{tr("Load Theirs"), [this] { reload(); }}, {tr("Keep Mine"), [this] { keepMine(); }}}});
    }
}

void OpenFile::keepMine()
{
    m_stamp = m_announced;
    m_document.markUnsaved(m_document.savedMap());
}

void OpenFile::load(const QString &source, const std::function<void(Result<Map>)> &take)
{
    m_workspace.runTask(
        tr("Opening %1").arg(m_document.title()),
        [path = m_document.path(), source, options = usersLoadOptions()](Progress &progress) mutable {
            options.progress = &progress;
            options.bytesFrom = source;
            return loadMap(path, options);
        },
        [self = QPointer(this), take](Result<Map> map) {
            if (self)
                take(std::move(map));
        });
}

void OpenFile::reload()
{
    load({}, [this, stamp = DiskStamp::of(m_document.path())](Result<Map> map) {
        if (!map) {
            m_editor.showBanner(
                "disk",
                {tr("The file on disk cannot be read, so your version stays open. %1").arg(map.error().message()),
                 {{tr("Keep Mine"), [this] { keepMine(); }}}});
            m_document.markUnsaved(m_document.savedMap());
            return;
        }
        m_editor.hideBanner("disk");
        m_stamp = m_announced = stamp;
        m_document.apply(tr("Reload"), std::move(*map), Selection{m_document.selection().layerId});
        m_document.markSaved(m_document.path(), m_document.map(), m_document.revision());
    });
}

void OpenFile::restoreVersion(const QString &versionFile)
{
    load(versionFile, [this](Result<Map> map) {
        if (!map) {
            m_workspace.notify(map.error());
            return;
        }
        m_document.apply(tr("Restore Earlier Version"), std::move(*map), Selection{m_document.selection().layerId});
        m_workspace.notify(Notice{tr("Restored. Save to keep it, or undo.")});
    });
}

bool OpenFile::mayWrite(const QString &path)
{
    const QString name = QFileInfo(path).fileName();
    if (const DiskStamp now = DiskStamp::of(path); path == m_document.path() && now.exists() && now != m_stamp) {
        if (ask(&m_editor, tr("%1 was changed by another program.").arg(name),
                tr("Saving replaces those changes. You could bring them back from File > Earlier Versions."),
                {tr("Replace"), tr("Cancel")})
            != 0)
            return false;
    }
    const QStringList losses = lossesOnSaving(m_document.map(), path);
    if (losses.isEmpty() || losses == m_acceptedLosses)
        return true;
    if (ask(&m_editor, tr("%1 cannot hold all of this map.").arg(name), losses.join(u'\n'),
            {tr("Save Anyway"), tr("Cancel")})
        != 0)
        return false;
    m_acceptedLosses = losses;
    return true;
}

void OpenFile::saveTo(const QString &path, const std::function<void()> &then)
{
    if (!mayWrite(path))
        return;
    const Map map = m_document.map();
    const auto outcome = std::make_shared<Result<DiskStamp>>(failure(tr("the save was not finished"), path));
    m_workspace.startTask(
        tr("Saving %1").arg(QFileInfo(path).fileName()),
        [path, map, outcome, onDisk = m_document.savedMap(), versions = dataFolder("versions")](Progress &progress) {
            keepVersion(versions, path);
            *outcome =
                saveMap(map, path, {.onDisk = &onDisk, .progress = &progress}).map([&] { return DiskStamp::of(path); });
        },
        // Cancel may come too late to stop the write, so the outcome decides.
        [self = QPointer(this), this, path, map, outcome, then, revision = m_document.revision()](bool cancelled) {
            if (!self || (!*outcome && cancelled))
                return;
            if (!*outcome) {
                ask(&m_editor, tr("The map was not saved."), outcome->error().message(), {tr("OK")});
                return;
            }
            m_stamp = m_announced = **outcome;
            m_editor.hideBanner("disk");
            m_document.markSaved(path, map, revision);
            watch();
            emit saved(path);
            if (then)
                then();
        });
}

} // namespace lozenge
