#include "mesh/making_way.h"

#include "mesh/planning.h"
#include "mesh/refuge.h"
#include "mesh/steering.h"

namespace waywright::detail::walking {
namespace {

/// An errand is left to run for this many seconds before the agent is asked again.
constexpr double leastErrand = 0.8;
/// Those in a queue are borne with for this long.
constexpr double patienceInQueue = 3;
/// One who stands aside gives up on a passer who has made no headway for this long.
constexpr double patienceAside = 6;

void send(const Context& context, Walker& walker, Errand errand) {
    errand.began = context.throng.now;
    errand.isThere = errand.place == walker.location.at;
    walker.errand = errand;
    walker.detour.clear();
    walker.isAtPortal = false;
    walker.nextLook = 0;
    walker.forgetHeadway();
}

bool isUnderWay(const Walker& walker) {
    return !walker.isStanding();
}

/// Adds the lanes of those who walk near the agent, so that it does not step from one way into another.
void addLanesNear(const Context& context, const Walker& walker, const Walker* except, std::vector<Lane>& lanes) {
    context.throng.neighbours.forEachNear(walker.location, 8 * walker.stride(), [&](const Body& body) {
        const Walker& other = context.throng.walkers[body.agent];
        if (lanes.size() < mostLanes && &other != &walker && &other != except && isUnderWay(other))
            lanes.push_back(laneOf(other, walker.location.surface, true));
    });
}

bool stepAside(const Context& context, Walker& walker, const Walker& passer) {
    std::vector<Lane> lanes{laneOf(passer, walker.location.surface, true)};
    if (lanes.front().points.empty())
        return false;
    // Were it to stand behind the passer's goal, the two would turn each other out for ever.
    if (const Location end = passer.itinerary->end();
        end.surface == walker.location.surface && distance(end.at, walker.location.at) < 8 * walker.stride())
        lanes.push_back(
            {{end.at, end.at + normalized(end.at - walker.location.at) * (8 * walker.stride())}, passer.radius()});
    addLanesNear(context, walker, &passer, lanes);
    const auto place = findRefuge(context, walker, lanes, passer);
    if (!place)
        return false;
    const Vec2 origin = walker.isMakingWay() && walker.errand->forAgent == context.indexOf(passer)
                            ? walker.errand->origin
                            : walker.location.at;
    // It outranks the passer until it is out of the way, so it can clear its own path, even of the passer.
    send(context, walker,
         {.place = *place,
          .origin = origin,
          .forAgent = context.indexOf(passer),
          .isForErrand = static_cast<bool>(passer.errand),
          .rank = passer.standing() + 1e-6});
    return true;
}

/// Whether the passer has yet to go by where the agent stood, or along its way back.
bool isStillInWay(const Walker& walker, const Errand& errand, const Walker& passer, bool alongErrand) {
    const Lane lane = laneOf(passer, walker.location.surface, alongErrand);
    if (lane.points.size() < 2)
        return false;
    const double reach = comfortShare * (walker.radius() + passer.radius());
    const auto liesAhead = [&](Vec2 point, double within) {
        const double apart = lane.distanceTo(point);
        return apart < within && (apart < distance(lane.points[0], point) - 1e-9 || apart < reach);
    };
    return liesAhead(errand.origin, 1.5 * reach) ||
           (distance(errand.origin, errand.place) > 3 * reach && liesAhead(errand.place, 3 * reach));
}

/// Someone else who is about to walk over the place of an agent that would go back to it.
std::uint32_t findNextPasser(const Context& context, const Walker& walker, const Errand& errand) {
    std::uint32_t found = none;
    context.throng.neighbours.forEachNear(
        {walker.location.surface, errand.origin}, 10 * walker.stride(), [&](const Body& body) {
            const Walker& other = context.throng.walkers[body.agent];
            if (found == none && body.stance == Stance::Walking && &other != &walker && !other.errand &&
                !other.isParked && !wantSamePlace(walker, other) &&
                laneOf(other, body.surface, false).distanceTo(errand.origin) < walker.radius() + other.radius() &&
                dot(body.bearing, errand.origin - body.at) > 0)
                found = body.agent;
        });
    return found;
}

void reviewErrand(const Context& context, Walker& walker, Errand& errand) {
    if (errand.forAgent == none) {
        // Any place will do for one that only waits.
        errand.isThere = errand.isThere || walker.heldFor > heldAfter;
        return;
    }
    const Walker& passer = context.throng.walkers[errand.forAgent];
    const bool isPassing = errand.isForErrand ? passer.errand && !passer.errand->isThere
                                              : passer.isMakingWay() || (!passer.errand && !passer.isParked);
    const double age = context.throng.now - errand.began;
    const bool hasStalled =
        age > patienceAside &&
        (errand.isThere ? passer.fruitlessFor > patienceAside || (passer.isStanding() && age > 4 * patienceAside)
                        : walker.fruitlessFor > patienceAside);
    if (isPassing && !hasStalled && isStillInWay(walker, errand, passer, errand.isForErrand))
        return;
    if (walker.isParked && errand.isThere && age < 4 * patienceAside)
        if (const std::uint32_t next = findNextPasser(context, walker, errand); next != none) {
            errand.forAgent = next;
            errand.isForErrand = false;
            return;
        }
    if (walker.turn == Turn::Waiting)
        errand.forAgent = none;
    else
        resume(context, walker);
}

/// Whether the holder keeps the agent from its place. Those who are cut off gather along one wall, where a place
/// behind the others is as near as the later ones can get.
bool keepsFromPlace(const Walker& holder, const Walker& walker) {
    if (!holder.isParked)
        return false;
    if (wantSamePlace(walker, holder))
        return true;
    const Location end = walker.itinerary->end();
    return walker.itinerary->isPartial && holder.itinerary->isPartial && end.surface == holder.location.surface &&
           (holder.crowdedOutBy != none || distance(end.at, holder.location.at) < 8 * walker.stride());
}

/// Parks an agent short of a place that another has a better claim to.
bool settlesBehind(const Context& context, Walker& walker, const Walker& blocker) {
    if (walker.errand || walker.currentStage().portal != none || blocker.errand || !keepsFromPlace(blocker, walker))
        return false;
    const auto hasRight = [](const Walker& one) { return one.hasGoal && !one.itinerary->isPartial; };
    if (hasRight(walker) && !hasRight(blocker))
        return false;
    walker.isParked = true;
    walker.crowdedOutBy = context.indexOf(blocker);
    walker.heldFor = walker.fruitlessFor = 0;
    return true;
}

void clearWayFor(const Context& context, Walker& walker, Walker& blocker) {
    const Throng& throng = context.throng;
    if (blocker.transit || blocker.isWalledIn || settlesBehind(context, walker, blocker))
        return;
    if (blocker.isMakingWay() && throng.now - blocker.errand->began < leastErrand)
        return;
    if (!blocker.isStanding()) {
        const Body& mine = throng.neighbours.bodies[context.indexOf(walker)];
        const Body& theirs = throng.neighbours.seenFrom(mine.surface, context.indexOf(blocker));
        const bool isInQueue = !walker.isAtPortal && goSameWay(mine, theirs);
        if (blocker.heldFor == 0 && (isInQueue || dot(theirs.bearing, mine.at - theirs.at) <= 0))
            return;
        if (isInQueue && isAhead(theirs, mine) &&
            (walker.heldFor < patienceInQueue || (mine.queue != 0 && mine.queue == theirs.queue)))
            return;
        const bool isWedged = isInQueue && isAhead(mine, theirs) && !walker.errand && !blocker.errand;
        // One who is inside a portal cannot back away.
        if (!walker.transit && !isWedged && blocker.standing() > walker.standing())
            return;
    }
    if (!stepAside(context, blocker, walker) && !blocker.isStanding() && !walker.transit)
        stepAside(context, walker, blocker);
    walker.heldFor = heldAfter / 2;
}

} // namespace

void makeWay(const Context& context) {
    std::vector<Walker>& walkers = context.throng.walkers;
    for (Walker& walker : walkers) {
        if (walker.errand)
            reviewErrand(context, walker, *walker.errand);
        if (walker.crowdedOutBy != none && !walker.errand && !keepsFromPlace(walkers[walker.crowdedOutBy], walker))
            resume(context, walker);
        if (walker.heldFor > heldAfter && !walker.isStanding() && walker.blocker.agent() != none)
            clearWayFor(context, walker, walkers[walker.blocker.index]);
    }
}

void waitAside(const Context& context, Walker& walker, std::span<const std::uint32_t> opposers) {
    std::vector<Lane> lanes;
    for (const std::uint32_t opposer : opposers)
        if (Lane lane = laneOf(context.throng.walkers[opposer], walker.location.surface, false); !lane.points.empty())
            lanes.push_back(std::move(lane));
    const Vec2 at = walker.location.at;
    const double ahead = walker.itinerary->narrows[walker.narrow].from - walker.along;
    const Vec2 forward = normalized(walker.target() - at);
    const double stride = walker.stride();
    const Vec2 wanted =
        at + forward * std::clamp(ahead - 5 * stride, 0.0, 4 * stride) + perpendicular(forward) * stride;
    send(context, walker,
         {.place = findRefugeNearby(context, walker, lanes, wanted).value_or(at), .origin = at, .rank = -infinity});
}

} // namespace waywright::detail::walking
