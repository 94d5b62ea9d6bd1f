#include "app/files/disk_watch.h"

#include "core/project/external_tilesets.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/fallout/game_folders.h"
#include "widgets/workspace.h"

#include <QApplication>
#include <QPointer>

namespace lozenge {
namespace {

QString diskBanner(const QString &path) { return "disk " + path; }

} // namespace

LoadOptions usersLoadOptions() { return {.gameFolders = gameFolders()}; }

DiskWatch::DiskWatch(Workspace &workspace, Editor &editor)
    : m_workspace(workspace), m_editor(editor), m_document(editor.document())
{
    // Programs write in several steps; wait until they have been quiet for a moment.
    m_settle.setSingleShot(true);
    m_settle.setInterval(200);
    m_settle.callOnTimeout(this, &DiskWatch::check);
    const auto checkSoon = [this] {
        if (!m_settle.isActive())
            m_settle.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, checkSoon);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, checkSoon); // Network drives send no news.
    connect(&m_document, &Document::mapChanged, this, &DiskWatch::meetTilesets);
    for (const QString &path : files())
        m_stamps.insert(path, DiskStamp::of(path));
    m_settle.start();
}

void DiskWatch::assume(const DiskStamps &stamps) { m_stamps.insert(stamps); }

/// The map's own comes last.
QStringList DiskWatch::files() const
{
    QStringList paths = externalTilesets(m_document.map()).keys();
    if (!m_document.path().isEmpty())
        paths.append(m_document.path());
    return paths;
}

Map DiskWatch::onDisk() const { return forgettingTilesets(m_document.savedMap(), m_lost.values()); }

bool DiskWatch::hasForeignChanges(const QString &path) const
{
    const DiskStamp now = DiskStamp::of(path);
    return now.exists() && now != m_stamps.value(path);
}

bool DiskWatch::isEdited(const QString &path) const
{
    if (path == m_document.path())
        return m_document.isModified() && m_unedited != m_document.revision();
    return unsavedTilesets(m_document.map(), m_document.savedMap()).contains(path);
}

/// A tileset that joins the map has just been read from its file, or written to it.
void DiskWatch::meetTilesets()
{
    for (const Cow<Tileset> &tileset : externalTilesets(m_document.map())) {
        const QString &path = tileset->source.path;
        if (m_stamps.contains(path))
            continue;
        if (m_stamps.insert(path, DiskStamp::of(path))->exists())
            m_document.markTilesetSaved(tileset);
        m_settle.start();
    }
}

/// A file that is replaced by renaming drops out of the watcher, so its folder is watched too.
void DiskWatch::watch()
{
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty())
        m_watcher.removePaths(old);
    for (const QString &file : files()) {
        for (const QString &path : {file, QFileInfo(file).path()}) {
            if (QFile::exists(path))
                m_watcher.addPath(path);
        }
    }
}

void DiskWatch::check()
{
    watch();
    for (const QString &path : files()) {
        // Dialogs, tasks and drags hold on to the map that they began with.
        if (m_workspace.isBusy() || QApplication::activeModalWidget() || m_editor.canvas().isDragging()) {
            m_settle.start();
            return;
        }
        const DiskStamp now = DiskStamp::of(path);
        if (now == m_stamps.value(path)) {
            agree(path, now);
        } else if (!m_announced.contains(path) || now != m_announced[path]) {
            m_announced.insert(path, now);
            react(path);
        }
    }
}

void DiskWatch::react(const QString &path)
{
    const QString name = QFileInfo(path).fileName();
    if (!m_announced[path].exists()) {
        lose(path);
        m_editor.showBanner(diskBanner(path),
                            {tr("%1 is no longer on disk. Save to write it again.").arg(name), {{tr("OK"), {}}}});
    } else if (isEdited(path)) {
        m_editor.showBanner(diskBanner(path),
                            {tr("%1 was changed by another program, and you have changes of your own.").arg(name),
                             {{tr("Load Theirs"), [this, path] { reload(path); }},
                              {tr("Keep Mine"), [this, path] { keepMine(path); }}}});
    } else {
        reload(path);
    }
}

