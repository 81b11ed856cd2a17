#include "mesh/phases.h"

namespace waywright::detail::mesh {
namespace {

std::span<const Section> sectionsLeft(const SolverAgent& agent) {
    return std::span(agent.corridor().sections).subspan(agent.path.section);
}

bool isClosedSeam(const SolverAgent& agent, const Section& section) {
    return section.isSeam && !(agent.seam.weldedWorld && agent.seam.weldedWorld->jointOf(section.portal));
}

/// Whether the section's surface and portal have the same indices as before, and its path is still clear.
bool isStillValid(const Context& context, const SolverAgent& agent, const Section& section, const Map& before) {
    const Map& map = context.sim.world.map();
    if (section.surface >= map.surfaces.size() ||
        map.surfaces[section.surface].id != before.surfaces[section.surface].id)
        return false;
    if (section.portal != none &&
        (section.portal >= map.portals.size() || map.portals[section.portal] != before.portals[section.portal]))
        return false;
    if (isClosedSeam(agent, section))
        return false;
    const WallQuery wallQuery(context.sim.world, agent.seam.weldedWorld.get(), section.surface, agent.params,
                              context.scratch.wallQuery);
    const std::vector<Corner>& points = agent.corridor().points;
    for (std::uint32_t index = std::max(section.first, std::max(agent.path.corner, 1U) - 1);
         index < section.lastOnSurface(); ++index)
        if (!wallQuery.sees(wallQuery.meshPointAt(points[index].taut), points[index + 1].taut, wallRadiusFactor) ||
            !wallQuery.sees(wallQuery.meshPointAt(points[index + 1].taut), points[index + 1].at, wallRadiusFactor))
            return false;
    return true;
}

} // namespace

bool needsClosedPortal(const SimState& sim, const SolverAgent& agent) {
    return std::ranges::any_of(sectionsLeft(agent), [&](const Section& section) {
        const bool isLocked =
            section.portal != none &&
            std::ranges::find(sim.locked, sim.world.map().portals[section.portal].id) != sim.locked.end();
        return isLocked || isClosedSeam(agent, section);
    });
}

bool carryOver(const Context& context, SolverAgent& agent, const World& before) {
    const World& world = context.sim.world;
    const CrowdAgent& crowdAgent = context.sim.agents[context.indexOf(agent)];
    const Location goal = agent.path.goal;
    const bool isResized = agent.radius() != crowdAgent.radius;
    const auto carry = [&](Location& location) {
        location = locationAfterEdit(location, before, world, context.crowd.now);
    };
    carry(agent.location);
    carry(agent.path.goal);
    if (agent.portal.transit)
        carry(agent.portal.transit->exit);
    agent.params.type = world.findAgentType(crowdAgent.type).value_or(0);
    agent.params.radius = crowdAgent.radius;
    agent.speed = crowdAgent.speed;
    agent.progress.blocker = agent.turn.waitsFor = {};
    agent.congestion.tolls = agent.congestion.blockedPassages = {};
    context.crowd.maxRadius = std::max(context.crowd.maxRadius, crowdAgent.radius);

    const bool wasWalledIn = agent.surface.isWalledIn;
    bindToSurface(context, agent);
    renewWeldedWorld(context, agent, context.indexOf(agent));
    if (!agent.portal.transit)
        agent.surface.isWalledIn = !pushOutOfWalls(context, agent);
    const WallQuery wallQuery = context.wallQueryOf(agent);
    if (agent.yielding.move && (agent.surface.isWalledIn ||
                                wallQuery.fitNear(agent.yielding.move->place, 0.1 * agent.radius()).triangle == none))
        agent.yielding.move.reset();
    if (agent.surface.isWalledIn)
        agent.velocity = agent.steering.desiredDirection = {};
    return !isResized && !wasWalledIn && !agent.surface.isWalledIn && agent.path.goal == goal &&
           !agent.corridor().isPartial && std::ranges::all_of(sectionsLeft(agent), [&](const Section& section) {
               return isStillValid(context, agent, section, before.map());
           });
}

} // namespace waywright::detail::mesh
