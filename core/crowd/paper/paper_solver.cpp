#include "paper_solver.h"

#include "start_cell.h"

#include <waywright/base/text.h>

#include <numeric>
#include <set>
#include <utility>

namespace waywright::detail {
namespace {

const CostGrid& gridFor(const World& world, SurfaceIndex surface, const CrowdAgent& agent) {
    return world.costGrid(surface, world.findAgentType(agent.type).value_or(0));
}

} // namespace

AgentState PaperSolver::Walker::state() const {
    if (isStepping())
        return AgentState::Moving;
    if (cell == destination)
        return motion.at == centreOf(cell, 1) ? stateAtDestination : AgentState::Moving;
    if (waited == 0)
        return AgentState::Moving;
    return waited < stuckAfterSteps ? AgentState::Waiting : AgentState::Stuck;
}

PaperSolver::PaperSolver(const Scene& scene)
    : surface_(scene.world.map().worldIndex()), cellSize_(scene.world.map().world().cellSize),
      random_(scene.settings.seed) {
    rebuildFields(scene);
}

std::unique_ptr<Solver> PaperSolver::clone() const {
    return std::make_unique<PaperSolver>(*this);
}

Result<> PaperSolver::admit(Scene& scene) {
    CrowdAgent& agent = scene.agents.back();
    const Result<Cell> start = findStartCell(scene, agent);
    if (!start)
        return start.error();
    const CostGrid& grid = gridFor(scene.world, surface_, agent);
    const Cell cell = *start;
    if (excluded_[grid.indexOf(cell)] & byAgent)
        return takenCellError(agent, cell, holderOf(scene, cell));
    walkers_.push_back(
        {.grid = &grid, .cell = cell, .target = cell, .destination = cell, .motion = {centreOf(cell, 1)}});
    walkers_.back().trail.fill(walkers_.back().motion);
    hold(walkers_.back(), true);
    agent.location = locationOf(cell);
    return {};
}

void PaperSolver::dismiss(std::size_t agent) {
    hold(walkers_[agent], false);
    walkers_.erase(walkers_.begin() + static_cast<std::ptrdiff_t>(agent));
    isAtStandstill_ = false;
}

void PaperSolver::changeGoal(Scene& scene, std::size_t agent) {
    CrowdAgent& shown = scene.agents[agent];
    Walker& walker = walkers_[agent];
    walker.destination = walker.target;
    walker.stateAtDestination = AgentState::Idle;
    walker.waited = 0;
    if (shown.goal) {
        const Vec2 goal = scene.world.toWorld(surface_).unapply(scene.world.toWorld(*shown.goal).xy());
        const bool found =
            scratch_.search.find(*walker.grid, walker.target, cellUnder(*walker.grid, goal), walker.path);
        if (!walker.path.empty())
            walker.destination = walker.path.back();
        walker.stateAtDestination = found && shown.goal->surface == surface_ ? AgentState::Arrived : AgentState::CutOff;
    }
    replan(scene, agent);
    shown.state = walker.state();
    shown.blockedBy.clear();
    isAtStandstill_ = false;
}

void PaperSolver::replan(const Scene& scene, std::size_t agent) {
    Walker& walker = walkers_[agent];
    hold(walker, false);
    plan(scene.settings, walker);
    hold(walker, true);
}

void PaperSolver::changeCosts(const Scene& scene) {
    if (scene.settings.r != density_.reach())
        return rebuildFields(scene);
    for (const Vec2 obstacle : obstacles_)
        density_.remove(obstacle);
    obstacles_.clear();
    for (const CrowdObstacle& obstacle : scene.obstacles)
        if (!obstacle.isHard() && obstacle.location.surface == surface_)
            density_.add(obstacles_.emplace_back(obstacle.location.at / cellSize_));

    for (const std::size_t cell : std::exchange(covered_, {}))
        excluded_[cell] &= byAgent;
    const Surface& surface = scene.world.map().surfaces[surface_];
    for (const CrowdObstacle& obstacle : scene.obstacles)
        if (obstacle.isHard() && obstacle.location.surface == surface_)
            forEachCellUnder(obstacle, surface, [&](Cell cell) {
                excluded_[covered_.emplace_back(static_cast<std::size_t>(cell.y) * surface.cells.width() + cell.x)] |=
                    byObstacle;
            });
    isAtStandstill_ = false;
}

void PaperSolver::changeObstacles(Scene& scene) {
    changeCosts(scene);
}

Result<> PaperSolver::changeWorld(Scene& scene) {
    if (scene.world.map().world().cellSize != cellSize_)
        return Error{.cause = "the world's cell size has changed, so the run must start again"};
    surface_ = scene.world.map().worldIndex();
    for (std::size_t agent = 0; agent < walkers_.size(); ++agent) {
        Walker& walker = walkers_[agent];
        walker.grid = &gridFor(scene.world, surface_, scene.agents[agent]);
        if (!walker.grid->allowsMove(walker.cell, walker.target))
            walker.target = walker.cell;
    }
    rebuildFields(scene);
    for (std::size_t agent = 0; agent < walkers_.size(); ++agent)
        changeGoal(scene, agent);
    return {};
}

double PaperSolver::naturalStepSeconds(const Scene& scene) const {
    return cellSize_ / scene.world.map().agentTypes.front().speed;
}

void PaperSolver::beginStep(Scene& scene) {
    // The seed settles who asks first, of those who finish their moves at the same moment.
    std::vector<std::size_t> order(walkers_.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t count = order.size(); count > 1; --count)
        std::swap(order[count - 1], order[random_.below(static_cast<int>(count))]);

    for (Walker& walker : walkers_) {
        walker.trail[0] = walker.motion;
        walker.mayAsk = !isAtStandstill_;
        walker.mayFinish = true;
    }
    for (std::size_t ticks = 1; ticks <= PaperMotion::ticksPerStep; ++ticks)
        for (const std::size_t agent : order) {
            tick(scene.settings, walkers_[agent]);
            walkers_[agent].trail[ticks] = walkers_[agent].motion;
        }
    isAtStandstill_ = true;
    for (std::size_t agent = 0; agent < walkers_.size(); ++agent) {
        Walker& walker = walkers_[agent];
        const bool moves = walker.effort.movingSteps > 0;
        walker.effort.waitingSteps = !moves && walker.cell != walker.destination;
        walker.waited = walker.effort.waitingSteps > 0 ? std::min(walker.waited + 1, stuckAfterSteps) : 0;
        scene.agents[agent].state = moves ? AgentState::Moving : walker.state();
        isAtStandstill_ = isAtStandstill_ && !moves;
    }
}

void PaperSolver::tick(const CrowdSettings& settings, Walker& walker) {
    if (walker.mayAsk && !walker.isStepping() && (walker.cell != walker.destination || isUnderObstacle(walker))) {
        chooseTarget(settings, walker);
        ++walker.effort.replans;
        walker.mayAsk = walker.isStepping();
    }
    const Vec2 target = centreOf(walker.target, 1);
    if (walker.motion.at != target || walker.isStepping())
        walker.effort.movingSteps = 1;
    walker.motion.tickToward(target);
    if (!walker.isStepping() || !walker.motion.hasReached(target) || !std::exchange(walker.mayFinish, false))
        return;
    walker.effort += {.length = distance(locationOf(walker.cell).at, locationOf(walker.target).at),
                      .distanceCost = stepCost(*walker.grid, walker.cell, walker.target),
                      .densityCost = walker.targetDensity};
    hold(walker, false);
    walker.cell = walker.target;
    hold(walker, true);
}

void PaperSolver::showStep(Scene& scene, double fraction) const {
    const double ticks = fraction * PaperMotion::ticksPerStep;
    const auto before = static_cast<std::size_t>(ticks);
    const double part = ticks - static_cast<double>(before);
    for (std::size_t agent = 0; agent < walkers_.size(); ++agent) {
        const auto& trail = walkers_[agent].trail;
        scene.agents[agent].location.at = lerp(trail[before].at, trail[before + 1].at, part) * cellSize_;
        scene.agents[agent].heading = normalized(lerp(trail[before].heading, trail[before + 1].heading, part));
    }
}

void PaperSolver::endStep(Scene& scene) {
    for (std::size_t agent = 0; agent < walkers_.size(); ++agent) {
        Walker& walker = walkers_[agent];
        CrowdAgent& shown = scene.agents[agent];
        shown.effort += std::exchange(walker.effort, {});
        shown.location.at = walker.motion.at * cellSize_;
        shown.heading = walker.motion.heading;
        shown.state = walker.state();
        // Finding who is in the way takes a search, so it is done when a wait begins and when it has lasted.
        if (walker.waited == 0)
            shown.blockedBy.clear();
        else if (walker.waited == 1 || walker.waited == stuckAfterSteps - 1)
            shown.blockedBy = blockerOf(scene, walker);
    }
}

std::vector<Location> PaperSolver::plannedPath(const Scene& scene, std::size_t agent) const {
    const Walker& walker = walkers_[agent];
    std::vector path{scene.agents[agent].location};
    // Part of the way through a step, it may have yet to reach the cell that it will end the step on.
    if (!walker.mayFinish && path[0].at != walker.motion.at * cellSize_)
        path.push_back(locationOf(walker.cell));
    if (walker.isStepping())
        path.push_back(locationOf(walker.target));
    for (const Cell cell : walker.path)
        path.push_back(locationOf(cell));
    return path;
}

Location PaperSolver::tracedLocation(const Scene& /*scene*/, std::size_t agent) const {
    return locationOf(walkers_[agent].cell);
}

double PaperSolver::density(const Scene& /*scene*/, SurfaceIndex surface, Cell cell) const {
    return surface == surface_ ? density_.at(cell) : 0;
}

void PaperSolver::rebuildFields(const Scene& scene) {
    const auto& cells = scene.world.map().surfaces[surface_].cells;
    density_ = {cells.width(), cells.height(), scene.settings.r};
    excluded_.assign(density_.values().size(), 0);
    obstacles_.clear();
    covered_.clear();
    for (const Walker& walker : walkers_)
        hold(walker, true);
    changeCosts(scene);
}

void PaperSolver::hold(const Walker& walker, bool isHeld) {
    const auto holdCell = [&](Cell cell) {
        // An edit may have shrunk the grid from under it.
        if (walker.grid->contains(cell)) {
            std::uint8_t& bits = excluded_[walker.grid->indexOf(cell)];
            bits = (bits & byObstacle) | (isHeld ? byAgent : 0);
        }
        if (isHeld)
            density_.add(centreOf(cell, 1));
        else
            density_.remove(centreOf(cell, 1));
    };
    holdCell(walker.cell);
    if (walker.isStepping())
        holdCell(walker.target);
}

GridSearchOptions PaperSolver::searchOptions(const CrowdSettings& settings) const {
    return {settings.moves, settings.a, settings.b, density_.values(), excluded_};
}

void PaperSolver::plan(const CrowdSettings& settings, Walker& walker) {
    scratch_.search.find(*walker.grid, walker.target, walker.destination, walker.path, searchOptions(settings));
    if (!walker.path.empty())
        walker.path.erase(walker.path.begin());
}

void PaperSolver::chooseTarget(const CrowdSettings& settings, Walker& walker) {
    hold(walker, false);
    if (&walker == watched_) {
        watched_ = nullptr;
        witness_();
    }
    if (isUnderObstacle(walker)) {
        walker.path.clear();
        walker.target = wayOut(walker);
        if (walker.stateAtDestination == AgentState::Idle)
            walker.destination = walker.target;
    } else {
        plan(settings, walker);
    }
    if (!walker.path.empty()) {
        walker.target = walker.path.front();
        walker.path.erase(walker.path.begin());
    }
    walker.targetDensity = density_.at(walker.target);
    hold(walker, true);
}

bool PaperSolver::isUnderObstacle(const Walker& walker) const {
    return walker.grid->isOpen(walker.cell) && (excluded_[walker.grid->indexOf(walker.cell)] & byObstacle);
}

Cell PaperSolver::wayOut(const Walker& walker) const {
    struct Visit {
        Cell cell;
        Cell firstMove;
    };
    const CostGrid& grid = *walker.grid;
    std::vector<Visit> queue{{walker.cell, walker.cell}};
    std::set seen{grid.indexOf(walker.cell)};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [cell, firstMove] = queue[next];
        if (excluded_[grid.indexOf(cell)] == 0)
            return firstMove;
        for (const Cell side :
             {Cell{cell.x, cell.y + 1}, Cell{cell.x, cell.y - 1}, Cell{cell.x + 1, cell.y}, Cell{cell.x - 1, cell.y}})
            if (grid.allowsMove(cell, side) && !(excluded_[grid.indexOf(side)] & byAgent) &&
                seen.insert(grid.indexOf(side)).second)
                queue.push_back({side, next == 0 ? side : firstMove});
    }
    return walker.cell;
}

std::string PaperSolver::holderOf(const Scene& scene, Cell cell) const {
    for (std::size_t agent = 0; agent < walkers_.size(); ++agent)
        if (walkers_[agent].cell == cell || walkers_[agent].target == cell)
            return scene.agents[agent].id;
    std::string holder;
    for (const CrowdObstacle& obstacle : scene.obstacles)
        if (obstacle.isHard() && obstacle.location.surface == surface_)
            forEachCellUnder(obstacle, scene.world.map().surfaces[surface_], [&](Cell under) {
                if (under == cell)
                    holder = obstacle.id;
            });
    return holder;
}

std::string PaperSolver::blockerOf(const Scene& scene, const Walker& walker) {
    std::vector<Cell> way;
    scratch_.search.find(*walker.grid, walker.cell, walker.destination, way, {scene.settings.moves});
    for (const Cell cell : way)
        if (cell != walker.cell && excluded_[walker.grid->indexOf(cell)])
            return holderOf(scene, cell);
    return {};
}

} // namespace waywright::detail
