#include "core/base/parallel.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <latch>
#include <thread>
#include <utility>
#include <vector>

namespace lozenge {
namespace {

/// Threads that sleep until a caller shares its jobs. The caller works too, and never waits for one that has not woken.
class Crew {
public:
    /// The caller is one of the threads.
    explicit Crew(unsigned threads)
    {
        for (unsigned i = 1; i < threads; ++i)
            m_threads.emplace_back([this](const std::stop_token &stop) { serve(stop); });
    }

    /// False, with nothing done, while it has another caller's jobs.
    bool share(std::size_t first, std::size_t end, const IndexedJob &job)
    {
        std::unique_lock lock(m_mutex);
        if (m_job)
            return false;
        m_job = &job;
        m_next = first;
        m_end = end;
        m_hasJobs.notify_all();
        work(lock);
        m_isIdle.wait(lock, [this] { return m_running == 0; });
        m_job = nullptr;
        if (m_fault)
            std::rethrow_exception(std::exchange(m_fault, nullptr));
        return true;
    }

private:
    void serve(const std::stop_token &stop)
    {
        std::unique_lock lock(m_mutex);
        while (m_hasJobs.wait(lock, stop, [this] { return m_next < m_end; }))
            work(lock);
    }

    void work(std::unique_lock<std::mutex> &lock)
    {
        while (m_next < m_end) {
            const std::size_t index = m_next++;
            ++m_running;
            lock.unlock();
            try {
                (*m_job)(index);
                lock.lock();
            } catch (...) {
                lock.lock();
                m_fault = std::current_exception();
                m_next = m_end;
            }
            --m_running;
        }
        m_isIdle.notify_one();
    }

    std::mutex m_mutex;
    std::condition_variable_any m_hasJobs;
    std::condition_variable m_isIdle;
    const IndexedJob *m_job = nullptr;
    std::size_t m_next = 0;
    std::size_t m_end = 0;
    int m_running = 0;
    std::exception_ptr m_fault;
    std::vector<std::jthread> m_threads; ///< Last, so that they end first.
};

struct ForcedSharing {
    unsigned threads = 0;
    int loops = 0;
};

thread_local ForcedSharing forcedSharing;

void shareByForce(std::size_t count, const IndexedJob &job)
{
    const std::size_t threads = std::min<std::size_t>(count, forcedSharing.threads);
    std::latch allBegun(static_cast<std::ptrdiff_t>(threads));
    Crew(forcedSharing.threads).share(0, count, [&](std::size_t index) {
        if (index < threads)
            allBegun.arrive_and_wait();
        job(index);
    });
    ++forcedSharing.loops;
}

void runJobs(std::size_t count, const IndexedJob &job, std::chrono::microseconds worthSharing)
{
    if (forcedSharing.threads > 1 && count > 1) {
        shareByForce(count, job);
        return;
    }
    constexpr unsigned kMostThreads = 8;
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t done = 0; done < count; job(done++)) {
        const std::size_t left = count - done;
        const bool isSlow = done == 0 ? worthSharing.count() == 0
                                      : (std::chrono::steady_clock::now() - start) * left > worthSharing * done;
        if (left > 1 && isSlow) {
            static Crew crew(std::min(std::thread::hardware_concurrency(), kMostThreads));
            if (crew.share(done, count, job))
                return;
        }
    }
}

} // namespace

void forEachInParallel(std::size_t count, const IndexedJob &job) { runJobs(count, job, {}); }

void forEachInParallelIfSlow(std::size_t count, const IndexedJob &job)
{
    runJobs(count, job, std::chrono::microseconds(2500));
}

int forceThreads(unsigned threads, const std::function<void()> &work)
{
    forcedSharing = {threads};
    work();
    return std::exchange(forcedSharing, {}).loops;
}

} // namespace lozenge
