#pragma once

#include <waywright/base/result.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>

#include <functional>

namespace waywright {

class JobSystem;

/// A handle to a submitted query, valid until it is cancelled. No ticket is 0.
enum class Ticket : std::uint64_t {};

/// The result of a submitted query.
struct Plan {
    Result<> verdict; ///< The error that Navigator::findPath() would give, if any. The path is then empty.
    Path path;
    std::uint64_t revision = 0; ///< The number of setWorld() calls up to the snapshot that it was planned on.
    bool isStale = false;       ///< A later change to the world affects it.
};

struct PlannerSettings {
    /// How many queries may run in the background at once. With 0 the planner starts no thread. It then searches only
    /// inside update(), one query at a time, so that the same calls deliver each plan in the same frame.
    int threads = 1;
    bool deterministic = false; ///< Has the same effect as 0 threads.
    /// If set, the background work runs as this system's jobs, and the planner starts no thread.
    JobSystem* jobs = nullptr;
};

/// An asynchronous path queue. It answers queries in the background, and tells when an edit makes a plan stale. Call it
/// from one thread at a time.
class Planner {
public:
    /// Called from update(). It may call submit(), replan() and cancel(), also for its own ticket. It must not throw.
    using Callback = std::function<void(Ticket, const Plan&)>;

    explicit Planner(World world, PlannerSettings settings = {});
    Planner(Planner&&) noexcept;
    Planner& operator=(Planner&&) noexcept;
    ~Planner();

    /// Queues a query. Higher priorities start first, and equal ones start in order of submission.
    Ticket submit(PathQuery query, int priority = 0, Callback callback = {});
    /// Runs a query again, from a new start or at a new time if given. The old plan stays until the new one arrives.
    /// Returns false if the ticket is unknown.
    bool replan(Ticket ticket, std::optional<Place> from = {}, std::optional<double> time = {});
    /// Stops the search, and frees the ticket and its plan. Also call it when a plan is no longer needed.
    void cancel(Ticket ticket);

    /// Returns the ticket's latest plan, or null until update() has delivered one. Cancelling the ticket frees it.
    const Plan* poll(Ticket ticket) const;
    bool isPending(Ticket ticket) const;
    std::size_t pendingCount() const;

    /// Sets the snapshot for queries that have not started. Returns the tickets whose plans it makes stale.
    std::vector<Ticket> setWorld(World world);

    /// Delivers the plans that are ready. A planner with no threads first searches for `budget` steps, as counted
    /// by Path::steps, and can pause in the middle of a search. Any overspend comes out of the next budget.
    void update(std::int64_t budget = std::numeric_limits<std::int32_t>::max());
    /// Waits for every pending query, and delivers it.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace waywright
