#include "arrival_cells.h"
#include "density_field.h"
#include "lazy_cache.h"
#include "paper_motion.h"
#include "solver.h"

#include <waywright/base/random.h>
#include <waywright/base/sort.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace waywright::detail {
namespace {

/// Huang, Wu and Ling's method. Whenever an agent finishes a move, it runs A* through the others' density and round the
/// cells that they stand on or are stepping into, and takes the first cell of that path as its target. Agents are not
/// synchronised: a turn or a diagonal takes longer. A step is the time to walk straight across one cell.
class PaperSolver final : public Solver {
public:
    explicit PaperSolver(const SimState& sim)
        : surface_(sim.world.map().worldIndex()), cellSize_(sim.world.map().world().cellSize),
          random_(sim.settings.seed) {
        rebuildFields(sim);
    }

    std::unique_ptr<Solver> clone() const override { return std::make_unique<PaperSolver>(*this); }

    Result<> addAgent(SimState& sim, Admission /*admission*/) override {
        CrowdAgent& crowdAgent = sim.agents.back();
        const Result<Cell> start = findStartCell(sim, crowdAgent);
        if (!start)
            return start.error();
        const CostGrid& grid = sim.costGridOf(crowdAgent);
        const Cell cell = *start;
        if (excluded_[grid.indexOf(cell)] & byAgent)
            return takenCellError(crowdAgent, cell, holderOf(sim, cell));
        agents_.push_back(
            {.grid = &grid, .cell = cell, .target = cell, .destination = cell, .motion = {centreOf(cell, 1)}});
        agents_.back().samples.fill(agents_.back().motion);
        setOccupied(agents_.back(), true);
        crowdAgent.location = locationOf(cell);
        return {};
    }

    void removeAgent(std::size_t agentIndex) override {
        setOccupied(agents_[agentIndex], false);
        agents_.erase(agents_.begin() + static_cast<std::ptrdiff_t>(agentIndex));
        isAtStandstill_ = false;
    }

    void changeGoal(SimState& sim, std::size_t agentIndex) override {
        CrowdAgent& reported = sim.agents[agentIndex];
        SolverAgent& agent = agents_[agentIndex];
        agent.destination = agent.target;
        agent.stateAtDestination = AgentState::Idle;
        agent.waited = 0;
        agent.arrivalCells.reset();
        if (std::vector<Cell> cells = arrivalCellsOf(sim, reported);
            !cells.empty() && cells != std::vector{goalCellOf(sim, reported)}) {
            agent.arrivalCells = std::make_shared<const std::vector<Cell>>(std::move(cells));
            if (aimAtArrivalCell(sim.settings, agent, false))
                agent.stateAtDestination = AgentState::Arrived;
            else
                agent.arrivalCells.reset();
        }
        if (reported.goal && !agent.arrivalCells) {
            const bool found = search().find(*agent.grid, agent.target, goalCellOf(sim, reported), agent.path);
            if (!agent.path.empty())
                agent.destination = agent.path.back();
            agent.stateAtDestination =
                found && reported.goal->surface == surface_ ? AgentState::Arrived : AgentState::CutOff;
        }
        replan(sim, agentIndex);
        reported.state = agent.state();
        reported.blockedBy.clear();
        isAtStandstill_ = false;
    }

    void replan(const SimState& sim, std::size_t agentIndex) override {
        SolverAgent& agent = agents_[agentIndex];
        setOccupied(agent, false);
        plan(sim.settings, agent);
        setOccupied(agent, true);
    }

