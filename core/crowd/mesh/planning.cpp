#include "mesh/planning.h"

#include "mesh/seams.h"

namespace waywright::detail::walking {
namespace {

constexpr double secondsBetweenLooks = 0.3;
/// A waypoint is taken up with more room than it is kept with, so that one on the edge of sight does not flicker.
constexpr double shareToTakeUp = 0.96;
constexpr double shareToKeep = 0.9;
constexpr double sightInStrides = 10;

/// The point after the agent's target, if it walks on without a stop.
std::optional<Vec2> pointAfterTarget(const Walker& walker) {
    if (!walker.detour.empty())
        return walker.detour.size() > 1 ? walker.detour[walker.detour.size() - 2] : walker.destination();
    if (walker.errand || walker.next == walker.currentStage().last)
        return std::nullopt;
    return walker.itinerary->points[walker.next + 1].at;
}

bool isUnderObstacle(const Scene& scene, const Walker& walker, Vec2 point) {
    return std::ranges::any_of(scene.obstacles, [&](const CrowdObstacle& obstacle) {
        const double reach = obstacle.radius + comfortShare * walker.radius();
        return obstacle.location.surface == walker.location.surface && distance(obstacle.location.at, point) < reach &&
               distance(obstacle.location.at, walker.location.at) < reach + 6 * walker.stride();
    });
}

} // namespace

void adopt(const Context& context, Walker& walker, std::shared_ptr<const Itinerary> itinerary) {
    const auto keyOfTurn = [&] {
        return walker.itinerary->gates[walker.itinerary->narrows[walker.narrow].lastGate].key;
    };
    const std::uint64_t key = walker.turn == Turn::None ? 0 : keyOfTurn();
    walker.itinerary = std::move(itinerary);
    if (std::exchange(walker.weldedWorld, walker.itinerary->weldedWorld) != walker.weldedWorld)
        walker.wallRoom = 0;
    walker.narrow = 0;
    if (walker.itinerary->narrows.empty() || keyOfTurn() != key)
        walker.turn = Turn::None;
    if (walker.errand && !walker.isMakingWay() && walker.turn == Turn::None)
        walker.errand.reset();
    if (!walker.errand)
        walker.detour.clear();
    walker.stage = 0;
    walker.next = std::min(1U, walker.currentStage().last);
    walker.along = 0;
    walker.isAtPortal = false;
    walker.crowdedOutBy = none;
    walker.isParked = !walker.transit && walker.itinerary->stages.size() == 1 &&
                      walker.itinerary->points.back().along < 1e-3 * walker.radius() &&
                      distance(walker.location.at, walker.itinerary->end().at) < 1e-3 * walker.radius();
    walker.plannedAt = context.throng.now;
    walker.forgetHeadway();
}

void fillQuery(const Context& context, const Walker& walker, std::size_t agent, PathQuery& query) {
    const Scene& scene = context.scene;
    const Map& map = scene.world.map();
    const Location from = walker.transit ? walker.transit->exit : walker.location;
    const Surface& goalSurface = map.surfaces[walker.goal.surface];
    query.from = {map.surfaces[from.surface].id, from.at};
    query.to = {goalSurface.id, goalSurface.gridBounds().clamp(walker.goal.at)};
    if (!goalSurface.covers(query.to.at))
        query.to.at =
            lerp(nearestOnBorder(goalSurface.border(), query.to.at), Box::around(goalSurface.border()).centre(), 1e-6);
    query.who = scene.travellerOf(agent);
    query.who.radius = walker.radius();
    query.snap = 2 * walker.radius();
    query.lock = scene.locked;
    query.time = context.throng.now;
    query.corridorWidth = 0;
    query.drape = false;
    query.waitForPortals = query.stopsAtLooseSeams = true;
    query.tolls = walker.shunned;
}

Itinerary findItinerary(const Context& context, const Walker& walker, std::size_t agent) {
    const Scene& scene = context.scene;
    const Location from = walker.transit ? walker.transit->exit : walker.location;
    const Build build{walker.build.type, walker.radius(), context.throng.widest};
    PathQuery& query = context.scratch.query;
    fillQuery(context, walker, agent, query);
    Path& path = context.scratch.path;
    const bool hasWay = !walker.isWalledIn && context.scratch.navigator.findPath(scene.world, query, path) &&
                        path.status != PathStatus::Invalid;
    const auto weldedWorld =
        weldedWorldFor(context, walker, agent, std::span(path.legs).first(hasWay ? path.legs.size() : 0));
    Itinerary itinerary =
        hasWay ? makeItinerary(scene.world, weldedWorld, path, build, context.scratch.floor) : stayAt(from);
    itinerary.weldedWorld = weldedWorld;
    itinerary.isPartial = itinerary.end() != walker.goal;
    return itinerary;
}

void plan(const Context& context, Walker& walker) {
    adopt(context, walker, std::make_shared<const Itinerary>(findItinerary(context, walker, context.indexOf(walker))));
}

void planAgain(const Context& context, Walker& walker) {
    plan(context, walker);
    ++walker.effort.replans;
}

void mendWay(const Context& context, Walker& walker) {
    const std::vector<Vec2> way = context.floorOf(walker).findWay(walker.location.at, walker.destination());
    const double straight = distance(walker.location.at, walker.destination());
    if (!way.empty() && (walker.errand || polylineLength(way) < 1.5 * straight + 20 * walker.stride()))
        return walker.detourBy(way);
    walker.errand.reset();
    planAgain(context, walker);
}

void resume(const Context& context, Walker& walker) {
    const bool hasStrayed = walker.errand && walker.isMakingWay() &&
                            distance(walker.errand->origin, walker.location.at) > 6 * walker.stride();
    walker.errand.reset();
    walker.detour.clear();
    walker.isParked = false;
    walker.crowdedOutBy = none;
    walker.nextLook = 0;
    walker.forgetHeadway();
    // Its way back may lead through narrows that the itinerary knows nothing of.
    if (hasStrayed)
        planAgain(context, walker);
}

void followItinerary(const Context& context, Walker& walker) {
    const Floor floor = context.floorOf(walker);
    const Vec2 at = walker.location.at;
    const double stride = walker.stride();
    const double sight = sightInStrides * stride;
    if (context.throng.now >= walker.nextLook) {
        walker.nextLook = context.throng.now + secondsBetweenLooks;
        if (!floor.sees(floor.meshPointAt(at), walker.target(), shareToKeep, sight))
            mendWay(context, walker);
    }
    while (const auto after = pointAfterTarget(walker)) {
        const Vec2 target = walker.target();
        const double gap = distance(at, target);
        const bool isDue = gap < 1.5 * stride || (gap < 5 * stride && walker.isHindered) ||
                           (gap < 3 * stride && dot(at - target, *after - target) > 0) ||
                           isUnderObstacle(context.scene, walker, target);
        if (!isDue || (gap > 0.1 * walker.radius() && !floor.sees(floor.meshPointAt(at), *after, shareToTakeUp, sight)))
            break;
        if (walker.detour.empty())
            ++walker.next;
        else
            walker.detour.pop_back();
    }
}

double lengthToDestination(const Walker& walker) {
    return distance(walker.location.at, walker.target()) +
           (walker.detour.empty() ? 0
                                  : polylineLength(walker.detour) + distance(walker.detour[0], walker.destination()));
}

std::vector<Vec2> pointsLeft(const Walker& walker, std::uint32_t stage) {
    const Stage& walked = walker.itinerary->stages[stage];
    const bool isOnIt = stage == walker.stage && !walker.transit;
    std::vector<Vec2> points;
    if (isOnIt) {
        points.push_back(walker.location.at);
        if (!walker.errand)
            points.insert(points.end(), walker.detour.rbegin(), walker.detour.rend());
    }
    for (std::uint32_t index = isOnIt ? walker.next : walked.first; index <= walked.lastOnSurface(); ++index)
        points.push_back(walker.itinerary->points[index].at);
    if (isOnIt && walker.next > walked.lastOnSurface())
        points.push_back(walker.itinerary->points[walker.next].at);
    return points;
}

} // namespace waywright::detail::walking
