#pragma once

#include "app/files/autosave.h"
#include "app/files/disk_watch.h"

namespace lozenge {

/// Ties one editor to its file: saves it, notices other programs' changes, and keeps its recovery copy.
class OpenFile : public QObject {
    Q_OBJECT

public:
    OpenFile(Workspace &workspace, Editor &editor);

    /// For recovered work, whose copies stay until there are newer ones.
    void keepCopiesIn(std::shared_ptr<RecoverySlot> slot);
    /// Asks first if something would be lost. Calls `then` only when the file has been written.
    void saveTo(const QString &path, const std::function<void()> &then = {});
    /// An undo step.
    void restoreVersion(const QString &versionFile);
    Autosave &autosave() { return *m_autosave; }
    DiskWatch &disk() { return m_disk; }

signals:
    void saved(const QString &path);

private:
    bool acceptsLosses(const QString &path);
    bool acceptsReplacing(const QString &path);

    Workspace &m_workspace;
    Editor &m_editor;
    Document &m_document;
    QStringList m_acceptedLosses;
    DiskWatch m_disk;
    std::unique_ptr<Autosave> m_autosave;
};

} // namespace lozenge
