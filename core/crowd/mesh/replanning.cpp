#include "mesh/phases.h"

namespace waywright::detail::mesh {
namespace {

/// In search steps a tick.
constexpr std::int64_t minBudget = 3000;
constexpr std::int64_t budgetPerAgent = 4;
/// Searches run in parallel in batches of a fixed size, so that the number of threads cannot change who is served.
constexpr std::size_t searchesPerBatch = 2;
/// However dear the searches are, this share of the agents that have nothing to walk on is served in each tick.
constexpr std::size_t ticksToServeNeeded = 40;
/// One very dear search holds up the others for at most this many ticks.
constexpr std::int64_t maxDebtInTicks = 2;

bool takesSamePortals(const SolverAgent& agent, const PathCorridor& other) {
    const auto& own = agent.corridor().portals;
    // The agent may be just before or just past a seam.
    const auto isAhead = [&](const auto& portal) { return portal.first > agent.progress.along + agent.lengthScale(); };
    const auto ahead = static_cast<std::size_t>(std::ranges::count_if(own, isAhead));
    const auto isSame = [](const auto& one, const auto& two) { return one.second == two.second; };
    return other.portals.size() >= ahead && other.portals.size() <= own.size() &&
           std::equal(other.portals.rbegin(), other.portals.rend(), own.rbegin(), isSame);
}

} // namespace

std::int64_t searchBudgetOf(const CrowdState& crowd) {
    return std::max<std::int64_t>(minBudget, budgetPerAgent * std::ssize(crowd.agents));
}

void chargeSearch(CrowdState& crowd, std::int64_t steps) {
    crowd.searchCredit = std::max(crowd.searchCredit - steps, -maxDebtInTicks * searchBudgetOf(crowd));
}

void requestPath(const CrowdState& crowd, SolverAgent& agent, PathRequest request) {
    if (agent.path.request == PathRequest::None)
        agent.path.requestedAt = crowd.now;
    agent.path.request = std::max(agent.path.request, request);
    agent.path.hasStrayed = false;
}

void requestWayBack(const CrowdState& crowd, SolverAgent& agent, PathRequest request) {
    const bool hasOtherCause = agent.path.request > PathRequest::Review && !agent.path.hasStrayed;
    requestPath(crowd, agent, request);
    agent.path.hasStrayed = !hasOtherCause;
}

void serveRequest(const Context& context, SolverAgent& agent) {
    PathCorridor corridor = findCorridor(context, agent);
    const bool isReview = std::exchange(agent.path.request, PathRequest::None) == PathRequest::Review;
    const PathCorridor& own = agent.corridor();
    if (isReview && corridor.isPartial == own.isPartial && takesSamePortals(agent, corridor) &&
        (own.isPartial ? corridor.end == own.end : corridor.length() > 0.9 * agent.remaining()))
        return;
    agent.step.effort.replans += agent.path.isForOldGoal ? 0 : 1;
    agent.congestion = {.nextReview = agent.congestion.nextReview};
    setCorridor(context, agent, makePooled<PathCorridor>(std::move(corridor)));
}

void serveRequestIfCheap(const Context& context, SolverAgent& agent) {
    if (context.crowd.hasQueuedRequests || context.crowd.searchCredit <= 0)
        return;
    context.scratch.searchSteps = 0;
    serveRequest(context, agent);
    chargeSearch(context.crowd, context.scratch.searchSteps);
}

void serveRequests(const SimState& sim, CrowdState& crowd, Workspace& workspace) {
    PooledVector<std::uint32_t>& queue = workspace.agenda.requesting;
    std::erase_if(queue, [&](std::uint32_t index) {
        return crowd.agents[index].path.request == PathRequest::None || crowd.agents[index].deadlock.isMember;
    });
    using Entry = std::pair<double, std::uint32_t>;
    PooledVector<Entry> byDeadline;
    std::size_t needed = 0;
    for (const std::uint32_t index : queue) {
        const PathState& path = crowd.agents[index].path;
        const double patience = path.request == PathRequest::Needed ? 0 : path.request == PathRequest::Replace ? 2 : 10;
        byDeadline.emplace_back(path.requestedAt + patience, index);
        needed += path.request == PathRequest::Needed ? 1 : 0;
    }
    std::ranges::make_heap(byDeadline, std::greater());
    PooledVector<std::uint32_t> batch;
    for (std::size_t owed = needed / ticksToServeNeeded; !byDeadline.empty() && (crowd.searchCredit > 0 || owed > 0);) {
        batch.clear();
        for (; !byDeadline.empty() && batch.size() < std::max(searchesPerBatch, owed); byDeadline.pop_back()) {
            std::ranges::pop_heap(byDeadline, std::greater());
            batch.push_back(byDeadline.back().second);
        }
        owed = 0;
        for (Scratch& scratch : workspace.threads)
            scratch.searchSteps = 0;
        sim.pool->forEach(batch.size(), searchesPerBatch, [&](std::size_t first, std::size_t last, std::size_t worker) {
            for (const std::uint32_t index : std::span(batch).subspan(first, last - first))
                serveRequest({sim, crowd, workspace.threads[worker]}, crowd.agents[index]);
        });
        for (const Scratch& scratch : workspace.threads)
            chargeSearch(crowd, scratch.searchSteps);
    }
    crowd.hasQueuedRequests = !byDeadline.empty();
}

} // namespace waywright::detail::mesh
