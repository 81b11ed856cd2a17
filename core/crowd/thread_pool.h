#pragma once

#include <waywright/base/job_system.h>

#include <memory>

namespace waywright::detail {

/// Runs parallel loops: on the game's job system, or on threads that it starts when it first needs them.
class ThreadPool {
public:
    /// Processes the items in [first, last). `worker` is under workers(), and differs between chunks of a loop that run
    /// at the same time. Use it to choose scratch memory, and let no result depend on it.
    using Work = FunctionRef<void(std::size_t first, std::size_t last, std::size_t worker)>;

    /// `threads` includes the caller's thread, and 0 means one for each core. It is ignored if there are `jobs`.
    explicit ThreadPool(int threads, JobSystem* jobs = nullptr);

    std::size_t workers() const { return jobs_ ? jobs_->workers() : 1; }

    /// Splits `count` items into chunks of `grain`, the same on any number of threads, and returns when all are done.
    void forEach(std::size_t count, std::size_t grain, Work work);

private:
    std::unique_ptr<JobSystem> ownThreads_;
    JobSystem* jobs_;
};

} // namespace waywright::detail
