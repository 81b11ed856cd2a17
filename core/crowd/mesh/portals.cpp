#include "mesh/portals.h"

#include "mesh/footing.h"
#include "mesh/steering.h"
#include "mesh/tick.h"

#include <waywright/navmesh/world_layout.h>

namespace waywright::detail::walking {
namespace {

/// What keeps the agent from standing at a portal's exit. With `evenInside`, those who have yet to come out count too.
Blocker findOnExit(const Context& context, const Walker& walker, const Location& exit, bool evenInside) {
    Blocker found;
    context.throng.neighbours.forEachNear(exit, walker.radius() + context.throng.widest, [&](const Body& body) {
        if (body.agent != context.indexOf(walker) && (body.isSolid() || evenInside) &&
            distance(body.at, exit.at) < spacingShare * (body.radius + walker.radius()) * (1 - 1e-6))
            found = {Blocker::Kind::Agent, body.agent};
    });
    std::uint32_t index = 0;
    for (const CrowdObstacle& obstacle : context.scene.obstacles) {
        if (obstacle.isHard() && obstacle.location.surface == exit.surface &&
            distance(obstacle.location.at, exit.at) < obstacle.radius + wallShare * walker.radius())
            found = {Blocker::Kind::Obstacle, index};
        ++index;
    }
    return found;
}

/// One who went in just before, or cannot get out, and so keeps the agent from following.
Blocker findJustAhead(const Context& context, const Walker& walker, const Location& exit) {
    Blocker found;
    context.throng.neighbours.forEachNear(exit, walker.radius() + context.throng.widest, [&](const Body& body) {
        const Walker& other = context.throng.walkers[body.agent];
        const double headway = comfortShare * (other.radius() + walker.radius()) / other.speed;
        if (other.transit && (other.transit->elapsed < headway || other.heldFor > 0))
            found = {Blocker::Kind::Agent, body.agent};
    });
    return found;
}

void hold(const Context& context, Walker& walker, Blocker blocker) {
    walker.blocker = blocker;
    walker.heldFor += context.throng.tick;
    if (blocker.kind != Blocker::Kind::Portal)
        walker.fruitlessFor += context.throng.tick;
}

void tryToEnter(const Context& context, Walker& walker) {
    const World& world = context.scene.world;
    const double now = context.throng.now;
    const std::uint32_t index = walker.currentStage().portal;
    const Portal& portal = world.map().portals[index];
    const Stage& onward = walker.itinerary->stages[walker.stage + 1];
    const Location exit{onward.surface, walker.itinerary->points[onward.first].at};

    Blocker blocker = findJustAhead(context, walker, exit);
    // A gangway must not be left with someone on it who cannot get off.
    if (portal.maxGap)
        blocker =
            world.isOpen(index, now) ? findOnExit(context, walker, exit, true) : Blocker{Blocker::Kind::Portal, index};
    else if (const Blocker onExit = findOnExit(context, walker, exit, false); onExit.kind == Blocker::Kind::Obstacle)
        blocker = onExit;
    walker.isAtPortal = blocker.kind != Blocker::Kind::Nothing || walker.portalStep == context.scene.steps;
    if (walker.isAtPortal)
        return hold(context, walker, blocker);

    const double cost = isPriced(portal) ? portal.cost.value_or(0)
                                         : distance(world.toWorld(walker.location, now), world.toWorld(exit, now));
    walker.transit = Transit{
        portal.id, portal.kind != PortalKind::Teleport, exit, portal.duration.value_or(cost / walker.speed), 0, cost};
    walker.portalStep = context.scene.steps;
    walker.next = std::min(onward.first + 1, onward.last);
    walker.along = walker.itinerary->points[onward.first].along;
    ++walker.stage;
    walker.fruitlessFor = 0;
    walker.forgetHeadway();
}

void comeOut(const Context& context, Walker& walker, const Transit& transit) {
    const World& world = context.scene.world;
    const Transform left = world.toWorld(walker.location.surface, context.throng.now);
    const Transform entered = world.toWorld(transit.exit.surface, context.throng.now);
    const Vec2 facing = left.rotate(walker.heading);
    const double crossed =
        distance(world.toWorld(walker.location, context.throng.now), world.toWorld(transit.exit, context.throng.now));
    walker.effort.length += transit.isWalked ? crossed : 0;
    walker.effort.distanceCost += transit.cost / world.map().surfaces[transit.exit.surface].cellSize;
    walker.heading = {dot(facing, entered.xAxis()), cross(entered.xAxis(), facing)};
    walker.location = transit.exit;
    standOn(context, walker);
    const bool walksOn =
        walker.heldFor == 0 && dot(walker.heading, normalized(walker.target() - transit.exit.at)) > 0.5;
    walker.velocity = walksOn ? walker.heading * walker.speed : Vec2{};
    walker.fruitlessFor = 0;
    walker.portalStep = context.scene.steps;
    walker.forgetHeadway();
    walker.transit.reset();
}

void goThrough(const Context& context, Walker& walker, Transit& transit) {
    const World& world = context.scene.world;
    const double now = context.throng.now;
    const Vec2 across =
        world.toWorld(walker.location.surface, now).unapply(world.toWorld(transit.exit, now).xy()) - walker.location.at;
    if (length(across) > walker.radius())
        turnToward(walker, across, context.throng.tick);
    transit.elapsed += context.throng.tick;
    // It shows in the portal for at least one step, so that a trace never has it jump.
    if (transit.elapsed < transit.duration - 1e-9 || walker.portalStep == context.scene.steps)
        return;
    if (const Blocker blocker = findOnExit(context, walker, transit.exit, false);
        blocker.kind != Blocker::Kind::Nothing)
        return hold(context, walker, blocker);
    comeOut(context, walker, transit);
}

bool hasReachedPortal(const Walker& walker) {
    const Stage& stage = walker.currentStage();
    return walker.next == stage.last && stage.portal != none && !stage.isSeam && !walker.errand && !walker.isWalledIn &&
           walker.detour.empty() && distance(walker.location.at, walker.destination()) < 0.9 * walker.radius();
}

} // namespace

void passPortals(const Context& context) {
    for (Walker& walker : context.throng.walkers) {
        const bool wasInside = static_cast<bool>(walker.transit);
        if (walker.transit)
            goThrough(context, walker, *walker.transit);
        else if (hasReachedPortal(walker))
            tryToEnter(context, walker);
        else
            walker.isAtPortal = false;
        // The next in line must see this one at its exit.
        if (wasInside != static_cast<bool>(walker.transit))
            showBodies(context.throng);
    }
}

} // namespace waywright::detail::walking
