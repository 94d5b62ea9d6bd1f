#pragma once

#include "app/files/autosave.h"

#include <QFileSystemWatcher>

namespace lozenge {

class Editor;
class Workspace;

/// With the game folders that the user named.
LoadOptions usersLoadOptions();

/// Ties one editor to its file: saves it, notices other programs' changes, and keeps its recovery copy.
class OpenFile : public QObject {
    Q_OBJECT

public:
    OpenFile(Workspace &workspace, Editor &editor);

    /// Says which state of the file the document came from, and where its recovery copies are, if it has some.
    void start(DiskStamp stamp, std::shared_ptr<RecoverySlot> slot = {});
    /// Asks first if something would be lost. Calls `then` only when the file has been written.
    void saveTo(const QString &path, const std::function<void()> &then = {});
    /// Both are undo steps.
    void reload();
    void restoreVersion(const QString &versionFile);
    Autosave &autosave() { return *m_autosave; }

signals:
    void saved(const QString &path);

private:
    bool mayWrite(const QString &path);
    void watch();
    void checkDisk();
    void keepMine();
    void load(const QString &source, const std::function<void(Result<Map>)> &take);

    Workspace &m_workspace;
    Editor &m_editor;
    Document &m_document;
    DiskStamp m_stamp;     ///< The state that the document is based on, or that the user agreed to overwrite.
    DiskStamp m_announced; ///< The last other state that has been dealt with.
    QStringList m_acceptedLosses;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
    std::unique_ptr<Autosave> m_autosave;
};

} // namespace lozenge
