#include "mesh/phases.h"

namespace waywright::detail::mesh {
namespace {

constexpr double secondsBetweenReviews = 3;
/// A few agents that brush past each other are not a jam.
constexpr double minJamDensity = 2;
constexpr int minHeldUp = 3;
constexpr double lookaheadSeconds = 12;
/// The way round a jam joins the old route at most this long after it.
constexpr double rejoinSeconds = 6;
/// This keeps a whole queue from switching to another door at once.
constexpr double secondsBetweenSearches = 0.25;
constexpr std::size_t maxLookersPerTick = 8;
/// A search round a jam can take milliseconds, so a tick runs only this much of it.
constexpr std::int64_t stepsPerSlice = 500;
constexpr int maxSlices = 100;

bool isHeldUp(const CrowdState& crowd, const Body& body) {
    const SolverAgent& agent = crowd.agents[body.agentIndex];
    if (body.activity == Activity::Waiting)
        return agent.turn.waitsFor.kind == Blocker::Kind::Agent;
    return body.isUnderWay() && crowd.now < agent.rightOfWay.hinderedAt + 0.5;
}

/// Finds the densest jam on the agent's way, unless the agent is in it already or it holds the goal.
std::optional<Jam> findJamAhead(const Context& context, const SolverAgent& agent) {
    const SimState& sim = context.sim;
    const double reach = sim.settings.r * agent.surface.cellSize;
    const double radius = std::max(reach, 8 * agent.lengthScale());
    const PooledVector<Vec2> points = pointsAhead(agent, radius + lookaheadSeconds * agent.params.speed);
    const bool endsAtGoal = agent.currentSection().portal == none;
    std::optional<Jam> densest;
    double along = radius;
    double passed = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const double run = distance(points[index - 1], points[index]);
        for (; along <= passed + run && !(endsAtGoal && along > agent.remaining() - radius); along += radius / 2) {
            const Location place{agent.location.surface,
                                 lerp(points[index - 1], points[index], (along - passed) / run)};
            int heldUp = 0;
            context.crowd.neighbours.forEachNear(
                place, radius / 2, [&](const Body& body) { heldUp += isHeldUp(context.crowd, body) ? 1 : 0; });
            const double density = heldUp < minHeldUp ? 0 : densityAt(sim, context.crowd, place);
            const double cost = sim.settings.b / sim.settings.a * density * reach;
            if (density >= minJamDensity && distance(place.at, agent.location.at) > radius &&
                (!densest || cost > densest->cost))
                densest = {place.at, radius, cost, along};
        }
        passed += run;
    }
    return densest;
}

/// A point of the agent's route that is about this far along it, and on no portal.
Location rejoinPlace(const SolverAgent& agent, double along) {
    const PathCorridor& corridor = agent.corridor();
    for (const Section& section : std::span(corridor.sections).subspan(agent.path.section))
        for (std::uint32_t index = section.first + 1; index <= section.last; ++index) {
            const Corner& from = corridor.points[index - 1];
            const Corner& to = corridor.points[index];
            if (to.along > along && to.along > from.along)
                return corridor.locationOf(
                    section, to.surface,
                    lerp(from.taut, to.taut, std::clamp((along - from.along) / (to.along - from.along), 0.05, 0.95)));
        }
    return corridor.end;
}

/// Whether the other corridor leads to the very gap that the jam is queuing for. It would only jump the queue.
bool rejoinsQueue(const SolverAgent& agent, const Jam& jam, const PathCorridor& other) {
    const auto isShared = [&](const auto& own, const auto& others) {
        return std::ranges::any_of(own, [&](const auto& gap) {
            const double beyond = gap.along - agent.progress.along - jam.along;
            return beyond > -jam.radius && beyond < 3 * jam.radius &&
                   std::ranges::any_of(others, [&](const auto& one) { return one.key == gap.key; });
        });
    };
    return isShared(agent.corridor().narrows, other.narrows) || isShared(agent.corridor().gates, other.gates);
}

/// Switches to the route round the jam if that is clearly cheaper.
void goRound(const Context& context, SolverAgent& agent, const JamSearch& search, const Path& round) {
    const Jam& jam = search.jam;
    std::optional<PathCorridor> other = findCorridorVia(context, agent, round, search.rejoin);
    if (!other || other->length() - agent.remaining() > 0.8 * jam.cost || rejoinsQueue(agent, jam, *other))
        return;
    const Section& first = other->sections.front();
    for (std::uint32_t index = first.first; index < first.last; ++index)
        if (distance({other->points[index].taut, other->points[index + 1].taut}, jam.centre) < jam.radius / 2)
            return;
    agent.congestion.acceptedToll = 0;
    agent.congestion.isGoingRound = true;
    setCorridor(context, agent, makePooled<PathCorridor>(*std::move(other)));
    ++agent.step.effort.replans;
}

bool mayGoRound(const SolverAgent& agent) {
    return !agent.isStanding() && !agent.portal.transit && !agent.deadlock.isMember && !agent.corridor().isPartial &&
           agent.path.request == PathRequest::None;
}

void lookForJam(const Context& context) {
    CrowdState& crowd = context.crowd;
    for (std::size_t looked = 0; looked < std::min(maxLookersPerTick, crowd.agents.size() / 20 + 1); ++looked) {
        crowd.nextLooker %= crowd.agents.size();
        SolverAgent& agent = crowd.agents[crowd.nextLooker++];
        if (!mayGoRound(agent) || crowd.now < agent.congestion.nextReview)
            continue;
        const std::optional<Jam> jam = findJamAhead(context, agent);
        agent.congestion.acceptedToll = std::min(agent.congestion.acceptedToll, jam ? jam->cost : 0);
        if (!jam || jam->cost <= 1.5 * agent.congestion.acceptedToll)
            continue;
        agent.congestion.acceptedToll = jam->cost;
        agent.congestion.nextReview = crowd.now + secondsBetweenReviews;
        crowd.nextJamSearch = crowd.now + secondsBetweenSearches;
        const double beyond = agent.progress.along + jam->along + jam->radius + rejoinSeconds * agent.params.speed;
        crowd.jamSearch = {context.indexOf(agent), agent.path.corridor,        agent.path.section, *jam,
                           agent.location,         rejoinPlace(agent, beyond), crowd.now};
        return;
    }
}

/// Starts the search in this workspace, and runs the slices that the crowd has had of it.
bool catchUp(const Context& context, const JamSearch& search, Workspace& workspace) {
    const World& world = context.sim.world;
    PathQuery& query = context.scratch.query;
    fillQuery(context, context.crowd.agents[search.agentIndex], search.agentIndex, query);
    setPlace(world, search.from, query.from);
    setPlace(world, search.rejoin, query.to);
    query.time = search.startedAt;
    query.tolls.push_back({query.from.surface, search.jam.centre, search.jam.radius, search.jam.cost});
    // No jam is worth the wait for a ride.
    query.waitForPortals = false;
    for (const Landing& landing : context.crowd.landings)
        query.lock.push_back(world.map().portals[landing.portal].id);
    if (!workspace.jamNavigator.beginPath(world, query, workspace.jamPath))
        return false;
    for (int slice = 0; slice < search.slices; ++slice)
        workspace.jamNavigator.continuePath(stepsPerSlice);
    return true;
}

/// Runs a slice of the search, and acts on its result. Returns whether it goes on.
bool searchRound(const Context& context, JamSearch& search, Workspace& workspace) {
    SolverAgent& agent = context.crowd.agents[search.agentIndex];
    if (!mayGoRound(agent) || agent.path.corridor != search.corridor || agent.path.section != search.section ||
        agent.location.surface != search.from.surface || search.slices >= maxSlices)
        return false;
    if ((search.slices == 0 || workspace.jamSlices != search.slices) && !catchUp(context, search, workspace))
        return false;
    Navigator& navigator = workspace.jamNavigator;
    const std::int64_t before = navigator.stepsSearched();
    const bool isDone = navigator.continuePath(stepsPerSlice);
    workspace.jamSlices = ++search.slices;
    context.scratch.searchSteps = navigator.stepsSearched() - before;
    if (isDone)
        goRound(context, agent, search, workspace.jamPath);
    chargeSearch(context.crowd, context.scratch.searchSteps);
    return !isDone;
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

void avoidCongestion(const Context& context, Workspace& workspace) {
    CrowdState& crowd = context.crowd;
    if (crowd.searchCredit <= 0)
        return;
    if (!crowd.jamSearch && context.sim.settings.b > 0 && crowd.agents.size() >= minHeldUp &&
        crowd.now >= crowd.nextJamSearch)
        lookForJam(context);
    if (crowd.jamSearch && !searchRound(context, *crowd.jamSearch, workspace)) {
        crowd.jamSearch.reset();
        workspace.jamNavigator.cancelPath();
    }
}

} // namespace waywright::detail::mesh
