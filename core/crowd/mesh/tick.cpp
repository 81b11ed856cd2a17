#include "mesh/phases.h"
#include "mesh/steering.h"
#include "prefetch.h"

namespace waywright::detail::mesh {
namespace {

constexpr std::array agendaLists{&Agenda::requesting, &Agenda::atBottleneck, &Agenda::atNarrows,
                                 &Agenda::atPortal,   &Agenda::riding,       &Agenda::driving,
                                 &Agenda::troubled,   &Agenda::nearSeam,     &Agenda::changedMode};

void enrol(const CrowdState& crowd, const SolverAgent& agent, std::uint32_t index, Agenda& agenda) {
    const auto addIf = [&](bool belongs, PooledVector<std::uint32_t>& list) {
        if (belongs)
            list.push_back(index);
    };
    addIf(agent.path.request != PathRequest::None, agenda.requesting);
    addIf(isNearBottleneck(agent), agenda.atBottleneck);
    addIf(crowd.assignsLanes && isNearNarrows(agent), agenda.atNarrows);
    addIf(isAtPortal(agent), agenda.atPortal);
    addIf(!crowd.carriers.empty() && (carrierAt(crowd, agent.planningOrigin().surface) ||
                                      carrierAfter(crowd, agent.corridor(), agent.path.section)),
          agenda.riding);
    addIf(agent.isVehicle() && !agent.isStanding() && !agent.portal.transit, agenda.driving);
    addIf(isTroubled(crowd, agent), agenda.troubled);
    addIf(isNearSeam(crowd, agent), agenda.nearSeam);
    addIf(agent.step.hasChangedMode, agenda.changedMode);
    agenda.queryRanges += queryRangeOf(agent);
}

/// The corridors of a large crowd do not fit in the cache. The parts of one can be found only once it has been loaded.
void prefetchCorridors(std::span<const SolverAgent> next) {
    if (next.size() < 3)
        return;
    const PathCorridor& later = next[2].corridor();
    for (const void* part : std::array<const void*, 3>{&later.points, &later.gates, &later.narrows})
        prefetch(part);
    const SolverAgent& agent = next[1];
    if (agent.isAtRest())
        return;
    const PathCorridor& corridor = agent.corridor();
    const Corner* const corner = &corridor.points[agent.path.corner];
    for (const void* part : std::array<const void*, 6>{
             corner, corner + 1, &corridor.points.back().along, &agent.currentSection(),
             corridor.narrows.data() + agent.path.narrows, corridor.bottlenecks.data() + agent.turn.bottleneck})
        prefetch(part);
}

/// Each agent writes only its own state and reads only the bodies of others, so threads cannot change the result.
void moveAgents(const SimState& sim, CrowdState& crowd, Workspace& workspace) {
    const std::size_t count = crowd.agents.size();
    workspace.chunks.resize((count + agentsPerChunk - 1) / agentsPerChunk);
    workspace.movedBodies.resize(count);
    sim.pool->forEach(count, agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t worker) {
        const Context context{sim, crowd, workspace.threads[worker]};
        Agenda& agenda = workspace.chunks[first / agentsPerChunk];
        agenda.clear();
        for (auto index = static_cast<std::uint32_t>(first); index < last; ++index) {
            prefetchCorridors(std::span(crowd.agents).subspan(index, last - index));
            SolverAgent& agent = crowd.agents[index];
            const double before = agent.step.effort.length;
            const Vec2 from = agent.location.at;
            steer(context, agent);
            if (agent.step.effort.length != before) {
                if (agent.seam.clearance < infinity)
                    crossSeams(context, agent, from);
                addEffort(context, agent, agent.step.effort.length - before);
            }
            workspace.movedBodies[index] = bodyOf(crowd, agent, index);
            enrol(crowd, agent, index, agenda);
        }
    });
    crowd.neighbours.bodies.swap(workspace.movedBodies);
    workspace.agenda.clear();
    for (const Agenda& chunk : workspace.chunks)
        workspace.agenda.append(chunk);
}

void indexBodies(const Context& context, const Agenda& agenda) {
    ProximityGrid& grid = context.crowd.neighbours;
    grid.ghosts.clear();
    for (const std::uint32_t index : agenda.nearSeam)
        addGhosts(context, grid.bodies[index], grid.ghosts);
    grid.index(grid.bodies.empty() ? 1 : agenda.queryRanges / static_cast<double>(grid.bodies.size()));
}

} // namespace

void Agenda::clear() {
    for (const auto list : agendaLists)
        (this->*list).clear();
    queryRanges = 0;
}

void Agenda::append(const Agenda& other) {
    for (const auto list : agendaLists)
        (this->*list).insert((this->*list).end(), (other.*list).begin(), (other.*list).end());
    queryRanges += other.queryRanges;
}

bool isDue(const CrowdState& crowd, double seconds, std::int64_t slot) {
    return (crowd.ticks + slot) % std::max<std::int64_t>(1, std::llround(seconds / crowd.tick)) == 0;
}

