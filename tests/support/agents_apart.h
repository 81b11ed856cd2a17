#pragma once

#include <waywright/crowd/crowd.h>

namespace waywright {

/// Adds the agent unless it would start on top of another, or is refused.
inline bool addApart(Crowd& crowd, const Agent& agent) {
    const World& world = crowd.world();
    const std::optional<Location> start = world.locate(agent.start, crowd.seconds());
    const double radius = world.map().agentTypes[world.findAgentType(agent.type).value()].radius;
    const auto overlaps = [&](const CrowdAgent& other) {
        return other.location.surface == start->surface &&
               distance(other.location.at, start->at) < 0.8 * (radius + other.radius);
    };
    return start && std::ranges::none_of(crowd.agents(), overlaps) && crowd.addAgent(agent);
}

} // namespace waywright
