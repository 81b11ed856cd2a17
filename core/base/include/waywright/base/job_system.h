#pragma once

#include <waywright/base/function_ref.h>

#include <cstddef>

namespace waywright {

/// The game's own threads, for a crowd or a planner to use instead of starting any. It must outlive them. No result
/// depends on which worker runs what, or on how many there are.
class JobSystem {
public:
    using LoopBody = FunctionRef<void(std::size_t index, std::size_t worker)>;

    JobSystem() = default;
    JobSystem(const JobSystem&) = delete;
    JobSystem& operator=(const JobSystem&) = delete;
    virtual ~JobSystem() = default;

    /// How many jobs can run at once, counting the caller of parallelFor() if it helps. It is at least 1, and constant.
    virtual std::size_t workers() const = 0;

    /// Calls `body` once for each index below `count`, in any order, and returns when all have returned. `worker` must
    /// be below workers(), and must differ between those calls of one loop that run at the same time.
    virtual void parallelFor(std::size_t count, LoopBody body) = 0;

    /// Arranges for `job(argument)` to be called exactly once, on any thread, and returns true without waiting for it.
    /// A job never waits for another. Return false to refuse: a planner then searches inside its update().
    virtual bool runInBackground(void (* /*job*/)(void*), void* /*argument*/) { return false; }
};

} // namespace waywright
