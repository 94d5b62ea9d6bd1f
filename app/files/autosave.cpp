#include "app/files/autosave.h"

#include "app/files/disk_watch.h"
#include "core/base/background.h"
#include "core/project/saving.h"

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

Autosave::~Autosave()
{
    cancelWrite();
    if (m_lastJob.valid())
        m_lastJob.wait();
}

Autosave::Contents Autosave::contents() const { return {m_document.revision(), unsavedFilesOf(m_document).size()}; }

void Autosave::flush()
{
    if (!m_document.isModified() || m_copied == contents())
        return;
    cancelWrite();
    write();
    m_lastJob.wait();
}

void Autosave::schedule()
{
    // A running timer is left alone, so that steady editing cannot put the copy off.
    if (!m_document.isModified())
        discard();
    else if (!m_progress && !m_timer.isActive() && m_copied != contents())
        m_timer.start();
}

void Autosave::enqueue(std::function<void()> job)
{
    m_lastJob = startJob(Urgency::Now, [before = m_lastJob, job = std::move(job)] {
        if (before.valid())
            before.wait();
        job();
    });
}

void Autosave::write()
{
    m_progress = std::make_shared<Progress>();
    m_mayHaveCopies = true;
    WorkOrigin origin{m_document.path(), m_document.title(), {}, m_document.isTileset()};
    if (!origin.path.isEmpty())
        origin.stamps.insert(origin.path, m_disk.stamp());
    std::vector<SharedValue> edited;
    for (const SharedFile &file : unsavedFilesOf(m_document)) {
        edited.push_back(file.value);
        origin.stamps.insert(file.path(), file.stamp);
    }
    enqueue(
        [this, progress = m_progress, slot = m_slot, map = m_document.ownMap(), edited, origin, copied = contents()] {
            QElapsedTimer clock;
            clock.start();
            Result<> result;
            try {
                result = slot->write(map, edited, origin, progress.get());
            } catch (const std::bad_alloc &) {
                result = failure(tr("There is not enough memory."));
            }
            QMetaObject::invokeMethod(this, [this, progress, result, copied, took = static_cast<int>(clock.elapsed())] {
                if (progress == m_progress)
                    finishWrite(result, copied, took);
            });
        });
}

void Autosave::finishWrite(const Result<> &result, Contents copied, int milliseconds)
{
    m_progress.reset();
    // A huge map gets at most half of one core.
    m_timer.setInterval(result ? std::max(kAutosaveDelay, milliseconds) : kAutosaveRetry);
    if (result) {
        m_copied = copied;
        emit written(copied.first);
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
