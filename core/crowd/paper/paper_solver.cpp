#include "paper_solver.h"

#include "cell_agents.h"

namespace waywright::detail {

PaperSolver::PaperSolver(const SimState& sim)
    : world_(sim.world), surface_(sim.world.map().worldIndex()), cellSize_(sim.world.map().world().cellSize),
      random_(sim.settings.seed) {
    rebuildFields(sim);
}

Result<> PaperSolver::addAgent(SimState& sim, Admission admission) {
    CrowdAgent& crowdAgent = sim.agents.back();
    const Result<Cell> start = findCellToJoin(sim, admission, [&](Cell cell) { return agentOn(sim, cell, nullptr); });
    if (!start)
        return start.error();
    agents_.push_back({.grid = &sim.costGridOf(crowdAgent)});
    putOn(*start, agents_.back(), crowdAgent);
    updateMode(sim.world, crowdAgent, *start);
    return {};
}

Result<> PaperSolver::teleport(SimState& sim, std::size_t agentIndex, const Location& location) {
    PaperAgent& agent = agents_[agentIndex];
    const Result<Cell> cell =
        findCellToLand(sim, agentIndex, location, [&](Cell wanted) { return agentOn(sim, wanted, &agent); });
    if (!cell)
        return cell.error();
    setOccupied(agent, false);
    putOn(*cell, agent, sim.agents[agentIndex]);
    agent.hasChangedMode |= updateMode(sim.world, sim.agents[agentIndex], *cell);
    changeGoal(sim, agentIndex);
    return {};
}

void PaperSolver::removeAgent(std::size_t agentIndex) {
    setOccupied(agents_[agentIndex], false);
    agents_.erase(agents_.begin() + static_cast<std::ptrdiff_t>(agentIndex));
    isAtStandstill_ = false;
}

void PaperSolver::changeGoal(SimState& sim, std::size_t agentIndex) {
    CrowdAgent& reported = sim.agents[agentIndex];
    PaperAgent& agent = agents_[agentIndex];
    chooseDestination(sim, reported, agent);
    replan(sim, agentIndex);
    reported.state = agent.state();
    reported.blockedBy.clear();
    isAtStandstill_ = false;
}

void PaperSolver::replan(const SimState& sim, std::size_t agentIndex) {
    PaperAgent& agent = agents_[agentIndex];
    setOccupied(agent, false);
    plan(sim.settings, agent);
    setOccupied(agent, true);
}

void PaperSolver::changeCosts(const SimState& sim) {
    if (sim.settings.r != density_.reach())
        return rebuildFields(sim);
    for (const Vec2 obstacle : obstacles_)
        density_.remove(obstacle);
    obstacles_.clear();
    for (const CrowdObstacle& obstacle : sim.obstacles)
        if (!obstacle.isHard() && obstacle.location.surface == surface_)
            density_.add(obstacles_.emplace_back(obstacle.location.at / cellSize_));

    for (const std::size_t cell : std::exchange(covered_, {}))
        excluded_[cell] &= byAgent;
    const Surface& surface = sim.world.map().surfaces[surface_];
    for (const CrowdObstacle& obstacle : sim.obstacles)
        if (obstacle.isHard() && obstacle.location.surface == surface_)
            forEachCellUnder(obstacle, surface, [&](Cell cell) {
                excluded_[covered_.emplace_back(static_cast<std::size_t>(cell.y) * surface.cells.width() + cell.x)] |=
                    byObstacle;
            });
    isAtStandstill_ = false;
}

void PaperSolver::changeWorld(SimState& sim) {
    surface_ = sim.world.map().worldIndex();
    changeGrids(sim);
    world_ = sim.world;
    for (PaperAgent& agent : agents_)
        if (!agent.mayMove(agent.cell, agent.target))
            agent.target = agent.cell;
    rebuildFields(sim);
    for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
        changeGoal(sim, agentIndex);
        agents_[agentIndex].hasChangedMode |= updateMode(sim.world, sim.agents[agentIndex], agents_[agentIndex].cell);
    }
}

