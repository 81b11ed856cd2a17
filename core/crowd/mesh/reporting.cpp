#include "mesh/reporting.h"

#include "mesh/crowding.h"
#include "mesh/planning.h"
#include "mesh/steering.h"

#include <waywright/base/text.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail::walking {
namespace {

constexpr double stuckAfterSeconds = 10;

AgentState stateOf(const Walker& walker) {
    if (!walker.hasGoal)
        return AgentState::Idle;
    if (walker.transit)
        return walker.heldFor > 0 ? AgentState::Waiting : AgentState::Moving;
    if (walker.isParked && walker.location.surface == walker.goal.surface &&
        distance(walker.location.at, walker.goal.at) <= walker.radius())
        return AgentState::Arrived;
    if (walker.isWalledIn || (walker.isParked && !walker.errand && walker.itinerary->isPartial))
        return AgentState::CutOff;
    if (walker.crowdedOutBy != none)
        return AgentState::Stuck;
    if (walker.isStanding())
        return AgentState::Waiting;
    if (walker.fruitlessFor > stuckAfterSeconds)
        return AgentState::Stuck;
    return walker.heldFor > heldAfter ? AgentState::Waiting : AgentState::Moving;
}

Blocker blockerOf(const Walker& walker) {
    if (walker.isMakingWay() && walker.isStanding())
        return {Blocker::Kind::Agent, walker.errand->forAgent};
    if (walker.crowdedOutBy != none)
        return {Blocker::Kind::Agent, walker.crowdedOutBy};
    return walker.turn == Turn::Waiting ? walker.waitsFor : walker.blocker;
}

std::string remarkOn(const Scene& scene, const Walker& walker) {
    const std::string other = inQuotes(idOf(scene, blockerOf(walker)));
    if (walker.transit)
        return "It is passing through " + inQuotes(walker.transit->portal) + ".";
    if (walker.isMakingWay())
        return "It makes way for " + inQuotes(scene.agents[walker.errand->forAgent].id) + ".";
    if (walker.turn == Turn::Waiting)
        return "It waits for its turn at a narrow place" + (walker.waitsFor.index == none ? "" : ", after " + other) +
               ".";
    if (walker.crowdedOutBy != none)
        return other + " has taken its place.";
    if (walker.isStanding())
        return "It stands still.";
    if (walker.isAtPortal)
        return "It waits to enter a portal.";
    if (walker.shunned.size() > walker.barred.size())
        return "It has chosen to go round a crowd.";
    if (walker.acceptedToll > 0)
        return "It accepts a density cost of " + formatNumber(walker.acceptedToll, 2) +
               " ahead: going round costs more.";
    return "Each move is shown as half a second of walking.";
}

/// Where a velocity leads, and what that costs at the rate of the ground under the agent.
WeighedMove weighVelocity(const Scene& scene, const Throng& throng, std::uint32_t agent, std::string name,
                          Vec2 velocity) {
    constexpr double secondsShown = 0.5;
    const Walker& walker = throng.walkers[agent];
    const Location to{walker.location.surface, walker.location.at + velocity * secondsShown};
    const double terrain =
        walker.areaType == blocked ? 1 : scene.world.data().costTable->byType[walker.build.type].costs[walker.areaType];
    const double rate = scene.settings.a * terrain / scene.world.map().surfaces[to.surface].cellSize;
    double left = distance(to.at, walker.target()) - distance(walker.location.at, walker.target());
    for (std::uint32_t stage = walker.stage; stage < walker.itinerary->stages.size(); ++stage)
        left += polylineLength(pointsLeft(walker, stage));
    return {.name = std::move(name),
            .to = to,
            .distance = rate * distance(walker.location.at, to.at),
            .density = scene.settings.b * densityAt(scene, throng, to, agent),
            .onward = rate * left};
}

} // namespace

std::string_view idOf(const Scene& scene, Blocker blocker) {
    switch (blocker.kind) {
    case Blocker::Kind::Agent:
        return scene.agents[blocker.index].id;
    case Blocker::Kind::Obstacle:
        return scene.obstacles[blocker.index].id;
    case Blocker::Kind::Portal:
        return scene.world.map().portals[blocker.index].id;
    case Blocker::Kind::Nothing:
        break;
    }
    return {};
}

Decision explainSteering(const Scene& scene, const Throng& before, const Throng& after) {
    const Deliberation& watched = after.watched;
    const Walker& walker = before.walkers[watched.agent];
    Decision decision{.remark = remarkOn(scene, after.walkers[watched.agent])};
    if (!watched.hasSteered || walker.transit)
        return decision;
    const Vec2 ahead = after.walkers[watched.agent].target() - walker.location.at;
    const Vec2 direct = ahead == Vec2{} ? ahead : normalized(ahead) * walker.speed;
    const auto differ = [&](Vec2 one, Vec2 other) { return distance(one, other) > 0.05 * walker.speed; };
    const auto add = [&](const char* name, Vec2 velocity) {
        decision.moves.push_back(weighVelocity(scene, before, watched.agent, name, velocity));
    };
    add("straight on", direct);
    if (differ(watched.wish, direct))
        add(length(watched.wish) < 0.9 * walker.speed ? "hold back" : "steer round", watched.wish);
    if (differ(watched.velocity, watched.wish))
        add("as allowed", watched.velocity);
    for (WeighedMove& move : std::span(decision.moves).first(decision.moves.size() - 1))
        move.blockedBy = idOf(scene, watched.blocker);
    decision.moves.back().isChosen = true;
    return decision;
}

void reportState(Scene& scene, const Walker& walker, std::size_t agent) {
    CrowdAgent& shown = scene.agents[agent];
    shown.state = stateOf(walker);
    if (shown.state == AgentState::Waiting || shown.state == AgentState::Stuck)
        shown.blockedBy = idOf(scene, blockerOf(walker));
    else
        shown.blockedBy.clear();
}

void report(Scene& scene, const Walker& walker, std::size_t agent) {
    reportState(scene, walker, agent);
    CrowdAgent& shown = scene.agents[agent];
    shown.location = walker.location;
    shown.heading = walker.heading;
    shown.passage.reset();
    if (const auto& transit = walker.transit)
        shown.passage = {transit->portal, transit->exit,
                         transit->duration > 0 ? std::min(1.0, transit->elapsed / transit->duration) : 1};
    if (walker.mode && shown.mode != *walker.mode)
        shown.mode = *walker.mode;
}

} // namespace waywright::detail::walking
