#include "widgets/tilesets/art_watcher.h"

#include "core/edit/tilesets/tileset_edits.h"
#include "core/formats/file_paths.h"
#include "widgets/background.h"
#include "widgets/canvas/canvas.h"
#include "widgets/editor.h"
#include "widgets/tilesets/art_dialogs.h"
#include "widgets/workspace.h"

#include <QGuiApplication>

namespace lozenge {
namespace {

/// Some systems spend a file descriptor on each. The rest are checked when their folder changes, and when the user
/// comes back from another program.
constexpr std::size_t kMostWatchedFiles = 100;
constexpr int kQuietMilliseconds = 150;

} // namespace

ArtWatcher::ArtWatcher(Workspace &workspace, Editor &editor)
    : QObject(&editor), m_workspace(workspace), m_editor(editor)
{
    for (QTimer *timer : {&m_edited, &m_settle}) {
        timer->setSingleShot(true);
        timer->setInterval(kQuietMilliseconds);
    }
    m_edited.callOnTimeout(this, &ArtWatcher::listFiles);
    m_settle.callOnTimeout(this, &ArtWatcher::checkFiles);
    const auto settle = [this] { m_settle.start(); };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, settle);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, settle);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, settle);
    connect(&editor.document(), &Document::mapChanged, this, [this](const Map &before) {
        // Listing reads every object, so it waits, unless an image may be new and has to be stamped as it is now.
        const Map &map = m_editor.document().map();
        m_edited.start(map.tilesets.size() != before.tilesets.size() || map.nextLayerId != before.nextLayerId
                           ? 0
                           : kQuietMilliseconds);
    });
    listFiles();
    m_opened = true;
}

void ArtWatcher::listFiles()
{
    const Document &document = m_editor.document();
    offerToAdjust();
    std::vector<ArtFile> files = artFilesOf(document.map());
    if (files == m_files)
        return;
    m_files = std::move(files);
    const FilePaths paths(document.path());
    for (const ArtFile &file : m_files) {
        // A template may have waited in the brush or the clipboard while its file changed.
        const bool mayBeStale = m_opened && file.kind == ArtFile::Kind::Template && !file.missing;
        if (!m_stamps.contains(file.path) && (!file.missing || paths.mayOpen(file.path)))
            m_stamps.insert(file.path, mayBeStale ? DiskStamp() : DiskStamp::of(file.path));
    }
    watchFiles();
    offerToLocate();
    m_settle.start();
}

/// A file that is replaced by renaming drops out of the watcher, so this is done again after each change.
void ArtWatcher::watchFiles()
{
    QSet<QString> wanted;
    for (std::size_t i = 0; i < m_files.size(); ++i) {
        const QString &path = m_files[i].path;
        if (!m_stamps.contains(path))
            continue;
        wanted.insert(QFileInfo(path).path());
        if (i < kMostWatchedFiles)
            wanted.insert(path);
    }
    for (const QString &path : m_watcher.files() + m_watcher.directories()) {
        if (!wanted.remove(path))
            m_watcher.removePath(path);
    }
    for (const QString &path : std::as_const(wanted)) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

void ArtWatcher::checkFiles()
{
    if (m_workspace.isBusy() || m_editor.canvas().isDragging()) {
        m_settle.start();
        return;
    }
    watchFiles();
    for (const ArtFile &file : m_files) {
        // Tilesets can be edited here too, so they are the business of whatever saves the map.
        if (file.kind == ArtFile::Kind::Tileset || !m_stamps.contains(file.path))
            continue;
        const DiskStamp now = DiskStamp::of(file.path);
        if (std::exchange(m_stamps[file.path], now) != now && now.exists())
            reread(file);
    }
}

void ArtWatcher::reread(const ArtFile &file)
{
    runInBackground(
        this, [map = m_editor.document().map(), file] { return rereadArt(map, file); },
        [this, path = file.path, stamp = m_stamps.value(file.path)](Result<std::function<void(Map &)>> update) {
            if (stamp != m_stamps.value(path))
                return;
            if (update)
                m_editor.document().refresh("art " + path, std::move(*update));
            else
                m_workspace.notify(update.error());
        });
}

void ArtWatcher::offerToAdjust()
{
    const Map &map = m_editor.document().map();
    const auto entry =
        std::ranges::find_if(map.tilesets, [&](const MapTileset &each) { return misfitsImage(map, each.firstGid); });
    const QString name = entry == map.tilesets.end()
        ? QString()
        : tr("The image of tileset “%1” has changed in size, so cells may show other tiles than they did.")
              .arg(entry->tileset->name);
    if (std::exchange(m_misfit, name) == name)
        return;
    if (name.isEmpty()) {
        m_editor.hideBanner("misfit");
        return;
    }
    const auto adjust = [this, firstGid = entry->firstGid] {
        m_workspace.canvas()->toolContext().applyInBackground(tr("Renumber Tiles"),
                                                              [map = m_editor.document().map(), firstGid] {
                                                                  Map adjusted = map;
                                                                  adjustToImage(adjusted, firstGid);
                                                                  return adjusted;
                                                              });
    };
    m_editor.showBanner("misfit", {name, {{tr("Keep Tiles in Place"), adjust}, {tr("Ignore"), {}}}});
}

void ArtWatcher::offerToLocate()
{
    QStringList missing;
    for (const ArtFile &file : m_files) {
        if (file.missing)
            missing.append(file.path);
    }
    if (std::exchange(m_missing, missing) == missing)
        return;
    if (missing.isEmpty()) {
        m_editor.hideBanner("missingArt");
        return;
    }
    const ArtFile first = *std::ranges::find(m_files, true, &ArtFile::missing);
    const QString name = QFileInfo(first.path).fileName();
    QString text = m_stamps.value(first.path).exists()
        ? tr("%1 cannot be read.").arg(name)
        : tr("%1 was not found in %2.").arg(name, QFileInfo(first.path).path());
    if (missing.size() > 1)
        text += u' ' + tr("%L1 files are missing in all.").arg(missing.size());
    m_editor.showBanner("missingArt", {text, {{tr("Locate…"), [this, first] { locate(first); }}, {tr("Ignore"), {}}}});
}

void ArtWatcher::locate(const ArtFile &file)
{
    const QStringList filters{tilesetFilter(), tr("Templates (*.tx *.tj)"), imageFilter()};
    const QString title = tr("Locate %1").arg(QFileInfo(file.path).fileName());
    const QString path = askForArtFile(m_workspace, title, filters[static_cast<int>(file.kind)]);
    // The banner comes back, and goes again once nothing is missing.
    m_missing.clear();
    offerToLocate();
    if (path.isEmpty())
        return;
    m_workspace.runTask(
        title, [map = m_editor.document().map(), file, path](Progress &) { return relocate(map, file, path); },
        [this, title](Result<Map> map) {
            if (map)
                m_editor.document().apply(title, std::move(*map));
            else
                m_workspace.notify(map.error());
            listFiles();
        });
}

} // namespace lozenge
