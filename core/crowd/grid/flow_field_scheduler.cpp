#include "grid/flow_field_scheduler.h"

#include "grid/gatherings.h"

namespace waywright::detail::grid {
namespace {

/// The flow fields of a batch are built in parallel, and see the traffic of earlier batches.
constexpr std::size_t batchSize = 8;
/// An agent within this many cells of a change is among the first to replan.
constexpr int nearCells = 16;

/// How many tiles each agent's flow field may have in a crowd of this size.
int tilesPerAgent(AgentIndex agentCount) {
    constexpr int totalTiles = (320 << 20) / (tileCells * sizeof(float));
    return std::clamp(totalTiles / std::max(agentCount, 1), 24, 256);
}

void mark(SolverAgent& agent, Staleness staleness) {
    agent.staleness = std::max(agent.staleness, staleness);
}

struct BuildResult {
    bool reachesGoal = false;
    CellIndex destination = GridLayout::outside; ///< Only if it does not reach its goal.
    std::shared_ptr<const FlowField> flowField;
};

BuildResult buildOwnField(const CrowdState& crowd, const SolverAgent& agent, FlowFieldWorkshop::Tools& tools) {
    const NavGrid& navGrid = crowd.navGridOf(agent);
    if (!navGrid.isOpen(agent.index))
        return {.destination = navGrid.stepsToOpen(agent.index) == unreached ? agent.index : GridLayout::outside};
    if (!agent.seeksGoal() && (agent.isAtDestination() || !navGrid.isOpen(agent.destination)))
        return {.destination = agent.index};
    const Cell cell =
        agent.seeksGoal() ? crowd.goals[agent.goalIndex].key.cell() : GridLayout::cellOf(agent.destination);
    // With nothing to arrive on, a goal on another surface still has a cell below it to go to.
    const bool hasTargets = agent.seeksGoal() && !crowd.goals[agent.goalIndex].targets.cells().empty();
    const Targets lone = hasTargets || !crowd.layout.contains(cell) ? Targets() : Targets(std::array{cell});
    const Targets& targets = hasTargets ? crowd.goals[agent.goalIndex].targets : lone;
    const TileCorridor& corridor = tools.search.find(crowd, agent, targets, cell, tilesPerAgent(crowd.size()));
    const std::array end{GridLayout::indexOf(corridor.end.value_or(Cell{}))};
    return {corridor.reachesTargets && hasTargets,
            crowd.layout.indexOrOutside(corridor.reachesTargets ? cell : corridor.nearest),
            tools.builder.makeForAgent(crowd, agent, corridor.tiles, corridor.end ? end : targets.cells())};
}

/// The agent must have no flow field of its own.
void applyResult(CrowdState& crowd, SolverAgent& agent, BuildResult result) {
    agent.claim = result.reachesGoal ? Claim::Goal : agent.hasGoal() ? Claim::Nearest : Claim::Idle;
    agent.hasSeats = false;
    if (result.reachesGoal) {
        const Goal& goal = crowd.goals[agent.goalIndex];
        agent.hasSeats = goal.targets.cells().size() > 1 || goal.gathering;
        result.destination = !agent.hasSeats           ? goal.targets.cells().front()
                             : goal.seats(agent.index) ? agent.index
                                                       : GridLayout::outside;
    }
    crowd.setDestination(agent, result.destination);
    crowd.setStanding(agent, agent.isAtDestination());
    agent.staleness = Staleness::Fresh;
    agent.flowFieldStep = static_cast<std::uint32_t>(crowd.step);
    agent.delaySteps = 0;
    if (result.flowField)
        crowd.setFlowField(agent, std::move(result.flowField));
    if (agent.hasField())
        crowd.resetBestCost(agent);
}

} // namespace

void FlowFieldScheduler::rebuild(CrowdState& crowd, std::span<const AgentIndex> indices, ThreadPool& pool) {
    const auto mayShare = [&](AgentIndex agentIndex) {
        const SolverAgent& agent = crowd.agents[agentIndex];
        return agent.staleness != Staleness::Delayed && SharedFields::isFor(crowd, agent);
    };
    PooledVector<AgentIndex> sharing;
    std::ranges::copy_if(indices, std::back_inserter(sharing), mayShare);
    sharedFields_.provide(crowd, sharing, workshop, pool);
    PooledVector<AgentIndex> alone;
    for (const AgentIndex agentIndex : indices) {
        SolverAgent& agent = crowd.agents[agentIndex];
        if (mayShare(agentIndex) && SharedFields::serves(crowd, agent)) {
            crowd.dropFlowField(agent);
            agent.followsSharedField = true;
            applyResult(crowd, agent, {.reachesGoal = true});
        } else {
            alone.push_back(agentIndex);
        }
    }
    buildOwnFields(crowd, alone, pool);
}

void FlowFieldScheduler::buildOwnFields(CrowdState& crowd, std::span<const AgentIndex> indices, ThreadPool& pool) {
    // A large crowd has larger batches, so that the threads synchronise less often.
    const std::size_t batchLimit = std::max(batchSize, indices.size() / 128);
    for (PooledVector<BuildResult> results; !indices.empty(); indices = indices.subspan(results.size())) {
        results.assign(std::min(batchLimit, indices.size()), {});
        for (const AgentIndex agentIndex : indices.first(results.size())) {
            crowd.dropFlowField(crowd.agents[agentIndex]);
            crowd.setStanding(crowd.agents[agentIndex], false);
        }
        workshop.forEach(crowd.layout, pool, results.size(), [&](std::size_t item, FlowFieldWorkshop::Tools& tools) {
            results[item] = buildOwnField(crowd, crowd.agents[indices[item]], tools);
        });
        for (std::size_t item = 0; item < results.size(); ++item)
            applyResult(crowd, crowd.agents[indices[item]], std::move(results[item]));
    }
}

PooledVector<AgentIndex> FlowFieldScheduler::refresh(CrowdState& crowd, ThreadPool& pool) {
    // Detours are rationed, so that a jam does not slow the steps down.
    delayedTiles_ = std::min(delayedTiles_ + 8 + std::min(crowd.size() / 8, 256), 512);
    PooledVector<AgentIndex> rebuilt = rebuildStale(crowd, pool);
    urgentTiles_ = urgentTilesPerStep;
    sharedFields_.renewBudget();
    return rebuilt;
}

PooledVector<AgentIndex> FlowFieldScheduler::rebuildStale(CrowdState& crowd, ThreadPool& pool) {
    const PooledVector<AgentIndex> followers = sharedFields_.rebuildStale(crowd, workshop, pool);
    PooledVector<AgentIndex> stale = crowd.select(pool, [](const SolverAgent& agent) {
        return agent.staleness >= (agent.isAtDestination() ? Staleness::Touched : Staleness::Delayed);
    });
    const auto isLessUrgent = [&](AgentIndex one, AgentIndex other) {
        const SolverAgent& first = crowd.agents[one];
        const SolverAgent& second = crowd.agents[other];
        return std::tuple(first.staleness, second.flowFieldStep, other) <
               std::tuple(second.staleness, first.flowFieldStep, one);
    };
    const int maxTiles = std::min(tilesPerAgent(crowd.size()), crowd.layout.tileCount());
    PooledVector<AgentIndex> chosen;
    std::ranges::make_heap(stale, isLessUrgent);
    for (; !stale.empty(); stale.pop_back()) {
        std::ranges::pop_heap(stale, isLessUrgent);
        SolverAgent& agent = crowd.agents[stale.back()];
        int& budget = agent.staleness == Staleness::Delayed ? delayedTiles_ : urgentTiles_;
        if (budget <= 0 && agent.staleness != Staleness::Lost)
            break;
        budget -= agent.flowField ? agent.flowField->tileCount() : agent.followsSharedField ? maxTiles : 1;
        agent.detours += agent.staleness == Staleness::Delayed && agent.detours < maxDetours ? 1 : 0;
        chosen.push_back(stale.back());
    }
    rebuild(crowd, chosen, pool);
    chosen.insert(chosen.end(), followers.begin(), followers.end());
    return chosen;
}

void FlowFieldScheduler::onDelayed(const CrowdState& crowd, SolverAgent& agent) {
    constexpr int delayedAfterSteps = 6;
    if (agent.delaySteps >> agent.detours >= delayedAfterSteps && crowd.densityWeight > 0)
        mark(agent, Staleness::Delayed);
}

void FlowFieldScheduler::onCostsChanged(CrowdState& crowd) {
    SharedFields::mark(crowd, [](const Goal&) { return Staleness::Distant; });
    for (SolverAgent& agent : crowd.agents)
        if (!agent.followsSharedField)
            mark(agent, Staleness::Distant);
}

void FlowFieldScheduler::onTilesChanged(CrowdState& crowd, std::size_t gridIndex, std::span<const int> tiles,
                                        bool isLasting) {
    if (tiles.empty())
        return;
    // After a change this wide, marking every flow field is quicker than testing each.
    const bool isWide = tiles.size() > 256;
    PooledVector<Cell> centres;
    for (const int tile : isWide ? tiles.first(0) : tiles)
        centres.push_back({GridLayout::cornerOf(tile).x + tileSide / 2, GridLayout::cornerOf(tile).y + tileSide / 2});
    dropSeatsAt(crowd, gridIndex, tiles);
    SharedFields::mark(crowd, [&](const Goal& goal) {
        if (goal.key.navGridIndex != gridIndex)
            return Staleness::Fresh;
        if (isWide || std::ranges::any_of(centres, [&](Cell centre) { return goal.sharedField->covers(centre); }))
            return Staleness::Touched;
        return isLasting ? Staleness::Distant : Staleness::Fresh;
    });
    for (SolverAgent& agent : crowd.agents) {
        if (agent.navGridIndex != gridIndex || agent.followsSharedField ||
            (agent.isAtDestination() && agent.claim != Claim::Nearest))
            continue;
        agent.hasGivenUp = false;
        if (isWide || agent.claim == Claim::Nearest)
            mark(agent, Staleness::Touched);
        if (isLasting)
            mark(agent, Staleness::Distant);
        for (const Cell centre : centres)
            if (stepsApart(centre, agent.cell) <= nearCells)
                mark(agent, Staleness::Near);
            else if (agent.flowField && agent.flowField->covers(centre))
                mark(agent, Staleness::Touched);
    }
}

void FlowFieldScheduler::onSoftObstacleChanged(CrowdState& crowd, Vec2 obstacle) {
    if (crowd.densityWeight == 0 || crowd.reach == 0)
        return;
    const Cell centre = cellAt(obstacle, 1);
    SharedFields::mark(crowd, [&](const Goal& goal) {
        return crowd.layout.contains(centre) && goal.sharedField->covers(centre) ? Staleness::Distant
                                                                                 : Staleness::Fresh;
    });
    for (SolverAgent& agent : crowd.agents) {
        if (agent.isAtDestination() || !agent.flowField)
            continue;
        if (stepsApart(centre, agent.cell) <= crowd.reach + nearCells)
            mark(agent, Staleness::Near);
        else if (crowd.layout.contains(centre) && agent.flowField->at(centre) < agent.flowField->at(agent.cell))
            mark(agent, Staleness::Distant);
    }
}

} // namespace waywright::detail::grid
