#include "grid/move_scoring.h"

#include <waywright/base/random.h>

namespace waywright::detail::grid {
namespace {

/// This is added to the score of a move that makes no progress. It exceeds every other score.
constexpr float noProgressPenalty = 1024;

/// The cost of a turn, in steps. It only keeps agents from weaving between equally good paths.
constexpr float turnCost = 0.05F;
/// The cost of pushing another agent aside, in steps. Following one that goes the same way is free.
constexpr float pushParkedCost = 2;
constexpr float pushMovingCost = 0.5F;
/// The largest random term that is added to a score.
constexpr float maxTieBreak = 0.02F;

/// If the agent's goal is out of reach, returns the one that stands on its destination with as good a claim, if any.
AgentIndex holderOf(const CrowdState& crowd, const CellArray<AgentIndex>& occupants, const SolverAgent& agent) {
    if (agent.claim == Claim::Goal || agent.isAtDestination() || agent.destination == GridLayout::outside ||
        occupants[agent.destination] == noAgent)
        return noAgent;
    const SolverAgent& other = crowd.agents[occupants[agent.destination]];
    return other.isAtDestination() && other.claim >= agent.claim ? occupants[agent.destination] : noAgent;
}

/// A value for each of the eight moves.
using Lanes = std::array<float, 8>;

Lanes stepCostsFrom(const NavGrid& navGrid, CellIndex index) {
    const auto cells = gatherAround<NavGrid::CellInfo>(
        index, [&](CellIndex cell) -> const NavGrid::CellInfo& { return navGrid.at(cell); });
    const float own = navGrid.costOf(cells[stay]);
    Lanes costs;
    for (int direction = 0; direction < stay; ++direction)
        costs[direction] = lengthOf(direction) * (own + navGrid.costOf(cells[direction])) / 2;
    forEachExit(cells[stay].climbs, [&](int direction) { costs[direction] = navGrid.withClimb(costs[direction]); });
    return costs;
}

/// Works out all eight moves side by side, in loops that vectorise. `terms` receives what the scores are made of.
ScoredMoves scoreAndReport(const CrowdState& crowd, AgentIndex agentIndex, bool isPushed, MoveCosts& terms) {
    constexpr std::array<std::uint32_t, 8> bits{1, 2, 4, 8, 16, 32, 64, 128};
    const SolverAgent& agent = crowd.agents[agentIndex];
    const NavGrid& navGrid = crowd.navGridOf(agent);
    const NavGrid::CellInfo cell = navGrid.at(agent.index);
    const CrowdState::Occupancy& occupancy = crowd.occupancy();
    const std::array<AgentIndex, 9> occupants = occupancy.occupants.around(agent.index);
    const Lanes densities = occupancy.density.fromOthersAround(agent.index);
    const Traffic::Penalty traffic =
        Traffic::penaltyOf(crowd.traffic().flowAt(agent.index), cell.isNarrow, crowd.trafficWeight());
    const float cost = navGrid.costOf(cell);
    const std::uint64_t noise =
        Random(crowd.seed + (static_cast<std::uint64_t>(crowd.step) << 32U) + agent.listIndex).next();

    ScoredMoves scored{.onward = crowd.costsAround(agent)};
    const std::array<float, 9>& onward = scored.onward;
    const float here = onward[stay] == unreached ? 0 : onward[stay];
    Exits progress = 0;
    Exits occupied = 0;
    for (int direction = 0; direction < stay; ++direction) {
        progress |= bits[direction] & -static_cast<Exits>(onward[direction] < here);
        occupied |= bits[direction] & -static_cast<Exits>(occupants[direction] != noAgent);
    }
    progress &= cell.exits;
    scored.hasProgress = progress != 0;
    const Exits crowded = progress & occupied;

    MoveCosts costs{.distance = stepCostsFrom(navGrid, agent.index)};
    Lanes tieBreaks;
    for (int direction = 0; direction < stay; ++direction) {
        costs.density[direction] = crowd.densityWeight * densities[direction];
        costs.traffic[direction] = costs.distance[direction] * traffic.on(direction);
        costs.courtesy[direction] = turnCost * cost;
        tieBreaks[direction] = static_cast<float>(static_cast<int>(noise >> (8 * direction) & 0xffU));
    }
    if (agent.heading != stay)
        costs.courtesy[agent.heading] = 0;
    forEachExit(crowded, [&](int direction) {
        const SolverAgent& other = crowd.agents[occupants[direction]];
        costs.courtesy[direction] += cost * (other.isAtDestination()   ? pushParkedCost
                                             : other.move == direction ? 0
                                                                       : pushMovingCost);
    });
    const float perCost = 1 / cost;
    const Exits exits = cell.exits;
    for (int direction = 0; direction < stay; ++direction) {
        const float regret = (onward[direction] - here + costs.distance[direction] + costs.density[direction] +
                              costs.traffic[direction] + costs.courtesy[direction]) *
                             perCost;
        // Large regrets are compressed, so that they keep their order and stay under noProgressPenalty.
        const float size = blend(std::abs(regret) < 1e9F, std::abs(regret), 1e9F);
        const float compressed = std::copysign(size * (noProgressPenalty / 4) / (size + noProgressPenalty / 4), regret);
        const float backward = noProgressPenalty + 1 + blend(compressed > 0, compressed, 0);
        const float score = blend((progress & bits[direction]) != 0, compressed, backward);
        scored.scores[direction] =
            blend((exits & bits[direction]) != 0, tieBreaks[direction] * (maxTieBreak / 256) + score, unreached);
    }
    scored.scores[stay] = noProgressPenalty;
    terms = costs;
    if (crowded == 0 || isPushed)
        return scored;

    if (agent.seeksVacancy)
        forEachExit(crowded,
                    [&](int direction) { scored.meetsArrived |= crowd.agents[occupants[direction]].hasArrived(); });
    else if (agent.claim == Claim::Goal)
        // It waits for its goal to have a gathering, which will find it a place.
        forEachExit(crowded, [&](int direction) {
            if (onward[direction] == 0 && crowd.agents[occupants[direction]].hasArrived() &&
                crowd.goals[agent.goalIndex].targets.contains(GridLayout::step(agent.index, direction))) {
                scored.meetsArrived = true;
                scored.scores[direction] = unreached;
                scored.deferredTo = occupants[direction];
            }
        });
    if (const AgentIndex holder = holderOf(crowd, occupancy.occupants, agent); holder != noAgent)
        forEachExit(crowded, [&](int direction) {
            const SolverAgent& other = crowd.agents[occupants[direction]];
            if (other.destination == agent.destination && (other.isAtDestination() || other.isQueuing)) {
                scored.isQueuing = true;
                scored.deferredTo = holder;
            }
        });
    if (scored.isQueuing || agent.isYielding)
        forEachExit(crowded, [&](int direction) {
            scored.scores[direction] = unreached;
            if (scored.deferredTo == noAgent)
                scored.deferredTo = occupants[direction];
        });
    return scored;
}

} // namespace

ScoredMoves scoreMoves(const CrowdState& crowd, AgentIndex agentIndex, bool isPushed) {
    MoveCosts terms;
    return scoreAndReport(crowd, agentIndex, isPushed, terms);
}

ScoredMoves scoreMovesInDetail(const CrowdState& crowd, AgentIndex agentIndex, MoveCosts& terms) {
    return scoreAndReport(crowd, agentIndex, false, terms);
}

Scores scoreMovingUp(const CrowdState& crowd, const SolverAgent& agent) {
    Scores scores;
    scores.fill(unreached);
    scores[stay] = noProgressPenalty;
    const auto vacancies = crowd.vacancyFields.find(agent.goalIndex);
    if (vacancies == crowd.vacancyFields.end())
        return scores;
    const NavGrid& navGrid = crowd.navGridOf(agent);
    const std::array<float, 9> onward = vacancies->second->around(agent.cell);
    Exits nearer = 0;
    Exits seated = 0;
    forEachExit(navGrid.exits(agent.index), [&](int direction) {
        if (onward[direction] >= onward[stay])
            return;
        nearer |= 1U << direction;
        seated |= crowd.goals[agent.goalIndex].seats(GridLayout::step(agent.index, direction)) ? 1U << direction : 0;
    });
    // It gives up its place only if the way to a vacancy leads over other ground.
    forEachExit(seated != 0 ? seated : nearer, [&](int direction) {
        scores[direction] = (onward[direction] - onward[stay]) / navGrid.cost(agent.index) + lengthOf(direction);
    });
    return scores;
}

void prefetchFor(const CrowdState& crowd, std::span<const SolverAgent> agents) {
    for (const SolverAgent& agent : agents)
        if (agent.flowField)
            prefetch(agent.flowField.get());
    for (const SolverAgent& agent : agents)
        if (const FlowField* field = crowd.fieldOf(agent); field && !agent.isAtDestination())
            field->prefetchAround(agent.cell);
}

void followFlowField(const CrowdState& crowd, const SolverAgent& agent, Cell from, FunctionRef<bool(Cell)> visit) {
    const NavGrid& navGrid = crowd.navGridOf(agent);
    for (int heading = agent.heading;;) {
        const CellIndex index = crowd.layout.indexOrOutside(from);
        const float here = crowd.costToGo(agent, from);
        float lowest = unreached;
        int best = stay;
        forEachExit(navGrid.exits(index), [&](int direction) {
            const float onward = crowd.costToGo(agent, neighbour(from, direction));
            const float cost = onward + navGrid.stepCost(index, direction) +
                               (direction == heading ? 0 : turnCost * navGrid.cost(index));
            if (onward < here && cost < lowest) {
                lowest = cost;
                best = direction;
            }
        });
        if (best == stay || (agent.hasSeats && crowd.goals[agent.goalIndex].seats(index)))
            return;
        heading = best;
        from = neighbour(from, best);
        if (!visit(from))
            return;
    }
}

} // namespace waywright::detail::grid