Body bodyOf(const CrowdState& crowd, const SolverAgent& agent, std::uint32_t agentIndex) {
    Body body{.at = agent.location.at,
              .velocity = agent.velocity,
              .desiredDirection = agent.steering.desiredDirection,
              .radius = agent.radius(),
              .rank = rankOf(crowd, agent),
              .flowedAt = agent.progress.flowedAt,
              .surface = agent.location.surface,
              .agentIndex = agentIndex,
              .avoidanceLayers = agent.control.avoidanceLayers,
              .isVehicle = agent.isVehicle(),
              .isDriven = agent.isDriven()};
    if (const auto& transit = agent.portal.transit) {
        body.at = transit->exit.at;
        body.surface = transit->exit.surface;
        body.velocity = {};
        body.desiredDirection = normalized(agent.path.cornerAt - body.at);
        body.isPressing = secondsLeftInPortal(agent, crowd.now) < exitNoticeSeconds;
        body.blockedBy = agent.isBlocked() ? agent.progress.blocker.agentIndex() : none;
        body.activity = body.isPressing ? Activity::Emerging : Activity::InPortal;
        return body;
    }
    if (agent.surface.stepsOut || agent.control.pushSeconds > 0) {
        body.activity = Activity::Walking;
        body.desiredDirection = normalized(agent.velocity);
        body.isPressing = true;
        return body;
    }
    if (agent.isStanding() && !(body.isDriven && body.desiredDirection != Vec2{})) {
        body.activity = agent.isAtRest() || agent.surface.isWalledIn ? Activity::Resting : Activity::Waiting;
        body.hasArrived = agent.isAtRest() && hasArrived(agent);
        body.isCutOff = agent.isAtRest() && agent.goal.isSet && !body.hasArrived && agent.corridor().isPartial;
    } else {
        body.activity = agent.isBlocked() ? Activity::Blocked : Activity::Walking;
        body.isPressing = crowd.now < agent.rightOfWay.pressesUntil || agent.deadlock.isMember;
        body.blockedBy = agent.isBlocked() ? agent.progress.blocker.agentIndex() : none;
    }
    if (const RightOfWay& way = agent.rightOfWay; way.push != Vec2{}) {
        body.desiredDirection = way.push;
        body.rank = way.inheritedRank;
        body.pushDepth = way.depth;
        body.isPressing = true;
    } else if (agent.turn.status == TurnStatus::Granted && !agent.deadlock.isMember) {
        const Gate& last = agent.corridor().gates[agent.bottleneck().lastGate];
        body.queue = last.key;
        body.queueLeft = last.along - agent.progress.along;
    }
    return body;
}

void publishBodies(const Context& context) {
    CrowdState& crowd = context.crowd;
    crowd.hasStaleBodies = false;
    crowd.neighbours.bodies.resize(crowd.agents.size());
    Agenda agenda;
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        const SolverAgent& agent = crowd.agents[index];
        crowd.neighbours.bodies[index] = bodyOf(crowd, agent, index);
        if (isNearSeam(crowd, agent))
            agenda.nearSeam.push_back(index);
        agenda.queryRanges += queryRangeOf(agent);
    }
    indexBodies(context, agenda);
}

void runTick(const SimState& sim, CrowdState& crowd, Workspace& workspace) {
    assert(crowd.neighbours.bodies.size() == crowd.agents.size());
    const Context context{sim, crowd, workspace.threads.front()};
    const Agenda& agenda = workspace.agenda;
    crowd.now += crowd.tick;
    ++crowd.ticks;
    crowd.ticksPerGlance = std::max<std::int64_t>(1, std::llround(secondsBetweenGlances / crowd.tick));
    crowd.assignsLanes = isDue(crowd, secondsBetweenLaneChecks, -1);

    moveAgents(sim, crowd, workspace); // Follow the corridor, give way, avoid collisions, move, and cross seams.
    indexBodies(context, agenda);
    for (const std::uint32_t index : agenda.changedMode) {
        crowd.agents[index].step.hasChangedMode = false;
        crowd.events.push_back({CrowdEventKind::ChangedMode, index});
    }
    if (updatePortals(context, agenda.atPortal)) // Enter, traverse and leave portals.
        indexBodies(context, agenda);
    updateCarriers(context, agenda.riding);     // Count who is on each lift and ferry.
    grantTurns(context, agenda.atBottleneck);   // Decide who may enter each bottleneck.
    assignLanes(crowd, agenda.atNarrows);       // Give each way its own half of a busy gap.
    directTraffic(context, agenda.driving);     // Keep vehicles apart, and decide who goes first at crossings.
    resolveDeadlocks(context, agenda.troubled); // Search over joint moves where all that has failed.
    serveRequests(sim, crowd, workspace);       // Search for paths, within the budget.
    avoidCongestion(context, workspace);        // Spend what is left on ways round jams.
    // Searches that are asked for before the next tick share its budget.
    crowd.searchCredit = std::min(crowd.searchCredit + searchBudgetOf(crowd), searchBudgetOf(crowd));
}

} // namespace waywright::detail::mesh
