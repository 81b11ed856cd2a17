#include "grid/crowd_state.h"

#include <numeric>

namespace waywright::detail::grid {
namespace {

void addOccupancy(CrowdState::Occupancy& occupancy, const SolverAgent& agent, AgentIndex agentIndex, int sign) {
    if (sign > 0 ? agent.presence != Presence::HasLeft : occupancy.occupants[agent.index] == agentIndex)
        occupancy.occupants.edit(agent.index) = sign > 0 ? agentIndex : noAgent;
    occupancy.density.add(agent.cell, sign);
    if (agent.isStanding)
        occupancy.standing.add(agent.cell, sign);
}

} // namespace

float CrowdState::costToGo(const SolverAgent& agent, Cell cell) const {
    if (agent.seeksVacancy)
        return vacancyFields.at(agent.goalIndex)->at(cell);
    if (agent.hasSeats && agent.isAtDestination() && goals[agent.goalIndex].seats(layout.indexOrOutside(cell)))
        return 0;
    if (const FlowField* field = fieldOf(agent))
        return field->at(cell);
    const NavGrid& navGrid = navGridOf(agent);
    if (navGrid.isCovered(agent.index))
        return navGrid.stepsToOpen(layout.indexOrOutside(cell));
    return static_cast<float>(distance(centreOf(cell, 1), centreOf(agent.cell, 1))) * navGrid.cost(agent.index);
}

std::array<float, 9> CrowdState::costsAround(const SolverAgent& agent) const {
    if (agent.seeksVacancy)
        return vacancyFields.at(agent.goalIndex)->around(agent.cell);
    if (const FlowField* field = fieldOf(agent); field && !(agent.hasSeats && agent.isAtDestination()))
        return field->around(agent.cell);
    std::array<float, 9> costs{};
    for (int direction = 0; direction <= stay; ++direction)
        costs[direction] = costToGo(agent, neighbour(agent.cell, direction));
    return costs;
}

void CrowdState::setLayout(const GridLayout& next) {
    occupancy_.reset();
    traffic_.reset();
    for (SolverAgent& agent : agents) {
        agent.flowField.reset();
        agent.followsSharedField = false;
        agent.index = next.indexOrOutside(agent.cell);
        agent.destination = next.indexOrOutside(GridLayout::cellOf(agent.destination));
        agent.staleness = Staleness::Lost;
    }
    goals.dropSpare([](const Goal&) { return true; });
    for (GoalIndex goalIndex = 0; goalIndex < goals.size(); ++goalIndex)
        if (goals.membersOf(goalIndex) > 0)
            goals.edit(goalIndex).forgetGround();
    layout = next;
}

PooledVector<Vec2> CrowdState::setSoftObstacles(PooledVector<Vec2> obstacles) {
    PooledVector<Vec2> changed;
    const auto stampDifferences = [&](const PooledVector<Vec2>& these, const PooledVector<Vec2>& those, int sign) {
        for (std::size_t item = 0; item < these.size(); ++item)
            if (item >= those.size() || these[item] != those[item]) {
                occupancy().density.add(these[item], sign);
                occupancy().standing.add(these[item], sign);
                occupancy().soft.add(these[item], sign);
                changed.push_back(these[item]);
            }
    };
    stampDifferences(softObstacles_, obstacles, -1);
    stampDifferences(obstacles, softObstacles_, 1);
    softObstacles_ = std::move(obstacles);
    return changed;
}

void CrowdState::add(const SolverAgent& agent) {
    addOccupancy(occupancy(), agent, size(), 1);
    traffic().addEnd(agent.destination, 1);
    agents.push_back(agent);
}

void CrowdState::remove(const Renumbering& renumbering) {
    Occupancy& now = occupancy();
    AgentIndex kept = 0;
    for (AgentIndex before = 0; before < size(); ++before) {
        SolverAgent& agent = agents[before];
        agent.blocker = renumbering(agent.blocker);
        if (renumbering(before) == noAgent) {
            dropFlowField(agent);
            traffic().addEnd(agent.destination, -1);
            addOccupancy(now, agent, before, -1);
            if (agent.hasGoal())
                goals.leave(agent.goalIndex);
        } else if (kept++ != before) {
            if (now.occupants[agent.index] == before)
                now.occupants.edit(agent.index) = kept - 1;
            agents[kept - 1] = std::move(agent);
        }
    }
    agents.resize(kept);
}

Renumbering CrowdState::sortByPlace(ThreadPool& pool) {
    PooledVector<AgentIndex> indices(agents.size());
    PooledVector<AgentIndex> places(layout.pageCount());
    for (AgentIndex agentIndex = 0; agentIndex < size(); ++agentIndex)
        ++places[indices[agentIndex] = static_cast<AgentIndex>(layout.pageOf(agents[agentIndex].index))];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
    for (AgentIndex& index : indices)
        index = places[index]++;

    std::vector<SolverAgent>& sorted = spareAgents_.get([] { return std::vector<SolverAgent>(); });
    sorted.resize(agents.size());
    CellArray<AgentIndex>& occupants = occupancy().occupants;
    pool.forEach(agents.size(), agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
        for (std::size_t before = first; before < last; ++before) {
            SolverAgent& agent = sorted[indices[before]] = std::move(agents[before]);
            agent.blocker = noAgent;
            if (agent.index != GridLayout::outside)
                occupants.edit(agent.index) = indices[before];
        }
    });
    agents.swap(sorted);
    occupants.edit(GridLayout::outside) = noAgent;
    return Renumbering(std::move(indices));
}

