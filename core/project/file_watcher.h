#pragma once

#include "core/base/result.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>

namespace lozenge {

class Project;

/// The one watcher of a project's library and documents. It has the library read again what other programs change.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    /// No map changes while `isHeld` says so: dialogs, tasks and drags hold on to the map that they began with.
    FileWatcher(Project &project, std::function<bool()> isHeld);

    /// Also for when there may be news that the system does not send, as from a network drive.
    void checkSoon();
    /// Watches these files and folders too, in place of those given under that key before.
    void watchAlso(const QString &key, const QStringList &paths);

signals:
    /// The library is up to date. Whoever follows a file of another kind now compares its stamp.
    void checked();
    void imageFailed(const lozenge::Error &error);

private:
    void check();
    void watch(QSet<QString> wanted);

    Project &m_project;
    std::function<bool()> m_isHeld;
    QHash<QString, QStringList> m_others;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
    bool m_checking = false;
};

} // namespace lozenge
