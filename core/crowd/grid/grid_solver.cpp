#include "grid_solver.h"

#include "grid/explaining.h"
#include "grounds.h"
#include "start_cell.h"
#include "stepper.h"
#include "turn_then_move.h"

#include <waywright/base/text.h>

#include <numeric>

namespace waywright::detail::grid {
namespace {

Vec2 unitVectorOf(int direction) {
    const double scale = isDiagonal(direction) ? std::sqrt(0.5) : 1;
    return {directions[direction].x * scale, directions[direction].y * scale};
}

class GridSolver final : public Solver {
public:
    explicit GridSolver(const Scene& scene);
    std::unique_ptr<Solver> clone() const override { return std::make_unique<GridSolver>(*this); }

    Result<> admit(Scene& scene) override;
    void dismiss(std::size_t agent) override;
    void changeGoal(Scene& scene, std::size_t agent) override;
    void start(Scene& scene) override;
    void replan(const Scene& scene, std::size_t agent) override;
    void changeCosts(const Scene& scene) override;
    void changeObstacles(Scene& scene) override;
    Result<> changeWorld(Scene& scene) override;

    double naturalStepSeconds(const Scene& scene) const override {
        return cellSize_ / scene.world.map().agentTypes.front().speed;
    }
    void beginStep(Scene& scene) override;
    void showStep(Scene& scene, double fraction) const override;
    void endStep(Scene& scene) override;

    std::vector<Location> plannedPath(const Scene& scene, std::size_t agent) const override;
    double density(const Scene& /*scene*/, SurfaceIndex surface, Cell cell) const override {
        return surface == surface_ && throng_.lattice.contains(cell) ? throng_.presence().density.at(cell) : 0;
    }

    Decision explainStep(Scene& scene, std::size_t agent) override {
        stepper_.chooseMoves(throng_, *scene.pool);
        return explainMove(scene, throng_, stepper_, static_cast<AgentIndex>(agent));
    }
    void tally(MemoryTally& memory) const override;

private:
    const CostGrid& costGridOf(const Scene& scene, std::size_t agent) const {
        return scene.world.costGrid(surface_, scene.world.findAgentType(scene.agents[agent].type).value_or(0));
    }
    Location locationOf(Cell cell) const { return {surface_, centreOf(cell, cellSize_)}; }
    bool isStepping(const Walker& walker) const { return isUnderWay_ && walker.move != stay; }
    AgentState stateOf(const Walker& walker) const;
    void showState(Scene& scene, std::size_t agent) const;
    /// Reads the agent's goal from the scene, and returns whether that is news.
    bool aim(const Scene& scene, std::size_t agent);
    void takeWeights(const CrowdSettings& settings);
    void takeSoftObstacles(const Scene& scene);
    /// Turns back those whose step has lost its ground, and all who were following them.
    void cancelLostSteps(Scene& scene);
    /// Brings the most urgent guides up to date at once, so that a paused run shows the change.
    void reactToGround(Scene& scene);

