#include "mesh/phases.h"
#include "mesh/steering.h"

#include <waywright/navmesh/world_layout.h>

namespace waywright::detail::mesh {
namespace {

/// The time gap that an agent leaves to the one that went in at the same place before it.
constexpr double headwaySeconds = 0.25;
/// Two agents go through side by side only if they are this many times the sum of their radii apart.
constexpr double abreastSpacingFactor = 1.6;

/// Takes agents through portals, one after another.
class PortalTraffic {
public:
    explicit PortalTraffic(const Context& context)
        : context_(context), crowd_(context.crowd), world_(context.sim.world), now_(context.crowd.now) {}

    bool hasChanged() const { return !changed_.empty(); }

    void update(std::uint32_t index) {
        SolverAgent& agent = crowd_.agents[index];
        if (!(agent.portal.transit ? advance(agent) : tryToEnter(agent)))
            return;
        crowd_.neighbours.bodies[index] = bodyOf(crowd_, agent, index);
        changed_.push_back(index);
    }

private:
    /// The proximity grid does not yet know where the bodies that have just changed are.
    template <class Visit>
    void forEachNear(const SolverAgent& agent, const Location& place, Visit visit) const {
        const double range = abreastSpacingFactor * (agent.radius() + crowd_.maxRadius);
        const auto offer = [&](const Body& body) {
            if (body.agentIndex != context_.indexOf(agent) && body.surface == place.surface && agent.avoids(body))
                visit(body, distance(body.at, place.at) / (body.radius + agent.radius()));
        };
        crowd_.neighbours.forEachNear(place, range, offer);
        for (const std::uint32_t index : changed_)
            offer(crowd_.neighbours.bodies[index]);
    }

    Blocker findObstacleOn(const SolverAgent& agent, const Location& exit) const {
        const auto& obstacles = context_.sim.obstacles;
        const auto found = std::ranges::find_if(obstacles, [&](const CrowdObstacle& obstacle) {
            return obstacle.isHard() && obstacle.location.surface == exit.surface &&
                   distance(obstacle.location.at, exit.at) < obstacle.radius + wallRadiusFactor * agent.radius();
        });
        return found == obstacles.end()
                   ? Blocker{}
                   : Blocker{Blocker::Kind::Obstacle, static_cast<std::uint32_t>(found - obstacles.begin())};
    }

    Blocker findOnExit(const SolverAgent& agent, const Location& exit) const {
        Blocker found = findObstacleOn(agent, exit);
        forEachNear(agent, exit, [&](const Body& body, double spacing) {
            if (body.isSolid() && spacing < minSpacingFactor * (1 - 1e-6))
                found = Blocker::agent(body.agentIndex);
        });
        return found;
    }

    /// Finds an agent that has just gone in or cannot get out, and so keeps this one from following. At a landing only
    /// one is inside at a time, since the portal must not close on a queue.
    Blocker findJustAhead(const SolverAgent& agent, const Location& exit, bool isLanding) const {
        Blocker found = findObstacleOn(agent, exit);
        forEachNear(agent, exit, [&](const Body& body, double spacing) {
            const SolverAgent& other = crowd_.agents[body.agentIndex];
            if (!(spacing < (isLanding ? 1 : abreastSpacingFactor)))
                return;
            const double headway = (other.radius() + agent.radius()) / other.params.speed + headwaySeconds;
            if (now_ < other.portal.enteredAt + headway ||
                (other.portal.transit && (isLanding || other.progress.blockedFor > 0)))
                found = Blocker::agent(body.agentIndex);
        });
        return found;
    }

    void markBlocked(SolverAgent& agent, Blocker blocker) const {
        ProgressState& progress = agent.progress;
        progress.blocker = blocker;
        progress.blockedFor += crowd_.tick;
        if (blocker.kind == Blocker::Kind::Agent &&
            !(agent.portal.transit && crowd_.agents[blocker.index].isStanding()))
            progress.flowedAt = std::max(progress.flowedAt, crowd_.agents[blocker.index].progress.flowedAt);
    }

