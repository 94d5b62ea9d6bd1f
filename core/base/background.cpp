#include "core/base/background.h"

#include <QThreadPool>

namespace lozenge {
namespace {

/// Not Qt's global pool: painting and scaling images wait for that one, so long work there would stall the window.
struct Pools {
    Pools()
    {
        now.setMaxThreadCount(256);
        // Work that has begun ends before the application's fonts and plugins go.
        qAddPostRoutine([] {
            get().later.clear();
            waitForJobs();
        });
    }
    static Pools &get()
    {
        static Pools pools;
        return pools;
    }

    QThreadPool now;
    QThreadPool later;
};

std::function<void()> outOfMemoryHandler;

} // namespace

std::future<void> startJob(Urgency urgency, std::function<void()> job)
{
    // The job lets go of what it captured before the future is ready, however long that is kept.
    const auto task =
        std::make_shared<std::packaged_task<void()>>([job = std::move(job)]() mutable { std::exchange(job, {})(); });
    std::future<void> finished = task->get_future();
    (urgency == Urgency::Now ? Pools::get().now : Pools::get().later).start([task] { (*task)(); });
    return finished;
}

void waitForJobs()
{
    Pools::get().later.waitForDone();
    Pools::get().now.waitForDone();
}

void reportOutOfMemory()
{
    QMetaObject::invokeMethod(
        QCoreApplication::instance(),
        [] {
            if (outOfMemoryHandler)
                outOfMemoryHandler();
        },
        Qt::QueuedConnection);
}

void setOutOfMemoryHandler(std::function<void()> handler) { outOfMemoryHandler = std::move(handler); }

} // namespace lozenge
