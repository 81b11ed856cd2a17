#include "mesh/phases.h"

#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {
namespace {

/// Each search may meet more obstacles, or another ferry. After this many the last path stands.
constexpr int maxObstacleRounds = 6;
constexpr int maxCarrierRounds = 3;
/// What a search costs beyond its counted steps, and building a corridor for each of its corners.
constexpr std::int64_t stepsPerSearch = 100;
constexpr std::int64_t stepsPerCorner = 8;

bool isOnPath(const World& world, const Path& path, const SolverAgent& agent, const CrowdObstacle& obstacle) {
    const std::string& surface = world.map().surfaces[obstacle.location.surface].id;
    return std::ranges::any_of(path.legs, [&](const Leg& leg) {
        return leg.surface == surface &&
               distanceToPolyline(leg.points, obstacle.location.at) < obstacle.radius + 0.9 * agent.radius();
    });
}

/// Finds one agent's route. The result is in `scratch.path`.
class Router {
public:
    Router(const Context& context, const SolverAgent& agent)
        : context_(context), agent_(agent), world_(context.sim.world), scratch_(context.scratch),
          query_(context.scratch.query) {
        fillQuery(context, agent, context.indexOf(agent), query_);
    }

    PathQuery& query() { return query_; }

    bool route() {
        PooledVector<bool> isTolled(context_.crowd.standingObstacles.size());
        for (int round = 1; routeByTimetable(); ++round)
            if (round == maxObstacleRounds || !tollObstaclesOnPath(isTolled))
                return true;
        return false;
    }

    /// Agents that share an area each head for a point of their own, so that they spread over it.
    bool routeIntoArea() {
        const Polygon& area = *agent_.goal.area;
        const Box box = Box::around(area);
        const Vec2 middle = query_.to.at;
        Random random(static_cast<std::uint64_t>(agent_.tieBreak * 0x1p53));
        for (int tries = 0, searches = 0; tries < 32 && searches < 4; ++tries) {
            query_.to.at = {random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y)};
            if (contains(area, query_.to.at) && ++searches > 0 && exists())
                return route();
        }
        query_.to.at = middle;
        return route();
    }

private:
    bool search(Path& path) {
        const bool hasRun = static_cast<bool>(scratch_.navigator.findPath(world_, query_, path));
        scratch_.searchSteps += stepsPerSearch + (hasRun ? path.steps : 0);
        return hasRun && path.status != PathStatus::Invalid;
    }

    bool exists() {
        query_.mode = PathMode::Exists;
        const bool isFound = search(scratch_.trial) && scratch_.trial.status == PathStatus::Found;
        query_.mode = PathMode::Fast;
        return isFound;
    }

    /// Finds the path that takes no lift or ferry. That search is much the quicker.
    bool searchOnLand() {
        const std::size_t locks = query_.lock.size();
        for (const Landing& landing : context_.crowd.landings)
            query_.lock.push_back(world_.map().portals[landing.portal].id);
        query_.waitForPortals = false;
        const bool isFound = exists() && search(scratch_.path) && scratch_.path.status == PathStatus::Found;
        query_.waitForPortals = true;
        query_.lock.resize(locks);
        return isFound;
    }

    /// Whether a ride could be cheaper than the path on land, judged by the walks to and from the nearest landings.
    bool mayRidePay() const {
        const std::array<double, 256>& costs = world_.data().costTable->byType[agent_.params.type].costs;
        double rate = infinity;
        for (const TerrainIndex terrain : world_.data().terrainsUsed)
            rate = std::min(rate, costs[areaTypeOf(terrain)]);
        const double now = context_.crowd.now;
        const std::array ends{world_.toWorld(agent_.planningOrigin(), now).xy(),
                              world_.toWorld(agent_.goal.place, now).xy()};
        std::array walks{infinity, infinity};
        for (const Landing& landing : context_.crowd.landings)
            for (std::size_t side = 0; side < 2; ++side) {
                if (carrierAt(context_.crowd, landing.surfaces[side]))
                    continue;
                const Transform toWorld = world_.toWorld(landing.surfaces[side], now);
                const Segment span{toWorld.apply(landing.ends[side].a), toWorld.apply(landing.ends[side].b)};
                walks = {std::min(walks[0], distance(span, ends[0])), std::min(walks[1], distance(span, ends[1]))};
            }
        return rate * (walks[0] + walks[1]) < scratch_.path.cost;
    }