double PaperSolver::defaultStepSeconds(const SimState& sim) const {
    return cellSize_ / sim.world.map().agentTypes.front().speed;
}

void PaperSolver::interpolateStep(SimState& sim, double fraction) const {
    assert(fraction >= 0 && fraction < 1);
    const double ticks = fraction * PaperMotion::ticksPerStep;
    const auto before = static_cast<std::size_t>(ticks);
    const double part = ticks - static_cast<double>(before);
    for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
        const auto& samples = agents_[agentIndex].samples;
        sim.agents[agentIndex].location.at = lerp(samples[before].at, samples[before + 1].at, part) * cellSize_;
        sim.agents[agentIndex].heading = normalized(lerp(samples[before].heading, samples[before + 1].heading, part));
        sim.agents[agentIndex].velocity = velocityOf(sim, agents_[agentIndex]);
    }
}

void PaperSolver::commitStep(SimState& sim) {
    for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
        PaperAgent& agent = agents_[agentIndex];
        CrowdAgent& reported = sim.agents[agentIndex];
        if (agent.effort.length > 0)
            agent.hasChangedMode |= updateMode(sim.world, reported, agent.cell);
        if (std::exchange(agent.hasChangedMode, false))
            sim.addEvent(CrowdEventKind::ChangedMode, reported.handle);
        reported.velocity = velocityOf(sim, agent);
        reported.effort += std::exchange(agent.effort, {});
        reported.location.at = agent.motion.at * cellSize_;
        reported.heading = agent.motion.heading;
        reported.state = agent.state();
        // Finding the blocker takes a search, so it is done only when a wait begins and when it has lasted.
        if (agent.waited == 0)
            reported.blockedBy.clear();
        else if (agent.waited == 1 || agent.waited == stuckAfterSteps - 1)
            reported.blockedBy = blockerOf(sim, agent);
    }
}

void PaperSolver::followPlannedPath(const SimState& sim, std::size_t agentIndex, PathVisitor visit) const {
    const PaperAgent& agent = agents_[agentIndex];
    const Location& now = sim.agents[agentIndex].location;
    // In the middle of a step, the agent may not yet have reached the cell that it ends the step on.
    const bool isShortOfCell = !agent.mayFinish && now.at != agent.motion.at * cellSize_;
    if (!visit(now) || (isShortOfCell && !visit(locationOf(agent.cell))) ||
        (agent.isStepping() && !visit(locationOf(agent.target))))
        return;
    for (const Cell cell : agent.path)
        if (!visit(locationOf(cell)))
            return;
}

Location PaperSolver::tracedLocation(const SimState& /*sim*/, std::size_t agentIndex) const {
    return locationOf(agents_[agentIndex].cell);
}

double PaperSolver::density(const SimState& /*sim*/, SurfaceIndex surface, Cell cell) const {
    return surface == surface_ ? density_.at(cell) : 0;
}

void PaperSolver::countMemory(MemoryTally& memory) const {
    memory.add(agents_, excluded_, obstacles_, covered_);
    memory.own += density_.values().size_bytes();
    for (const PaperAgent& agent : agents_) {
        memory.add(agent.path);
        if (agent.arrivalCells)
            memory.shared.emplace_back(agent.arrivalCells.get(), MemoryTally::bytesOf(*agent.arrivalCells));
    }
}

