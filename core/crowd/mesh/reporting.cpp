#include "mesh/phases.h"

#include <waywright/base/text.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {
namespace {

constexpr double stuckAfterSeconds = 10;

AgentState stateOf(const SolverAgent& agent) {
    if (!agent.path.hasGoal)
        return AgentState::Idle;
    if (agent.portal.transit)
        return agent.progress.blockedFor > 0 ? AgentState::Waiting : AgentState::Moving;
    if (agent.progress.isParked && agent.location.surface == agent.path.goal.surface &&
        distance(agent.location.at, agent.path.goal.at) <= agent.radius())
        return AgentState::Arrived;
    if (agent.surface.isWalledIn || (agent.progress.isParked && !agent.yielding.move && agent.corridor().isPartial))
        return AgentState::CutOff;
    if (agent.yielding.crowdedOutBy != none)
        return AgentState::Stuck;
    if (agent.isStanding())
        return AgentState::Waiting;
    if (agent.progress.stalledFor > stuckAfterSeconds)
        return AgentState::Stuck;
    return agent.isBlocked() ? AgentState::Waiting : AgentState::Moving;
}

Blocker blockerOf(const SolverAgent& agent) {
    if (agent.isYieldingToAgent() && agent.isStanding())
        return {Blocker::Kind::Agent, agent.yielding.move->forAgent};
    if (agent.yielding.crowdedOutBy != none)
        return {Blocker::Kind::Agent, agent.yielding.crowdedOutBy};
    return agent.turn.status == TurnStatus::Waiting ? agent.turn.waitsFor : agent.progress.blocker;
}

std::string_view idOf(const SimState& sim, Blocker blocker) {
    switch (blocker.kind) {
    case Blocker::Kind::Agent:
        return sim.agents[blocker.index].id;
    case Blocker::Kind::Obstacle:
        return sim.obstacles[blocker.index].id;
    case Blocker::Kind::Portal:
        return sim.world.map().portals[blocker.index].id;
    case Blocker::Kind::Nothing:
        break;
    }
    return {};
}

std::string remarkFor(const SimState& sim, const SolverAgent& agent) {
    const std::string other = inQuotes(idOf(sim, blockerOf(agent)));
    if (agent.portal.transit)
        return "It is passing through " + inQuotes(agent.portal.transit->portal) + ".";
    if (agent.isYieldingToAgent())
        return "It makes way for " + inQuotes(sim.agents[agent.yielding.move->forAgent].id) + ".";
    if (agent.turn.status == TurnStatus::Waiting)
        return "It waits for its turn at a narrow place" +
               (agent.turn.waitsFor.index == none ? "" : ", after " + other) + ".";
    if (agent.yielding.crowdedOutBy != none)
        return other + " has taken its place.";
    if (agent.isStanding())
        return "It stands still.";
    if (agent.portal.isWaiting)
        return "It waits to enter a portal.";
    if (agent.congestion.tolls.size() > agent.congestion.blockedPassages.size())
        return "It has chosen to go round a crowd.";
    if (agent.congestion.acceptedToll > 0)
        return "It accepts a density cost of " + formatNumber(agent.congestion.acceptedToll, 2) +
               " ahead: going round costs more.";
    return "Each move is shown as half a second of walking.";
}

/// Where a velocity leads, and what that costs on the terrain under the agent.
WeighedMove describeVelocity(const SimState& sim, const CrowdState& crowd, std::uint32_t agentIndex, std::string name,
                             Vec2 velocity) {
    constexpr double secondsShown = 0.5;
    const SolverAgent& agent = crowd.agents[agentIndex];
    const Location to{agent.location.surface, agent.location.at + velocity * secondsShown};
    const double terrain = agent.surface.areaType == blocked
                               ? 1
                               : sim.world.data().costTable->byType[agent.params.type].costs[agent.surface.areaType];
    const double rate = sim.settings.a * terrain / sim.world.map().surfaces[to.surface].cellSize;
    double left = distance(to.at, agent.target()) - distance(agent.location.at, agent.target());
    for (std::uint32_t section = agent.path.section; section < agent.corridor().sections.size(); ++section)
        left += polylineLength(pointsLeft(agent, section));
    return {.name = std::move(name),
            .to = to,
            .distance = rate * distance(agent.location.at, to.at),
            .density = sim.settings.b * densityAt(sim, crowd, to, agentIndex),
            .onward = rate * left};
}

} // namespace

Decision explainSteering(const SimState& sim, const CrowdState& before, const CrowdState& after) {
    const SteeringRecord& watched = after.watched;
    const SolverAgent& agent = before.agents[watched.agentIndex];
    Decision decision{.remark = remarkFor(sim, after.agents[watched.agentIndex])};
    if (!watched.hasSteered || agent.portal.transit)
        return decision;
    const Vec2 ahead = after.agents[watched.agentIndex].target() - agent.location.at;
    const Vec2 direct = ahead == Vec2{} ? ahead : normalized(ahead) * agent.speed;
    const auto differ = [&](Vec2 one, Vec2 other) { return distance(one, other) > 0.05 * agent.speed; };
    const auto add = [&](const char* name, Vec2 velocity) {
        decision.moves.push_back(describeVelocity(sim, before, watched.agentIndex, name, velocity));
    };
    add("straight on", direct);
    if (differ(watched.preferred, direct))
        add(length(watched.preferred) < 0.9 * agent.speed ? "hold back" : "steer round", watched.preferred);
    if (differ(watched.velocity, watched.preferred))
        add("as allowed", watched.velocity);
    for (WeighedMove& move : std::span(decision.moves).first(decision.moves.size() - 1))
        move.blockedBy = idOf(sim, watched.blocker);
    decision.moves.back().isChosen = true;
    return decision;
}

void addEffort(const Context& context, SolverAgent& agent, double walked) {
    const Location& location = agent.location;
    const WorldData& world = context.sim.world.data();
    const AreaCosts& areaCosts = world.costTable->byType[agent.params.type];
    const double cellSize = context.sim.world.map().surfaces[location.surface].cellSize;
    if (agent.surface.baked->terrainMesh)
        updateTerrain(context, agent);
    if (agent.surface.areaType != blocked)
        agent.step.effort.distanceCost += walked * areaCosts.costs[agent.surface.areaType] / cellSize;
    if (const Cell cell = cellAt(location.at, cellSize); std::exchange(agent.step.cell, cell) != cell)
        agent.step.effort.densityCost += densityAt(context.sim, context.crowd, location, context.indexOf(agent));
}

void reportState(SimState& sim, const SolverAgent& agent, std::size_t agentIndex) {
    CrowdAgent& reported = sim.agents[agentIndex];
    reported.state = stateOf(agent);
    if (isWaitingOrStuck(reported.state))
        reported.blockedBy = idOf(sim, blockerOf(agent));
    else
        reported.blockedBy.clear();
}

void report(SimState& sim, const SolverAgent& agent, std::size_t agentIndex) {
    reportState(sim, agent, agentIndex);
    CrowdAgent& reported = sim.agents[agentIndex];
    reported.location = agent.location;
    reported.heading = agent.heading;
    reported.passage.reset();
    if (const auto& transit = agent.portal.transit)
        reported.passage = {transit->portal, transit->exit,
                            transit->duration > 0 ? std::min(1.0, transit->elapsed / transit->duration) : 1};
    if (agent.surface.mode && reported.mode != *agent.surface.mode)
        reported.mode = *agent.surface.mode;
}

} // namespace waywright::detail::mesh
