#include "app/files/autosave.h"

#include "app/files/disk_watch.h"

#include <QElapsedTimer>

namespace lozenge {
namespace {

constexpr int kAutosaveDelay = 700; // Milliseconds from an edit.
constexpr int kAutosaveRetry = 5000;

} // namespace

Autosave::Autosave(Document &document, const DiskWatch &disk, std::shared_ptr<RecoverySlot> slot)
    : m_document(document), m_disk(disk), m_slot(std::move(slot))
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(kAutosaveDelay);
    m_timer.callOnTimeout(this, &Autosave::write);
    connect(&document, &Document::fileStateChanged, this, &Autosave::schedule);
    schedule();
}

Autosave::~Autosave() { cancelWrite(); }

void Autosave::schedule()
{
    // A running timer is left alone, so that steady editing cannot put the copy off.
    if (!m_document.isModified())
        discard();
    else if (m_copied != m_document.revision() && !m_progress && !m_timer.isActive())
        m_timer.start();
}

void Autosave::enqueue(std::function<void()> job)
{
    m_lastJob = std::async(std::launch::async, [before = std::move(m_lastJob), job = std::move(job)]() mutable {
        before = {}; // Waits for it.
        std::exchange(job, {})();
    });
}

void Autosave::write()
{
    m_progress = std::make_shared<Progress>();
    m_mayHaveCopies = true;
    enqueue([this, progress = m_progress, slot = m_slot, map = m_document.map(), onDisk = m_disk.onDisk(),
             origin = WorkOrigin{m_document.path(), m_document.title(), m_disk.stamps()},
             revision = m_document.revision()] {
        QElapsedTimer clock;
        clock.start();
        Result<> result;
        try {
            result = slot->write(map, onDisk, origin, progress.get());
        } catch (const std::bad_alloc &) {
            result = failure(tr("There is not enough memory."));
        }
        QMetaObject::invokeMethod(this, [this, progress, result, revision, took = static_cast<int>(clock.elapsed())] {
            if (progress == m_progress)
                finishWrite(result, revision, took);
        });
    });
}

void Autosave::finishWrite(const Result<> &result, Document::Revision revision, int milliseconds)
{
    m_progress.reset();
    // A huge map gets at most half of one core.
    m_timer.setInterval(result ? std::max(kAutosaveDelay, milliseconds) : kAutosaveRetry);
    if (result) {
        m_copied = revision;
        emit written(revision);
    } else {
        emit failed(result.error());
    }
    schedule();
}

void Autosave::cancelWrite()
{
    m_timer.stop();
    if (m_progress)
        std::exchange(m_progress, {})->cancelled = true;
}

void Autosave::discard()
{
    cancelWrite();
    m_copied.reset();
    if (std::exchange(m_mayHaveCopies, false))
        enqueue([slot = m_slot] { slot->discard(); });
}

} // namespace lozenge