void DiskWatch::lose(const QString &path)
{
    if (!m_document.isModified())
        m_unedited = m_document.revision();
    m_lost.insert(path);
    m_document.markUnsaved(m_document.savedMap());
}

void DiskWatch::refuse(const QString &path, const Error &error)
{
    lose(path);
    m_announced.insert(path, DiskStamp::of(path));
    m_editor.showBanner(diskBanner(path),
                        {tr("The file on disk cannot be read, so your version stays open. %1").arg(error.message()),
                         {{tr("Keep Mine"), [this, path] { keepMine(path); }}}});
}

void DiskWatch::keepMine(const QString &path)
{
    m_unedited.reset();
    agree(path, m_announced.value(path, m_stamps.value(path)));
    m_document.markUnsaved(forgettingTilesets(m_document.savedMap(), {path}));
}

/// There is no more to ask about this state of the file.
void DiskWatch::agree(const QString &path, DiskStamp stamp)
{
    m_stamps.insert(path, stamp);
    m_announced.remove(path);
    m_editor.hideBanner(diskBanner(path));
    if (m_lost.remove(path) && m_lost.isEmpty() && m_unedited)
        m_document.markSaved(m_document.path(), m_document.savedMap(), *std::exchange(m_unedited, {}));
}

void DiskWatch::noteWritten(const Map &map, const DiskStamps &written)
{
    const QMap<QString, Cow<Tileset>> tilesets = externalTilesets(map);
    m_unedited.reset();
    for (const QString &path : written.keys()) {
        agree(path, written[path]);
        if (tilesets.contains(path))
            m_document.markTilesetSaved(tilesets[path]);
    }
    // After Save As, the old file is no longer ours to ask about.
    for (const QString &path : m_announced.keys()) {
        if (!files().contains(path))
            agree(path, m_stamps.value(path));
    }
    m_settle.start();
}

void DiskWatch::reload(const QString &path)
{
    if (path == m_document.path())
        reloadMap();
    else
        reloadTileset(path);
}

void DiskWatch::reloadTileset(const QString &path)
{
    m_workspace.runTask(
        tr("Opening %1").arg(QFileInfo(path).fileName()), [path](Progress &) { return loadTileset(path); },
        [self = QPointer(this), this, path, stamp = DiskStamp::of(path)](Result<Tileset> loaded) {
            const Cow<Tileset> old = self ? externalTilesets(m_document.map()).value(path) : Cow<Tileset>();
            if (!old.get() || (!loaded && !old->loadError.isEmpty()))
                return;
            if (!loaded) {
                refuse(path, loaded.error());
                return;
            }
            loaded->source = old->source;
            const Cow fresh(std::move(*loaded));
            m_document.markTilesetSaved(fresh);
            m_document.rewriteHistory([&](Map &map) { putExternalTileset(map, fresh); });
            agree(path, stamp);
        });
}

void DiskWatch::reloadMap()
{
    const QString path = m_document.path();
    DiskStamps before;
    for (const QString &file : files())
        before.insert(file, DiskStamp::of(file));
    m_workspace.runTask(
        tr("Opening %1").arg(m_document.title()),
        [path, options = usersLoadOptions()](Progress &progress) mutable {
            options.progress = &progress;
            return loadMap(path, options);
        },
        [self = QPointer(this), this, path, before](Result<Map> loaded) {
            if (!self)
                return;
            if (!loaded) {
                refuse(path, loaded.error());
                return;
            }
            // Undoing the reload brings back edits of a tileset, but not an outdated reading of its file.
            QMap<QString, Cow<Tileset>> unedited = externalTilesets(*loaded);
            for (const QString &edited : unsavedTilesets(m_document.map(), onDisk()))
                unedited.remove(edited);
            m_document.rewriteHistory([&](Map &map) {
                for (const Cow<Tileset> &tileset : std::as_const(unedited))
                    putExternalTileset(map, tileset);
            });
            m_unedited.reset();
            for (const QString &file : before.keys())
                agree(file, before[file]);
            m_document.apply(tr("Reload"), std::move(*loaded), Selection{m_document.selection().layerId});
            m_document.markSaved(path, m_document.map(), m_document.revision());
        });
}

} // namespace lozenge
