#include "cell_agents.h"
#include "grid/flow_field_saving.h"
#include "grid/grid_solver.h"

// How each part of the grid solver is saved. Whatever a clone derives, or the world and `sim.agents` give, is left out.

namespace waywright::detail::grid {
namespace {

/// Transfers a number or an enumerator, and refuses one outside the range.
template <class T>
void transferWithin(Archive& archive, T& value, std::type_identity_t<T> least, std::type_identity_t<T> most) {
    auto number = static_cast<std::int64_t>(value);
    archive(number);
    const bool fits = number >= static_cast<std::int64_t>(least) && number <= static_cast<std::int64_t>(most);
    if (archive.isReading())
        value = archive.require(fits, "a number of the grid solver's is out of range") ? static_cast<T>(number) : least;
}

/// No run takes this many steps, and sums of such numbers do not overflow.
constexpr std::int64_t maxSavedStep = std::int64_t{1} << 48U;
constexpr std::int32_t maxSavedCounter = 1 << 30;

void transferCounter(Archive& archive, std::int32_t& counter) {
    transferWithin(archive, counter, 0, maxSavedCounter);
}

void transferCell(Archive& archive, Cell& cell) {
    transferWithin(archive, cell.x, 0, limits::gridSide - 1);
    transferWithin(archive, cell.y, 0, limits::gridSide - 1);
}

bool isOnGrid(const GridLayout& layout, CellIndex index) {
    return layout.contains(GridLayout::cellOf(index));
}

/// Each cell is written as its difference from the one before, which is mostly small.
template <class List>
void transferCells(Archive& archive, List& cells, const GridLayout& layout) {
    CellIndex last = 0;
    archive.list(cells, [&](CellIndex& cell) {
        CellIndex gap = cell - last;
        transferWithin(archive, gap, -maxSavedCounter, maxSavedCounter);
        last += gap;
        if (archive.isReading())
            cell = last;
        archive.require(isOnGrid(layout, last), "a cell is off the grid");
    });
}

bool isRising(std::span<const CellIndex> cells) {
    return std::ranges::adjacent_find(cells, std::greater_equal()) == cells.end();
}

/// Transfers a list of distinct indices that are under `count`.
template <class List>
void transferIndices(Archive& archive, List& indices, std::int32_t count) {
    archive.list(indices, [&](std::int32_t& index) { transferWithin(archive, index, 0, count - 1); });
    if (!archive.isReading())
        return;
    PooledVector<int> distinct(indices.begin(), indices.end());
    sortUnique(distinct);
    archive.require(distinct.size() == indices.size(), "an index is listed twice");
}

/// Transfers whether there is something, and returns that.
bool transferPresence(Archive& archive, bool isThere) {
    archive(isThere);
    return isThere;
}

void transferSeats(Archive& archive, Gathering& gathering, const NavGrid& navGrid) {
    const Seats* seats = gathering.seats.get();
    std::vector<CellIndex> cells;
    for (const Seats::Seat& seat : seats ? seats->all() : std::span<const Seats::Seat>())
        cells.push_back(seat.cell);
    std::size_t targetCount = seats ? seats->targetCount() : 0;
    bool isComplete = seats && seats->isComplete();
    transferCells(archive, cells, navGrid.layout());
    transferWithin(archive, targetCount, 0, cells.size());
    archive(isComplete);
    if (archive.isReading() && archive.ok())
        gathering.seats = makePooled<Seats>(navGrid, cells, targetCount, isComplete);
    archive.list(gathering.rankLimits, [&](int& limit) { transferCounter(archive, limit); });
    if (archive.ok())
        archive.require(gathering.rankLimits.size() == gathering.seats->pieceCount() &&
                            std::cmp_less_equal(gathering.concededLimit, cells.size()),
                        "a gathering does not fit its seats");
}

void transferGathering(Archive& archive, Gathering& gathering, const NavGrid& navGrid) {
    for (int* counter : {&gathering.seated, &gathering.members, &gathering.mostSeated, &gathering.contestedSteps,
                         &gathering.concededLimit})
        transferCounter(archive, *counter);
    if (transferPresence(archive, gathering.seats != nullptr))
        transferSeats(archive, gathering, navGrid);
}

void transferTargets(Archive& archive, Targets& targets, const GridLayout& layout) {
    std::vector<CellIndex> indices(targets.cells().begin(), targets.cells().end());
    transferCells(archive, indices, layout);
    if (!archive.isReading() || !archive.require(isRising(indices), "a goal's cells are out of order"))
        return;
    std::vector<Cell> cells(indices.size());
    std::ranges::transform(indices, cells.begin(), GridLayout::cellOf);
    targets = Targets(cells);
}

void transferGoal(Archive& archive, Goal& goal, const CrowdState& crowd) {
    constexpr int farthest = 1'000'000'000; // The limit of cellAt().
    GoalKey& key = goal.key;
    transferWithin(archive, key.x, -farthest, farthest);
    transferWithin(archive, key.y, -farthest, farthest);
    archive(key.navGridIndex, key.isElsewhere, key.arrivalDistance, key.area, goal.isStop);
    if (!archive.require(key.navGridIndex < crowd.navGrids.size(), "a goal's grid is unknown"))
        return;
    const NavGrid& navGrid = *crowd.navGrids[key.navGridIndex];
    transferTargets(archive, goal.targets, crowd.layout);
    transferCounter(archive, goal.growths);
    transferWithin(archive, goal.fieldStep, 0, maxSavedStep);
    if (transferPresence(archive, goal.sharedField != nullptr)) {
        archive.require(!goal.targets.cells().empty(), "a flow field leads nowhere");
        transferWithin(archive, goal.staleness, Staleness::Fresh, Staleness::Lost);
        if (auto read = transferCosts(archive, goal.sharedField.get(), navGrid, 0))
            goal.sharedField = std::move(read);
    }
    if (transferPresence(archive, goal.gathering.has_value()))
        transferGathering(archive, archive.isReading() ? goal.gathering.emplace() : *goal.gathering, navGrid);
}

/// The part of the route that the agent has passed is left out.
void transferOwnField(Archive& archive, SolverAgent& agent, const CrowdState& crowd) {
    const NavGrid& navGrid = crowd.navGridOf(agent);
    const std::shared_ptr<FlowField> read =
        transferCosts(archive, agent.flowField.get(), navGrid, crowd.trafficWeight());
    std::vector<std::uint8_t> route(agent.routeLeft().begin(), agent.routeLeft().end());
    archive(agent.routeAt, route);
    if (!read)
        return;
    Cell cell = read->start = GridLayout::cellOf(agent.routeAt);
    bool isValid = navGrid.layout().contains(cell);
    for (const int direction : route)
        isValid = isValid && direction < stay && navGrid.layout().contains(cell = neighbour(cell, direction));
    read->route.assign(route.begin(), route.end());
    if (archive.require(isValid, "a route leaves the grid"))
        agent.flowField = read;
}

/// Transfers several flags as one number.
void transferFlags(Archive& archive, std::initializer_list<bool*> flags) {
    std::uint32_t bits = 0;
    for (std::uint32_t bit = 0; const bool* flag : flags)
        bits |= (*flag ? 1U : 0U) << bit++;
    transferWithin(archive, bits, 0, (1U << flags.size()) - 1);
    if (archive.isReading())
        for (std::uint32_t bit = 0; bool* flag : flags)
            *flag = (bits >> bit++ & 1U) != 0;
}

void transferProgress(Archive& archive, SolverAgent& agent) {
    archive(agent.bestCost, agent.flowFieldStep);
    transferCell(archive, agent.bestCell);
    for (std::int32_t* counter : {&agent.stepsSinceBest, &agent.stalledSteps, &agent.waitedSteps, &agent.delaySteps})
        transferCounter(archive, *counter);
    transferWithin(archive, agent.searchLevel, 0, DeadlockResolver::maxLevel);
    transferWithin(archive, agent.detours, 0, FlowFieldScheduler::maxDetours);
    std::int64_t nextSearchStep = agent.nextSearchStep == DeadlockResolver::never ? -1 : agent.nextSearchStep;
    transferWithin(archive, nextSearchStep, -1, maxSavedStep);
    if (archive.isReading())
        agent.nextSearchStep = nextSearchStep < 0 ? DeadlockResolver::never : nextSearchStep;
}

void transferSolverAgent(Archive& archive, SolverAgent& agent, const CrowdState& crowd, bool isUnderWay) {
    bool hasOwnField = agent.flowField != nullptr;
    transferFlags(archive, {&agent.followsSharedField, &agent.hasSeats, &agent.isStanding, &agent.isAdvancing,
                            &hasOwnField, &agent.isQueuing, &agent.isYielding, &agent.hasGivenUp, &agent.mayChangeMode,
                            &agent.hasChangedMode});
    transferCell(archive, agent.cell);
    archive(agent.destination, agent.navGridIndex);
    transferWithin(archive, agent.listIndex, 0, crowd.size() - 1);
    transferWithin(archive, agent.blocker, noAgent, crowd.size() - 1);
    transferWithin(archive, agent.goalIndex, noGoal, crowd.goals.size() - 1);
    transferWithin(archive, agent.move, 0, stay);
    transferWithin(archive, agent.heading, 0, stay);
    transferWithin(archive, agent.claim, Claim::Idle, Claim::Goal);
    transferWithin(archive, agent.staleness, Staleness::Fresh, Staleness::Lost);
    transferWithin(archive, agent.presence, Presence::Stays, isUnderWay ? Presence::HasLeft : Presence::Leaves);
    transferProgress(archive, agent);
    if (isUnderWay && agent.move != stay) {
        archive(agent.moveCost, agent.enteredDensity);
        archive.require(isPossibleCell(agent.from()) && std::isfinite(agent.moveCost + agent.enteredDensity),
                        "a move is out of range");
    }
    if (!archive.require(agent.navGridIndex < crowd.navGrids.size() && !(hasOwnField && agent.followsSharedField) &&
                             (agent.destination == GridLayout::outside || isOnGrid(crowd.layout, agent.destination)),
                         "an agent's grid or destination is unknown"))
        return;
    if (hasOwnField)
        transferOwnField(archive, agent, crowd);
}

} // namespace

void NavGrid::transferWith(Archive& archive) {
    FreshWalls walls = freshWalls_;
    PooledVector<CellIndex> full = fullExits_;
    walls.transferWith(archive, terrain_);
    transferCells(archive, full, layout_);
    if (archive.isReading() && archive.require(isRising(full), "a wall's exits are out of order")) {
        setFreshWalls(std::move(walls));
        setFullExits(full);
    }
}

void NavGridSet::transferWith(Archive& archive, CrowdState& crowd, const SimState& sim) {
    const Map& map = sim.world.map();
    std::size_t gridIndex = 0;
    archive.list(sources_, [&](Source& source) {
        archive(source.modes, source.isCurrent);
        if (archive.isReading() && source.isCurrent) {
            const auto type = std::ranges::find(map.agentTypes, source.modes, &AgentType::modes);
            const bool isFirst = &*std::ranges::find(sources_, source.modes, &Source::modes) == &source;
            if (!archive.require(type != map.agentTypes.end() && isFirst, "a grid is for no agent type"))
                return;
            const auto typeIndex = static_cast<std::size_t>(std::distance(map.agentTypes.begin(), type));
            crowd.navGrids.push_back(
                std::make_shared<NavGrid>(crowd.layout, moves_, sim.world.costGrid(map.worldIndex(), typeIndex)));
            crowd.navGrids.back()->setCovered(covered_);
        } else if (archive.isReading()) {
            // A grid that is not in use is repaired before it is, so any will do, and all can share it.
            const auto unused = std::ranges::find(sources_, false, &Source::isCurrent);
            crowd.navGrids.push_back(
                &*unused != &source
                    ? crowd.navGrids[unused - sources_.begin()]
                    : std::make_shared<NavGrid>(crowd.layout, moves_, sim.world.costGrid(map.worldIndex(), 0)));
        }
        if (source.isCurrent)
            crowd.navGrids[gridIndex]->transferWith(archive);
        archive.require(++gridIndex <= std::numeric_limits<std::uint16_t>::max(), "there are too many grids");
    });
}

bool NavGridSet::isFor(std::size_t gridIndex, const SimState& sim, const CrowdAgent& crowdAgent) const {
    return sources_[gridIndex].isCurrent && sources_[gridIndex].modes == modesOf(sim, crowdAgent);
}

void GoalTable::transferWith(Archive& archive, FunctionRef<void(Goal&)> transferOne) {
    archive.list(entries_, [&](Entry& entry) {
        if (!transferPresence(archive, entry.goal != nullptr))
            return;
        if (archive.isReading())
            entry.goal = makePooled<Goal>();
        transferOne(*entry.goal);
    });
    transferIndices(archive, unused_, size());
}

bool GoalTable::restore(std::span<const int> members) {
    std::size_t used = 0;
    for (GoalIndex index = 0; index < size(); ++index) {
        const Goal* goal = entries_[index].goal.get();
        entries_[index].members = members[index];
        used += goal ? 1 : 0;
        if (members[index] > 0 ? !goal : goal && !goal->sharedField)
            return false;
        if (goal && members[index] == 0)
            spareTiles_ += goal->sharedField->tileCount();
    }
    indices_.reset();
    return indices().size() == used && used + unused_.size() == entries_.size() &&
           std::ranges::none_of(unused_, [&](GoalIndex index) { return entries_[index].goal != nullptr; });
}

void CrowdState::transferWith(Archive& archive, std::size_t agentCount, bool isUnderWay) {
    archive(hasStaleSharedFields);
    transferWithin(archive, step, 0, maxSavedStep);
    goals.transferWith(archive, [&](Goal& goal) { transferGoal(archive, goal, *this); });
    transferIndices(archive, gatherings, goals.size());
    if (archive.isReading())
        agents.resize(agentCount);
    for (AgentIndex agentIndex = 0; agentIndex < size() && archive.ok(); ++agentIndex)
        transferSolverAgent(archive, agents[agentIndex], *this, isUnderWay);
    if (!archive.isReading() || !archive.ok())
        return;

    occupancy_.reset();
    traffic_.reset();
    std::vector<int> members(goals.size());
    for (SolverAgent& agent : agents) {
        agent.index = layout.indexOrOutside(agent.cell);
        if (agent.hasGoal())
            ++members[agent.goalIndex];
    }
    if (!archive.require(goals.restore(members), "the goals do not match the agents"))
        return;
    for (AgentIndex agentIndex = 0; agentIndex < size(); ++agentIndex) {
        const SolverAgent& agent = agents[agentIndex];
        const Goal* goal = agent.hasGoal() ? &goals[agent.goalIndex] : nullptr;
        archive.require(goal ? goal->key.navGridIndex == agent.navGridIndex &&
                                   (goal->sharedField || !agent.followsSharedField)
                             : !agent.followsSharedField && !agent.hasSeats && agent.claim != Claim::Goal,
                        "an agent does not match its goal");
        archive.require(agent.presence == Presence::HasLeft || agent.index == GridLayout::outside ||
                            occupancy().occupants[agent.index] == agentIndex,
                        "two agents share a cell");
    }
}

void JointPlan::transferWith(Archive& archive, const CrowdState& crowd) {
    transferWithin(archive, lead_, 0, crowd.size() - 1);
    transferIndices(archive, agents_, crowd.size());
    Configurations configurations = script_ ? script_->configurations : Configurations();
    archive.list(configurations, [&](PooledVector<CellIndex>& cells) {
        transferCells(archive, cells, crowd.layout);
        archive.require(cells.size() == agents_.size(), "a joint plan does not match its agents");
    });
    archive(done_);
    if (archive.isReading() && archive.require(done_ < configurations.size(), "a joint plan is past its end"))
        setScript(std::move(configurations));
}

void DeadlockResolver::transferWith(Archive& archive, const CrowdState& crowd) {
    archive(mayRetry_);
    transferWithin(archive, workDebt_, 0, maxSavedStep);
    archive.list(plans_, [&](JointPlan& plan) { plan.transferWith(archive, crowd); });
}

void SharedFields::transferWith(Archive& archive) {
    transferWithin(archive, tilesLeft_, -maxSavedCounter, tilesPerStep);
}

void FlowFieldScheduler::transferWith(Archive& archive) {
    transferWithin(archive, urgentTiles_, -maxSavedCounter, urgentTilesPerStep);
    transferWithin(archive, delayedTiles_, -maxSavedCounter, maxSavedCounter);
    sharedFields_.transferWith(archive);
}

void Stepper::transferWith(Archive& archive, CrowdState& crowd) {
    archive(hasPriorities_);
    transferIndices(archive, order_, crowd.size());
    scheduler.transferWith(archive);
    resolver.transferWith(archive, crowd);
    if (archive.isReading() && archive.ok())
        for (const AgentIndex agentIndex : order_)
            crowd.agents[agentIndex].isInPriorityOrder = true;
}

void GridSolver::transferState(Archive& archive, SimState& sim) {
    if (archive.isReading())
        isUnderWay_ = sim.fraction > 0;
    navGridSet_.transferWith(archive, crowd_, sim);
    crowd_.transferWith(archive, sim.agents.size(), isUnderWay_);
    stepper_.transferWith(archive, crowd_);
    archive(hasLeavers_);
    transferIndices(archive, leavers_, isUnderWay_ ? crowd_.size() : 0);
    if (archive.isReading() && archive.ok()) {
        indices_.assign(sim.agents.size(), noAgent);
        facings_.resize(sim.agents.size());
        for (AgentIndex agentIndex = 0; agentIndex < crowd_.size(); ++agentIndex) {
            SolverAgent& agent = crowd_.agents[agentIndex];
            const CrowdAgent& listed = sim.agents[agent.listIndex];
            archive.require(std::exchange(indices_[agent.listIndex], agentIndex) == noAgent &&
                                navGridSet_.isFor(agent.navGridIndex, sim, listed),
                            "the solver's agents do not match the crowd's");
            agent.priority = priorityOf(listed);
            facings_[agent.listIndex] = listed.heading;
        }
    }
    for (AgentIndex agentIndex = 0; agentIndex < crowd_.size() && archive.ok(); ++agentIndex)
        if (const SolverAgent& agent = crowd_.agents[agentIndex]; isStepping(agent)) {
            archive(facings_[agent.listIndex]);
            archive.require(std::abs(squaredLength(facings_[agent.listIndex]) - 1) < 1e-3, "a heading is not one");
        }
}

} // namespace waywright::detail::grid
