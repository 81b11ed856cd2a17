#include "grid/stepping_out.h"

namespace waywright::detail::grid {
namespace {

/// Finds out whether the occupant of a cell can make way, if need be by pushing others on.
class RoomSearch {
public:
    explicit RoomSearch(const CrowdState& crowd) : crowd_(crowd), occupants_(crowd.occupancy().occupants) {}

    bool hasRoom(CellIndex start) {
        if (occupants_[start] == noAgent)
            return true;
        if (const auto known = known_.find(start); known != known_.end())
            return known->second;
        PooledVector<CellIndex> reached{start};
        PooledHashSet<CellIndex> seen{start};
        bool isFound = false;
        for (std::size_t done = 0; done < reached.size() && !isFound; ++done) {
            const CellIndex cell = reached[done];
            forEachExit(crowd_.navGridOf(crowd_.agents[occupants_[cell]]).exits(cell), [&](int direction) {
                const CellIndex next = GridLayout::step(cell, direction);
                const auto known = known_.find(next);
                if (occupants_[next] == noAgent || (known != known_.end() && known->second))
                    isFound = true;
                else if (known == known_.end() && seen.insert(next).second)
                    reached.push_back(next);
            });
        }
        // A search that fails has failed for every cell that it reached.
        for (const CellIndex cell : std::span(reached).first(isFound ? 1 : reached.size()))
            known_.emplace(cell, isFound);
        return isFound;
    }

private:
    const CrowdState& crowd_;
    const CellArray<AgentIndex>& occupants_;
    PooledHashMap<CellIndex, bool> known_;
};

} // namespace

PooledVector<AgentIndex> updateWaysOut(CrowdState& crowd, ThreadPool& pool) {
    if (std::ranges::all_of(crowd.navGrids, [](const auto& navGrid) { return navGrid->freshWalls().empty(); }))
        return {};
    PooledVector<AgentIndex> inside = crowd.select(pool, [&](const SolverAgent& agent) {
        return !crowd.navGridOf(agent).freshWalls().empty() && crowd.navGridOf(agent).isCovered(agent.index);
    });
    RoomSearch search(crowd);
    for (std::size_t gridIndex = 0; gridIndex < crowd.navGrids.size(); ++gridIndex) {
        const NavGrid& navGrid = *crowd.navGrids[gridIndex];
        if (navGrid.freshWalls().empty())
            continue;
        const bool isInUse = std::ranges::any_of(inside, [&](AgentIndex agentIndex) {
            const SolverAgent& agent = crowd.agents[agentIndex];
            return agent.navGridIndex == gridIndex && navGrid.isInWall(agent.index);
        });
        PooledVector<CellIndex> full;
        for (const CellIndex exit : navGrid.exitsFromCover())
            if (isInUse && !search.hasRoom(exit))
                full.push_back(exit);
        if (!isInUse)
            unshare(crowd.navGrids[gridIndex]).setFreshWalls({});
        else if (!std::ranges::equal(full, navGrid.fullExits()))
            unshare(crowd.navGrids[gridIndex]).setFullExits(full);
        else
            continue;
        for (const AgentIndex agentIndex : inside)
            if (SolverAgent& agent = crowd.agents[agentIndex]; agent.navGridIndex == gridIndex)
                agent.staleness = Staleness::Lost;
    }
    sortBy(inside, [&](AgentIndex agentIndex) {
        const SolverAgent& agent = crowd.agents[agentIndex];
        return std::pair(crowd.navGridOf(agent).stepsToOpen(agent.index), agentIndex);
    });
    return inside;
}

} // namespace waywright::detail::grid
