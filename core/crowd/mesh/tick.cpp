#include "mesh/phases.h"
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

Body bodyOf(const SolverAgent& agent, std::uint32_t agentIndex) {
    Body body{.at = agent.location.at,
              .velocity = agent.velocity,
              .desiredDirection = agent.steering.desiredDirection,
              .radius = agent.radius(),
              .speed = agent.speed,
              .surface = agent.location.surface,
              .agentIndex = agentIndex};
    if (const auto& transit = agent.portal.transit) {
        body.at = transit->exit.at;
        body.surface = transit->exit.surface;
        body.velocity = body.desiredDirection = {};
        body.activity =
            transit->duration - transit->elapsed < exitNoticeSeconds ? Activity::Emerging : Activity::InPortal;
        return body;
    }
    body.activity = agent.isStanding() ? Activity::Standing : agent.isBlocked() ? Activity::Blocked : Activity::Walking;
    if (agent.turn.status == TurnStatus::Granted && !agent.yielding.move) {
        const Gate& last = agent.corridor().gates[agent.bottleneck().lastGate];
        body.queue = last.key;
        body.queueLeft = last.along - agent.progress.along;
    }
    return body;
}

void publishBodies(CrowdState& crowd) {
    std::vector<Body>& bodies = crowd.neighbours.bodies;
    bodies.resize(crowd.agents.size());
    crowd.neighbours.ghosts.clear();
    double queryRange = 0;
    for (std::uint32_t agentIndex = 0; agentIndex < bodies.size(); ++agentIndex) {
        bodies[agentIndex] = bodyOf(crowd.agents[agentIndex], agentIndex);
        addGhosts(crowd, crowd.agents[agentIndex], bodies[agentIndex], crowd.neighbours.ghosts);
        queryRange += queryRangeOf(crowd.agents[agentIndex]);
    }
    crowd.neighbours.index(bodies.empty() ? 1 : queryRange / static_cast<double>(bodies.size()));
}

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
