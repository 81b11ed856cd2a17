#include "grid/grid_solver.h"

#include "cell_agents.h"
#include "grid/move_explanation.h"

namespace waywright::detail::grid {

GridSolver::GridSolver(const SimState& sim)
    : surface_(sim.world.map().worldIndex()), cellSize_(sim.world.map().world().cellSize) {
    crowd_.seed = Random(sim.settings.seed).next();
    navGridSet_.rebuild(crowd_, sim);
    readWeights(sim.settings);
    readSoftObstacles(sim);
}

Result<> GridSolver::addAgent(SimState& sim, Admission admission) {
    CrowdAgent& crowdAgent = sim.agents.back();
    const Result<Cell> start = findCellToJoin(sim, admission, [&](Cell cell) { return holderOf(sim, cell, noAgent); });
    if (!start)
        return start.error();
    const Cell cell = *start;
    const CellIndex index = crowd_.layout.indexOrOutside(cell);
    indices_.push_back(crowd_.size());
    crowd_.add({.cell = cell,
                .index = index,
                .destination = index,
                .listIndex = crowd_.size(),
                .navGridIndex = navGridSet_.navGridFor(crowd_, sim, crowdAgent)});
    facings_.push_back(crowdAgent.heading);
    crowdAgent.location = locationOf(cell);
    crowdAgent.velocity = {};
    updateMode(sim.world, crowdAgent, cell);
    return {};
}

void GridSolver::removeAgents(std::span<const std::size_t> listIndices) {
    PooledVector<std::size_t> removed;
    removed.reserve(listIndices.size());
    for (const std::size_t listIndex : listIndices)
        removed.push_back(indices_[listIndex]);
    const Renumbering renumbering(crowd_.agents.size(), removed);
    crowd_.remove(renumbering);
    renumber(renumbering);
    for (AgentIndex listIndex = 0; listIndex < crowd_.size(); ++listIndex)
        crowd_.agents[indices_[listIndex]].listIndex = listIndex;
    eraseAt(facings_, listIndices);
    stepper_.resolver.allowRetries();
}

void GridSolver::changeGoal(SimState& sim, std::size_t listIndex) {
    const AgentIndex agentIndex = indices_[listIndex];
    SolverAgent& agent = crowd_.agents[agentIndex];
    keepInCrowd(sim, agent);
    if (readGoal(sim, crowd_, stepper_, agentIndex) || !agent.hasField())
        planFor(sim, agentIndex, Staleness::Lost);
    reportState(sim, agent);
}

Result<> GridSolver::teleport(SimState& sim, std::size_t listIndex, const Location& location) {
    const AgentIndex agentIndex = indices_[listIndex];
    const Result<Cell> cell =
        findCellToLand(sim, listIndex, location, [&](Cell wanted) { return holderOf(sim, wanted, agentIndex); });
    if (!cell)
        return cell.error();
    SolverAgent& agent = crowd_.agents[agentIndex];
    CrowdAgent& reported = sim.agents[listIndex];
    std::erase(leavers_, agentIndex);
    crowd_.place(agentIndex, *cell);
    keepInCrowd(sim, agent);
    stepper_.resolver.cancelPlanMoving(agentIndex);
    startAfresh(crowd_, stepper_, agentIndex);
    planFor(sim, agentIndex, Staleness::Lost);
    facings_[listIndex] = reported.heading;
    reported.location = locationOf(*cell);
    reported.velocity = {};
    agent.hasChangedMode |= updateMode(sim.world, reported, *cell);
    reportState(sim, agent);
    return {};
}

void GridSolver::start(SimState& sim) {
    for (const AgentIndex agentIndex : indices_) {
        readGoal(sim, crowd_, stepper_, agentIndex);
        // Setting all destinations first lets the earliest flow fields avoid the goals of later agents.
        if (SolverAgent& agent = crowd_.agents[agentIndex]; agent.hasGoal())
            crowd_.setDestination(agent, crowd_.layout.indexOrOutside(crowd_.goals[agent.goalIndex].key.cell()));
    }
    stepper_.scheduler.rebuild(crowd_, indices_, *sim.pool);
    stepper_.addToPriorityOrder(crowd_, indices_);
    for (const SolverAgent& agent : crowd_.agents)
        reportState(sim, agent);
}

void GridSolver::replan(const SimState& sim, std::size_t listIndex) {
    planFor(sim, indices_[listIndex], Staleness::Delayed);
}

void GridSolver::changeCosts(const SimState& sim) {
    const auto before = std::pair(crowd_.densityWeight, crowd_.reach);
    readWeights(sim.settings);
    const bool hasOtherMoves = navGridSet_.updateMoves(crowd_, sim);
    if (hasOtherMoves)
        rereadGoals(sim, crowd_, stepper_);
    if (hasOtherMoves || before != std::pair(crowd_.densityWeight, crowd_.reach))
        FlowFieldScheduler::onCostsChanged(crowd_);
    stepper_.resolver.allowRetries();
}

void GridSolver::changeObstacles(SimState& sim) {
    readSoftObstacles(sim);
    if (navGridSet_.updateObstacles(crowd_, sim))
        rebuildAfterChange(sim);
}

void GridSolver::changeWorld(SimState& sim) {
    surface_ = sim.world.map().worldIndex();
    if (!navGridSet_.updateWorld(crowd_, sim))
        stepper_.reset();
    readSoftObstacles(sim);
    cancelLostSteps(sim);
    rereadGoals(sim, crowd_, stepper_);
    rebuildAfterChange(sim);
    for (SolverAgent& agent : crowd_.agents) {
        agent.mayChangeMode = isStepping(agent);
        agent.hasChangedMode |=
            updateMode(sim.world, sim.agents[agent.listIndex], isStepping(agent) ? agent.from() : agent.cell);
    }
}

double GridSolver::defaultStepSeconds(const SimState& sim) const {
    return cellSize_ / sim.world.map().agentTypes.front().speed;
}

void GridSolver::computeStep(SimState& sim) {
    assert(!isUnderWay_ && crowd_.agents.size() == sim.agents.size());
    beginStep(sim);
    for (const AgentIndex agentIndex : stepper_.step(crowd_, *sim.pool))
        ++sim.agents[crowd_.agents[agentIndex].listIndex].effort.replans;
    isUnderWay_ = true;
}

double GridSolver::density(const SimState& /*sim*/, SurfaceIndex surface, Cell cell) const {
    return surface == surface_ && crowd_.layout.contains(cell)
               ? crowd_.occupancy().density.at(GridLayout::indexOf(cell))
               : 0;
}

Decision GridSolver::explainStep(SimState& sim, std::size_t listIndex) {
    beginStep(sim);
    stepper_.chooseMoves(crowd_, *sim.pool);
    return explainMove(sim, crowd_, stepper_, indices_[listIndex]);
}

void GridSolver::countMemory(MemoryTally& memory) const {
    memory.add(crowd_.agents, indices_, facings_);
    memory.own += crowd_.agents.size() * sizeof(AgentIndex);
    crowd_.goals.countMemory(memory);
    for (const auto& navGrid : crowd_.navGrids)
        if (navGrid)
            memory.shared.emplace_back(navGrid.get(), navGrid->bytes());
    for (const SolverAgent& agent : crowd_.agents)
        if (agent.flowField)
            memory.shared.emplace_back(agent.flowField.get(), agent.flowField->bytes() + 4 * MemoryTally::overhead);
}

const std::string& GridSolver::idOf(const SimState& sim, AgentIndex agentIndex) const {
    return sim.agents[crowd_.agents[agentIndex].listIndex].id;
}

const std::string* GridSolver::holderOf(const SimState& sim, Cell cell, AgentIndex except) const {
    if (!crowd_.layout.contains(cell))
        return nullptr;
    const CellIndex index = GridLayout::indexOf(cell);
    for (int direction = stay; direction >= 0; --direction)
        if (const AgentIndex other = crowd_.occupancy().occupants[GridLayout::step(index, direction)];
            other != noAgent && other != except &&
            (direction == stay || (isUnderWay_ && crowd_.agents[other].move == direction)))
            return &idOf(sim, other);
    for (const AgentIndex leaver : leavers_)
        if (leaver != except && crowd_.agents[leaver].cell == cell)
            return &idOf(sim, leaver);
    return nullptr;
}

void GridSolver::planFor(const SimState& sim, AgentIndex agentIndex, Staleness reason) {
    crowd_.agents[agentIndex].hasGivenUp = false;
    crowd_.agents[agentIndex].staleness = reason;
    stepper_.scheduler.rebuild(crowd_, std::array{agentIndex}, *sim.pool);
}

void GridSolver::renumber(const Renumbering& renumbering) {
    stepper_.renumber(renumbering);
    renumbering.applyTo(indices_);
    renumbering.applyTo(leavers_);
}

void GridSolver::beginStep(const SimState& sim) {
    constexpr int stepsBetweenSorts = 16;
    if (crowd_.agents.size() > maxUnbandedAgents && crowd_.step % stepsBetweenSorts == 0)
        renumber(crowd_.sortByPlace(*sim.pool));
    // An agent that leaves in this step holds its cell no longer, so that it never blocks its goal.
    if (hasLeavers_)
        leavers_ = crowd_.select(*sim.pool, [&](const SolverAgent& agent) {
            return agent.presence == Presence::Leaves && agent.hasArrived() && sim.agents[agent.listIndex].leavesAtGoal;
        });
    for (const AgentIndex agentIndex : leavers_)
        crowd_.vacate(crowd_.agents[agentIndex]);
}

void GridSolver::keepInCrowd(SimState& sim, SolverAgent& agent) {
    if (agent.presence == Presence::HasLeft) {
        undoMoves(sim, crowd_.occupancy().occupants[agent.index]);
        crowd_.resetOccupancy();
    }
    agent.presence = sim.agents[agent.listIndex].leavesAtGoal ? Presence::WillLeave : Presence::Stays;
}

void GridSolver::undoMoves(SimState& sim, AgentIndex turned) {
    while (turned != noAgent && isStepping(crowd_.agents[turned])) {
        const SolverAgent& agent = crowd_.agents[turned];
        sim.agents[agent.listIndex].location = locationOf(agent.from());
        sim.agents[agent.listIndex].heading = facings_[agent.listIndex];
        sim.agents[agent.listIndex].velocity = {};
        turned = crowd_.undoMove(turned);
    }
}

void GridSolver::readWeights(const CrowdSettings& settings) {
    crowd_.densityWeight = static_cast<float>(std::min(settings.b / settings.a, 1e9));
    if (std::exchange(crowd_.reach, settings.r) != settings.r)
        crowd_.resetOccupancy();
}

void GridSolver::readSoftObstacles(const SimState& sim) {
    PooledVector<Vec2> obstacles;
    for (const CrowdObstacle& obstacle : sim.obstacles)
        if (!obstacle.isHard() && obstacle.location.surface == surface_)
            obstacles.push_back(obstacle.location.at / cellSize_);
    for (const Vec2 changed : crowd_.setSoftObstacles(std::move(obstacles)))
        FlowFieldScheduler::onSoftObstacleChanged(crowd_, changed);
}

void GridSolver::cancelLostSteps(SimState& sim) {
    for (AgentIndex agentIndex = 0; agentIndex < crowd_.size(); ++agentIndex) {
        const SolverAgent& agent = crowd_.agents[agentIndex];
        const NavGrid& navGrid = crowd_.navGridOf(agent);
        if (isStepping(agent) && !navGrid.terrain().allowsMove(agent.from(), agent.cell) &&
            !navGrid.freshWalls().allowsMove(agent.from(), agent.cell))
            undoMoves(sim, agentIndex);
    }
}

void GridSolver::rebuildAfterChange(SimState& sim) {
    stepper_.resolver.allowRetries();
    for (SolverAgent& agent : crowd_.agents)
        if (!crowd_.navGridOf(agent).isOpen(agent.index)) {
            agent.staleness = Staleness::Lost;
            agent.isYielding = false;
        }
    for (const AgentIndex agentIndex : stepper_.scheduler.rebuildStale(crowd_, *sim.pool)) {
        const SolverAgent& agent = crowd_.agents[agentIndex];
        sim.agents[agent.listIndex].effort.replans += agent.hasField() ? 1 : 0;
        reportState(sim, agent);
    }
}

} // namespace waywright::detail::grid

std::unique_ptr<waywright::detail::Solver> waywright::detail::makeGridSolver(const SimState& sim) {
    return std::make_unique<grid::GridSolver>(sim);
}
