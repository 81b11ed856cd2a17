#include "grid/deadlock.h"

namespace waywright::detail::grid {

Deadlock::Deadlock(const CrowdState& crowd, AgentIndex stalled, std::size_t maxCells, std::size_t maxMembers)
    : crowd_(crowd) {
    const CellArray<AgentIndex>& occupants = crowd.occupancy().occupants;
    PooledVector<const NavGrid*> navGrids;
    bool hasNewNavGrid = false;
    const auto include = [&](CellIndex cell) {
        if (contains(cell))
            return;
        if (cells_.size() >= maxCells || members_.size() >= maxMembers) {
            isClosed_ = false;
            return;
        }
        localIndices_.emplace(cell, static_cast<int>(cells_.size()));
        cells_.push_back(cell);
        if (occupants[cell] == noAgent)
            return;
        members_.push_back({occupants[cell], cell, cell});
        if (const NavGrid* navGrid = &crowd.navGridOf(crowd.agents[occupants[cell]]);
            std::ranges::find(navGrids, navGrid) == navGrids.end()) {
            navGrids.push_back(navGrid);
            hasNewNavGrid = true;
        }
    };
    include(crowd.agents[stalled].index);
    for (std::size_t done = 0; done < cells_.size() && isClosed_;) {
        // A member with another NavGrid may have exits from the cells already visited.
        if (std::exchange(hasNewNavGrid, false))
            done = 0;
        const CellIndex cell = cells_[done++];
        Exits exits = 0;
        for (const NavGrid* navGrid : navGrids)
            exits |= navGrid->exits(cell);
        forEachExit(exits, [&](int direction) { include(GridLayout::step(cell, direction)); });
    }
}

void Deadlock::setTargets() {
    neighbours_.resize(cells_.size());
    inward_.resize(cells_.size());
    for (std::size_t local = 0; local < cells_.size(); ++local)
        for (int direction = 0; direction < stay; ++direction)
            if (const auto next = localIndices_.find(GridLayout::step(cells_[local], direction));
                next != localIndices_.end()) {
                neighbours_[local][direction] = next->second;
                inward_[local] |= 1U << direction;
            }

    PooledHashSet<CellIndex> claimed;
    for (AgentIndex member = 0; member < std::ssize(members_); ++member) {
        Member& it = members_[member];
        const SolverAgent& agent = crowd_.agents[it.agentIndex];
        steps_.push_back(stepsFrom(member, it.start));
        const auto local = localIndices_.find(agent.destination);
        const bool isInReach = local != localIndices_.end() && steps_.back()[local->second] != unreached;
        // One that has seats can take another, so it need not come back to its own.
        const bool isWanted =
            member == 0 || (agent.claim != Claim::Idle && !agent.isYielding && !agent.isQueuing && !agent.hasSeats);
        if (isInReach && isWanted && !claimed.contains(agent.destination))
            it = {it.agentIndex, it.start, agent.destination, true};
        else if (member == 0)
            it = {it.agentIndex, it.start, furthestOnPath(steps_.back()), true};
        if (it.mustArrive)
            claimed.insert(it.target);
        if (it.target != it.start)
            steps_.back() = stepsFrom(member, it.target);
    }
}

PooledVector<float> Deadlock::stepsFrom(AgentIndex member, CellIndex cell) const {
    PooledVector<float> steps(cells_.size(), unreached);
    PooledVector<int> reached{localIndices_.at(cell)};
    steps[reached.front()] = 0;
    for (std::size_t done = 0; done < reached.size(); ++done) {
        const int local = reached[done];
        forEachExit(exitsOf(member, local), [&](int direction) {
            if (const int next = neighbours_[local][direction]; steps[next] == unreached) {
                steps[next] = steps[local] + 1;
                reached.push_back(next);
            }
        });
    }
    return steps;
}

CellIndex Deadlock::furthestOnPath(const PooledVector<float>& steps) const {
    const SolverAgent& agent = crowd_.agents[members_.front().agentIndex];
    const auto costToGo = [&](CellIndex cell) { return crowd_.costToGo(agent, GridLayout::cellOf(cell)); };
    // On open ground, a cell at the edge may be a dead end only because the deadlock ends there. Getting its occupant
    // out would be a hard puzzle that nobody needs solved.
    const auto isFalseDeadEnd = [&](std::size_t local) {
        return std::has_single_bit(exitsOf(0, static_cast<int>(local))) &&
               std::popcount(navGridOf(0).exits(cells_[local])) > 2;
    };
    CellIndex furthest = agent.index;
    for (std::size_t local = 0; local < cells_.size(); ++local)
        if (steps[local] != unreached && !isFalseDeadEnd(local) && costToGo(cells_[local]) < costToGo(furthest))
            furthest = cells_[local];
    return furthest;
}

} // namespace waywright::detail::grid
