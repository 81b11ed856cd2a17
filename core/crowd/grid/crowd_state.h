#pragma once

#include "grid/nav_grid.h"
#include "grid/renumbering.h"
#include "grid/solver_agent.h"
#include "grid/stamped_density.h"
#include "grid/traffic.h"
#include "lazy_cache.h"

namespace waywright::detail::grid {

/// The chunk size of parallel loops. Fewer agents would not repay waking a thread.
inline constexpr std::size_t agentsPerChunk = 1024;

/// The grid solver's agents, goals and NavGrids, with the occupancy, density and traffic that are derived from them.
class CrowdState {
public:
    /// The fields that are derived from the agents' positions.
    struct Occupancy {
        CellArray<AgentIndex> occupants;
        StampedDensity density;  ///< The density of all agents and soft obstacles.
        StampedDensity standing; ///< The density of soft obstacles, and of agents that are parked or blocked.
        StampedDensity soft;     ///< The density of soft obstacles alone.
    };

    GridLayout layout;
    std::vector<std::shared_ptr<NavGrid>> navGrids; ///< One for each set of movement modes in use.
    std::vector<SolverAgent> agents;                ///< In a large crowd, those that are near each other come together.
    GoalTable goals;
    PooledVector<GoalIndex> gatherings; ///< All goals that have one, and some that have lost theirs.
    /// For each gathering with members to seat, the way to its vacancies. Empty between steps.
    PooledMap<GoalIndex, std::shared_ptr<const FlowField>> vacancyFields;
    bool hasStaleSharedFields = false;
    double reach = 0;
    float densityWeight = 0; ///< b / a, since all costs are kept in units of a.
    std::uint64_t seed = 0;
    std::int64_t step = 0; ///< The number of steps begun.

    AgentIndex size() const { return static_cast<AgentIndex>(agents.size()); }
    const NavGrid& navGridOf(const SolverAgent& agent) const { return *navGrids[agent.navGridIndex]; }
    /// Traffic is only a forecast, so it never weighs more than it does at b = a.
    float trafficWeight() const { return std::min(densityWeight, 1.0F); }
    /// The field that leads the agent to its goal, its own or a shared one, or null.
    const FlowField* fieldOf(const SolverAgent& agent) const {
        return agent.followsSharedField ? goals[agent.goalIndex].sharedField.get() : agent.flowField.get();
    }
    /// The agent's remaining cost from a cell near it.
    float costToGo(const SolverAgent& agent, Cell cell) const;
    /// The same in each direction from its own cell.
    std::array<float, 9> costsAround(const SolverAgent& agent) const;

    /// The agents for which `isWanted(const SolverAgent&)` holds, in order. It is called in parallel.
    template <class IsWanted>
    PooledVector<AgentIndex> select(ThreadPool& pool, IsWanted isWanted) const {
        PooledVector<PooledVector<AgentIndex>> chunks(agents.size() / agentsPerChunk + 1);
        pool.forEach(agents.size(), agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
            PooledVector<AgentIndex> wanted;
            for (std::size_t agentIndex = first; agentIndex < last; ++agentIndex)
                if (isWanted(agents[agentIndex]))
                    wanted.push_back(static_cast<AgentIndex>(agentIndex));
            chunks[first / agentsPerChunk] = std::move(wanted);
        });
        for (const PooledVector<AgentIndex>& chunk : std::span(chunks).subspan(1))
            chunks.front().insert(chunks.front().end(), chunk.begin(), chunk.end());
        return std::move(chunks.front());
    }

    /// These two are built on first use. Call them before changing what they derive from, then update or reset them.
    Occupancy& occupancy() const {
        return occupancy_.get([&] { return makeOccupancy(); });
    }
    Traffic& traffic() const {
        return traffic_.get([&] { return makeTraffic(); });
    }
    void resetOccupancy() { occupancy_.reset(); }

    /// Drops every flow field.
    void setLayout(const GridLayout& next);
    /// Returns the positions at which an obstacle has appeared or gone.
    PooledVector<Vec2> setSoftObstacles(PooledVector<Vec2> obstacles);

    void add(const SolverAgent& agent);
    void remove(const Renumbering& renumbering);
    /// Sorts the agents by page, so that a pass over them goes through memory in order.
    Renumbering sortByPlace(ThreadPool& pool);
    /// Frees the cell of an agent that is about to be removed.
    void vacate(SolverAgent& agent);
    /// Moves the agent one cell. The occupants are valid again only once all of a step's moves are made.
    void shift(AgentIndex agentIndex, int direction);
    /// Returns the agent that had stepped into the cell that this one goes back to, if any. Undo its move too.
    AgentIndex undoMove(AgentIndex agentIndex);
    /// Puts the agent on a free cell, with no move under way.
    void place(AgentIndex agentIndex, Cell cell);
    void setStanding(SolverAgent& agent, bool isStanding);
    void setDestination(SolverAgent& agent, CellIndex destination);
    /// Sets the destination of an agent that has seats.
    void setSeated(SolverAgent& agent, bool isSeated);
    /// Makes the agent's present cell its destination, and drops its flow field.
    void settle(SolverAgent& agent);
    void dropFlowField(SolverAgent& agent);
    /// The agent must have no flow field.
    void setFlowField(SolverAgent& agent, std::shared_ptr<const FlowField> flowField);
    /// Measures the agent's progress by its new field from now on.
    void resetBestCost(SolverAgent& agent) const;
    /// Removes the part of the route that the agent has passed from the traffic.
    void trimRoute(SolverAgent& agent);

    void transferWith(Archive& archive, std::size_t agentCount, bool isUnderWay);

private:
    Occupancy makeOccupancy() const;
    Traffic makeTraffic() const;

    PooledVector<Vec2> softObstacles_; ///< In cells.
    LazyCache<Occupancy> occupancy_;
    LazyCache<Traffic> traffic_;
    LazyCache<std::vector<SolverAgent>> spareAgents_; ///< Memory to sort into.
};

} // namespace waywright::detail::grid
