#pragma once

#include <waywright/base/result.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>

#include <functional>

namespace waywright {

/// Names a query for as long as its planner keeps it. No ticket is 0.
enum class Ticket : std::uint64_t {};

struct Plan {
    Result<> verdict; ///< Fails as Navigator::findPath() does; the path is then empty.
    Path path;
    std::uint64_t revision = 0; ///< How many calls of setWorld() came before the snapshot that it was planned on.
    bool isStale = false;       ///< A later change touched it.
};

struct PlannerSettings {
    int threads = 1;
    /// Searches only inside update(), one at a time, so that equal calls give each answer in the same frame.
    bool deterministic = false;
};

/// Answers path queries in the background, and watches the answers for changes. Use it from one thread at a time.
class Planner {
public:
    /// Called from update(). It may submit, replan and cancel, its own ticket too.
    using Callback = std::function<void(Ticket, const Plan&)>;

    explicit Planner(World world, PlannerSettings settings = {});
    Planner(Planner&&) noexcept;
    Planner& operator=(Planner&&) noexcept;
    ~Planner();

    /// Higher priorities start first, and equal ones in order of submission.
    Ticket submit(PathQuery query, int priority = 0, Callback callback = {});
    /// Asks again, from another start if one is given. The old plan stays until the new one comes. False if the
    /// ticket is unknown.
    bool replan(Ticket ticket, std::optional<Place> from = {}, std::optional<double> time = {});
    /// Stops the search, and forgets the ticket and its plan. Call it too when a plan is no longer needed.
    void cancel(Ticket ticket);

    /// The ticket's latest plan, or null before update() has delivered one. It lasts until the ticket is cancelled.
    const Plan* poll(Ticket ticket) const;
    bool isPending(Ticket ticket) const;
    std::size_t pendingCount() const;

    /// Queries that have not started will see this snapshot. Returns the tickets whose plans it has made stale.
    std::vector<Ticket> setWorld(World world);

    /// Delivers the plans that are ready. A deterministic planner first searches for `budget` steps, as Path::steps
    /// counts them, and pauses mid-search; what it overspends comes out of the next budget.
    void update(std::int64_t budget = std::numeric_limits<std::int32_t>::max());
    /// Waits for every pending query, and delivers it.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace waywright
