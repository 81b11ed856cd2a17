#include "mesh/phases.h"
#include "mesh/steering.h"

namespace waywright::detail::mesh {
namespace {

/// After giving way, an agent waits this long before it goes back.
constexpr double returnAfterSeconds = 1;
/// An agent that touches the group at its goal presses in for at most this long.
constexpr double pressInSeconds = 2;
/// A group is compact once its discs cover this share of the ground between the newcomer and the goal.
constexpr double compactShare = 0.6;

double toleranceOf(const SolverAgent& agent) {
    return std::max(agent.radius(), 0.05 * agent.lengthScale());
}

/// Whether even one that stood at the end of the agent's corridor would not have arrived.
bool fallsShort(const SolverAgent& agent) {
    return agent.corridor().shortfall > std::max(agent.goal.arrivalDistance, toleranceOf(agent));
}

bool isOnLastSection(const SolverAgent& agent) {
    return agent.path.section + 1 == agent.corridor().sections.size() && !agent.portal.transit;
}

Vec2 endOf(const SolverAgent& agent) {
    return agent.cornerAt(agent.currentSection().last);
}

bool isInArea(const SolverAgent& agent) {
    return agent.goal.area && agent.location.surface == agent.goal.place.surface &&
           contains(*agent.goal.area, agent.location.at);
}

bool isWithinArrivalDistance(const SolverAgent& agent) {
    return agent.goal.arrivalDistance > 0 && agent.path.section >= agent.corridor().lastWalk && !agent.portal.transit &&
           !agent.path.isForOldGoal && agent.remaining() + agent.corridor().shortfall <= agent.goal.arrivalDistance;
}

void comeToRest(SolverAgent& agent, Rest rest) {
    agent.progress.rest = rest;
    agent.progress.restAt = rest == Rest::AtEnd ? endOf(agent) : agent.location.at;
    agent.progress.blockedFor = 0;
    agent.steering.desiredDirection = {};
    agent.turn = {.bottleneck = static_cast<std::uint32_t>(agent.corridor().bottlenecks.size())};
}

bool isCompact(const Surroundings& around, const SolverAgent& agent) {
    const Vec2 end = endOf(agent);
    const double range = distance(around.at, end);
    double covered = 0;
    around.context.crowd.neighbours.forEachNear({agent.location.surface, end}, range, [&](const Body& body) {
        covered += body.hasArrived ? body.radius * body.radius : 0;
    });
    return covered >= compactShare * (range - agent.radius()) * (range - agent.radius());
}

/// Whether a neighbour at rest has the place that the agent wants, or is in the group round it.
bool isGatheredAt(const Surroundings& around, const SolverAgent& agent, const Body& body) {
    const double reach = body.radius + agent.radius();
    if ((body.activity != Activity::Resting && !body.isDriven) ||
        squaredDistance(body.at, around.at) > 1.6 * reach * reach)
        return false;
    if (body.isDriven)
        return distance(body.at, endOf(agent)) < reach;
    const bool hasNoClaim = !agent.goal.isSet || fallsShort(agent);
    const bool isGroup = hasNoClaim ? body.isCutOff || distance(body.at, endOf(agent)) < reach
                                    : body.hasArrived && shareGoal(agent, around.agentOf(body));
    return isGroup && dot(body.at - around.at, agent.steering.desiredDirection) > 0 &&
           around.walls.sees(around.meshPoint, body.at, 0);
}

void gather(const Surroundings& around, SolverAgent& agent) {
    const auto touches = [&](const Body* body) { return isGatheredAt(around, agent, *body); };
    if (std::ranges::any_of(around.neighbours, touches) &&
        (around.now > agent.progress.progressedAt + pressInSeconds || (!agent.goal.area && isCompact(around, agent))))
        comeToRest(agent, Rest::Gathered);
}

} // namespace

bool shareGoal(const SolverAgent& one, const SolverAgent& other) {
    const Goal& mine = one.goal;
    const Goal& theirs = other.goal;
    return mine.isSet && theirs.isSet && mine.place.surface == theirs.place.surface &&
           distance(mine.place.at, theirs.place.at) <= minSpacingFactor * (one.radius() + other.radius());
}

bool hasArrived(const SolverAgent& agent) {
    if (!agent.goal.isSet || !agent.isAtRest() || agent.path.isForOldGoal || agent.surface.isWalledIn)
        return false;
    if (agent.progress.rest == Rest::Near)
        return true;
    const Location& goal = agent.goal.place;
    if (agent.location.surface == goal.surface && distance(agent.location.at, goal.at) <= toleranceOf(agent))
        return true;
    if (agent.progress.rest == Rest::Gathered)
        return !fallsShort(agent);
    return agent.corridor().shortfall <= agent.goal.arrivalDistance &&
           distance(agent.location.at, agent.progress.restAt) <= toleranceOf(agent);
}

void restIfThere(SolverAgent& agent) {
    const double nearby = 0.02 * agent.lengthScale();
    if ((isOnLastSection(agent) && isInArea(agent)) || isWithinArrivalDistance(agent))
        comeToRest(agent, Rest::Near);
    else if (isOnLastSection(agent) && agent.corridor().length() < nearby &&
             distance(agent.location.at, endOf(agent)) < nearby)
        comeToRest(agent, Rest::AtEnd);
}

void noteDisplaced(const CrowdState& crowd, SolverAgent& agent) {
    agent.path.nextSightCheck = 0;
    agent.rightOfWay.pushedAt = crowd.now;
    if (agent.goal.isSet || !agent.isAtRest())
        return;
    agent.goal.place = agent.location;
    agent.progress.rest = Rest::Near;
    agent.progress.restAt = agent.location.at;
}

void updateArrival(const Surroundings& around, SolverAgent& agent) {
    if (agent.deadlock.isMember)
        return;
    if (isWithinArrivalDistance(agent))
        comeToRest(agent, Rest::Near);
    if (agent.isAtRest() || !isOnLastSection(agent))
        return;
    const double remaining = agent.remaining();
    const double tolerance = toleranceOf(agent);
    const bool isContent =
        agent.goal.leaves || agent.isBlocked() ||
        (agent.isVehicle() && dot(agent.heading, endOf(agent) - agent.location.at) < 0.1 * tolerance);
    const bool isAtEnd = remaining < (isContent ? 0.9 * tolerance : 0.02 * agent.lengthScale());
    if (agent.path.isForOldGoal) {
        if (isAtEnd)
            requestPath(around.context.crowd, agent, PathRequest::Needed);
        return;
    }
    // It walks on into an area, to leave room at the edge for others.
    const auto isWellInside = [&] {
        return distance(nearestOnBorder(*agent.goal.area, agent.location.at), agent.location.at) >
               (1 + 8 * agent.tieBreak) * agent.lengthScale();
    };
    if (isInArea(agent) && (isContent || isAtEnd || isWellInside())) {
        comeToRest(agent, Rest::Near);
    } else if (!isAtEnd) {
        if (!around.neighbours.empty())
            gather(around, agent);
    } else if (agent.location.surface == agent.corridor().end.surface || agent.seam.clearance <= 2 * tolerance) {
        comeToRest(agent, Rest::AtEnd);
    } else {
        // It has come by another layer, over or under its goal.
        requestWayBack(around.context.crowd, agent, PathRequest::Needed);
    }
}

void updateRest(const Surroundings& around, SolverAgent& agent) {
    ProgressState& progress = agent.progress;
    const RightOfWay& way = agent.rightOfWay;
    if (way.pushedAt < progress.flowedAt - returnAfterSeconds || agent.path.request != PathRequest::None)
        return;
    if (way.pusher != none && progress.rest != Rest::Gathered &&
        shareGoal(agent, around.context.crowd.agents[way.pusher]) && !agent.goal.area && progress.rest == Rest::AtEnd)
        progress.rest = Rest::Gathered;
    const double displaced = distance(agent.location.at, progress.restAt);
    const bool isAway = progress.rest == Rest::AtEnd ? displaced > 0.5 * toleranceOf(agent)
                        : agent.goal.area            ? progress.rest == Rest::Near && !isInArea(agent)
                                                     : displaced > 8 * agent.lengthScale();
    if (!isAway) {
        progress.flowedAt = around.now;
        return;
    }
    bool isTaken = around.now < way.pushedAt + returnAfterSeconds;
    around.context.crowd.neighbours.forEachNear(
        {agent.location.surface, progress.restAt}, 4 * agent.lengthScale() + around.context.crowd.maxRadius,
        [&](const Body& body) {
            // It lets a stream go by, but not for so long that it never gets back.
            const bool isPassing =
                body.activity == Activity::Walking && around.now < way.pushedAt + 4 * returnAfterSeconds;
            isTaken = isTaken || (body.agentIndex != around.self.agentIndex && isPassing);
        });
    if (isTaken)
        return;
    progress.rest = Rest::None;
    progress.minRemaining = infinity;
    progress.returnedAt = progress.progressedAt = progress.flowedAt = around.now;
    agent.path.nextSightCheck = 0;
    agent.path.detour.clear();
    if (displaced > 6 * agent.lengthScale() || agent.corridor().end.surface != agent.location.surface)
        requestWayBack(around.context.crowd, agent, PathRequest::Needed);
}

} // namespace waywright::detail::mesh
