#include "arrival_cells.h"
#include "cell_agents.h"
#include "paper_solver.h"
#include "pooled_hash_map.h"

#include <numeric>

namespace waywright::detail {

void PaperSolver::computeStep(SimState& sim) {
    // A seeded shuffle decides who plans first among agents that finish their moves in the same tick.
    std::vector<std::size_t>& order = scratch().order;
    order.resize(agents_.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t count = order.size(); count > 1; --count)
        std::swap(order[count - 1], order[random_.below(static_cast<int>(count))]);

    for (PaperAgent& agent : agents_) {
        agent.samples[0] = agent.motion;
        agent.mayPlan = !isAtStandstill_;
        agent.mayFinish = true;
    }
    for (std::size_t ticks = 1; ticks <= PaperMotion::ticksPerStep; ++ticks)
        for (const std::size_t agentIndex : order) {
            tick(sim, agentIndex);
            agents_[agentIndex].samples[ticks] = agents_[agentIndex].motion;
        }
    isAtStandstill_ = true;
    for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
        PaperAgent& agent = agents_[agentIndex];
        const bool moves = agent.effort.movingSteps > 0;
        agent.effort.waitingSteps = !moves && !agent.isAtDestination();
        agent.waited = agent.effort.waitingSteps > 0 ? std::min(agent.waited + 1, stuckAfterSteps) : 0;
        sim.agents[agentIndex].state = moves ? AgentState::Moving : agent.state();
        isAtStandstill_ = isAtStandstill_ && !moves;
    }
}

void PaperSolver::chooseDestination(const SimState& sim, const CrowdAgent& reported, PaperAgent& agent) const {
    agent.destination = agent.target;
    agent.stateAtDestination = AgentState::Idle;
    agent.waited = 0;
    agent.arrivalCells.reset();
    if (PooledVector<Cell> cells = arrivalCellsOf(sim, reported);
        !cells.empty() && (cells.size() > 1 || cells.front() != goalCellOf(sim, reported))) {
        agent.arrivalCells = makePooled<PooledVector<Cell>>(std::move(cells));
        if (aimAtArrivalCell(sim.settings, agent, false))
            agent.stateAtDestination = AgentState::Arrived;
        else
            agent.arrivalCells.reset();
    }
    if (reported.goal && !agent.arrivalCells) {
        std::vector<Cell>& path = scratch().path;
        const bool found = scratch().search.find(*agent.grid, agent.target, goalCellOf(sim, reported), path);
        if (!path.empty())
            agent.destination = path.back();
        agent.stateAtDestination =
            found && reported.goal->surface == surface_ ? AgentState::Arrived : AgentState::CutOff;
    }
    agent.isSteppingOut = !agent.grid->isOpen(agent.target) && escapeCell(agent, false) != agent.target;
}

bool PaperSolver::aimAtArrivalCell(const CrowdSettings& settings, PaperAgent& agent, bool avoidsOthers) const {
    bool isFound = false;
    floodByLength(*agent.grid, settings.moves, std::array{agent.target}, [&](Cell cell, double /*length*/) {
        if (avoidsOthers && excluded_[agent.grid->indexOf(cell)] != 0 && cell != agent.target)
            return FloodStep::Skip;
        if (!std::ranges::binary_search(*agent.arrivalCells, cell, isBeforeInRows))
            return FloodStep::Spread;
        agent.destination = cell;
        isFound = true;
        return FloodStep::Stop;
    });
    return isFound;
}

void PaperSolver::plan(const CrowdSettings& settings, PaperAgent& agent) {
    if (agent.arrivalCells)
        aimAtArrivalCell(settings, agent, true);
    std::vector<Cell>& path = scratch().path;
    scratch().search.find(*agent.grid, agent.target, agent.destination, path, searchOptions(settings));
    agent.path.assign(path.begin() + (path.empty() ? 0 : 1), path.end());
}

GridSearchOptions PaperSolver::searchOptions(const CrowdSettings& settings) const {
    return {settings.moves, settings.a, settings.b, density_.values(), excluded_};
}

void PaperSolver::chooseTarget(const SimState& sim, std::size_t agentIndex) {
    PaperAgent& agent = agents_[agentIndex];
    setOccupied(agent, false);
    if (&agent == watched_) {
        watched_ = nullptr;
        observer_();
    }
    if (mustEscape(agent)) {
        agent.path.clear();
        agent.target = escapeCell(agent, true);
        if (agent.isSteppingOut && agent.grid->isOpen(agent.target))
            chooseDestination(sim, sim.agents[agentIndex], agent);
        else if (agent.stateAtDestination == AgentState::Idle)
            agent.destination = agent.target;
    } else {
        plan(sim.settings, agent);
    }
    if (!agent.path.empty()) {
        agent.target = agent.path.front();
        agent.path.erase(agent.path.begin());
    }
    agent.targetDensity = density_.at(agent.target);
    setOccupied(agent, true);
}

Cell PaperSolver::escapeCell(const PaperAgent& agent, bool avoidsOthers) const {
    struct Visit {
        Cell cell;
        Cell firstMove;
    };
    const CostGrid& grid = *agent.grid;
    PooledVector<Visit> queue{{agent.target, agent.target}};
    PooledHashSet<std::size_t> seen{grid.indexOf(agent.target)};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [cell, firstMove] = queue[next];
        if (grid.isOpen(cell) && (!avoidsOthers || excluded_[grid.indexOf(cell)] == 0))
            return firstMove;
        for (const Cell side :
             {Cell{cell.x, cell.y + 1}, Cell{cell.x, cell.y - 1}, Cell{cell.x + 1, cell.y}, Cell{cell.x - 1, cell.y}})
            if (agent.mayMove(cell, side) && !(avoidsOthers && (excluded_[grid.indexOf(side)] & byAgent)) &&
                seen.insert(grid.indexOf(side)).second)
                queue.push_back({side, next == 0 ? side : firstMove});
    }
    return agent.target;
}

bool PaperSolver::mustEscape(const PaperAgent& agent) const {
    return agent.isSteppingOut ||
           (agent.grid->isOpen(agent.cell) && (excluded_[agent.grid->indexOf(agent.cell)] & byObstacle));
}

void PaperSolver::tick(const SimState& sim, std::size_t agentIndex) {
    PaperAgent& agent = agents_[agentIndex];
    if (agent.mayPlan && !agent.isStepping() && (agent.cell != agent.destination || mustEscape(agent))) {
        chooseTarget(sim, agentIndex);
        ++agent.effort.replans;
        agent.mayPlan = agent.isStepping();
    }
    const Vec2 target = centreOf(agent.target, 1);
    if (agent.motion.at != target || agent.isStepping())
        agent.effort.movingSteps = 1;
    agent.motion.tickToward(target);
    if (!agent.isStepping() || !agent.motion.hasReached(target) || !std::exchange(agent.mayFinish, false))
        return;
    agent.effort += {.length = distance(locationOf(agent.cell).at, locationOf(agent.target).at),
                     .distanceCost = effortOfMove(*agent.grid, agent.cell, agent.target),
                     .densityCost = agent.targetDensity};
    setOccupied(agent, false);
    agent.cell = agent.target;
    if (agent.freshWalls && agent.grid->isOpen(agent.cell))
        agent.freshWalls.reset();
    if (agent.arrivalCells && std::ranges::binary_search(*agent.arrivalCells, agent.cell, isBeforeInRows)) {
        agent.destination = agent.cell;
        agent.path.clear();
    }
    setOccupied(agent, true);
}

} // namespace waywright::detail
