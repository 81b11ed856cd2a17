#include "mesh/phases.h"

namespace waywright::detail::mesh {
namespace {

constexpr double secondsBetweenJamSearches = 0.5;
constexpr double secondsBetweenReviews = 3;
/// A few agents that brush past each other are not a jam.
constexpr double minJamDensity = 2;
constexpr double lookaheadSeconds = 12;
/// This keeps a tick short, and keeps a whole queue from switching to another door at once.
constexpr int maxReviewsPerSearch = 2;
constexpr double obstacleTimeoutSeconds = 1;
constexpr double stallTimeoutSeconds = 12;

/// A disc of blocked agents, with the cost penalty for crossing it.
struct Jam {
    Location centre;
    double radius = 0;
    double cost = 0;
};

bool isHeldUp(const SolverAgent& agent) {
    if (agent.portal.transit || agent.progress.isParked || agent.surface.isWalledIn)
        return false;
    if (agent.turn.status == TurnStatus::Waiting)
        return agent.turn.waitsFor.kind == Blocker::Kind::Agent;
    return agent.isBlocked() || (agent.steering.isHindered && length(agent.velocity) < agent.speed / 2);
}

/// Finds the densest clusters of blocked agents.
std::vector<Jam> findJams(const Context& context) {
    const SimState& sim = context.sim;
    std::vector<Jam> found;
    for (const SolverAgent& agent : context.crowd.agents) {
        if (!isHeldUp(agent))
            continue;
        const double density = densityAt(sim, context.crowd, agent.location);
        const double reach = sim.settings.r * sim.world.map().surfaces[agent.location.surface].cellSize;
        if (density >= minJamDensity)
            found.push_back({agent.location, std::max(reach, 8 * agent.radius()),
                             sim.settings.b / sim.settings.a * density * reach});
    }
    std::ranges::stable_sort(found, std::greater(), &Jam::cost);
    std::vector<Jam> densest;
    for (const Jam& jam : found)
        if (std::ranges::none_of(densest, [&](const Jam& other) {
                return other.centre.surface == jam.centre.surface &&
                       distance(other.centre.at, jam.centre.at) < other.radius;
            }))
            densest.push_back(jam);
    return densest;
}

/// Returns the jams that the agent could soon reach, except any that contains the agent or its goal.
std::vector<Jam> jamsNear(const SolverAgent& agent, std::span<const Jam> jams) {
    std::vector<Jam> near;
    for (const Jam& jam : jams) {
        const double away = distance(jam.centre.at, agent.location.at);
        const bool holdsGoal =
            jam.centre.surface == agent.path.goal.surface && distance(jam.centre.at, agent.path.goal.at) < jam.radius;
        if (jam.centre.surface == agent.location.surface && !holdsGoal && away > jam.radius &&
            away < jam.radius + lookaheadSeconds * agent.speed)
            near.push_back(jam);
    }
    return near;
}

double tollAlong(std::span<const Vec2> points, std::span<const Jam> jams) {
    double toll = 0;
    for (const Jam& jam : jams)
        toll += distanceToPolyline(points, jam.centre.at) < jam.radius / 2 ? jam.cost : 0;
    return toll;
}

/// Switches to a route round the jams ahead if that is clearly cheaper. Returns whether it ran a path search.
bool reviewRoute(const Context& context, SolverAgent& agent, std::span<const Jam> jams) {
    const std::vector<Jam> near = jamsNear(agent, jams);
    const double toll = near.empty() ? 0 : tollAlong(pointsLeft(agent, agent.path.section), near);
    agent.congestion.acceptedToll = std::min(agent.congestion.acceptedToll, toll);
    if (toll <= 1.5 * agent.congestion.acceptedToll)
        return false;

    SolverAgent trial = agent;
    trial.congestion.tolls = agent.congestion.blockedPassages;
    for (const Jam& jam : near)
        trial.congestion.tolls.push_back(
            {context.sim.world.map().surfaces[jam.centre.surface].id, jam.centre.at, jam.radius, jam.cost});
    trial.path.corridor = std::make_shared<const PathCorridor>(findCorridor(context, trial, context.indexOf(agent)));
    trial.path.section = trial.path.corner = 0;
    trial.path.detour.clear();
    const double otherToll = tollAlong(pointsLeft(trial, 0), near);
    const double longer =
        trial.corridor().points.back().along - (agent.corridor().points.back().along - agent.progress.along);
    const bool isBetter = otherToll + std::max(longer, 0.0) < 0.8 * toll;
    agent.congestion.acceptedToll = isBetter ? otherToll : toll;
    if (isBetter) {
        agent.congestion.tolls = std::move(trial.congestion.tolls);
        setCorridor(context, agent, trial.path.corridor);
        ++agent.step.effort.replans;
    }
    return true;
}

/// Plans round the passage in which an obstacle stands. If there is no other route, the agent waits at it.
void goRoundObstacle(const Context& context, SolverAgent& agent) {
    const std::optional<Segment> passage =
        passageAhead(context.wallQueryOf(agent), pointsLeft(agent, agent.path.section));
    // With no passage left in this section, the obstacle blocks the portal at its end.
    const Segment shut = passage.value_or(Segment{agent.destination(), agent.destination()});
    const Vec2 middle = lerp(shut.a, shut.b, 0.5);
    const auto isKnown = [&](const Toll& toll) { return toll.at == middle; };
    if (std::ranges::any_of(agent.congestion.blockedPassages, isKnown))
        return;
    agent.congestion.blockedPassages.push_back({context.sim.world.map().surfaces[agent.location.surface].id, middle,
                                                passage ? 0.501 * distance(shut.a, shut.b) : 2 * agent.radius(),
                                                1e4 * agent.lengthScale()});
    agent.congestion.tolls = agent.congestion.blockedPassages;
    agent.yielding.move.reset();
    replanPath(context, agent);
}

void unstick(const Context& context, SolverAgent& agent) {
    const double sincePlan = context.crowd.now - agent.path.plannedAt;
    if (agent.progress.blocker.kind == Blocker::Kind::Obstacle && agent.progress.blockedFor > obstacleTimeoutSeconds &&
        sincePlan > obstacleTimeoutSeconds && !agent.isYieldingToAgent() &&
        context.sim.obstacles[agent.progress.blocker.index].velocity == Vec2{}) {
        goRoundObstacle(context, agent);
    } else if (agent.progress.stalledFor > stallTimeoutSeconds && sincePlan > stallTimeoutSeconds &&
               agent.progress.blocker.kind != Blocker::Kind::Obstacle) {
        // The agent that was last to be stuck outranks all, which breaks any cycle of agents that yield to each other.
        agent.yielding.priority = context.crowd.now + 1e-3 * static_cast<double>(context.indexOf(agent) % 100);
        if (!agent.isStalled(stallTimeoutSeconds))
            return;
        agent.yielding.move.reset();
        replanPath(context, agent);
    }
}

} // namespace

double densityAt(const SimState& sim, const CrowdState& crowd, const Location& location, std::uint32_t except) {
    const double reach = sim.settings.r * sim.world.map().surfaces[location.surface].cellSize;
    if (reach == 0)
        return 0;
    double density = 0;
    const auto add = [&](Vec2 at) { density += std::max(0.0, 1 - distance(at, location.at) / reach); };
    crowd.neighbours.forEachNear(location, reach, [&](const Body& body) {
        if (body.isSolid() && body.agentIndex != except)
            add(body.at);
    });
    for (const CrowdObstacle& obstacle : sim.obstacles)
        if (!obstacle.isHard() && obstacle.location.surface == location.surface)
            add(obstacle.location.at);
    return density;
}

void avoidCongestion(const Context& context) {
    CrowdState& crowd = context.crowd;
    if (crowd.now < crowd.nextJamSearch)
        return;
    crowd.nextJamSearch = crowd.now + secondsBetweenJamSearches;
    const std::vector<Jam> jams = context.sim.settings.b > 0 ? findJams(context) : std::vector<Jam>();
    int reviews = maxReviewsPerSearch;
    for (SolverAgent& agent : crowd.agents) {
        if (agent.isStanding() || agent.portal.transit)
            continue;
        unstick(context, agent);
        if (reviews > 0 && crowd.now >= agent.congestion.nextReview && !agent.yielding.move && !jams.empty() &&
            reviewRoute(context, agent, jams)) {
            agent.congestion.nextReview = crowd.now + secondsBetweenReviews;
            --reviews;
        }
    }
}

} // namespace waywright::detail::mesh