void PaperSolver::changeGrids(const SimState& sim) {
    struct Group {
        const CostGrid* before;
        const CostGrid* now;
        std::shared_ptr<const FreshWalls> earlier;
        std::shared_ptr<FreshWalls> walls;
        std::vector<Cell> cells;
    };
    std::vector<Group> groups;
    for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
        PaperAgent& agent = agents_[agentIndex];
        const CostGrid* before = std::exchange(agent.grid, &sim.costGridOf(sim.agents[agentIndex]));
        const std::shared_ptr<const FreshWalls> earlier = std::exchange(agent.freshWalls, nullptr);
        if (agent.grid->isOpen(agent.cell) && !earlier)
            continue;
        auto group = std::ranges::find_if(groups, [&](const Group& other) {
            return other.before == before && other.now == agent.grid && other.earlier == earlier;
        });
        if (group == groups.end())
            group = groups.insert(group, {before, agent.grid, earlier, std::make_shared<FreshWalls>()});
        group->cells.insert(group->cells.end(), {agent.cell, agent.target});
        agent.freshWalls = group->walls;
    }
    const FreshWalls noWalls;
    for (const Group& group : groups)
        group.walls->addRound(group.cells, *group.before, group.earlier ? *group.earlier : noWalls, *group.now);
}

void PaperSolver::rebuildFields(const SimState& sim) {
    const auto& cells = sim.world.map().surfaces[surface_].cells;
    density_ = {cells.width(), cells.height(), sim.settings.r};
    excluded_.assign(density_.values().size(), 0);
    obstacles_.clear();
    covered_.clear();
    for (const PaperAgent& agent : agents_)
        setOccupied(agent, true);
    changeCosts(sim);
}

void PaperSolver::setOccupied(const PaperAgent& agent, bool isOccupied) {
    const auto markCell = [&](Cell cell) {
        // An edit may have shrunk the grid, and left the agent outside it.
        if (agent.grid->contains(cell)) {
            std::uint8_t& bits = excluded_[agent.grid->indexOf(cell)];
            bits = (bits & byObstacle) | (isOccupied ? byAgent : 0);
        }
        if (isOccupied)
            density_.add(centreOf(cell, 1));
        else
            density_.remove(centreOf(cell, 1));
    };
    markCell(agent.cell);
    if (agent.isStepping())
        markCell(agent.target);
}

void PaperSolver::putOn(Cell cell, PaperAgent& agent, CrowdAgent& reported) {
    agent.cell = agent.target = agent.destination = cell;
    agent.motion = {centreOf(cell, 1), reported.heading};
    agent.samples.fill(agent.motion);
    agent.freshWalls.reset();
    setOccupied(agent, true);
    reported.location = locationOf(cell);
    reported.velocity = {};
}

const std::string* PaperSolver::agentOn(const SimState& sim, Cell cell, const PaperAgent* except) const {
    const CostGrid* grid = agents_.empty() ? nullptr : agents_.front().grid;
    if (!grid || !grid->contains(cell) || !(excluded_[grid->indexOf(cell)] & byAgent))
        return nullptr;
    for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex)
        if (const PaperAgent& agent = agents_[agentIndex];
            &agent != except && (agent.cell == cell || agent.target == cell))
            return &sim.agents[agentIndex].id;
    return nullptr;
}

std::string_view PaperSolver::holderOf(const SimState& sim, Cell cell) const {
    if (const std::string* id = agentOn(sim, cell, nullptr))
        return *id;
    std::string_view holder;
    for (const CrowdObstacle& obstacle : sim.obstacles)
        if (obstacle.isHard() && obstacle.location.surface == surface_)
            forEachCellUnder(obstacle, sim.world.map().surfaces[surface_], [&](Cell under) {
                if (under == cell)
                    holder = obstacle.id;
            });
    return holder;
}

std::string_view PaperSolver::blockerOf(const SimState& sim, const PaperAgent& agent) {
    std::vector<Cell>& path = scratch().path;
    scratch().search.find(*agent.grid, agent.cell, agent.destination, path, {sim.settings.moves});
    for (const Cell cell : path)
        if (cell != agent.cell && excluded_[agent.grid->indexOf(cell)])
            return holderOf(sim, cell);
    return {};
}

Vec2 PaperSolver::velocityOf(const SimState& sim, const PaperAgent& agent) const {
    return (agent.samples.back().at - agent.samples.front().at) * (cellSize_ / sim.stepSeconds);
}

std::unique_ptr<Solver> makePaperSolver(const SimState& sim) {
    return std::make_unique<PaperSolver>(sim);
}

} // namespace waywright::detail
