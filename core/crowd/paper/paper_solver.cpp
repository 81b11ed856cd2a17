#include "paper_solver.h"

#include "turn_then_move.h"

#include <waywright/base/text.h>

#include <numeric>

namespace waywright::detail {
namespace {

std::string describeCell(Cell cell) {
    return "cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")";
}

/// As cellAt(), but the grid's far borders belong to the grid.
Cell cellUnder(const CostGrid& grid, Vec2 point) {
    const Cell cell = cellAt(point, grid.cellSize());
    return {point.x <= grid.width() * grid.cellSize() ? std::min(cell.x, grid.width() - 1) : cell.x,
            point.y <= grid.height() * grid.cellSize() ? std::min(cell.y, grid.height() - 1) : cell.y};
}

const CostGrid& gridFor(const World& world, SurfaceIndex surface, const CrowdAgent& agent) {
    return world.costGrid(surface, world.findAgentType(agent.type).value_or(0));
}

} // namespace

AgentState PaperSolver::Walker::state() const {
    if (isStepping())
        return AgentState::Moving;
    if (cell == destination)
        return stateAtDestination;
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
    if (agent.location.surface != surface_)
        return agentError(agent.id, "starts on " + inQuotes(scene.world.map().surfaces[agent.location.surface].id) +
                                        ", but the paper solver runs on the world surface alone");
    const CostGrid& grid = gridFor(scene.world, surface_, agent);
    const Cell cell = cellUnder(grid, agent.location.at);
    if (!grid.isOpen(cell))
        return agentError(agent.id, "starts in a wall: " + describeCell(cell) + " is blocked for it");
    if (excluded_[grid.indexOf(cell)]) {
        const auto holder = std::ranges::find_if(
            walkers_, [&](const Walker& other) { return other.cell == cell || other.target == cell; });
        return agentError(agent.id, "starts on " + describeCell(cell) + ", which agent " +
                                        inQuotes(scene.agents[holder - walkers_.begin()].id) + " has taken");
    }
    walkers_.push_back({.grid = &grid, .cell = cell, .target = cell, .destination = cell});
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
        const auto [cell, target] = std::pair{walker.cell, walker.target};
        if (!std::ranges::all_of(std::array{cell, target, Cell{cell.x, target.y}, Cell{target.x, cell.y}},
                                 [&](Cell passed) { return walker.grid->isOpen(passed); })) {
            walker.target = cell;
            scene.agents[agent].location = locationOf(cell);
            scene.agents[agent].heading = walker.facing;
        }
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
    // All finish their steps at the same moment, so the seed settles who asks first.
    std::vector<std::size_t> order(walkers_.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t count = order.size(); count > 1; --count)
        std::swap(order[count - 1], order[random_.below(static_cast<int>(count))]);

    for (const std::size_t agent : order) {
        Walker& walker = walkers_[agent];
        if (walker.cell == walker.destination)
            continue;
        if (!isAtStandstill_) {
            chooseTarget(scene.settings, walker);
            ++scene.agents[agent].effort.replans;
        }
        walker.waited = walker.isStepping() ? 0 : std::min(walker.waited + 1, stuckAfterSteps);
        scene.agents[agent].state = walker.state();
    }
    isAtStandstill_ = std::ranges::none_of(walkers_, &Walker::isStepping);
}

void PaperSolver::showStep(Scene& scene, double fraction) const {
    for (std::size_t agent = 0; agent < walkers_.size(); ++agent)
        if (const Walker& walker = walkers_[agent]; walker.isStepping()) {
            const Stride stride = turnThenMove(walker.facing, walker.direction(), fraction);
            scene.agents[agent].heading = stride.heading;
            scene.agents[agent].location.at =
                lerp(locationOf(walker.cell).at, locationOf(walker.target).at, stride.progress);
        }
}

void PaperSolver::endStep(Scene& scene) {
    for (std::size_t agent = 0; agent < walkers_.size(); ++agent) {
        Walker& walker = walkers_[agent];
        CrowdAgent& shown = scene.agents[agent];
        if (!walker.isStepping()) {
            shown.effort.waitingSteps += walker.waited > 0;
            continue;
        }
        shown.effort += {.movingSteps = 1,
                         .length = distance(locationOf(walker.cell).at, locationOf(walker.target).at),
                         .distanceCost = stepCost(*walker.grid, walker.cell, walker.target),
                         .densityCost = walker.targetDensity};
        shown.heading = walker.facing = walker.direction();
        hold(walker, false);
        walker.cell = walker.target;
        hold(walker, true);
        shown.location = locationOf(walker.cell);
        shown.state = walker.state();
    }
}

std::vector<Location> PaperSolver::plannedPath(const Scene& scene, std::size_t agent) const {
    const Walker& walker = walkers_[agent];
    std::vector path{scene.agents[agent].location};
    if (walker.isStepping())
        path.push_back(locationOf(walker.target));
    for (const Cell cell : walker.path)
        path.push_back(locationOf(cell));
    return path;
}

double PaperSolver::density(SurfaceIndex surface, Cell cell) const {
    return surface == surface_ ? density_.at(cell) : 0;
}

void PaperSolver::rebuildFields(const Scene& scene) {
    const auto& cells = scene.world.map().surfaces[surface_].cells;
    density_ = {cells.width(), cells.height(), scene.settings.r};
    excluded_.assign(density_.values().size(), 0);
    obstacles_.clear();
    for (const Walker& walker : walkers_)
        hold(walker, true);
    changeCosts(scene);
}

void PaperSolver::hold(const Walker& walker, bool isHeld) {
    const auto holdCell = [&](Cell cell) {
        // An edit may have shrunk the grid from under it.
        if (walker.grid->contains(cell))
            excluded_[walker.grid->indexOf(cell)] = isHeld;
        if (isHeld)
            density_.add(centreOf(cell, 1));
        else
            density_.remove(centreOf(cell, 1));
    };
    holdCell(walker.cell);
    if (walker.isStepping())
        holdCell(walker.target);
}

void PaperSolver::plan(const CrowdSettings& settings, Walker& walker) {
    scratch_.search.find(*walker.grid, walker.target, walker.destination, walker.path,
                         {settings.moves, settings.a, settings.b, density_.values(), excluded_});
    if (!walker.path.empty())
        walker.path.erase(walker.path.begin());
}

void PaperSolver::chooseTarget(const CrowdSettings& settings, Walker& walker) {
    hold(walker, false);
    plan(settings, walker);
    if (!walker.path.empty()) {
        walker.target = walker.path.front();
        walker.targetDensity = density_.at(walker.target);
        walker.path.erase(walker.path.begin());
    }
    hold(walker, true);
}

} // namespace waywright::detail
