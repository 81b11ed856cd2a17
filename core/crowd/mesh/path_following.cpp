#include "mesh/phases.h"

namespace waywright::detail::mesh {
namespace {

constexpr double secondsBetweenSightChecks = 0.3;
/// Advancing to a corner takes more clearance than keeping it, so that one on the edge of sight does not flicker.
constexpr double advanceRadiusFactor = 0.96;
constexpr double keepRadiusFactor = 0.9;
constexpr double sightInScales = 10;

/// The point after the agent's target, if it walks on without a stop.
std::optional<Vec2> pointAfterTarget(const SolverAgent& agent) {
    if (!agent.path.detour.empty())
        return agent.path.detour.size() > 1 ? agent.path.detour[agent.path.detour.size() - 2] : agent.destination();
    if (agent.yielding.move || agent.path.corner == agent.currentSection().last)
        return std::nullopt;
    return agent.corridor().points[agent.path.corner + 1].at;
}

bool isUnderObstacle(const SimState& sim, const SolverAgent& agent, Vec2 point) {
    return std::ranges::any_of(sim.obstacles, [&](const CrowdObstacle& obstacle) {
        const double reach = obstacle.radius + comfortSpacingFactor * agent.radius();
        return obstacle.location.surface == agent.location.surface && distance(obstacle.location.at, point) < reach &&
               distance(obstacle.location.at, agent.location.at) < reach + 6 * agent.lengthScale();
    });
}

/// Finds a detour to the agent's destination, or a new corridor if the detour would be too long.
void repairPath(const Context& context, SolverAgent& agent) {
    const std::vector<Vec2> points = context.wallQueryOf(agent).findPath(agent.location.at, agent.destination());
    const double straight = distance(agent.location.at, agent.destination());
    if (!points.empty() &&
        (agent.yielding.move || polylineLength(points) < 1.5 * straight + 20 * agent.lengthScale())) {
        agent.path.detour.assign(points.rbegin() + 1, points.rend() - (points.size() > 1 ? 1 : 0));
        return;
    }
    agent.yielding.move.reset();
    replanPath(context, agent);
}

} // namespace

void setCorridor(const Context& context, SolverAgent& agent, std::shared_ptr<const PathCorridor> corridor) {
    const auto keyOfTurn = [&] { return agent.corridor().gates[agent.bottleneck().lastGate].key; };
    const std::uint64_t key = agent.turn.status == TurnStatus::None ? 0 : keyOfTurn();
    agent.path.corridor = std::move(corridor);
    if (std::exchange(agent.seam.weldedWorld, agent.corridor().weldedWorld) != agent.seam.weldedWorld)
        agent.steering.wallClearance = 0;
    agent.turn.bottleneck = 0;
    if (agent.corridor().bottlenecks.empty() || keyOfTurn() != key)
        agent.turn.status = TurnStatus::None;
    if (agent.yielding.move && !agent.isYieldingToAgent() && agent.turn.status == TurnStatus::None)
        agent.yielding.move.reset();
    if (!agent.yielding.move)
        agent.path.detour.clear();
    agent.path.section = 0;
    agent.path.corner = std::min(1U, agent.currentSection().last);
    agent.progress.along = 0;
    agent.portal.isWaiting = false;
    agent.yielding.crowdedOutBy = none;
    agent.progress.isParked = !agent.portal.transit && agent.corridor().sections.size() == 1 &&
                              agent.corridor().points.back().along < 1e-3 * agent.radius() &&
                              distance(agent.location.at, agent.corridor().end().at) < 1e-3 * agent.radius();
    agent.path.plannedAt = context.crowd.now;
    agent.resetProgress();
}

void fillQuery(const Context& context, const SolverAgent& agent, std::size_t agentIndex, PathQuery& query) {
    const SimState& sim = context.sim;
    const Map& map = sim.world.map();
    const Location from = agent.planningOrigin();
    const Surface& goalSurface = map.surfaces[agent.path.goal.surface];
    query.from = {map.surfaces[from.surface].id, from.at};
    query.to = {goalSurface.id, goalSurface.gridBounds().clamp(agent.path.goal.at)};
    if (!goalSurface.covers(query.to.at))
        query.to.at =
            lerp(nearestOnBorder(goalSurface.border(), query.to.at), Box::around(goalSurface.border()).centre(), 1e-6);
    query.who = sim.travellerOf(agentIndex);
    query.who.radius = agent.radius();
    query.snap = 2 * agent.radius();
    query.lock = sim.locked;
    query.time = context.crowd.now;
    query.corridorWidth = 0;
    query.drape = false;
    query.waitForPortals = query.stopsAtLooseSeams = true;
    query.tolls = agent.congestion.tolls;
}

PathCorridor findCorridor(const Context& context, const SolverAgent& agent, std::size_t agentIndex) {
    const SimState& sim = context.sim;
    const AgentParams params{agent.params.type, agent.radius(), context.crowd.maxRadius};
    PathQuery& query = context.scratch.query;
    fillQuery(context, agent, agentIndex, query);
    Path& path = context.scratch.path;
    const bool hasPath = !agent.surface.isWalledIn && context.scratch.navigator.findPath(sim.world, query, path) &&
                         path.status != PathStatus::Invalid;
    const auto weldedWorld =
        weldedWorldFor(context, agent, agentIndex, std::span(path.legs).first(hasPath ? path.legs.size() : 0));
    PathCorridor corridor = hasPath ? makeCorridor(sim.world, weldedWorld, path, params, context.scratch.wallQuery)
                                    : stayAt(agent.planningOrigin());
    corridor.weldedWorld = weldedWorld;
    corridor.isPartial = corridor.end() != agent.path.goal;
    return corridor;
}

void plan(const Context& context, SolverAgent& agent) {
    setCorridor(context, agent,
                std::make_shared<const PathCorridor>(findCorridor(context, agent, context.indexOf(agent))));
}

void replanPath(const Context& context, SolverAgent& agent) {
    plan(context, agent);
    ++agent.step.effort.replans;
}

void resumePath(const Context& context, SolverAgent& agent) {
    const bool hasStrayed =
        agent.isYieldingToAgent() && distance(agent.yielding.move->origin, agent.location.at) > 6 * agent.lengthScale();
    agent.yielding.move.reset();
    agent.path.detour.clear();
    agent.progress.isParked = false;
    agent.yielding.crowdedOutBy = none;
    agent.path.nextSightCheck = 0;
    agent.resetProgress();
    // Its path back may lead through bottlenecks that the corridor does not list.
    if (hasStrayed)
        replanPath(context, agent);
}

void followCorridor(const Context& context, SolverAgent& agent) {
    const WallQuery wallQuery = context.wallQueryOf(agent);
    const Vec2 at = agent.location.at;
    const double lengthScale = agent.lengthScale();
    const double sight = sightInScales * lengthScale;
    if (context.crowd.now >= agent.path.nextSightCheck) {
        agent.path.nextSightCheck = context.crowd.now + secondsBetweenSightChecks;
        if (!wallQuery.sees(wallQuery.meshPointAt(at), agent.target(), keepRadiusFactor, sight))
            repairPath(context, agent);
    }
    while (const auto after = pointAfterTarget(agent)) {
        const Vec2 target = agent.target();
        const double gap = distance(at, target);
        const bool isDue = gap < 1.5 * lengthScale || (gap < 5 * lengthScale && agent.steering.isHindered) ||
                           (gap < 3 * lengthScale && dot(at - target, *after - target) > 0) ||
                           isUnderObstacle(context.sim, agent, target);
        if (!isDue || (gap > 0.1 * agent.radius() &&
                       !wallQuery.sees(wallQuery.meshPointAt(at), *after, advanceRadiusFactor, sight)))
            break;
        if (agent.path.detour.empty())
            ++agent.path.corner;
        else
            agent.path.detour.pop_back();
    }
}

double lengthToDestination(const SolverAgent& agent) {
    const std::vector<Vec2>& detour = agent.path.detour;
    const double rest = detour.empty() ? 0 : polylineLength(detour) + distance(detour[0], agent.destination());
    return distance(agent.location.at, agent.target()) + rest;
}

std::vector<Vec2> pointsLeft(const SolverAgent& agent, std::uint32_t section) {
    const Section& walked = agent.corridor().sections[section];
    const bool isOnIt = section == agent.path.section && !agent.portal.transit;
    std::vector<Vec2> points;
    if (isOnIt) {
        points.push_back(agent.location.at);
        if (!agent.yielding.move)
            points.insert(points.end(), agent.path.detour.rbegin(), agent.path.detour.rend());
    }
    for (std::uint32_t index = isOnIt ? agent.path.corner : walked.first; index <= walked.lastOnSurface(); ++index)
        points.push_back(agent.corridor().points[index].at);
    if (isOnIt && agent.path.corner > walked.lastOnSurface())
        points.push_back(agent.corridor().points[agent.path.corner].at);
    return points;
}

} // namespace waywright::detail::mesh
