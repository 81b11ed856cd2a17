#include "crowd_peer.h"

namespace waywright::bench {

CrowdPeer::CrowdPeer(dtNavMesh& mesh, std::span<const Segment> trips, const AgentType& type) : crowd_(dtAllocCrowd()) {
    const auto radius = static_cast<float>(type.radius);
    recast::require(crowd_->init(static_cast<int>(trips.size()), radius, &mesh), "starting the crowd");
    // The demonstration's "medium" quality, which samples 22 velocities where its default samples 66.
    dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 2;
    crowd_->setObstacleAvoidanceParams(0, &avoidance);

    dtCrowdAgentParams agent{};
    agent.radius = radius;
    agent.height = 1;
    agent.maxAcceleration = 8;
    agent.maxSpeed = static_cast<float>(type.speed);
    agent.collisionQueryRange = 12 * radius;
    agent.pathOptimizationRange = 30 * radius;
    agent.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    const auto lift = [](Vec2 point) {
        return std::array{static_cast<float>(point.x), 0.0F, static_cast<float>(point.y)};
    };
    for (const Segment& trip : trips) {
        const int index = crowd_->addAgent(lift(trip.a).data(), &agent);
        const std::array reach{0.5F, 4.0F, 0.5F};
        dtPolyRef polygon = 0;
        std::array<float, 3> goal{};
        crowd_->getNavMeshQuery()->findNearestPoly(lift(trip.b).data(), reach.data(), crowd_->getFilter(0), &polygon,
                                                   goal.data());
        recast::require(index >= 0 && crowd_->getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING &&
                            crowd_->requestMoveTarget(index, polygon, goal.data()),
                        "placing an agent");
    }
}

std::vector<Vec2> CrowdPeer::positions() const {
    std::vector<Vec2> positions(crowd_->getAgentCount());
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const dtCrowdAgent& agent = *crowd_->getAgent(static_cast<int>(index));
        positions[index] = {agent.npos[0], agent.npos[2]};
    }
    return positions;
}

} // namespace waywright::bench
