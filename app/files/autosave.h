#pragma once

#include "core/edit/document.h"
#include "core/edit/safety/recovery_slot.h"

#include <QTimer>

#include <future>

namespace lozenge {

/// Keeps a recovery copy of a document for as long as it is modified. The copies outlive this object unless
/// discard() was called: only a close that the user agreed to removes them.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Document &document, std::shared_ptr<RecoverySlot> slot, std::function<DiskStamp()> knownStamp);
    ~Autosave() override;

    void discard();

signals:
    void written(lozenge::Document::Revision revision);
    void failed(const lozenge::Error &error);

private:
    void schedule();
    void write();
    void stopWriting();

    Document &m_document;
    std::shared_ptr<RecoverySlot> m_slot;
    std::function<DiskStamp()> m_knownStamp;
    std::optional<Document::Revision> m_copied;
    QTimer m_timer;
    std::shared_ptr<Progress> m_progress; ///< Of the write under way, if any.
    std::future<void> m_writing;
};

} // namespace lozenge