    /// A wait costs as much as walking for that long would.
    bool routeByTimetable() {
        if (context_.crowd.landings.empty())
            return search(scratch_.path);
        const bool isOnLand = searchOnLand();
        if (isOnLand && !mayRidePay())
            return true;
        double best = isOnLand ? scratch_.path.cost : infinity;
        bool hasPath = isOnLand;
        const std::size_t locks = query_.lock.size();
        for (int round = 0; round < maxCarrierRounds && search(scratch_.trial); ++round) {
            const Path& trial = scratch_.trial;
            if (hasPath && (trial.status != PathStatus::Found || trial.cost >= best))
                break;
            const auto [wait, portal] = waitAlong(context_, agent_, trial);
            const double rate = trial.length > 0 ? trial.cost / trial.length : 1;
            const double cost = trial.cost + wait * agent_.params.speed * rate;
            const bool isFound = trial.status == PathStatus::Found;
            if (!hasPath || cost < best) {
                best = cost;
                hasPath = true;
                std::swap(scratch_.path, scratch_.trial);
            }
            // With two landings there is only one ride.
            if (!isFound || portal == none || context_.crowd.landings.size() <= 2)
                break;
            query_.lock.push_back(world_.map().portals[portal].id);
            if (!exists())
                break;
        }
        query_.lock.resize(locks);
        return hasPath;
    }

    /// Tolls each obstacle that the path runs into, with all that stand too near it to pass between. Returns whether
    /// there were any.
    bool tollObstaclesOnPath(PooledVector<bool>& isTolled) {
        const PooledVector<CrowdObstacle>& obstacles = context_.crowd.standingObstacles;
        PooledVector<std::size_t> group;
        const auto addIf = [&](const auto& belongs) {
            for (std::size_t index = 0; index < obstacles.size(); ++index)
                if (!isTolled[index] && belongs(obstacles[index])) {
                    isTolled[index] = true;
                    group.push_back(index);
                }
        };
        addIf([&](const CrowdObstacle& obstacle) { return isOnPath(world_, scratch_.path, agent_, obstacle); });
        for (std::size_t next = 0; next < group.size(); ++next) {
            const CrowdObstacle& one = obstacles[group[next]];
            addIf([&](const CrowdObstacle& other) {
                return other.location.surface == one.location.surface &&
                       distance(other.location.at, one.location.at) < one.radius + other.radius + 2 * agent_.radius();
            });
            query_.tolls.push_back({world_.map().surfaces[one.location.surface].id, one.location.at,
                                    one.radius + agent_.radius(),
                                    100 * scratch_.path.cost + 1e4 * agent_.lengthScale()});
        }
        return !group.empty();
    }

    const Context& context_;
    const SolverAgent& agent_;
    const World& world_;
    Scratch& scratch_;
    PathQuery& query_;
};

/// Builds the corridor for some legs, the last of which are those of `path`.
PathCorridor corridorOf(const Context& context, const SolverAgent& agent, std::span<const Leg> legs, const Path& path) {
    const auto weldedWorld = weldedWorldFor(context, agent, context.indexOf(agent), legs);
    PathCorridor corridor = legs.empty() ? stayAt(agent.planningOrigin())
                                         : makeCorridor({context.sim.world, weldedWorld, agent.params,
                                                         context.scratch.wallQuery, context.crowd.walkerRadii},
                                                        legs);
    corridor.weldedWorld = weldedWorld;
    const Location& goal = agent.goal.place;
    const double apart = corridor.end.surface == goal.surface ? distance(corridor.end.at, goal.at) : infinity;
    const bool isFound = !legs.empty() && path.status == PathStatus::Found;
    // A goal beyond the edge of its surface was moved on to it for the search.
    corridor.isPartial =
        agent.goal.isSet &&
        !(isFound && (agent.goal.area || apart <= 1e-6 * agent.lengthScale() || corridor.end.surface != goal.surface));
    if (corridor.isPartial)
        corridor.shortfall =
            isFound || (!legs.empty() && path.reason.kind == ReasonKind::GoalBlocked) ? apart : infinity;
    context.scratch.searchSteps += stepsPerCorner * std::ssize(corridor.points);
    return corridor;
}

} // namespace

