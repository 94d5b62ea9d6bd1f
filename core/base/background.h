// The one way to start work on another thread. Parallel loops are in parallel.h.
#pragma once

#include <QCoreApplication>
#include <QPointer>

#include <functional>
#include <future>

namespace lozenge {

enum class Urgency : std::uint8_t {
    Now,   ///< Somebody waits for it, so it gets a thread at once.
    Later, ///< It queues with other such work, on as many threads as there are cores.
};

/// The future gives what the job threw. Dropping it does not wait.
std::future<void> startJob(Urgency urgency, std::function<void()> job);

/// From any thread. The handler is called on the application's.
void reportOutOfMemory();
void setOutOfMemoryHandler(std::function<void()> handler);

/// Runs work() later, and then done(its result) on the application's thread if `context` still exists.
/// The window stays usable meanwhile, so `work` must capture values only.
template <class Work, class Done>
void runInBackground(QObject *context, Work work, Done done)
{
    startJob(Urgency::Later, [alive = QPointer(context), work = std::move(work), done = std::move(done)]() mutable {
        try {
            auto result = std::make_shared<std::invoke_result_t<Work>>(work());
            QMetaObject::invokeMethod(QCoreApplication::instance(), [alive, result, done]() mutable {
                if (alive)
                    done(std::move(*result));
            });
        } catch (const std::bad_alloc &) {
            reportOutOfMemory();
        }
    });
}

/// Returns when no job runs or waits.
void waitForJobs();

} // namespace lozenge
