#include "mesh/reporting.h"

#include "mesh/steering.h"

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

} // namespace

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
