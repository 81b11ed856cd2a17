#include "mesh/phases.h"

namespace waywright::detail::mesh {
namespace {

/// The seams and portals that the agent has yet to cross, or is crossing.
auto portalsLeft(const SolverAgent& agent) {
    const auto& all = agent.corridor().portals;
    const double from = agent.progress.along - (agent.portal.transit ? 0 : agent.lengthScale() / 2);
    return std::span(std::ranges::lower_bound(all, std::pair(from, 0U)), all.end());
}

bool runsInto(const SolverAgent& agent, const CrowdObstacle& obstacle) {
    const PathCorridor& corridor = agent.corridor();
    for (const Section& section : std::span(corridor.sections).subspan(agent.path.section))
        for (std::uint32_t index = std::max(section.first + 1, agent.path.corner); index <= section.last; ++index) {
            const SurfaceIndex surface = corridor.points[index].surface;
            const auto pointOf = [&](std::uint32_t corner) {
                return corridor.locationOf(section, surface, corridor.points[corner].at).at;
            };
            if (surface == obstacle.location.surface &&
                distance({pointOf(index - 1), pointOf(index)}, obstacle.location.at) < obstacle.radius + agent.radius())
                return true;
        }
    return false;
}

/// Whether the section's surfaces have the same indices as before, and its path is still clear.
bool isStillValid(const Context& context, const SolverAgent& agent, const Section& section, const Map& before) {
    const Map& map = context.sim.world.map();
    const PathCorridor& corridor = agent.corridor();
    for (std::uint32_t index = section.first; index <= section.last; ++index) {
        const Corner& corner = corridor.points[index];
        if (corner.surface >= map.surfaces.size() ||
            map.surfaces[corner.surface].id != before.surfaces[corner.surface].id ||
            (corner.surface != section.surface &&
             map.surfaces[corner.surface].pose != before.surfaces[corner.surface].pose))
            return false;
        if (index == section.first || index < agent.path.corner)
            continue;
        const WallQuery walls(context.sim.world, agent.seam.weldedWorld.get(), corner.surface, agent.params,
                              context.scratch.wallQuery);
        const auto local = [&](Vec2 point) { return corridor.locationOf(section, corner.surface, point).at; };
        const MeshPoint taut = walls.meshPointAt(local(corner.taut));
        if (!walls.fits(taut, wallRadiusFactor) ||
            !walls.sees(taut, local(corridor.points[index - 1].taut), wallRadiusFactor) ||
            !walls.sees(taut, local(corner.at), 0.9))
            return false;
    }
    return true;
}

} // namespace

bool isLocked(const SimState& sim, std::uint32_t portal) {
    return !sim.locked.empty() && std::ranges::find(sim.locked, sim.world.map().portals[portal].id) != sim.locked.end();
}

void reviewRoutes(const Context& context, bool hasOpened, std::span<const CrowdObstacle> placed) {
    CrowdState& crowd = context.crowd;
    for (SolverAgent& agent : crowd.agents) {
        if (!agent.goal.isSet || hasArrived(agent))
            continue;
        const auto left = portalsLeft(agent);
        const auto locked =
            std::ranges::find_if(left, [&](const auto& portal) { return isLocked(context.sim, portal.second); });
        if (locked != left.end()) {
            const bool isClose = locked->first - agent.progress.along < 2 * agent.params.speed;
            requestPath(crowd, agent, isClose ? PathRequest::Needed : PathRequest::Replace);
        } else if (!agent.isAtRest() &&
                   std::ranges::any_of(placed, [&](const CrowdObstacle& one) { return runsInto(agent, one); })) {
            requestPath(crowd, agent, PathRequest::Replace);
        } else if (hasOpened) {
            requestPath(crowd, agent, PathRequest::Review);
        }
    }
}

bool carryOver(const Context& context, SolverAgent& agent, const World& before) {
    const World& world = context.sim.world;
    const Map& map = world.map();
    const std::uint32_t index = context.indexOf(agent);
    const CrowdAgent& crowdAgent = context.sim.agents[index];
    const Goal goal = agent.goal;
    const auto carry = [&](const Location& location) {
        return locationAfterEdit(location, before, world, context.crowd.now);
    };
    agent.location = carry(agent.location);
    agent.goal = goalOf(world, crowdAgent, carry(goal.place));
    if (agent.portal.transit) {
        Transit transit = *agent.portal.transit;
        transit.exit = carry(transit.exit);
        agent.portal.transit = std::make_shared<const Transit>(std::move(transit));
    }
    const bool isChanged = std::exchange(agent.params, paramsOf(world, crowdAgent)) != agent.params;
    agent.progress.blocker = agent.turn.waitsFor = {};
    agent.congestion = {};
    context.crowd.maxRadius = std::max(context.crowd.maxRadius, crowdAgent.radius);

    const bool wasWalledIn = agent.surface.isWalledIn;
    bindToSurface(context, agent);
    setWeldedWorld(agent, weldedWorldFor(context, agent, index, {}));
    if (!agent.portal.transit)
        agent.surface.isWalledIn = !pushOutOfWalls(context, agent);
    if (agent.surface.isWalledIn)
        agent.velocity = agent.steering.desiredDirection = {};

    const auto isKept = [&](const auto& crossed) {
        const std::uint32_t portal = crossed.second;
        const auto isSeamIn = [&](const auto& welded) { return welded && welded->jointOf(portal); };
        return portal < map.portals.size() && map.portals[portal] == before.map().portals[portal] &&
               isSeamIn(agent.corridor().weldedWorld) == isSeamIn(agent.seam.weldedWorld);
    };
    const bool hasSameArea =
        goal.area && agent.goal.area ? *goal.area == *agent.goal.area : goal.area == agent.goal.area;
    return !isChanged && !wasWalledIn && !agent.surface.isWalledIn && agent.goal.place == goal.place && hasSameArea &&
           !agent.corridor().isPartial && std::ranges::all_of(agent.corridor().portals, isKept) &&
           std::ranges::all_of(
               std::span(agent.corridor().sections).subspan(agent.path.section),
               [&](const Section& section) { return isStillValid(context, agent, section, before.map()); });
}

} // namespace waywright::detail::mesh
