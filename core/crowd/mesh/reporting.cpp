#include "mesh/phases.h"

#include <waywright/base/text.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail::mesh {
namespace {

constexpr double stuckAfterSeconds = 10;
/// An agent that has been pushed off its goal and come back more often than this is going to and fro.
constexpr int maxFeuds = 8;

/// Whether it and another push each other off their goals for ever, in spite of joint plans or for want of one.
bool isFeuding(const CrowdState& crowd, const SolverAgent& agent) {
    const DeadlockState& deadlock = agent.deadlock;
    if (agent.progress.feuds > maxFeuds)
        return crowd.now < agent.progress.returnedAt + stuckAfterSeconds;
    return deadlock.foundNone && deadlock.attempts > maxFeuds && agent.progress.returnedAt > -infinity &&
           crowd.now < deadlock.nextSearch + stuckAfterSeconds;
}

AgentState stateOf(const CrowdState& crowd, const SolverAgent& agent) {
    if (agent.surface.stepsOut)
        return AgentState::Moving;
    if (agent.control.keepsVelocity && agent.control.requestedVelocity != Vec2{})
        return agent.isBlocked() ? AgentState::Waiting : AgentState::Moving;
    if (!agent.goal.isSet)
        return AgentState::Idle;
    if (agent.surface.isWalledIn)
        return AgentState::CutOff;
    if (isFeuding(crowd, agent) && !hasArrived(agent))
        return AgentState::Stuck;
    if (agent.isAtRest() && !agent.path.isForOldGoal)
        return hasArrived(agent)            ? AgentState::Arrived
               : agent.corridor().isPartial ? AgentState::CutOff
                                            : AgentState::Waiting;
    if (crowd.now > agent.progress.flowedAt + stuckAfterSeconds)
        return AgentState::Stuck;
    const bool waits = agent.deadlock.isMember ? agent.deadlock.isHolding : agent.turn.hasStopped;
    return waits || agent.isBlocked() ? AgentState::Waiting : AgentState::Moving;
}

/// How far through its portal the agent is. It is 1 if it has come out.
double progressOf(const CrowdState& crowd, const SolverAgent& agent) {
    const auto& transit = agent.portal.transit;
    return transit && transit->duration > 0
               ? std::clamp((crowd.now - agent.portal.enteredAt) / transit->duration, 0.0, 1.0)
               : 1;
}

Vec2 velocityOf(const SimState& sim, const CrowdState& crowd, const SolverAgent& agent) {
    const auto& transit = agent.portal.transit;
    if (!transit)
        return agent.velocity;
    if (!transit->isWalked || progressOf(crowd, agent) == 1 || transit->duration < 1e-6)
        return {};
    const Vec2 exit = sim.world.toWorld(transit->exit, crowd.now).xy();
    return (sim.world.toWorld(agent.location.surface, crowd.now).unapply(exit) - agent.location.at) / transit->duration;
}

Blocker blockerOf(const SolverAgent& agent) {
    if (agent.rightOfWay.pusher != none)
        return Blocker::agent(agent.rightOfWay.pusher);
    return agent.isWaitingForTurn() ? agent.turn.waitsFor : agent.progress.blocker;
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
    if (agent.surface.stepsOut)
        return "It steps out of what was placed on it.";
    if (agent.deadlock.isMember)
        return "It is part of a deadlock, and follows a joint plan to undo it.";
    if (agent.rightOfWay.pusher != none)
        return "It makes way for " + other + ".";
    if (agent.isWaitingForTurn())
        return agent.turn.waitsFor.kind == Blocker::Kind::Portal
                   ? "It waits for " + other + " to open, with room for it beyond."
                   : "It waits for its turn at a narrow place, after " + other + ".";
    if (agent.path.request == PathRequest::Needed)
        return "It waits for its path to be found.";
    if (agent.progress.rest == Rest::Gathered)
        return "It stands in the group that has gathered at its goal.";
    if (agent.isStanding())
        return "It stands still.";
    if (agent.portal.isWaiting)
        return "It waits to enter a portal.";
    if (agent.congestion.isGoingRound)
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
    const double rate = sim.settings.a * agent.surface.cost / agent.surface.cellSize;
    const double left =
        agent.remaining() + distance(to.at, agent.target()) - distance(agent.location.at, agent.target());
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
    const Vec2 direct = ahead == Vec2{} ? ahead : normalized(ahead) * agent.speed();
    const auto differ = [&](Vec2 one, Vec2 other) { return distance(one, other) > 0.05 * agent.speed(); };
    const auto add = [&](const char* name, Vec2 velocity) {
        decision.moves.push_back(describeVelocity(sim, before, watched.agentIndex, name, velocity));
    };
    add("straight on", direct);
    if (differ(watched.preferred, direct))
        add(length(watched.preferred) < 0.9 * agent.speed() ? "hold back" : "steer round", watched.preferred);
    if (differ(watched.velocity, watched.preferred))
        add("as allowed", watched.velocity);
    for (WeighedMove& move : std::span(decision.moves).first(decision.moves.size() - 1))
        move.blockedBy = idOf(sim, watched.blocker);
    decision.moves.back().isChosen = true;
    return decision;
}

void addEffort(const Context& context, SolverAgent& agent, double walked) {
    if (agent.surface.isUneven())
        updateTerrain(context, agent);
    const Location& location = agent.location;
    agent.step.effort.distanceCost += walked * agent.surface.cost / agent.surface.cellSize;
    if (const Cell cell = cellAt(location.at, agent.surface.cellSize); std::exchange(agent.step.cell, cell) != cell)
        agent.step.effort.densityCost += densityAt(context.sim, context.crowd, location, context.indexOf(agent));
}

void reportState(SimState& sim, const CrowdState& crowd, std::size_t agentIndex) {
    const SolverAgent& agent = crowd.agents[agentIndex];
    CrowdAgent& reported = sim.agents[agentIndex];
    reported.state = stateOf(crowd, agent);
    if (isWaitingOrStuck(reported.state))
        reported.blockedBy = idOf(sim, blockerOf(agent));
    else
        reported.blockedBy.clear();
}

void report(SimState& sim, const CrowdState& crowd, std::size_t agentIndex) {
    reportState(sim, crowd, agentIndex);
    const SolverAgent& agent = crowd.agents[agentIndex];
    CrowdAgent& reported = sim.agents[agentIndex];
    reported.location = agent.location;
    reported.heading = agent.heading;
    reported.velocity = velocityOf(sim, crowd, agent);
    if (const auto& transit = agent.portal.transit) {
        Passage& passage = reported.passage ? *reported.passage : reported.passage.emplace();
        passage.portal = std::string_view(transit->portal);
        passage.exit = transit->exit;
        passage.progress = progressOf(crowd, agent);
    } else {
        reported.passage.reset();
    }
    if (agent.surface.mode && reported.mode != *agent.surface.mode)
        reported.mode = *agent.surface.mode;
}

void reportPose(SimState& sim, const CrowdState& crowd, std::size_t agentIndex, double fraction) {
    const SolverAgent& agent = crowd.agents[agentIndex];
    CrowdAgent& reported = sim.agents[agentIndex];
    if (reported.passage) {
        reported.passage->progress =
            agent.step.startProgress + (progressOf(crowd, agent) - agent.step.startProgress) * fraction;
        return;
    }
    if (agent.step.startLocation.surface != agent.location.surface)
        return;
    reported.location = {agent.location.surface, lerp(agent.step.startLocation.at, agent.location.at, fraction)};
    reported.velocity = agent.velocity;
    if (const Vec2 heading = normalized(lerp(agent.step.startHeading, agent.heading, fraction)); heading != Vec2{})
        reported.heading = heading;
}

void reportChange(SimState& sim, const CrowdState& crowd, std::size_t agentIndex) {
    if (sim.fraction == 0)
        return report(sim, crowd, agentIndex);
    reportState(sim, crowd, agentIndex);
    reportPose(sim, crowd, agentIndex, sim.fraction);
}

} // namespace waywright::detail::mesh
