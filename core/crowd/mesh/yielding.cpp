#include "mesh/path_following.h"
#include "mesh/steering.h"
#include "mesh/tick.h"
#include "mesh/yield_spot.h"

namespace waywright::detail::mesh {
namespace {

/// A yield move runs for at least this long before the agent is asked to yield again.
constexpr double minYieldSeconds = 0.8;
/// An agent waits this long behind one that goes the same way before it asks that one to yield.
constexpr double queueTimeoutSeconds = 3;
/// A yield move is abandoned when the passer, or the agent on its way aside, has made no progress for this long.
constexpr double yieldTimeoutSeconds = 6;

void startYield(const Context& context, SolverAgent& agent, YieldMove yield) {
    yield.startTime = context.crowd.now;
    yield.hasArrived = yield.place == agent.location.at;
    agent.yielding.move = yield;
    agent.path.detour.clear();
    agent.portal.isWaiting = false;
    agent.path.nextSightCheck = 0;
    agent.resetProgress();
}

/// Whether the two agents' corridors end too close together for both to stand there.
bool wantSamePlace(const SolverAgent& one, const SolverAgent& other) {
    const Location mine = one.corridor().end();
    const Location theirs = other.corridor().end();
    return mine.surface == theirs.surface &&
           distance(mine.at, theirs.at) < minSpacingFactor * (one.radius() + other.radius());
}

/// Adds the paths of nearby moving agents, so that the agent does not step out of one path into another.
void addSweptPathsNear(const Context& context, const SolverAgent& agent, const SolverAgent* except,
                       std::vector<SweptPath>& sweptPaths) {
    context.crowd.neighbours.forEachNear(agent.location, 8 * agent.lengthScale(), [&](const Body& body) {
        const SolverAgent& other = context.crowd.agents[body.agentIndex];
        if (sweptPaths.size() < maxSweptPaths && &other != &agent && &other != except && !other.isStanding())
            sweptPaths.push_back(sweptPathOf(other, agent.location.surface, true));
    });
}

bool stepAside(const Context& context, SolverAgent& agent, const SolverAgent& passer) {
    std::vector<SweptPath> sweptPaths{sweptPathOf(passer, agent.location.surface, true)};
    if (sweptPaths.front().points.empty())
        return false;
    // If it stood behind the passer's goal, the two would displace each other for ever.
    if (const Location end = passer.corridor().end();
        end.surface == agent.location.surface && distance(end.at, agent.location.at) < 8 * agent.lengthScale())
        sweptPaths.push_back(
            {{end.at, end.at + normalized(end.at - agent.location.at) * (8 * agent.lengthScale())}, passer.radius()});
    addSweptPathsNear(context, agent, &passer, sweptPaths);
    const auto place = findYieldSpot(context, agent, sweptPaths, passer);
    if (!place)
        return false;
    const Vec2 origin = agent.isYieldingToAgent() && agent.yielding.move->forAgent == context.indexOf(passer)
                            ? agent.yielding.move->origin
                            : agent.location.at;
    // Priority inheritance: it outranks the passer until it is out of the way, so it can push even the passer aside.
    startYield(context, agent,
               {.place = *place,
                .origin = origin,
                .forAgent = context.indexOf(passer),
                .isForYieldMove = static_cast<bool>(passer.yielding.move),
                .priority = passer.priority() + 1e-6});
    return true;
}

/// Whether the passer has yet to go by where the agent stood, or along the agent's path back.
bool isStillInWay(const SolverAgent& agent, const YieldMove& yield, const SolverAgent& passer, bool alongYieldMove) {
    const SweptPath swept = sweptPathOf(passer, agent.location.surface, alongYieldMove);
    if (swept.points.size() < 2)
        return false;
    const double reach = comfortSpacingFactor * (agent.radius() + passer.radius());
    const auto liesAhead = [&](Vec2 point, double within) {
        const double apart = swept.distanceTo(point);
        return apart < within && (apart < distance(swept.points[0], point) - 1e-9 || apart < reach);
    };
    return liesAhead(yield.origin, 1.5 * reach) ||
           (distance(yield.origin, yield.place) > 3 * reach && liesAhead(yield.place, 3 * reach));
}

/// Finds another agent that is about to walk over the place that this one would return to.
std::uint32_t findNextPasser(const Context& context, const SolverAgent& agent, const YieldMove& yield) {
    std::uint32_t found = none;
    context.crowd.neighbours.forEachNear(
        {agent.location.surface, yield.origin}, 10 * agent.lengthScale(), [&](const Body& body) {
            const SolverAgent& other = context.crowd.agents[body.agentIndex];
            if (found == none && body.activity == Activity::Walking && &other != &agent && !other.yielding.move &&
                !other.progress.isParked && !wantSamePlace(agent, other) &&
                sweptPathOf(other, body.surface, false).distanceTo(yield.origin) < agent.radius() + other.radius() &&
                dot(body.desiredDirection, yield.origin - body.at) > 0)
                found = body.agentIndex;
        });
    return found;
}

void updateYield(const Context& context, SolverAgent& agent, YieldMove& yield) {
    if (yield.forAgent == none) {
        // An agent that only waits for its turn may stop wherever it is blocked.
        yield.hasArrived = yield.hasArrived || agent.isBlocked();
        return;
    }
    const SolverAgent& passer = context.crowd.agents[yield.forAgent];
    const bool isPassing = yield.isForYieldMove
                               ? passer.yielding.move && !passer.yielding.move->hasArrived
                               : passer.isYieldingToAgent() || (!passer.yielding.move && !passer.progress.isParked);
    const double age = context.crowd.now - yield.startTime;
    const bool isIdle = yield.hasArrived && passer.isStanding() && age > 4 * yieldTimeoutSeconds;
    const double stalledFor = (yield.hasArrived ? passer : agent).progress.stalledFor;
    const bool hasStalled = isIdle || (age > yieldTimeoutSeconds && stalledFor > yieldTimeoutSeconds);
    if (isPassing && !hasStalled && isStillInWay(agent, yield, passer, yield.isForYieldMove))
        return;
    if (agent.progress.isParked && yield.hasArrived && age < 4 * yieldTimeoutSeconds)
        if (const std::uint32_t next = findNextPasser(context, agent, yield); next != none) {
            yield.forAgent = next;
            yield.isForYieldMove = false;
            return;
        }
    if (agent.turn.status == TurnStatus::Waiting)
        yield.forAgent = none;
    else
        resumePath(context, agent);
}

/// Whether `holder` keeps the agent from the end of its corridor. Agents with unreachable goals gather along one wall,
/// where the later ones can get no nearer than behind the others.
bool keepsFromPlace(const SolverAgent& holder, const SolverAgent& agent) {
    if (!holder.progress.isParked)
        return false;
    if (wantSamePlace(agent, holder))
        return true;
    const Location end = agent.corridor().end();
    return agent.corridor().isPartial && holder.corridor().isPartial && end.surface == holder.location.surface &&
           (holder.yielding.crowdedOutBy != none || distance(end.at, holder.location.at) < 8 * agent.lengthScale());
}

/// Parks the agent short of its goal, and returns true, if the blocker has a better claim to that place.
bool settlesBehind(const Context& context, SolverAgent& agent, const SolverAgent& blocker) {
    if (agent.yielding.move || agent.currentSection().portal != none || blocker.yielding.move ||
        !keepsFromPlace(blocker, agent))
        return false;
    const auto canReachGoal = [](const SolverAgent& one) { return one.path.hasGoal && !one.corridor().isPartial; };
    if (canReachGoal(agent) && !canReachGoal(blocker))
        return false;
    agent.progress.isParked = true;
    agent.yielding.crowdedOutBy = context.indexOf(blocker);
    agent.progress.blockedFor = agent.progress.stalledFor = 0;
    return true;
}

void clearWayFor(const Context& context, SolverAgent& agent, SolverAgent& blocker) {
    const CrowdState& crowd = context.crowd;
    if (blocker.portal.transit || blocker.surface.isWalledIn || settlesBehind(context, agent, blocker))
        return;
    if (blocker.isYieldingToAgent() && crowd.now - blocker.yielding.move->startTime < minYieldSeconds)
        return;
    if (!blocker.isStanding()) {
        const Body& mine = crowd.neighbours.bodies[context.indexOf(agent)];
        const Body& theirs = crowd.neighbours.seenFrom(mine.surface, context.indexOf(blocker));
        const bool isInQueue = !agent.portal.isWaiting && goSameWay(mine, theirs);
        if (blocker.progress.blockedFor == 0 && (isInQueue || dot(theirs.desiredDirection, mine.at - theirs.at) <= 0))
            return;
        if (isInQueue && isAhead(theirs, mine) &&
            (agent.progress.blockedFor < queueTimeoutSeconds || (mine.queue != 0 && mine.queue == theirs.queue)))
            return;
        const bool isWedged = isInQueue && isAhead(mine, theirs) && !agent.yielding.move && !blocker.yielding.move;
        // An agent inside a portal cannot back away.
        if (!agent.portal.transit && !isWedged && blocker.priority() > agent.priority())
            return;
    }
    if (!stepAside(context, blocker, agent) && !blocker.isStanding() && !agent.portal.transit)
        stepAside(context, agent, blocker);
    agent.progress.blockedFor = blockedAfterSeconds / 2;
}

} // namespace

void updateYielding(const Context& context) {
    std::vector<SolverAgent>& agents = context.crowd.agents;
    for (SolverAgent& agent : agents) {
        if (agent.yielding.move)
            updateYield(context, agent, *agent.yielding.move);
        if (agent.yielding.crowdedOutBy != none && !agent.yielding.move &&
            !keepsFromPlace(agents[agent.yielding.crowdedOutBy], agent))
            resumePath(context, agent);
        if (agent.isBlocked() && !agent.isStanding() && agent.progress.blocker.agentIndex() != none)
            clearWayFor(context, agent, agents[agent.progress.blocker.index]);
    }
}

void waitAside(const Context& context, SolverAgent& agent, std::span<const std::uint32_t> opposers) {
    std::vector<SweptPath> sweptPaths;
    for (const std::uint32_t opposer : opposers)
        if (SweptPath swept = sweptPathOf(context.crowd.agents[opposer], agent.location.surface, false);
            !swept.points.empty())
            sweptPaths.push_back(std::move(swept));
    const Vec2 at = agent.location.at;
    const double ahead = agent.corridor().bottlenecks[agent.turn.bottleneck].from - agent.progress.along;
    const Vec2 forward = normalized(agent.target() - at);
    const double lengthScale = agent.lengthScale();
    const Vec2 wanted =
        at + forward * std::clamp(ahead - 5 * lengthScale, 0.0, 4 * lengthScale) + perpendicular(forward) * lengthScale;
    startYield(context, agent,
               {.place = findYieldSpotNearby(context, agent, sweptPaths, wanted).value_or(at),
                .origin = at,
                .priority = -infinity});
}

} // namespace waywright::detail::mesh
