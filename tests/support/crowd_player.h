#pragma once

#include <waywright/base/random.h>
#include <waywright/crowd/crowd.h>

namespace waywright {

/// Makes one of the calls with which a game drives a crowd, at random. Some of them fail.
inline void driveAtRandom(Crowd& crowd, Random random) {
    if (crowd.agents().empty())
        return;
    const auto anyAgent = [&]() -> const CrowdAgent& {
        return crowd.agents()[random.below(static_cast<int>(crowd.agents().size()))];
    };
    const Map& map = crowd.world().map();
    const AgentHandle agent = anyAgent().handle;
    const CrowdAgent& other = anyAgent();
    const Vec2 vector{random.between(-2, 2), random.between(-2, 2)};
    const Place place{map.surfaces[other.location.surface].id, other.location.at + vector};
    const std::string portal =
        map.portals.empty() ? "" : map.portals[random.below(static_cast<int>(map.portals.size()))].id;
    const auto call = [&]() -> Result<> {
        switch (random.below(13)) {
        case 0:
            return crowd.requestVelocity(agent, vector);
        case 1:
            return crowd.push(agent, vector, random.unit());
        case 2:
            return crowd.teleport(agent, place);
        case 3:
            return crowd.setOptions(
                agent, {random.between(0.1, 0.5), 1U + random.below(3), 1U + random.below(3), random.chance(0.4)});
        case 4:
            return crowd.setPosition(other.handle, place);
        case 5:
            return crowd.setPortalManual(portal, random.chance(0.6));
        case 6:
            return crowd.finishPortal(agent);
        case 7:
            return crowd.addAgent(
                {.start = place, .behaviour = Behaviour{.kind = BehaviourKind::Follow, .leader = other.id}});
        case 8:
            return crowd.removeAgent(agent);
        case 9:
            return crowd.setObstacle({"crate", random.chance(0.5) ? ObstacleKind::Hard : ObstacleKind::Soft, place});
        case 10:
            return crowd.setLocked(portal, random.chance(0.3));
        case 11:
            return crowd.setTraits(agent, {random.between(0.5, 3), random.between(-1, 1)});
        default:
            return crowd.setGoal(agent, place);
        }
    };
    static_cast<void>(call());
}

} // namespace waywright