void fillQuery(const Context& context, const SolverAgent& agent, std::size_t agentIndex, PathQuery& query) {
    const SimState& sim = context.sim;
    const Map& map = sim.world.map();
    const Location from = agent.planningOrigin();
    const Surface& goalSurface = map.surfaces[agent.goal.place.surface];
    setPlace(sim.world, from, query.from);
    setPlace(sim.world, {agent.goal.place.surface, goalSurface.gridBounds().clamp(agent.goal.place.at)}, query.to);
    if (!goalSurface.covers(query.to.at))
        query.to.at =
            lerp(nearestOnBorder(goalSurface.border(), query.to.at), Box::around(goalSurface.border()).centre(), 1e-6);
    query.who.agent = sim.travellerOf(agentIndex);
    query.who.radius = agent.radius();
    query.snap = 2 * agent.lengthScale();
    query.lock = sim.locked;
    query.time = context.crowd.now;
    query.corridorWidth = 0;
    query.drape = false;
    query.waitForPortals = !context.crowd.landings.empty();
    query.stopsAtLooseSeams = true;
    // One that is driven takes no portals, so it walks over a manual seam.
    if (agent.isDriven())
        query.stopsAtSeams.clear();
    else
        query.stopsAtSeams = sim.manualPortals;
    query.tolls.clear();
}

PathCorridor findCorridor(const Context& context, const SolverAgent& agent) {
    Router router(context, agent);
    const bool needsNone = agent.surface.isWalledIn || agent.goal.place == agent.planningOrigin();
    const bool hasPath = !needsNone && (agent.goal.area ? router.routeIntoArea() : router.route());
    const Path& path = context.scratch.path;
    PathCorridor corridor =
        corridorOf(context, agent, std::span(path.legs).first(hasPath ? path.legs.size() : 0), path);
    corridor.isPartial = corridor.isPartial && (hasPath || corridor.end != agent.goal.place);
    return corridor;
}

std::optional<PathCorridor> findCorridorVia(const Context& context, const SolverAgent& agent, const Path& round,
                                            const Location& rejoin) {
    const World& world = context.sim.world;
    const auto isInTheWay = [&](const CrowdObstacle& obstacle) { return isOnPath(world, round, agent, obstacle); };
    if (round.status != PathStatus::Found || std::ranges::any_of(context.crowd.standingObstacles, isInTheWay))
        return std::nullopt;
    ReusedList<Leg>& legs = context.scratch.legs;
    legs.clear();
    for (const Leg& leg : round.legs)
        legs.grow() = leg;
    if (rejoin == agent.corridor().end)
        return corridorOf(context, agent, legs, round);
    Router onward(context, agent);
    setPlace(world, rejoin, onward.query().from);
    setPlace(world, agent.corridor().end, onward.query().to);
    const Path& path = context.scratch.path;
    if (!onward.route() || path.status != PathStatus::Found || path.legs.front().surface != legs.back().surface)
        return std::nullopt;
    const std::vector<Vec2>& before = round.legs.back().points;
    std::vector<Vec2>& joined = (legs.back() = path.legs.front()).points;
    joined.front() = before.back();
    joined.insert(joined.begin(), before.begin(), before.end() - 1);
    for (const Leg& leg : std::span(path.legs).subspan(1))
        legs.grow() = leg;
    return corridorOf(context, agent, legs, path);
}

} // namespace waywright::detail::mesh
