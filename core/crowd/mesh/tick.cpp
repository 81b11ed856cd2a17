#include "mesh/tick.h"

#include "mesh/reporting.h"
#include "mesh/seams.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// Each agent writes only its own state and reads only the bodies of others, so threads cannot change the result.
void moveAgents(const SimState& sim, CrowdState& crowd, std::span<Scratch> scratch) {
    constexpr std::size_t agentsPerChunk = 128;
    const auto moveChunk = [&](std::size_t first, std::size_t last, std::size_t worker) {
        const Context context{sim, crowd, scratch[worker]};
        for (SolverAgent& agent : std::span(crowd.agents).subspan(first, last - first)) {
            const double before = agent.step.effort.length;
            const Vec2 from = agent.location.at;
            steer(context, agent);
            if (agent.step.effort.length == before)
                continue;
            if (agent.seam.clearance < infinity)
                crossSeams(context, agent, from);
            addEffort(context, agent, agent.step.effort.length - before);
        }
    };
    sim.pool->forEach(crowd.agents.size(), agentsPerChunk, moveChunk);
}

} // namespace

void runTick(const SimState& sim, CrowdState& crowd, std::span<Scratch> scratch) {
    assert(crowd.neighbours.bodies.size() == crowd.agents.size());
    const Context context{sim, crowd, scratch.front()};
    avoidCongestion(context);        // Replan round jams and blocked passages.
    grantTurns(context);             // Decide who may enter each bottleneck.
    updateYielding(context);         // Send agents aside for those that they block.
    moveAgents(sim, crowd, scratch); // Follow the corridor, avoid collisions, move, and cross seams.
    crowd.now += crowd.tick;
    publishBodies(crowd);   // Rebuild the proximity grid from the new positions.
    updatePortals(context); // Enter, traverse and leave portals.
}

} // namespace waywright::detail::mesh
