#include "mesh/phases.h"
#include "mesh/steering.h"

#include <waywright/navmesh/world_layout.h>

namespace waywright::detail::mesh {
namespace {

/// Finds what keeps the agent from standing at a portal's exit. With `evenInside`, agents still in portals count too.
Blocker findOnExit(const Context& context, const SolverAgent& agent, const Location& exit, bool evenInside) {
    Blocker found;
    context.crowd.neighbours.forEachNear(exit, agent.radius() + context.crowd.maxRadius, [&](const Body& body) {
        if (body.agentIndex != context.indexOf(agent) && (body.isSolid() || evenInside) &&
            distance(body.at, exit.at) < minSpacingFactor * (body.radius + agent.radius()) * (1 - 1e-6))
            found = {Blocker::Kind::Agent, body.agentIndex};
    });
    std::uint32_t index = 0;
    for (const CrowdObstacle& obstacle : context.sim.obstacles) {
        if (obstacle.isHard() && obstacle.location.surface == exit.surface &&
            distance(obstacle.location.at, exit.at) < obstacle.radius + wallRadiusFactor * agent.radius())
            found = {Blocker::Kind::Obstacle, index};
        ++index;
    }
    return found;
}

/// Finds an agent that has just entered or cannot get out, and so keeps this one from following.
Blocker findJustAhead(const Context& context, const SolverAgent& agent, const Location& exit) {
    Blocker found;
    context.crowd.neighbours.forEachNear(exit, agent.radius() + context.crowd.maxRadius, [&](const Body& body) {
        const SolverAgent& other = context.crowd.agents[body.agentIndex];
        const double headway = comfortSpacingFactor * (other.radius() + agent.radius()) / other.speed;
        if (other.portal.transit && (other.portal.transit->elapsed < headway || other.progress.blockedFor > 0))
            found = {Blocker::Kind::Agent, body.agentIndex};
    });
    return found;
}

void markBlocked(const Context& context, SolverAgent& agent, Blocker blocker) {
    agent.progress.blocker = blocker;
    agent.progress.blockedFor += context.crowd.tick;
    if (blocker.kind != Blocker::Kind::Portal)
        agent.progress.stalledFor += context.crowd.tick;
}

void tryToEnter(const Context& context, SolverAgent& agent) {
    const World& world = context.sim.world;
    const double now = context.crowd.now;
    const std::uint32_t index = agent.currentSection().portal;
    const Portal& portal = world.map().portals[index];
    const Section& onward = agent.corridor().sections[agent.path.section + 1];
    const Location exit{onward.surface, agent.corridor().points[onward.first].at};

    Blocker blocker = findJustAhead(context, agent, exit);
    // A portal to a moving object must not close on an agent that cannot get off it.
    if (portal.maxGap)
        blocker =
            world.isOpen(index, now) ? findOnExit(context, agent, exit, true) : Blocker{Blocker::Kind::Portal, index};
    else if (const Blocker onExit = findOnExit(context, agent, exit, false); onExit.kind == Blocker::Kind::Obstacle)
        blocker = onExit;
    agent.portal.isWaiting = blocker.kind != Blocker::Kind::Nothing || agent.portal.lastStep == context.sim.steps;
    if (agent.portal.isWaiting)
        return markBlocked(context, agent, blocker);

    const double cost = isPriced(portal) ? portal.cost.value_or(0)
                                         : distance(world.toWorld(agent.location, now), world.toWorld(exit, now));
    agent.portal.transit = Transit{
        portal.id, portal.kind != PortalKind::Teleport, exit, portal.duration.value_or(cost / agent.speed), 0, cost};
    agent.portal.lastStep = context.sim.steps;
    agent.path.corner = std::min(onward.first + 1, onward.last);
    agent.progress.along = agent.corridor().points[onward.first].along;
    ++agent.path.section;
    agent.progress.stalledFor = 0;
    agent.resetProgress();
}

void leavePortal(const Context& context, SolverAgent& agent, const Transit& transit) {
    const World& world = context.sim.world;
    const Transform left = world.toWorld(agent.location.surface, context.crowd.now);
    const Transform entered = world.toWorld(transit.exit.surface, context.crowd.now);
    const Vec2 facing = left.rotate(agent.heading);
    const double crossed =
        distance(world.toWorld(agent.location, context.crowd.now), world.toWorld(transit.exit, context.crowd.now));
    agent.step.effort.length += transit.isWalked ? crossed : 0;
    agent.step.effort.distanceCost += transit.cost / world.map().surfaces[transit.exit.surface].cellSize;
    agent.heading = {dot(facing, entered.xAxis()), cross(entered.xAxis(), facing)};
    agent.location = transit.exit;
    bindToSurface(context, agent);
    const bool walksOn =
        agent.progress.blockedFor == 0 && dot(agent.heading, normalized(agent.target() - transit.exit.at)) > 0.5;
    agent.velocity = walksOn ? agent.heading * agent.speed : Vec2{};
    agent.progress.stalledFor = 0;
    agent.portal.lastStep = context.sim.steps;
    agent.resetProgress();
    agent.portal.transit.reset();
}

void advanceTransit(const Context& context, SolverAgent& agent, Transit& transit) {
    const World& world = context.sim.world;
    const double now = context.crowd.now;
    const Vec2 across =
        world.toWorld(agent.location.surface, now).unapply(world.toWorld(transit.exit, now).xy()) - agent.location.at;
    if (length(across) > agent.radius())
        turnToward(agent, across, context.crowd.tick);
    transit.elapsed += context.crowd.tick;
    // The agent stays in the portal for at least one step, so that a trace never shows it jump.
    if (transit.elapsed < transit.duration - 1e-9 || agent.portal.lastStep == context.sim.steps)
        return;
    if (const Blocker blocker = findOnExit(context, agent, transit.exit, false); blocker.kind != Blocker::Kind::Nothing)
        return markBlocked(context, agent, blocker);
    leavePortal(context, agent, transit);
}

bool hasReachedPortal(const SolverAgent& agent) {
    const Section& section = agent.currentSection();
    return agent.path.corner == section.last && section.portal != none && !section.isSeam && !agent.yielding.move &&
           !agent.surface.isWalledIn && agent.path.detour.empty() &&
           distance(agent.location.at, agent.destination()) < 0.9 * agent.radius();
}

} // namespace

void updatePortals(const Context& context) {
    for (SolverAgent& agent : context.crowd.agents) {
        const bool wasInside = static_cast<bool>(agent.portal.transit);
        if (agent.portal.transit)
            advanceTransit(context, agent, *agent.portal.transit);
        else if (hasReachedPortal(agent))
            tryToEnter(context, agent);
        else
            agent.portal.isWaiting = false;
        // The next agent in line must see this one at its exit.
        if (wasInside != static_cast<bool>(agent.portal.transit))
            publishBodies(context.crowd);
    }
}

} // namespace waywright::detail::mesh