void CrowdState::vacate(SolverAgent& agent) {
    occupancy().occupants.edit(agent.index) = noAgent;
    agent.presence = Presence::HasLeft;
}

void CrowdState::shift(AgentIndex agentIndex, int direction) {
    SolverAgent& agent = agents[agentIndex];
    Occupancy& now = occupancy();
    setStanding(agent, false);
    now.density.move(agent.cell, direction);
    if (now.occupants[agent.index] == agentIndex)
        now.occupants.edit(agent.index) = noAgent;
    agent.cell = neighbour(agent.cell, direction);
    agent.index = GridLayout::step(agent.index, direction);
    now.occupants.edit(agent.index) = agentIndex;
}

AgentIndex CrowdState::undoMove(AgentIndex agentIndex) {
    SolverAgent& agent = agents[agentIndex];
    const Cell from = agent.from();
    // An edit may have taken both cells off the grid, where there are no occupants to ask.
    const auto follower = std::ranges::find(agents, from, &SolverAgent::cell);
    agent.cell = from;
    agent.index = layout.indexOrOutside(from);
    agent.move = stay;
    if (agent.hasSeats)
        setSeated(agent, goals[agent.goalIndex].seats(agent.index));
    agent.staleness = Staleness::Lost;
    occupancy_.reset();
    return follower == agents.end() ? noAgent : static_cast<AgentIndex>(follower - agents.begin());
}

void CrowdState::place(AgentIndex agentIndex, Cell cell) {
    SolverAgent& agent = agents[agentIndex];
    addOccupancy(occupancy(), agent, agentIndex, -1);
    agent.cell = cell;
    agent.index = GridLayout::indexOf(cell);
    agent.move = stay;
    agent.presence = Presence::Stays;
    addOccupancy(occupancy(), agent, agentIndex, 1);
}

void CrowdState::setStanding(SolverAgent& agent, bool isStanding) {
    if (agent.isStanding != isStanding)
        occupancy().standing.add(agent.cell, isStanding ? 1 : -1);
    agent.isStanding = isStanding;
}

void CrowdState::setDestination(SolverAgent& agent, CellIndex destination) {
    traffic().addEnd(agent.destination, -1);
    traffic().addEnd(destination, 1);
    agent.destination = destination;
}

void CrowdState::setSeated(SolverAgent& agent, bool isSeated) {
    if (const CellIndex destination = isSeated ? agent.index : GridLayout::outside; destination != agent.destination)
        setDestination(agent, destination);
}

void CrowdState::settle(SolverAgent& agent) {
    dropFlowField(agent);
    setDestination(agent, agent.index);
    agent.isQueuing = agent.isYielding = agent.hasSeats = false;
}

void CrowdState::dropFlowField(SolverAgent& agent) {
    traffic().addRoute(agent.routeAt, agent.routeLeft(), -1);
    agent.flowField.reset();
    agent.followsSharedField = false;
}

void CrowdState::setFlowField(SolverAgent& agent, std::shared_ptr<const FlowField> flowField) {
    assert(!agent.flowField);
    agent.routeDone = 0;
    agent.routeAt = GridLayout::indexOf(flowField->start);
    traffic().addRoute(agent.routeAt, flowField->route, 1);
    agent.flowField = std::move(flowField);
}

void CrowdState::resetBestCost(SolverAgent& agent) const {
    // The old best cell still counts, or an agent could go to and fro for ever and seem to make progress.
    agent.bestCost = std::min(fieldOf(agent)->at(agent.bestCell), fieldOf(agent)->at(agent.cell));
}

void CrowdState::trimRoute(SolverAgent& agent) {
    const auto left = agent.routeLeft();
    if (left.empty())
        return;
    const float reached = agent.flowField->at(agent.cell);
    std::size_t passed = 0;
    for (Cell cell = GridLayout::cellOf(agent.routeAt); passed < left.size() && agent.flowField->at(cell) > reached;)
        cell = neighbour(cell, left[passed++]);
    agent.routeAt = traffic().addRoute(agent.routeAt, left.first(passed), -1);
    agent.routeDone += static_cast<std::int32_t>(passed);
}

CrowdState::Occupancy CrowdState::makeOccupancy() const {
    Occupancy made{CellArray(layout, noAgent), {layout, reach}, {layout, reach}, {layout, reach}};
    for (AgentIndex agentIndex = 0; agentIndex < size(); ++agentIndex)
        addOccupancy(made, agents[agentIndex], agentIndex, 1);
    for (const Vec2 obstacle : softObstacles_) {
        made.density.add(obstacle, 1);
        made.standing.add(obstacle, 1);
        made.soft.add(obstacle, 1);
    }
    return made;
}

Traffic CrowdState::makeTraffic() const {
    Traffic made(layout);
    for (const SolverAgent& agent : agents) {
        made.addRoute(agent.routeAt, agent.routeLeft(), 1);
        made.addEnd(agent.destination, 1);
    }
    return made;
}

} // namespace waywright::detail::grid
