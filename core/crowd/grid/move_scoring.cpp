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

void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#endif
}

/// If the agent's goal is out of reach, returns the one that stands on its destination with as good a claim, if any.
AgentIndex holderOf(const CrowdState& crowd, const CellArray<AgentIndex>& occupants, const SolverAgent& agent) {
    if (agent.claim == Claim::Goal || agent.isAtDestination() || agent.destination == GridLayout::outside ||
        occupants[agent.destination] == noAgent)
        return noAgent;
    const SolverAgent& other = crowd.agents[occupants[agent.destination]];
    return other.isAtDestination() && other.claim >= agent.claim ? occupants[agent.destination] : noAgent;
}

template <class Report>
ScoredMoves scoreAndReport(const CrowdState& crowd, AgentIndex agentIndex, bool isPushed, Report report) {
    const SolverAgent& agent = crowd.agents[agentIndex];
    const NavGrid& navGrid = crowd.navGridOf(agent);
    const CrowdState::Occupancy& occupancy = crowd.occupancy();
    const std::array<float, 9> onward = crowd.costsAround(agent);
    const Traffic::Penalty trafficPenalty =
        Traffic::penaltyOf(crowd.traffic().flowAt(agent.index), navGrid.isNarrow(agent.index), crowd.trafficWeight());
    const float cost = navGrid.cost(agent.index);
    const float perCost = 1 / cost;
    const float here = onward[stay] == unreached ? 0 : onward[stay];
    const std::uint64_t noise =
        Random(crowd.seed + (static_cast<std::uint64_t>(crowd.step) << 32U) + agentIndex).next();

    ScoredMoves scored{.onward = onward};
    scored.scores.fill(unreached);
    scored.scores[stay] = noProgressPenalty;
    Exits crowded = 0; // The moves that make progress into an occupied cell.
    forEachExit(navGrid.exits(agent.index), [&](int direction) {
        const CellIndex next = GridLayout::step(agent.index, direction);
        const bool isProgress = onward[direction] < here;
        MoveCosts move;
        move.distance = navGrid.stepCost(agent.index, direction);
        move.density = crowd.densityWeight * (occupancy.density.at(next) - occupancy.density.ownShare(direction));
        move.traffic = move.distance * trafficPenalty.on(direction);
        move.onward = onward[direction];
        move.courtesy = direction == agent.heading ? 0 : turnCost * cost;
        if (const AgentIndex occupant = occupancy.occupants[next]; occupant != noAgent && isProgress) {
            crowded |= 1U << direction;
            const SolverAgent& other = crowd.agents[occupant];
            move.courtesy += cost * (other.isAtDestination()   ? pushParkedCost
                                     : other.move == direction ? 0
                                                               : pushMovingCost);
        }
        report(direction, move);
        const float regret =
            (move.onward - here + move.distance + move.density + move.traffic + move.courtesy) * perCost;
        const float tieBreak = static_cast<float>(noise >> (8 * direction) & 0xffU) * maxTieBreak / 256;
        // Large regrets are compressed, so that they keep their order and stay under noProgressPenalty.
        const float size = std::min(std::abs(regret), 1e9F);
        const float compressed = std::copysign(size * (noProgressPenalty / 4) / (size + noProgressPenalty / 4), regret);
        scored.scores[direction] =
            tieBreak + (isProgress ? compressed : noProgressPenalty + 1 + std::max(compressed, 0.0F));
        scored.hasProgress = scored.hasProgress || isProgress;
    });
    if (crowded == 0 || isPushed)
        return scored;

    const auto occupantAt = [&](int direction) {
        return occupancy.occupants[GridLayout::step(agent.index, direction)];
    };
    if (agent.claim == Claim::Goal && !agent.seeksVacancy)
        forEachExit(crowded, [&](int direction) {
            if (onward[direction] == 0 && crowd.agents[occupantAt(direction)].hasArrived() &&
                crowd.goals[agent.goalIndex].targets.contains(GridLayout::step(agent.index, direction))) {
                scored.meetsArrived = true;
                scored.scores[direction] = unreached;
                scored.deferredTo = occupantAt(direction);
            }
        });
    if (const AgentIndex holder = holderOf(crowd, occupancy.occupants, agent); holder != noAgent)
        forEachExit(crowded, [&](int direction) {
            const SolverAgent& other = crowd.agents[occupantAt(direction)];
            if (other.destination == agent.destination && (other.isAtDestination() || other.isQueuing)) {
                scored.isQueuing = true;
                scored.deferredTo = holder;
            }
        });
    if (scored.isQueuing || agent.isYielding)
        forEachExit(crowded, [&](int direction) {
            scored.scores[direction] = unreached;
            if (scored.deferredTo == noAgent)
                scored.deferredTo = occupantAt(direction);
        });
    return scored;
}

} // namespace

ScoredMoves scoreMoves(const CrowdState& crowd, AgentIndex agentIndex, bool isPushed) {
    return scoreAndReport(crowd, agentIndex, isPushed, [](int, const MoveCosts&) {});
}

ScoredMoves scoreMovesInDetail(const CrowdState& crowd, AgentIndex agentIndex, std::array<MoveCosts, 9>& breakdown) {
    return scoreAndReport(crowd, agentIndex, false,
                          [&](int direction, const MoveCosts& move) { breakdown.at(direction) = move; });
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
    const CrowdState::Occupancy& occupancy = crowd.occupancy();
    const Traffic& traffic = crowd.traffic();
    for (const SolverAgent& agent : agents)
        if (agent.flowField) {
            prefetch(agent.flowField.get());
            prefetch(&traffic.flowAt(agent.index));
        }
    for (const SolverAgent& agent : agents)
        if (const FlowField* field = crowd.fieldOf(agent); field && !agent.isAtDestination())
            for (const int down : {-1, 0, 1}) {
                const Cell cell{agent.cell.x, agent.cell.y + down};
                const CellIndex index = crowd.layout.indexOrOutside(cell);
                prefetch(&field->at(cell));
                prefetch(&occupancy.occupants[index]);
                prefetch(occupancy.density.addressOf(index));
                prefetch(&crowd.navGridOf(agent).at(index));
            }
}

std::vector<Cell> followFlowField(const CrowdState& crowd, const SolverAgent& agent, Cell from) {
    const NavGrid& navGrid = crowd.navGridOf(agent);
    std::vector<Cell> path;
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
            return path;
        heading = best;
        path.push_back(from = neighbour(from, best));
    }
}

} // namespace waywright::detail::grid
