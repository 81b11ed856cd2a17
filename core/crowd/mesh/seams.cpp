#include "mesh/phases.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// Within this distance of a seam, an agent may affect those beyond it.
double ghostRange(const CrowdState& crowd, const SolverAgent& agent) {
    return queryRangeOf(agent) + 2 * crowd.maxRadius;
}

bool isWalkable(const Context& context, const SolverAgent& agent, const WeldedWorld* weldedWorld, const Leg& leg) {
    const World& world = context.sim.world;
    const WallQuery wallQuery(world, weldedWorld, *world.findSurface(leg.surface), agent.params,
                              context.scratch.wallQuery);
    for (std::size_t index = 0; index < leg.points.size(); ++index) {
        const MeshPoint meshPoint = wallQuery.meshPointAt(leg.points[index]);
        const Vec2 next = leg.points[std::min(index + 1, leg.points.size() - 1)];
        if (!wallQuery.fits(meshPoint, 0.9 * wallRadiusFactor) ||
            !wallQuery.sees(meshPoint, next, 0.9 * wallRadiusFactor))
            return false;
    }
    return true;
}

/// Converts the agent's coordinates to the surface beyond the seam, and moves it on or back by a corridor section.
void changeSurface(const Context& context, SolverAgent& agent, const SeamJoint& joint) {
    const WeldedMesh& weldedMesh = *agent.seam.weldedWorld->weldedMeshOf(agent.location.surface);
    const SurfaceIndex beyond = joint.beyond(agent.location.surface);
    const Transform across = weldedMesh.between(agent.location.surface, beyond);
    if (agent.step.startLocation.surface == agent.location.surface) {
        agent.step.startLocation = {beyond, across.apply(agent.step.startLocation.at)};
        agent.step.startHeading = across.rotate(agent.step.startHeading);
    }
    agent.location = {beyond, across.apply(agent.location.at)};
    for (Vec2* direction : {&agent.velocity, &agent.heading, &agent.steering.desiredDirection})
        *direction = across.rotate(*direction);
    agent.path.detour = across.apply(agent.path.detour);
    if (agent.yielding.move) {
        agent.yielding.move->place = across.apply(agent.yielding.move->place);
        agent.yielding.move->origin = across.apply(agent.yielding.move->origin);
    }
    bindToSurface(context, agent);

    const std::vector<Section>& sections = agent.corridor().sections;
    const auto leadsOver = [&](const Section& section) { return section.isSeam && section.portal == joint.portal; };
    if (leadsOver(agent.currentSection()) && sections[agent.path.section + 1].surface == beyond) {
        ++agent.path.section;
        agent.path.corner = std::min(agent.currentSection().first + 1, agent.currentSection().last);
    } else if (agent.path.section > 0 && leadsOver(sections[agent.path.section - 1]) &&
               sections[agent.path.section - 1].surface == beyond) {
        agent.path.corner = sections[--agent.path.section].last;
    }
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
    const Leg stay{.surface = world.map().surfaces[at.surface].id, .points = {at.at}};
    const auto serves = [&](const Leg& leg) { return isWalkable(context, agent, welded.get(), leg); };
    if (legs.empty() ? serves(stay) : std::ranges::all_of(legs, serves))
        return welded;
    std::vector<std::uint32_t> unused;
    for (const SeamJoint* joint : welded->forks())
        if (std::ranges::none_of(legs, [&](const Leg& leg) { return endsOnSeam(world, welded.get(), leg) == joint; }))
            unused.push_back(joint->portal);
    return welder.weld(world, context.scratch.query, unused);
}

void renewWeldedWorld(const Context& context, SolverAgent& agent, std::size_t agentIndex) {
    const Map& map = context.sim.world.map();
    std::vector<Leg> legs;
    if (agent.path.corridor && !context.sim.world.data().seams().empty())
        for (const Section& section : std::span(agent.corridor().sections).subspan(agent.path.section)) {
            if (section.surface >= map.surfaces.size())
                break;
            Leg& leg = legs.emplace_back(Leg{.surface = map.surfaces[section.surface].id});
            for (std::uint32_t index = section.first; index <= section.lastOnSurface(); ++index)
                leg.points.push_back(agent.corridor().points[index].taut);
            if (section.portal < map.portals.size())
                leg.portal = map.portals[section.portal].id;
        }
    agent.seam.weldedWorld = weldedWorldFor(context, agent, agentIndex, legs);
}

void crossSeams(const Context& context, SolverAgent& agent, Vec2 before) {
    const double moved = distance(before, agent.location.at);
    if ((agent.seam.clearance -= moved) > ghostRange(context.crowd, agent))
        return;
    agent.seam.clearance = infinity;
    for (const SeamEdge& seam : agent.seam.all->fixedEdgesOf(agent.location.surface))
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
            return part.isBackward() && map.portals[part.joint->portal].oneWay;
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
    // The agent was pushed over a seam that is not on its corridor, or has passed beside the one that is.
    const Section& section = agent.currentSection();
    if (section.surface != agent.location.surface || (section.isSeam && agent.path.corner == section.last &&
                                                      !agent.yielding.move && agent.location.at == agent.destination()))
        replanPath(context, agent);
}

void addGhosts(const CrowdState& crowd, const SolverAgent& agent, const Body& body, std::vector<Body>& ghosts) {
    const double range = ghostRange(crowd, agent);
    if (agent.seam.clearance > range || agent.portal.transit)
        return;
    // Ghosts get ghosts too: where four lots meet, the one across the corner is two seams away.
    const std::size_t first = ghosts.size();
    for (std::size_t next = first; next <= ghosts.size(); ++next) {
        const Body seen = next == first ? body : ghosts[next - 1];
        for (const auto& [span, beyond, across] : agent.seam.all->fixedEdgesOf(seen.surface)) {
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
