#include "grid/explaining.h"

#include "grid/weighing.h"

#include <algorithm>

namespace waywright::detail::grid {
namespace {

/// Who ends the step in the cell, or else would be swapped with or crossed on the way there.
AgentIndex rivalFor(const Throng& throng, const Stepper& stepper, AgentIndex agent, int direction) {
    const Cell from = throng.walkers[agent].cell;
    const Cell wanted = beside(from, direction);
    AgentIndex crossed = nobody;
    for (AgentIndex other = 0; other < throng.size(); ++other) {
        const Cell start = throng.walkers[other].cell;
        const Cell end = beside(start, stepper.moveOf(throng, other));
        if (other != agent && end == wanted)
            return other;
        if (other != agent && start != end && start.x + end.x == from.x + wanted.x &&
            start.y + end.y == from.y + wanted.y)
            crossed = other;
    }
    return crossed;
}

std::string remarkOn(const Throng& throng, const Stepper& stepper, AgentIndex agent) {
    const Walker& walker = throng.walkers[agent];
    if (!stepper.untangler.wayOf(agent).empty())
        return "It is part of a knot, and follows a joint plan to undo it.";
    if (walker.isHome())
        return stepper.moveOf(throng, agent) == stay ? "It is where it wants to be." : "Another pushes it aside.";
    if (walker.isQueuing)
        return "Another stands on its goal, so it queues.";
    if (walker.isYielding)
        return "It knows no way past the others, and has stopped pushing.";
    return "Moves that make headway come before waiting, whatever they cost.";
}

} // namespace

Decision explainMove(const Scene& scene, const Throng& throng, const Stepper& stepper, AgentIndex agent) {
    const Walker& walker = throng.walkers[agent];
    std::array<MoveCosts, 9> parts{};
    const Weighing weighing = weighAloud(throng, agent, parts);
    parts[stay].onward = weighing.onward[stay];

    std::vector<int> options{stay};
    forEachExit(throng.groundOf(walker).exits(walker.index), [&](int direction) { options.push_back(direction); });
    std::ranges::stable_sort(options, {}, [&](int direction) { return weighing.scores[direction]; });

    Decision decision{.remark = remarkOn(throng, stepper, agent)};
    const int chosen = stepper.moveOf(throng, agent);
    const double a = scene.settings.a;
    for (const int direction : options) {
        const MoveCosts& part = parts[direction];
        const Cell to = beside(walker.cell, direction);
        const AgentIndex rival = direction == chosen ? nobody : rivalFor(throng, stepper, agent, direction);
        decision.moves.push_back(
            {nameOfMove(walker.cell, to),
             {scene.agents[agent].location.surface, centreOf(to, scene.world.map().world().cellSize)},
             a * part.distance,
             a * std::max(part.density, 0.0F),
             a * (part.traffic + part.manners),
             part.onward == unreached ? infinity : a * part.onward,
             rival == nobody ? "" : scene.agents[rival].id,
             direction == chosen});
    }
    return decision;
}

} // namespace waywright::detail::grid
