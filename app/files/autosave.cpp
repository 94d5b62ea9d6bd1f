#include "app/files/autosave.h"

#include <QElapsedTimer>

namespace lozenge {
namespace {

constexpr int kAutosaveDelay = 700; // Milliseconds from an edit.
constexpr int kAutosaveRetry = 5000;

} // namespace

Autosave::Autosave(Document &document, std::shared_ptr<RecoverySlot> slot, std::function<DiskStamp()> knownStamp)
    : m_document(document), m_slot(std::move(slot)), m_knownStamp(std::move(knownStamp))
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(kAutosaveDelay);
    m_timer.callOnTimeout(this, &Autosave::write);
    connect(&document, &Document::fileStateChanged, this, &Autosave::schedule);
    schedule();
}

Autosave::~Autosave() { stopWriting(); }

void Autosave::schedule()
{
    // A running timer is left alone, so that steady editing cannot put the copy off.
    if (!m_document.isModified())
        discard();
    else if (m_copied != m_document.revision() && !m_progress && !m_timer.isActive())
        m_timer.start();
}

void Autosave::write()
{
    m_progress = std::make_shared<Progress>();
    const WorkOrigin origin{m_document.path(), m_document.title(), m_knownStamp()};
    m_writing =
        std::async(std::launch::async,
                   [this, origin, progress = m_progress, slot = m_slot, map = m_document.map(),
                    onDisk = m_document.savedMap(), revision = m_document.revision()] {
                       QElapsedTimer clock;
                       clock.start();
                       const Result<> result = slot->write(map, onDisk, origin, progress.get());
                       QMetaObject::invokeMethod(
                           this, [this, progress, result, revision, took = static_cast<int>(clock.elapsed())] {
                               if (progress != m_progress)
                                   return;
                               m_progress.reset();
                               // A huge map gets at most a third of one core.
                               m_timer.setInterval(result ? std::max(kAutosaveDelay, 2 * took) : kAutosaveRetry);
                               if (result) {
                                   m_copied = revision;
                                   emit written(revision);
                               } else {
                                   emit failed(result.error());
                               }
                               schedule();
                           });
                   });
}

void Autosave::stopWriting()
{
    m_timer.stop();
    if (m_progress)
        std::exchange(m_progress, {})->cancelled = true;
    m_writing = {};
}

void Autosave::discard()
{
    stopWriting();
    m_copied.reset();
    m_slot->discard();
}

} // namespace lozenge