    bool tryToEnter(SolverAgent& agent) const {
        const Section& section = agent.currentSection();
        const Portal& portal = world_.map().portals[section.portal];
        const Section& onward = agent.corridor().sections[agent.path.section + 1];
        const double fraction = nearestFraction(section.entrance, agent.path.fromSection.unapply(agent.location.at));
        const Location exit{onward.surface, section.exit.at(fraction)};
        if (agent.path.isForOldGoal || isLocked(context_.sim, section.portal)) {
            requestPath(crowd_, agent, PathRequest::Needed);
            return false;
        }
        const bool isLetOn =
            !portal.maxGap || (world_.isOpen(section.portal, now_) && agent.turn.status == TurnStatus::Granted);
        const Blocker blocker = isLetOn ? findJustAhead(agent, exit, portal.maxGap.has_value())
                                        : Blocker{Blocker::Kind::Portal, section.portal};
        agent.portal.isWaiting = blocker || agent.portal.lastStep == context_.sim.steps;
        if (agent.portal.isWaiting) {
            markBlocked(agent, blocker);
            return false;
        }
        const double cost = isPriced(portal)
                                ? portal.cost.value_or(0)
                                : distance(world_.toWorld(agent.location, now_), world_.toWorld(exit, now_));
        agent.portal.transit = makePooled<Transit>(Transit{PooledString(portal.id), portal.kind != PortalKind::Teleport,
                                                           exit, portal.duration.value_or(cost / agent.speed()), cost});
        agent.portal.hold = std::ranges::count(context_.sim.manualPortals, portal.id) > 0 ? Hold::Game : Hold::Duration;
        crowd_.events.push_back({CrowdEventKind::EnteredPortal, context_.indexOf(agent), agent.portal.transit});
        agent.control.pushSeconds = 0;
        agent.portal.enteredAt = now_;
        agent.portal.lastStep = context_.sim.steps;
        agent.portal.lapsToWait = 0;
        ++agent.path.section;
        agent.path.fromSection = {};
        headFor(agent, std::min(onward.first + 1, onward.last));
        agent.progress.along = agent.corridor().points[onward.first].along;
        agent.progress.blockedFor = 0;
        agent.progress.flowedAt = agent.progress.progressedAt = now_;
        return true;
    }

    bool advance(SolverAgent& agent) const {
        const Transit& transit = *agent.portal.transit;
        const Transform left = world_.toWorld(agent.location.surface, now_);
        const Vec3 exit = world_.toWorld(transit.exit, now_);
        const Vec2 across = left.unapply(exit.xy()) - agent.location.at;
        if (length(across) > agent.radius())
            turnToward(agent, across, turnRateOf(agent) * crowd_.tick);
        // The agent stays in the portal for at least one step, so that a trace never shows it jump.
        if (secondsLeftInPortal(agent, now_) > 1e-9 || agent.portal.lastStep == context_.sim.steps) {
            agent.progress.flowedAt = now_;
            return false;
        }
        if (const Blocker blocker = findOnExit(agent, transit.exit)) {
            markBlocked(agent, blocker);
            return false;
        }
        agent.step.effort.length += transit.isWalked ? distance(world_.toWorld(agent.location, now_), exit) : 0;
        agent.step.effort.distanceCost += transit.cost / world_.map().surfaces[transit.exit.surface].cellSize;
        agent.heading = world_.toWorld(transit.exit.surface, now_).inverse().rotate(left.rotate(agent.heading));
        agent.location = transit.exit;
        crowd_.events.push_back(
            {CrowdEventKind::LeftPortal, context_.indexOf(agent), std::exchange(agent.portal.transit, {})});
        moveOff(agent);
        return true;
    }

    void moveOff(SolverAgent& agent) const {
        bindToSurface(context_, agent);
        const Vec2 onward = normalized(agent.target() - agent.location.at);
        // A portal that takes it somewhere else also turns it the right way.
        if (onward != Vec2{} && (agent.isVehicle() || dot(agent.heading, onward) < 0))
            agent.heading = onward;
        agent.velocity =
            agent.progress.blockedFor == 0 ? onward * std::min(agent.speed(), length(agent.velocity)) : Vec2{};
        agent.steering.desiredDirection = agent.steering.direction = onward;
        agent.rightOfWay.precedenceUntil = now_ + precedenceSeconds;
        agent.progress.blockedFor = 0;
        agent.progress.minRemaining = infinity;
        agent.progress.flowedAt = agent.progress.progressedAt = now_;
        agent.portal.lastStep = context_.sim.steps;
    }

    const Context& context_;
    CrowdState& crowd_;
    const World& world_;
    double now_;
    PooledVector<std::uint32_t> changed_;
};

} // namespace

double secondsLeftInPortal(const SolverAgent& agent, double now) {
    const PortalState& portal = agent.portal;
    return portal.hold == Hold::Game       ? infinity
           : portal.hold == Hold::Released ? 0
                                           : portal.enteredAt + portal.transit->duration - now;
}

bool isAtPortal(const SolverAgent& agent) {
    if (agent.portal.transit)
        return true;
    const Section& section = agent.currentSection();
    if (agent.path.corner != section.last || section.portal == none || agent.isStanding() || agent.isWaitingForTurn() ||
        agent.deadlock.isMember)
        return false;
    return distance(section.entrance, agent.path.fromSection.unapply(agent.location.at)) <
               std::max(0.9 * agent.radius(), 0.05 * agent.lengthScale()) &&
           (agent.location.surface == agent.corridor().points[section.last].surface ||
            agent.seam.clearance < 2 * agent.lengthScale());
}

bool updatePortals(const Context& context, AgentIndices agents) {
    PortalTraffic traffic(context);
    for (const std::uint32_t index : agents)
        traffic.update(index);
    return traffic.hasChanged();
}

} // namespace waywright::detail::mesh