    SurfaceIndex surface_;
    double cellSize_;
    Throng throng_;
    Grounds grounds_;
    Stepper stepper_;
    std::vector<Vec2> facings_; ///< As the step began.
    bool isUnderWay_ = false;
};

GridSolver::GridSolver(const Scene& scene)
    : surface_(scene.world.map().worldIndex()), cellSize_(scene.world.map().world().cellSize) {
    throng_.seed = Random(scene.settings.seed).next();
    grounds_.rebuild(throng_, scene);
    takeWeights(scene.settings);
    takeSoftObstacles(scene);
}

Result<> GridSolver::admit(Scene& scene) {
    CrowdAgent& agent = scene.agents.back();
    const Result<Cell> start = findStartCell(scene, agent);
    if (!start)
        return start.error();
    const Cell cell = *start;
    const Index index = throng_.lattice.indexOf(cell);
    for (int direction = stay; direction >= 0; --direction)
        if (const AgentIndex other = throng_.presence().occupants[throng_.lattice.step(index, direction)];
            other != nobody && (direction == stay || (isUnderWay_ && throng_.walkers[other].move == direction)))
            return takenCellError(agent, cell, scene.agents[other].id);
    throng_.add(
        {.cell = cell, .index = index, .destination = index, .ground = grounds_.groundFor(throng_, scene, agent)});
    facings_.push_back(agent.heading);
    agent.location = locationOf(cell);
    return {};
}

void GridSolver::dismiss(std::size_t agent) {
    throng_.remove(static_cast<AgentIndex>(agent));
    stepper_.remove(static_cast<AgentIndex>(agent));
    facings_.erase(facings_.begin() + static_cast<std::ptrdiff_t>(agent));
    stepper_.untangler.renewHope();
}

bool GridSolver::aim(const Scene& scene, std::size_t agent) {
    Walker& walker = throng_.walkers[agent];
    const std::optional<Location>& goal = scene.agents[agent].goal;
    const auto before = std::tuple(walker.hasGoal, walker.goal, walker.isGoalElsewhere);
    walker.hasGoal = goal.has_value();
    walker.isGoalElsewhere = goal && goal->surface != surface_;
    if (goal)
        walker.goal =
            cellUnder(costGridOf(scene, agent), scene.world.toWorld(surface_).unapply(scene.world.toWorld(*goal).xy()));
    if (before == std::tuple(walker.hasGoal, walker.goal, walker.isGoalElsewhere))
        return false;
    throng_.settle(walker);
    walker.isResigned = false;
    walker.recordCell = walker.cell;
    walker.stalled = walker.waited = walker.detours = walker.searchLevel = 0;
    walker.searchAt = 0;
    stepper_.untangler.forgetLead(static_cast<AgentIndex>(agent));
    stepper_.untangler.renewHope();
    return true;
}

void GridSolver::changeGoal(Scene& scene, std::size_t agent) {
    if (aim(scene, agent) || !throng_.walkers[agent].guide)
        replan(scene, agent);
    showState(scene, agent);
}

void GridSolver::start(Scene& scene) {
    std::vector<AgentIndex> agents(scene.agents.size());
    std::iota(agents.begin(), agents.end(), 0);
    for (const AgentIndex agent : agents) {
        aim(scene, agent);
        // So that the first guides already keep off the goals of the last.
        if (Walker& walker = throng_.walkers[agent]; walker.hasGoal)
            throng_.setDestination(walker, throng_.lattice.indexOrOutside(walker.goal));
    }
    stepper_.guidance.guide(throng_, agents, *scene.pool);
    stepper_.enlist(throng_, agents);
    for (const AgentIndex agent : agents)
        showState(scene, agent);
}

void GridSolver::replan(const Scene& scene, std::size_t agent) {
    throng_.walkers[agent].isResigned = false;
    stepper_.guidance.guide(throng_, std::array{static_cast<AgentIndex>(agent)}, *scene.pool);
}

void GridSolver::takeWeights(const CrowdSettings& settings) {
    throng_.densityWeight = static_cast<float>(std::min(settings.b / settings.a, 1e9));
    if (std::exchange(throng_.reach, settings.r) != settings.r)
        throng_.forgetPresence();
}

void GridSolver::changeCosts(const Scene& scene) {
    const auto before = std::pair(throng_.densityWeight, throng_.reach);
    takeWeights(scene.settings);
    if (grounds_.takeMoves(throng_, scene) || before != std::pair(throng_.densityWeight, throng_.reach))
        Guidance::noteCosts(throng_);
    stepper_.untangler.renewHope();
}

void GridSolver::takeSoftObstacles(const Scene& scene) {
    std::vector<Vec2> obstacles;
    for (const CrowdObstacle& obstacle : scene.obstacles)
        if (!obstacle.isHard() && obstacle.location.surface == surface_)
            obstacles.push_back(obstacle.location.at / cellSize_);
    for (const Vec2 changed : throng_.setSoftObstacles(std::move(obstacles)))
        Guidance::noteSoftObstacle(throng_, changed);
}

void GridSolver::changeObstacles(Scene& scene) {
    takeSoftObstacles(scene);
    if (grounds_.takeObstacles(throng_, scene))
        reactToGround(scene);
}

Result<> GridSolver::changeWorld(Scene& scene) {
    if (scene.world.map().world().cellSize != cellSize_)
        return Error{.cause = "the world's cell size has changed, so the run must start again"};
    surface_ = scene.world.map().worldIndex();
    if (!grounds_.takeWorld(throng_, scene))
        stepper_.reset();
    takeSoftObstacles(scene);
    cancelLostSteps(scene);
    for (std::size_t agent = 0; agent < scene.agents.size(); ++agent)
        if (aim(scene, agent))
            throng_.walkers[agent].staleness = Staleness::Lost;
    reactToGround(scene);
    return {};
}

void GridSolver::cancelLostSteps(Scene& scene) {
    for (AgentIndex agent = 0; agent < throng_.size(); ++agent) {
        const Walker& walker = throng_.walkers[agent];
        if (!isStepping(walker))
            continue;
        if (costGridOf(scene, agent).allowsMove(walker.from(), walker.cell))
            continue;
        for (AgentIndex turned = agent; turned != nobody && isStepping(throng_.walkers[turned]);) {
            scene.agents[turned].location = locationOf(throng_.walkers[turned].from());
            scene.agents[turned].heading = facings_[turned];
            turned = throng_.takeBackMove(turned);
        }
    }
}

void GridSolver::reactToGround(Scene& scene) {
    stepper_.untangler.renewHope();
    for (Walker& walker : throng_.walkers)
        if (!throng_.groundOf(walker).isOpen(walker.index))
            walker.staleness = Staleness::Lost;
    for (const AgentIndex agent : stepper_.guidance.react(throng_, *scene.pool)) {
        scene.agents[agent].effort.replans += throng_.walkers[agent].guide ? 1 : 0;
        showState(scene, agent);
    }
}

AgentState GridSolver::stateOf(const Walker& walker) const {
    if (!walker.hasGoal)
        return AgentState::Idle;
    if (isStepping(walker))
        return AgentState::Moving;
    if (walker.claim == Claim::Nearest && (walker.isHome() || (walker.isQueuing && walker.waited > 0)))
        return AgentState::CutOff;
    if (walker.isHome())
        return AgentState::Arrived;
    if (walker.waited == 0)
        return AgentState::Moving;
    return walker.waited < stuckAfterSteps ? AgentState::Waiting : AgentState::Stuck;
}

void GridSolver::showState(Scene& scene, std::size_t agent) const {
    CrowdAgent& shown = scene.agents[agent];
    shown.state = stateOf(throng_.walkers[agent]);
    if (shown.state != AgentState::Waiting && shown.state != AgentState::Stuck)
        shown.blockedBy.clear();
}

void GridSolver::beginStep(Scene& scene) {
    for (const AgentIndex agent : stepper_.step(throng_, *scene.pool))
        ++scene.agents[agent].effort.replans;
    isUnderWay_ = true;
    scene.pool->forEach(scene.agents.size(), agentsInPiece, [&](std::size_t first, std::size_t last, std::size_t) {
        for (std::size_t agent = first; agent < last; ++agent) {
            showState(scene, agent);
            CrowdAgent& shown = scene.agents[agent];
            if (shown.state != AgentState::Waiting && shown.state != AgentState::Stuck)
                continue;
            if (const AgentIndex blocker = stepper_.blockerOf(throng_, static_cast<AgentIndex>(agent));
                blocker != nobody)
                shown.blockedBy = scene.agents[blocker].id;
            else
                shown.blockedBy.clear();
        }
    });
}

void GridSolver::showStep(Scene& scene, double fraction) const {
    for (std::size_t agent = 0; agent < scene.agents.size(); ++agent)
        if (const Walker& walker = throng_.walkers[agent]; isStepping(walker)) {
            const Stride stride = turnThenMove(facings_[agent], unitVectorOf(walker.move), fraction);
            scene.agents[agent].heading = stride.heading;
            scene.agents[agent].location.at =
                lerp(locationOf(walker.from()).at, locationOf(walker.cell).at, stride.progress);
        }
}

void GridSolver::endStep(Scene& scene) {
    isUnderWay_ = false;
    scene.pool->forEach(scene.agents.size(), agentsInPiece, [&](std::size_t first, std::size_t last, std::size_t) {
        for (std::size_t agent = first; agent < last; ++agent) {
            const Walker& walker = throng_.walkers[agent];
            CrowdAgent& shown = scene.agents[agent];
            if (walker.move == stay) {
                shown.effort.waitingSteps +=
                    shown.state == AgentState::Waiting || shown.state == AgentState::Stuck ? 1 : 0;
                continue;
            }
            const double cells = isDiagonal(walker.move) ? std::sqrt(2.0) : 1;
            ++shown.effort.movingSteps;
            shown.effort.length += cells * cellSize_;
            shown.effort.distanceCost += stepCost(grounds_.costGridOf(walker), walker.from(), walker.cell);
            shown.effort.densityCost += walker.enteredDensity;
            shown.heading = facings_[agent] = unitVectorOf(walker.move);
            shown.location = locationOf(walker.cell);
            shown.state = stateOf(walker);
        }
    });
}

void GridSolver::tally(MemoryTally& memory) const {
    memory.add(throng_.walkers, facings_);
    memory.own += throng_.walkers.size() * sizeof(AgentIndex);
    for (const auto& ground : throng_.grounds)
        if (ground)
            memory.shared.emplace_back(ground.get(), ground->bytes());
    for (const Walker& walker : throng_.walkers)
        if (walker.guide)
            memory.shared.emplace_back(walker.guide.get(), walker.guide->bytes() + 4 * MemoryTally::overhead);
}

std::vector<Location> GridSolver::plannedPath(const Scene& scene, std::size_t agent) const {
    const Walker& walker = throng_.walkers[agent];
    std::vector path{scene.agents[agent].location};
    if (isStepping(walker))
        path.push_back(locationOf(walker.cell));
    Cell cell = walker.cell;
    for (const Index index : stepper_.untangler.wayOf(static_cast<AgentIndex>(agent)))
        if (const Cell next = throng_.lattice.cellOf(index); std::exchange(cell, next) != next)
            path.push_back(locationOf(cell));
    for (const Cell next : wayOn(throng_, walker, cell))
        path.push_back(locationOf(next));
    return path;
}

} // namespace
} // namespace waywright::detail::grid

std::unique_ptr<waywright::detail::Solver> waywright::detail::makeGridSolver(const Scene& scene) {
    return std::make_unique<grid::GridSolver>(scene);
}
