#include "mesh/phases.h"
#include "mesh/steering.h"

#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {
namespace {

/// Within this distance of a seam, an agent may affect those beyond it.
double ghostRange(const CrowdState& crowd, const SolverAgent& agent) {
    return queryRangeOf(agent) + 2 * crowd.maxRadius;
}

bool isWalkable(const Context& context, const SolverAgent& agent, const WeldedWorld* weldedWorld, SurfaceIndex surface,
                std::span<const Vec2> points) {
    const WallQuery wallQuery(context.sim.world, weldedWorld, surface, agent.params, context.scratch.wallQuery);
    for (std::size_t index = 0; index < points.size(); ++index) {
        const MeshPoint meshPoint = wallQuery.meshPointAt(points[index]);
        const Vec2 next = points[std::min(index + 1, points.size() - 1)];
        if (!wallQuery.fits(meshPoint, 0.9 * wallRadiusFactor) ||
            !wallQuery.sees(meshPoint, next, 0.9 * wallRadiusFactor))
            return false;
    }
    return true;
}

/// Converts the agent's coordinates to the surface beyond the seam.
void changeSurface(const Context& context, SolverAgent& agent, const SeamJoint& joint) {
    const WeldedMesh& weldedMesh = *agent.seam.weldedWorld->weldedMeshOf(agent.location.surface);
    const SurfaceIndex beyond = joint.beyond(agent.location.surface);
    const Transform across = weldedMesh.between(agent.location.surface, beyond);
    if (agent.step.startLocation.surface == agent.location.surface) {
        agent.step.startLocation = {beyond, across.apply(agent.step.startLocation.at)};
        agent.step.startHeading = across.rotate(agent.step.startHeading);
    }
    agent.location = {beyond, across.apply(agent.location.at)};
    for (Vec2* direction : {&agent.velocity, &agent.heading, &agent.steering.desiredDirection,
                            &agent.steering.direction, &agent.rightOfWay.push})
        *direction = across.rotate(*direction);
    agent.path.detour = transformed(across, std::move(agent.path.detour));
    agent.path.fromSection = across * agent.path.fromSection;
    agent.path.cornerAt = across.apply(agent.path.cornerAt);
    for (Vec2* point : {&agent.deadlock.slot, &agent.progress.restAt})
        *point = across.apply(*point);
    bindToSurface(context, agent);
}

} // namespace

std::shared_ptr<const WeldedWorld> weldedWorldFor(const Context& context, const SolverAgent& agent,
                                                  std::size_t agentIndex, std::span<const Leg> legs) {
    const World& world = context.sim.world;
    if (world.data().seams().empty())
        return nullptr;
    fillQuery(context, agent, agentIndex, context.scratch.query);
    SeamWelder& welder = context.scratch.welder;
    std::shared_ptr<const WeldedWorld> welded = welder.weld(world, context.scratch.query);
    if (!welded || welded->forks().empty())
        return welded;
    const Location at = agent.planningOrigin();
    const auto serves = [&](const Leg& leg) {
        return isWalkable(context, agent, welded.get(), *world.findSurface(leg.surface), leg.points);
    };
    if (legs.empty() ? isWalkable(context, agent, welded.get(), at.surface, {&at.at, 1})
                     : std::ranges::all_of(legs, serves))
        return welded;
    PooledVector<std::uint32_t> unused;
    for (const SeamJoint* joint : welded->forks())
        if (std::ranges::none_of(legs, [&](const Leg& leg) { return endsOnSeam(world, welded.get(), leg) == joint; }))
            unused.push_back(joint->portal);
    return welder.weld(world, context.scratch.query, unused);
}

void crossSeams(const Context& context, SolverAgent& agent, Vec2 before) {
    const double moved = distance(before, agent.location.at);
    if ((agent.seam.clearance -= moved) > ghostRange(context.crowd, agent))
        return;
    agent.seam.clearance = infinity;
    for (const SeamEdge& seam : context.sim.world.data().seams().fixedEdgesOf(agent.location.surface))
        agent.seam.clearance = std::min(agent.seam.clearance, distance(seam.span, agent.location.at));
    const Map& map = context.sim.world.map();
    const WallQuery wallQuery = context.wallQueryOf(agent);
    if (agent.seam.clearance <= moved + 2 * map.stepHeight + weldSnap && wallQuery.baked().weldedMesh) {
        const MeshLocation from{agent.location.surface, wallQuery.inMesh(wallQuery.meshPointAt(before))};
        const AreaCosts& areaCosts = context.sim.world.data().costTable->byType[agent.params.type];
        const std::span parts = context.scratch.splitter.split(
            wallQuery.baked(), areaCosts, from,
            std::array{from.meshPoint.at, wallQuery.toMesh().apply(agent.location.at)}, {});
        const auto isRefused = [&](const LegPart& part) {
            // The agent's mesh may date from before a lock.
            return part.joint && ((part.isBackward() && map.portals[part.joint->portal].oneWay) ||
                                  isLocked(context.sim, part.joint->portal));
        };
        if (std::ranges::any_of(parts, isRefused)) {
            agent.location.at = before;
            agent.velocity = {};
            agent.steering.wallClearance = 0;
            return;
        }
        for (const LegPart& part : parts.first(parts.size() - 1))
            changeSurface(context, agent, *part.joint);
    }
}

bool isNearSeam(const CrowdState& crowd, const SolverAgent& agent) {
    return agent.portal.transit || agent.seam.clearance <= ghostRange(crowd, agent);
}

void addGhosts(const Context& context, const Body& body, PooledVector<Body>& ghosts) {
    const Seams& seams = context.sim.world.data().seams();
    const double range = ghostRange(context.crowd, context.crowd.agents[body.agentIndex]);
    // Ghosts get ghosts too: where four lots meet, the one across the corner is two seams away.
    const std::size_t first = ghosts.size();
    for (std::size_t next = first; next <= ghosts.size(); ++next) {
        const Body seen = next == first ? body : ghosts[next - 1];
        for (const auto& [span, beyond, across] : seams.fixedEdgesOf(seen.surface)) {
            if (beyond == body.surface || distance(span, seen.at) > range ||
                std::ranges::count(std::span(ghosts).subspan(first), beyond, &Body::surface) > 0)
                continue;
            Body& ghost = ghosts.emplace_back(seen);
            ghost.surface = beyond;
            ghost.at = across.apply(seen.at);
            ghost.velocity = across.rotate(seen.velocity);
            ghost.desiredDirection = across.rotate(seen.desiredDirection);
        }
    }
}

} // namespace waywright::detail::mesh
