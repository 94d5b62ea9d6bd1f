#include "core/project/file_watcher.h"

#include "core/base/background.h"
#include "core/project/document.h"
#include "core/project/project.h"

namespace lozenge {
namespace {

/// A file that is replaced by renaming drops out of the watcher, so its folder is watched too.
QSet<QString> worthWatching(const QStringList &paths)
{
    constexpr qsizetype kMostFiles = 2000; // The rest are checked when their folder changes.
    QSet<QString> wanted;
    for (const QString &path : paths) {
        wanted.insert(QFileInfo(path).path());
        if (wanted.size() < kMostFiles)
            wanted.insert(path);
    }
    wanted.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
    return wanted;
}

} // namespace

FileWatcher::FileWatcher(Project &project, std::function<bool()> isHeld)
    : m_project(project), m_isHeld(std::move(isHeld))
{
    // Programs write in several steps; wait until they have been quiet for a moment.
    m_settle.setSingleShot(true);
    m_settle.setInterval(150);
    m_settle.callOnTimeout(this, &FileWatcher::check);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this](const QString &path) {
        m_watcher.removePath(path); // It may be another file by now.
        m_settle.start();
    });
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &FileWatcher::checkSoon);
    connect(project.library().get(), &Library::fileJoined, this, &FileWatcher::checkSoon);
}

void FileWatcher::checkSoon()
{
    if (!m_settle.isActive())
        m_settle.start();
}

void FileWatcher::watchAlso(const QString &key, const QStringList &paths)
{
    m_others.insert(key, paths);
    checkSoon();
}

void FileWatcher::check()
{
    if (m_checking || m_isHeld()) {
        m_settle.start();
        return;
    }
    QStringList paths;
    for (const Document *document : m_project.documents())
        paths.append(document->path());
    paths.removeAll(QString());
    for (const QStringList &others : std::as_const(m_others))
        paths += others;
    m_checking = true;
    runInBackground(
        this,
        [paths, library = m_project.library()] {
            std::vector<Error> errors;
            try {
                errors = library->refresh();
            } catch (const std::bad_alloc &) {
                reportOutOfMemory();
            }
            return std::pair(errors, worthWatching(paths + library->paths()));
        },
        [this](const std::pair<std::vector<Error>, QSet<QString>> &found) {
            m_checking = false;
            watch(found.second);
            for (const Error &error : found.first)
                emit imageFailed(error);
            if (m_isHeld()) {
                m_settle.start();
                return;
            }
            m_project.library()->publish();
            emit checked();
        });
}

void FileWatcher::watch(QSet<QString> wanted)
{
    QStringList stale = m_watcher.files() + m_watcher.directories();
    stale.removeIf([&wanted](const QString &path) { return wanted.remove(path); });
    if (!stale.isEmpty())
        m_watcher.removePaths(stale);
    // A file may have changed between being looked at and being watched.
    if (!wanted.isEmpty() && m_watcher.addPaths(wanted.values()).size() < wanted.size())
        checkSoon();
}

} // namespace lozenge
