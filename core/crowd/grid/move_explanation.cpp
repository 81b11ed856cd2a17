#include "grid/move_explanation.h"

#include <waywright/base/sort.h>

namespace waywright::detail::grid {
namespace {

/// Returns the agent that ends the step in that cell, or else one that the move would swap with or cross.
AgentIndex rivalFor(const CrowdState& crowd, const Stepper& stepper, AgentIndex agentIndex, int direction) {
    const Cell from = crowd.agents[agentIndex].cell;
    const Cell wanted = neighbour(from, direction);
    AgentIndex crossed = noAgent;
    for (AgentIndex other = 0; other < crowd.size(); ++other) {
        const Cell start = crowd.agents[other].cell;
        const Cell end = neighbour(start, stepper.moveOf(crowd, other));
        if (other != agentIndex && end == wanted)
            return other;
        if (other != agentIndex && start != end && start.x + end.x == from.x + wanted.x &&
            start.y + end.y == from.y + wanted.y)
            crossed = other;
    }
    return crossed;
}

std::string remarkFor(const CrowdState& crowd, const Stepper& stepper, AgentIndex agentIndex) {
    const SolverAgent& agent = crowd.agents[agentIndex];
    if (crowd.navGridOf(agent).isInWall(agent.index) && !agent.isAtDestination())
        return "A wall was placed on it, so it steps out.";
    if (stepper.resolver.planMoving(agentIndex))
        return "It is part of a knot, and follows a joint plan to undo it.";
    if (agent.isAtDestination())
        return stepper.moveOf(crowd, agentIndex) == stay ? "It is where it wants to be." : "Another pushes it aside.";
    if (agent.isQueuing)
        return "Another stands as near to its goal as it could get, so it queues.";
    if (agent.seeksVacancy)
        return "Others have arrived at its goal, so it looks for room among them.";
    if (agent.isYielding)
        return "It knows no way past the others, and has stopped pushing.";
    return "Moves that make headway come before waiting, whatever they cost.";
}

} // namespace

Decision explainMove(const SimState& sim, const CrowdState& crowd, const Stepper& stepper, AgentIndex agentIndex) {
    const SolverAgent& agent = crowd.agents[agentIndex];
    MoveCosts terms;
    const ScoredMoves scored = scoreMovesInDetail(crowd, agentIndex, terms);

    std::vector<int> options{stay};
    forEachExit(crowd.navGridOf(agent).exits(agent.index), [&](int direction) { options.push_back(direction); });
    stableSortBy(options, [&](int direction) { return scored.scores[direction]; });

    Decision decision{.remark = remarkFor(crowd, stepper, agentIndex)};
    const int chosen = stepper.moveOf(crowd, agentIndex);
    const double a = sim.settings.a;
    for (const int direction : options) {
        const auto weighed = [&](const std::array<float, 8>& term) {
            return direction == stay ? 0 : a * term[direction];
        };
        const Cell to = neighbour(agent.cell, direction);
        const AgentIndex rival = direction == chosen ? noAgent : rivalFor(crowd, stepper, agentIndex, direction);
        decision.moves.push_back(
            {nameOfMove(agent.cell, to),
             {sim.agents[agent.listIndex].location.surface, centreOf(to, sim.world.map().world().cellSize)},
             weighed(terms.distance),
             std::max(weighed(terms.density), 0.0),
             weighed(terms.traffic) + weighed(terms.courtesy),
             a * scored.onward[direction],
             rival == noAgent ? "" : sim.agents[crowd.agents[rival].listIndex].id,
             direction == chosen});
    }
    return decision;
}

} // namespace waywright::detail::grid
