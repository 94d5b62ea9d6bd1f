#pragma once

#include "core/project/document.h"
#include "core/project/recovery_slot.h"

#include <QTimer>

#include <future>

namespace lozenge {

class DiskWatch;

/// Keeps a recovery copy of a document for as long as it is modified. The copies outlive this object unless
/// discard() was called: only a close that the user agreed to removes them.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Document &document, const DiskWatch &disk, std::shared_ptr<RecoverySlot> slot);
    /// Cancels a write, and waits for it and for a discard.
    ~Autosave() override;

    void discard();
    /// Returns once the copy is as new as the document: for when the program is about to be ended.
    void flush();

signals:
    void written(lozenge::Document::Revision revision);
    void failed(const lozenge::Error &error);

private:
    /// The revision, and how many edited shared files go with it.
    using Contents = std::pair<Document::Revision, std::size_t>;

    Contents contents() const;
    void schedule();
    void write();
    void finishWrite(const Result<> &result, Contents copied, int milliseconds);
    void cancelWrite();
    /// Runs it on another thread, after the jobs before it. The window never waits for the disk.
    void enqueue(std::function<void()> job);

    Document &m_document;
    const DiskWatch &m_disk;
    std::shared_ptr<RecoverySlot> m_slot;
    bool m_mayHaveCopies = true;
    std::optional<Contents> m_copied;
    QTimer m_timer;
    std::shared_ptr<Progress> m_progress; ///< Of the write under way, if any.
    std::shared_future<void> m_lastJob;
};

} // namespace lozenge
