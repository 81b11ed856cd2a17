#include "grid/flow_field_scheduler.h"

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
    CellIndex destination = GridLayout::outside;
    std::shared_ptr<const FlowField> flowField;
};

Claim claimOf(const CrowdState& crowd, const SolverAgent& agent) {
    if (!agent.hasGoal)
        return Claim::Idle;
    const bool isGoal = agent.destination != GridLayout::outside && !agent.isGoalElsewhere &&
                        agent.destination == crowd.layout.indexOrOutside(agent.goal);
    return isGoal && crowd.navGridOf(agent).isOpen(agent.destination) ? Claim::Goal : Claim::Nearest;
}

void applyResult(CrowdState& crowd, SolverAgent& agent, BuildResult result) {
    crowd.setDestination(agent, result.destination);
    agent.claim = claimOf(crowd, agent);
    agent.staleness = Staleness::Fresh;
    agent.flowFieldStep = crowd.step;
    agent.delaySteps = 0;
    if (!result.flowField)
        return;
    crowd.setFlowField(agent, std::move(result.flowField));
    // The old best cell still counts, or an agent could go to and fro for ever and seem to make progress.
    agent.bestCost = std::min(agent.flowField->at(agent.bestCell), agent.flowField->at(agent.cell));
}

} // namespace

void FlowFieldScheduler::rebuild(CrowdState& crowd, std::span<const AgentIndex> indices, ThreadPool& pool) {
    std::vector<ThreadScratch>& threadScratch = threadScratch_.get([] { return std::vector<ThreadScratch>(); });
    while (threadScratch.size() < pool.workers())
        threadScratch.push_back({CorridorSearch(crowd.layout), FlowFieldBuilder(crowd.layout)});
    const auto build = [&](const SolverAgent& agent, ThreadScratch& scratch) -> BuildResult {
        const NavGrid& navGrid = crowd.navGridOf(agent);
        if (!navGrid.isOpen(agent.index))
            return {navGrid.stepsToOpen(agent.index) == unreached ? agent.index : GridLayout::outside};
        if (!agent.seeksGoal() && (agent.isAtDestination() || !navGrid.isOpen(agent.destination)))
            return {agent.index};
        const Cell goal = agent.seeksGoal() ? agent.goal : GridLayout::cellOf(agent.destination);
        const TileCorridor& corridor = scratch.search.find(crowd, agent, goal, tilesPerAgent(crowd.size()));
        return {GridLayout::indexOf(corridor.destination), scratch.builder.make(crowd, agent, corridor)};
    };

    // A large crowd has larger batches, so that the threads synchronise less often.
    const std::size_t batchLimit = std::max(batchSize, indices.size() / 128);
    for (std::vector<BuildResult> results; !indices.empty(); indices = indices.subspan(results.size())) {
        results.assign(std::min(batchLimit, indices.size()), {});
        for (const AgentIndex agentIndex : indices.first(results.size())) {
            crowd.dropFlowField(crowd.agents[agentIndex]);
            crowd.setStanding(crowd.agents[agentIndex], false);
        }
        pool.forEach(results.size(), 1, [&](std::size_t first, std::size_t last, std::size_t worker) {
            for (std::size_t item = first; item < last; ++item)
                results[item] = build(crowd.agents[indices[item]], threadScratch[worker]);
        });
        for (std::size_t item = 0; item < results.size(); ++item) {
            SolverAgent& agent = crowd.agents[indices[item]];
            applyResult(crowd, agent, std::move(results[item]));
            crowd.setStanding(agent, agent.isAtDestination());
        }
    }
}

std::vector<AgentIndex> FlowFieldScheduler::refresh(CrowdState& crowd, ThreadPool& pool) {
    constexpr int delayedAfterSteps = 6;
    for (SolverAgent& agent : crowd.agents)
        if (agent.delaySteps >> std::min(agent.detours, 20) >= delayedAfterSteps && crowd.densityWeight > 0)
            mark(agent, Staleness::Delayed);
    // Detours are rationed, so that a jam does not slow the steps down.
    delayedTiles_ = std::min(delayedTiles_ + 8 + std::min(crowd.size() / 8, 256), 512);
    std::vector<AgentIndex> rebuilt = rebuildStale(crowd, pool);
    urgentTiles_ = urgentTilesPerStep;
    return rebuilt;
}

std::vector<AgentIndex> FlowFieldScheduler::rebuildStale(CrowdState& crowd, ThreadPool& pool) {
    std::vector<AgentIndex> stale;
    for (AgentIndex agentIndex = 0; agentIndex < crowd.size(); ++agentIndex) {
        const SolverAgent& agent = crowd.agents[agentIndex];
        if (agent.staleness >= (agent.isAtDestination() ? Staleness::Touched : Staleness::Delayed))
            stale.push_back(agentIndex);
    }
    const auto isLessUrgent = [&](AgentIndex one, AgentIndex other) {
        const SolverAgent& first = crowd.agents[one];
        const SolverAgent& second = crowd.agents[other];
        return std::tuple(first.staleness, second.flowFieldStep, other) <
               std::tuple(second.staleness, first.flowFieldStep, one);
    };
    std::vector<AgentIndex> chosen;
    std::ranges::make_heap(stale, isLessUrgent);
    for (; !stale.empty(); stale.pop_back()) {
        std::ranges::pop_heap(stale, isLessUrgent);
        SolverAgent& agent = crowd.agents[stale.back()];
        int& budget = agent.staleness == Staleness::Delayed ? delayedTiles_ : urgentTiles_;
        if (budget <= 0 && agent.staleness != Staleness::Lost)
            break;
        budget -= agent.flowField ? agent.flowField->tileCount() : 1;
        agent.detours += agent.staleness == Staleness::Delayed ? 1 : 0;
        chosen.push_back(stale.back());
    }
    rebuild(crowd, chosen, pool);
    return chosen;
}

void FlowFieldScheduler::onCostsChanged(CrowdState& crowd) {
    for (SolverAgent& agent : crowd.agents)
        mark(agent, Staleness::Distant);
}

void FlowFieldScheduler::onTilesChanged(CrowdState& crowd, std::size_t gridIndex, std::span<const int> tiles,
                                        bool isLasting) {
    if (tiles.empty())
        return;
    // After a change this wide, marking every flow field is quicker than testing each.
    const bool isWide = tiles.size() > 256;
    std::vector<Cell> centres;
    for (const int tile : isWide ? tiles.first(0) : tiles)
        centres.push_back({GridLayout::cornerOf(tile).x + tileSide / 2, GridLayout::cornerOf(tile).y + tileSide / 2});
    for (SolverAgent& agent : crowd.agents) {
        if (agent.navGridIndex != gridIndex || (agent.isAtDestination() && agent.claim != Claim::Nearest))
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
