#include "knot.h"

#include <unordered_set>

namespace waywright::detail::grid {

Knot::Knot(const Throng& throng, AgentIndex stalled, std::size_t mostCells, std::size_t mostMembers) : throng_(throng) {
    const std::vector<AgentIndex>& occupants = throng.presence().occupants;
    std::vector<const Ground*> grounds;
    bool hasNewGround = false;
    const auto include = [&](Index cell) {
        if (contains(cell))
            return;
        if (cells_.size() >= mostCells || members_.size() >= mostMembers) {
            isClosed_ = false;
            return;
        }
        places_.emplace(cell, static_cast<int>(cells_.size()));
        cells_.push_back(cell);
        if (occupants[cell] == nobody)
            return;
        members_.push_back({occupants[cell], cell, cell});
        if (const Ground* ground = &throng.groundOf(throng.walkers[occupants[cell]]);
            std::ranges::find(grounds, ground) == grounds.end()) {
            grounds.push_back(ground);
            hasNewGround = true;
        }
    };
    include(throng.walkers[stalled].index);
    for (std::size_t done = 0; done < cells_.size() && isClosed_;) {
        // A member of a new kind may have ways out of the cells already passed.
        if (std::exchange(hasNewGround, false))
            done = 0;
        const Index cell = cells_[done++];
        Exits exits = 0;
        for (const Ground* ground : grounds)
            exits |= ground->exits(cell);
        forEachExit(exits, [&](int direction) { include(throng.lattice.step(cell, direction)); });
    }
}

void Knot::setTargets() {
    besides_.resize(cells_.size());
    inward_.resize(cells_.size());
    for (std::size_t place = 0; place < cells_.size(); ++place)
        for (int direction = 0; direction < stay; ++direction)
            if (const auto next = places_.find(throng_.lattice.step(cells_[place], direction)); next != places_.end()) {
                besides_[place][direction] = next->second;
                inward_[place] |= 1U << direction;
            }

    std::unordered_set<Index> claimed;
    for (AgentIndex member = 0; member < std::ssize(members_); ++member) {
        Member& it = members_[member];
        const Walker& walker = throng_.walkers[it.agent];
        steps_.push_back(stepsFrom(member, it.start));
        const auto place = places_.find(walker.destination);
        const bool isInReach = place != places_.end() && steps_.back()[place->second] != unreached;
        const bool isWanted = member == 0 || (walker.claim != Claim::Idle && !walker.isYielding && !walker.isQueuing);
        if (isInReach && isWanted && !claimed.contains(walker.destination))
            it = {it.agent, it.start, walker.destination, true};
        else if (member == 0)
            it = {it.agent, it.start, furthestOnWay(steps_.back()), true};
        if (it.mustArrive)
            claimed.insert(it.target);
        if (it.target != it.start)
            steps_.back() = stepsFrom(member, it.target);
    }
}

std::vector<float> Knot::stepsFrom(AgentIndex member, Index cell) const {
    std::vector<float> steps(cells_.size(), unreached);
    std::vector<int> reached{places_.at(cell)};
    steps[reached.front()] = 0;
    for (std::size_t done = 0; done < reached.size(); ++done) {
        const int place = reached[done];
        forEachExit(exitsOf(member, place), [&](int direction) {
            if (const int next = besides_[place][direction]; steps[next] == unreached) {
                steps[next] = steps[place] + 1;
                reached.push_back(next);
            }
        });
    }
    return steps;
}

Index Knot::furthestOnWay(const std::vector<float>& steps) const {
    const Walker& walker = throng_.walkers[members_.front().agent];
    const auto costOn = [&](Index cell) { return throng_.costOnFrom(walker, throng_.lattice.cellOf(cell)); };
    Index furthest = walker.index;
    for (std::size_t place = 0; place < cells_.size(); ++place)
        if (steps[place] != unreached && costOn(cells_[place]) < costOn(furthest))
            furthest = cells_[place];
    return furthest;
}

} // namespace waywright::detail::grid
