#pragma once

#include <cstddef>
#include <functional>

namespace lozenge {

using IndexedJob = std::function<void(std::size_t)>;

/// Calls job(0) to job(count - 1), in any order, and returns when all are done. Other cores join in, unless they are
/// serving another caller.
void forEachInParallel(std::size_t count, const IndexedJob &job);
/// Likewise, but they are only woken once the first jobs show that there is more than a few milliseconds of work.
void forEachInParallelIfSlow(std::size_t count, const IndexedJob &job);

/// For tests of the jobs: runs `work`, during which each loop of its thread has its first jobs on that many threads,
/// whatever the machine and however quick they are. Returns how many loops were shared.
int forceThreads(unsigned threads, const std::function<void()> &work);

} // namespace lozenge
