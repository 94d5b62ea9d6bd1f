#pragma once

#include "app/files/autosave.h"
#include "app/files/disk_watch.h"
#include "core/project/saving.h"

namespace lozenge {

/// Ties one editor to its file: saves it, notices other programs' changes, and keeps its recovery copy.
class OpenFile : public QObject {
    Q_OBJECT

public:
    OpenFile(Workspace &workspace, Editor &editor);

    /// For recovered work, whose copies stay until there are newer ones.
    void keepCopiesIn(std::shared_ptr<RecoverySlot> slot);
    /// With the edited tilesets and templates that it uses, or only those if `path` is empty. Asks first if something
    /// would be lost. Calls `then` only when all has been written.
    void saveTo(const QString &path, const std::function<void()> &then = {});
    /// Of the document's own file, or of a tileset or template that it uses. An undo step.
    void restoreVersion(const QString &path, const QString &versionFile);
    void reload();
    Autosave &autosave() { return *m_autosave; }
    DiskWatch &disk() { return m_disk; }

signals:
    void saved(const QString &path);
    /// Other maps were written again, to suit a tileset that was saved.
    void renumbered(const lozenge::DiskStamps &before, const lozenge::DiskStamps &after);

private:
    bool acceptsLosses(const QString &path);
    bool acceptsReplacing(const QString &path);
    /// Empty if the user cancels.
    std::optional<FileBatch> agreedPartOf(const Renumbering &renumbering);
    void write(const SavePlan &plan, const std::function<void()> &then);

    Workspace &m_workspace;
    Editor &m_editor;
    Document &m_document;
    QStringList m_acceptedLosses;
    DiskWatch m_disk;
    std::unique_ptr<Autosave> m_autosave;
};

} // namespace lozenge
