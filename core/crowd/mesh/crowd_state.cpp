#include "mesh/seams.h"
#include "mesh/steering.h"
#include "mesh/tick.h"

namespace waywright::detail::mesh {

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
        const Bottleneck& bottleneck = agent.corridor().bottlenecks[agent.turn.bottleneck];
        const Gate& last = agent.corridor().gates[bottleneck.lastGate];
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

} // namespace waywright::detail::mesh