    void changeCosts(const SimState& sim) override {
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
                    excluded_[covered_.emplace_back(static_cast<std::size_t>(cell.y) * surface.cells.width() +
                                                    cell.x)] |= byObstacle;
                });
        isAtStandstill_ = false;
    }

    void changeObstacles(SimState& sim) override { changeCosts(sim); }

    void changeWorld(SimState& sim) override {
        surface_ = sim.world.map().worldIndex();
        for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
            SolverAgent& agent = agents_[agentIndex];
            agent.grid = &sim.costGridOf(sim.agents[agentIndex]);
            if (!agent.grid->allowsMove(agent.cell, agent.target))
                agent.target = agent.cell;
        }
        rebuildFields(sim);
        for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex)
            changeGoal(sim, agentIndex);
    }

    double defaultStepSeconds(const SimState& sim) const override {
        return cellSize_ / sim.world.map().agentTypes.front().speed;
    }

    void computeStep(SimState& sim) override {
        // A seeded shuffle decides who plans first among agents that finish their moves in the same tick.
        std::vector<std::size_t> order(agents_.size());
        std::iota(order.begin(), order.end(), 0);
        for (std::size_t count = order.size(); count > 1; --count)
            std::swap(order[count - 1], order[random_.below(static_cast<int>(count))]);

        for (SolverAgent& agent : agents_) {
            agent.samples[0] = agent.motion;
            agent.mayPlan = !isAtStandstill_;
            agent.mayFinish = true;
        }
        for (std::size_t ticks = 1; ticks <= PaperMotion::ticksPerStep; ++ticks)
            for (const std::size_t agentIndex : order) {
                tick(sim.settings, agents_[agentIndex]);
                agents_[agentIndex].samples[ticks] = agents_[agentIndex].motion;
            }
        isAtStandstill_ = true;
        for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
            SolverAgent& agent = agents_[agentIndex];
            const bool moves = agent.effort.movingSteps > 0;
            agent.effort.waitingSteps = !moves && agent.cell != agent.destination;
            agent.waited = agent.effort.waitingSteps > 0 ? std::min(agent.waited + 1, stuckAfterSteps) : 0;
            sim.agents[agentIndex].state = moves ? AgentState::Moving : agent.state();
            isAtStandstill_ = isAtStandstill_ && !moves;
        }
    }

    void interpolateStep(SimState& sim, double fraction) const override {
        assert(fraction >= 0 && fraction < 1);
        const double ticks = fraction * PaperMotion::ticksPerStep;
        const auto before = static_cast<std::size_t>(ticks);
        const double part = ticks - static_cast<double>(before);
        for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
            const auto& samples = agents_[agentIndex].samples;
            sim.agents[agentIndex].location.at = lerp(samples[before].at, samples[before + 1].at, part) * cellSize_;
            sim.agents[agentIndex].heading =
                normalized(lerp(samples[before].heading, samples[before + 1].heading, part));
        }
    }

    void commitStep(SimState& sim) override {
        for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex) {
            SolverAgent& agent = agents_[agentIndex];
            CrowdAgent& reported = sim.agents[agentIndex];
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

    Result<> teleport(SimState& /*sim*/, std::size_t /*agent*/, const Location& /*location*/) override {
        return Error{.cause = "this solver cannot teleport an agent"};
    }
    void transferState(Archive& /*archive*/, SimState& /*sim*/) override {}
    std::uint32_t stateVersion() const override { return 0; }

    void followPlannedPath(const SimState& sim, std::size_t agentIndex, PathVisitor visit) const override {
        for (const Location& point : plannedPath(sim, agentIndex))
            if (!visit(point))
                return;
    }

    std::vector<Location> plannedPath(const SimState& sim, std::size_t agentIndex) const {
        const SolverAgent& agent = agents_[agentIndex];
        std::vector path{sim.agents[agentIndex].location};
        // In the middle of a step, the agent may not yet have reached the cell that it ends the step on.
        if (!agent.mayFinish && path[0].at != agent.motion.at * cellSize_)
            path.push_back(locationOf(agent.cell));
        if (agent.isStepping())
            path.push_back(locationOf(agent.target));
        for (const Cell cell : agent.path)
            path.push_back(locationOf(cell));
        return path;
    }

    Location tracedLocation(const SimState& /*sim*/, std::size_t agentIndex) const override {
        return locationOf(agents_[agentIndex].cell);
    }

    double density(const SimState& /*sim*/, SurfaceIndex surface, Cell cell) const override {
        return surface == surface_ ? density_.at(cell) : 0;
    }

    Decision explainStep(SimState& sim, std::size_t agentIndex) override {
        Decision decision{.remark = "These are for the next cell that it chooses. It takes the cheapest that is free."};
        if (!runToChoice(sim, agentIndex, [&] { decision.moves = describeMoves(sim, agents_[agentIndex]); }))
            decision.remark = "It has no move to choose.";
        return decision;
    }

    SearchTrace traceSearch(SimState& sim, std::size_t agentIndex) override {
        SearchTrace trace;
        runToChoice(sim, agentIndex, [&] {
            const SolverAgent& agent = agents_[agentIndex];
            GridSearchOptions options = searchOptions(sim.settings);
            trace.observe(options, *agent.grid, surface_);
            std::vector<Cell> path;
            search().find(*agent.grid, agent.target, agent.destination, path, options);
        });
        return trace;
    }

    void countMemory(MemoryTally& memory) const override {
        memory.add(agents_, excluded_, obstacles_, covered_);
        memory.own += density_.values().size_bytes();
        for (const SolverAgent& agent : agents_) {
            memory.add(agent.path);
            if (agent.arrivalCells)
                memory.shared.emplace_back(agent.arrivalCells.get(), MemoryTally::bytesOf(*agent.arrivalCells));
        }
    }

private:
    struct SolverAgent {
        const CostGrid* grid = nullptr; ///< Owned by `sim.world`.
        Cell cell;
        Cell target;      ///< The cell that it is stepping into, or its own.
        Cell destination; ///< Its goal, or the reachable cell nearest to that.
        AgentState stateAtDestination = AgentState::Idle;
        /// The cells that its destination is chosen from, row by row. Null if that is one point, or out of reach.
        std::shared_ptr<const std::vector<Cell>> arrivalCells;
        std::vector<Cell> path; ///< The planned cells after the target.
        PaperMotion motion;
        double targetDensity = 0;
        int waited = 0;

        /// The pose at each tick of the current step, which computeStep() computes in full.
        std::array<PaperMotion, PaperMotion::ticksPerStep + 1> samples;
        Effort effort;
        bool mayPlan = false;   ///< An agent whose search has failed waits for the next step.
        bool mayFinish = false; ///< A trace allows one move a step.

        bool isStepping() const { return target != cell; }

        AgentState state() const {
            if (isStepping())
                return AgentState::Moving;
            if (cell == destination)
                return motion.at == centreOf(cell, 1) ? stateAtDestination : AgentState::Moving;
            if (waited == 0)
                return AgentState::Moving;
            return waited < stuckAfterSteps ? AgentState::Waiting : AgentState::Stuck;
        }
    };

    /// The bits of `excluded_`.
    static constexpr std::uint8_t byAgent = 1;
    static constexpr std::uint8_t byObstacle = 2;

    void rebuildFields(const SimState& sim) {
        const auto& cells = sim.world.map().surfaces[surface_].cells;
        density_ = {cells.width(), cells.height(), sim.settings.r};
        excluded_.assign(density_.values().size(), 0);
        obstacles_.clear();
        covered_.clear();
        for (const SolverAgent& agent : agents_)
            setOccupied(agent, true);
        changeCosts(sim);
    }

    /// Excludes the agent's cells from searches and adds their density, or undoes both.
    void setOccupied(const SolverAgent& agent, bool isOccupied) {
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

    /// Makes the nearest of the agent's arrival cells its destination. Returns false if there is no way to one.
    bool aimAtArrivalCell(const CrowdSettings& settings, SolverAgent& agent, bool avoidsOthers) const {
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

    /// The agent's cells must not be marked as occupied, or it would avoid itself.
    void plan(const CrowdSettings& settings, SolverAgent& agent) {
        if (agent.arrivalCells)
            aimAtArrivalCell(settings, agent, true);
        search().find(*agent.grid, agent.target, agent.destination, agent.path, searchOptions(settings));
        if (!agent.path.empty())
            agent.path.erase(agent.path.begin());
    }

    GridSearchOptions searchOptions(const CrowdSettings& settings) const {
        return {settings.moves, settings.a, settings.b, density_.values(), excluded_};
    }

    /// Runs until the agent next chooses a cell, and calls `observer` just before that. Returns false if it never does.
    bool runToChoice(SimState& sim, std::size_t agentIndex, std::function<void()> observer) {
        // A turn and a diagonal move take less than this.
        constexpr int maxSteps = 4;
        watched_ = &agents_[agentIndex];
        observer_ = std::move(observer);
        isAtStandstill_ = false;
        for (int step = 0; watched_ && step < maxSteps; ++step) {
            computeStep(sim);
            commitStep(sim);
        }
        return watched_ == nullptr;
    }

    std::vector<WeighedMove> describeMoves(const SimState& sim, const SolverAgent& agent) {
        const CrowdSettings& settings = sim.settings;
        const CostGrid& grid = *agent.grid;
        const Cell from = agent.target;
        std::vector<Cell> path;
        search().find(grid, from, agent.destination, path, searchOptions(settings));
        const Cell chosen = path.size() > 1 ? path[1] : from;

        std::vector<WeighedMove> moves;
        for (int place = 0; place < 9; ++place) {
            const Cell to{from.x + place % 3 - 1, from.y + place / 3 - 1};
            const std::array passed{to, Cell{to.x, from.y}, Cell{from.x, to.y}};
            const bool isDiagonal = to.x != from.x && to.y != from.y;
            if ((to == from && chosen != from) || (isDiagonal && settings.moves == GridMoves::Four) ||
                !grid.allowsMove(from, to))
                continue;
            WeighedMove move{.name = nameOfMove(from, to), .to = locationOf(to), .isChosen = to == chosen};
            if (to != from) {
                move.distance = settings.a * stepCost(grid, from, to);
                move.density = settings.b * density_.at(to);
            }
            for (const Cell cell : passed)
                if (move.blockedBy.empty() && excluded_[grid.indexOf(cell)])
                    move.blockedBy = holderOf(sim, cell);
            if (!search().find(grid, to, agent.destination, path, searchOptions(settings)))
                move.onward = infinity;
            for (std::size_t index = 1; index < path.size(); ++index)
                move.onward +=
                    settings.a * stepCost(grid, path[index - 1], path[index]) + settings.b * density_.at(path[index]);
            moves.push_back(std::move(move));
        }
        stableSortBy(moves, [](const WeighedMove& move) { return std::pair(move.total(), !move.isChosen); });
        return moves;
    }

    void chooseTarget(const CrowdSettings& settings, SolverAgent& agent) {
        setOccupied(agent, false);
        if (&agent == watched_) {
            watched_ = nullptr;
            observer_();
        }
        if (isUnderObstacle(agent)) {
            agent.path.clear();
            agent.target = escapeCell(agent);
            if (agent.stateAtDestination == AgentState::Idle)
                agent.destination = agent.target;
        } else {
            plan(settings, agent);
        }
        if (!agent.path.empty()) {
            agent.target = agent.path.front();
            agent.path.erase(agent.path.begin());
        }
        agent.targetDensity = density_.at(agent.target);
        setOccupied(agent, true);
    }

    /// The first move out from under a hard obstacle (breadth first), or the agent's own cell if there is none.
    Cell escapeCell(const SolverAgent& agent) const {
        struct Visit {
            Cell cell;
            Cell firstMove;
        };
        const CostGrid& grid = *agent.grid;
        std::vector<Visit> queue{{agent.cell, agent.cell}};
        std::set seen{grid.indexOf(agent.cell)};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const auto [cell, firstMove] = queue[next];
            if (excluded_[grid.indexOf(cell)] == 0)
                return firstMove;
            for (const Cell side : {Cell{cell.x, cell.y + 1}, Cell{cell.x, cell.y - 1}, Cell{cell.x + 1, cell.y},
                                    Cell{cell.x - 1, cell.y}})
                if (grid.allowsMove(cell, side) && !(excluded_[grid.indexOf(side)] & byAgent) &&
                    seen.insert(grid.indexOf(side)).second)
                    queue.push_back({side, next == 0 ? side : firstMove});
        }
        return agent.cell;
    }

    bool isUnderObstacle(const SolverAgent& agent) const {
        return agent.grid->isOpen(agent.cell) && (excluded_[agent.grid->indexOf(agent.cell)] & byObstacle);
    }

    void tick(const CrowdSettings& settings, SolverAgent& agent) {
        if (agent.mayPlan && !agent.isStepping() && (agent.cell != agent.destination || isUnderObstacle(agent))) {
            chooseTarget(settings, agent);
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
                         .distanceCost = stepCost(*agent.grid, agent.cell, agent.target),
                         .densityCost = agent.targetDensity};
        setOccupied(agent, false);
        agent.cell = agent.target;
        if (agent.arrivalCells && std::ranges::binary_search(*agent.arrivalCells, agent.cell, isBeforeInRows)) {
            agent.destination = agent.cell;
            agent.path.clear();
        }
        setOccupied(agent, true);
    }

    /// The id of the agent or obstacle that excludes a cell, or empty.
    std::string holderOf(const SimState& sim, Cell cell) const {
        for (std::size_t agentIndex = 0; agentIndex < agents_.size(); ++agentIndex)
            if (agents_[agentIndex].cell == cell || agents_[agentIndex].target == cell)
                return sim.agents[agentIndex].id;
        std::string holder;
        for (const CrowdObstacle& obstacle : sim.obstacles)
            if (obstacle.isHard() && obstacle.location.surface == surface_)
                forEachCellUnder(obstacle, sim.world.map().surfaces[surface_], [&](Cell under) {
                    if (under == cell)
                        holder = obstacle.id;
                });
        return holder;
    }

    std::string blockerOf(const SimState& sim, const SolverAgent& agent) {
        std::vector<Cell> path;
        search().find(*agent.grid, agent.cell, agent.destination, path, {sim.settings.moves});
        for (const Cell cell : path)
            if (cell != agent.cell && excluded_[agent.grid->indexOf(cell)])
                return holderOf(sim, cell);
        return {};
    }

    GridSearch& search() const {
        return search_.get([] { return GridSearch(); });
    }
    Location locationOf(Cell cell) const { return {surface_, centreOf(cell, cellSize_)}; }

    SurfaceIndex surface_;
    double cellSize_;
    Random random_;
    std::vector<SolverAgent> agents_;
    std::vector<std::uint8_t> excluded_;
    DensityField density_;
    std::vector<Vec2> obstacles_;      ///< The soft obstacles, as added to the density.
    std::vector<std::size_t> covered_; ///< The cells under hard obstacles.
    /// Nobody moved in the last step and nothing has changed since, so every search would end as it did then.
    bool isAtStandstill_ = false;
    LazyCache<GridSearch> search_;
    const SolverAgent* watched_ = nullptr; ///< Set only in a copy that is being explained.
    std::function<void()> observer_;
};

} // namespace

std::unique_ptr<Solver> makePaperSolver(const SimState& sim) {
    return std::make_unique<PaperSolver>(sim);
}

} // namespace waywright::detail
