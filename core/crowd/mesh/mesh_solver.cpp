#include "mesh/mesh_solver.h"

#include <waywright/base/text.h>
#include <waywright/map/locomotion.h>

#include <numeric>

namespace waywright::detail::mesh {
namespace {

/// With longer ticks, the time horizons of avoidance would span too few of them.
constexpr double maxTickSeconds = 0.1;

} // namespace

MeshSolver::MeshSolver(const SimState& sim) : world_(sim.world) {
    for (const Spawner& spawner : sim.world.map().spawners)
        if (const auto type = sim.world.findAgentType(spawner.type))
            noteSize(sim.world.map().agentTypes[*type].radius, turningRadiusOf(sim.world.map().agentTypes[*type]));
    findCarriers(contextOf(sim));
    publishBodies(contextOf(sim));
    crowd_.searchCredit = searchBudgetOf(crowd_);
}

Result<SolverAgent> MeshSolver::makeAgent(const SimState& sim, std::size_t agentIndex, const Location& location,
                                          Admission admission) {
    const CrowdAgent& crowdAgent = sim.agents[agentIndex];
    const Context context = contextOf(sim);
    SolverAgent agent{.params = paramsOf(sim.world, crowdAgent),
                      .tieBreak = Random(Random(sim.settings.seed).next() + crowdAgent.serial).unit(),
                      .location = location,
                      .heading = crowdAgent.heading,
                      .goal = {location}};
    readOptions(crowdAgent, agent);
    bindToSurface(context, agent);
    setWeldedWorld(agent, weldedWorldFor(context, agent, agentIndex, {}));
    agent.surface.isWalledIn = !pushOutOfWalls(context, agent);
    if (agent.surface.isWalledIn && admission != Admission::Forced)
        return Error{.cause = agent.surface.areaType == blocked ? "in a wall" : "where it does not fit"};
    agent.goal.place = agent.step.startLocation = agent.location;
    agent.step.startHeading = agent.heading;
    agent.path.corridor = makePooled<PathCorridor>(stayAt(agent.location));
    agent.progress.restAt = agent.path.cornerAt = agent.location.at;
    agent.step.cell = cellAt(agent.location.at, agent.surface.cellSize);
    return agent;
}

Result<> MeshSolver::addAgent(SimState& sim, Admission admission) {
    CrowdAgent& crowdAgent = sim.agents.back();
    const Context context = contextOf(sim);
    const auto failure = [&](const std::string& where) {
        return agentError(crowdAgent.id, "starts " + where + describePlace(crowdAgent.location.at));
    };
    Result<SolverAgent> agent = makeAgent(sim, sim.agents.size() - 1, crowdAgent.location, admission);
    if (!agent)
        return failure(agent.error().cause);
    std::uint32_t overlapped = none;
    const auto note = [&](const Body& body) {
        if (body.isSolid() && body.surface == agent->location.surface && agent->avoids(body) &&
            distance(body.at, agent->location.at) < minStartSpacingFactor * (body.radius + crowdAgent.radius))
            overlapped = std::min(overlapped, body.agentIndex);
    };
    if (crowd_.hasStaleBodies)
        std::ranges::for_each(crowd_.neighbours.bodies, note);
    else
        crowd_.neighbours.forEachNear(agent->location, crowdAgent.radius + crowd_.maxRadius, note);
    if (overlapped != none && admission == Admission::Checked)
        return failure("on top of agent " + inQuotes(sim.agents[overlapped].id));

    // Its neighbours' ids are likely to be as long as its own.
    crowdAgent.blockedBy.reserve(crowdAgent.id.size());
    crowd_.mayOverlap = crowd_.mayOverlap || overlapped != none || crowdAgent.options != AgentOptions{};
    crowd_.maxRadius = std::max(crowd_.maxRadius, crowdAgent.radius);
    noteSize(agent->radius(), agent->params.turningRadius);
    crowd_.neighbours.bodies.push_back(bodyOf(crowd_, *agent, static_cast<std::uint32_t>(crowd_.agents.size())));
    crowd_.agents.push_back(*std::move(agent));
    PooledVector<Body> ghosts;
    if (isNearSeam(crowd_, crowd_.agents.back()))
        addGhosts(context, crowd_.neighbours.bodies.back(), ghosts);
    if (crowd_.neighbours.unindexed() > 256 || !ghosts.empty())
        publishBodies(context);
    report(sim, crowd_, crowd_.agents.size() - 1);
    return {};
}

void MeshSolver::removeAgent(std::size_t agentIndex) {
    abandonJointPlan(crowd_, static_cast<std::uint32_t>(agentIndex));
    crowd_.agents.erase(crowd_.agents.begin() + static_cast<std::ptrdiff_t>(agentIndex));
    const auto renumber = [&](std::uint32_t& other) {
        other = other == agentIndex ? none : other - (other > agentIndex && other != none);
    };
    for (SolverAgent& agent : crowd_.agents) {
        renumber(agent.rightOfWay.pusher);
        renumber(agent.crossing.squeezesPast);
        for (Blocker* blocker : {&agent.progress.blocker, &agent.turn.waitsFor, &agent.steering.limitedBy})
            if (blocker->agentIndex() == agentIndex)
                *blocker = {};
            else if (blocker->agentIndex() != none)
                renumber(blocker->index);
    }
    for (JointPlan& plan : crowd_.jointPlans)
        for (JointPlan::Member& member : plan.members)
            renumber(member.agentIndex);
    std::erase_if(crowd_.events, [&](const PendingEvent& event) { return event.agentIndex == agentIndex; });
    for (PendingEvent& event : crowd_.events)
        renumber(event.agentIndex);
    if (crowd_.jamSearch && crowd_.jamSearch->agentIndex == agentIndex)
        crowd_.jamSearch.reset();
    else if (crowd_.jamSearch)
        renumber(crowd_.jamSearch->agentIndex);
    crowd_.neighbours.remove(static_cast<std::uint32_t>(agentIndex));
}

void MeshSolver::changeGoal(SimState& sim, std::size_t agentIndex) {
    SolverAgent& agent = crowd_.agents[agentIndex];
    readGoal(sim, agentIndex);
    if (!agent.goal.isSet)
        replan(sim, agentIndex);
    else if (!agent.deadlock.isMember)
        serveRequestIfCheap(contextOf(sim), agent);
    // A follower that has stopped has no place to come back to when it is jostled.
    if (!agent.goal.isSet && agent.isAtRest() && sim.agents[agentIndex].behaviour == BehaviourKind::Follow)
        agent.progress.rest = Rest::Near;
    reportChange(sim, crowd_, agentIndex);
}

void MeshSolver::changeTraits(SimState& sim, std::size_t agentIndex) {
    SolverAgent& agent = crowd_.agents[agentIndex];
    const CrowdAgent& reported = sim.agents[agentIndex];
    // A game may set a speed in every frame, and that calls for no new path.
    agent.priority = reported.traits.priority;
    agent.params = paramsOf(sim.world, reported);
    if (agent.goal.isSet && agent.goal.arrivalDistance != reported.traits.arrivalDistance)
        changeGoal(sim, agentIndex);
}

void MeshSolver::start(SimState& sim) {
    PooledVector<std::uint32_t> indices(sim.agents.size());
    std::iota(indices.begin(), indices.end(), 0);
    for (const std::uint32_t agentIndex : indices)
        readGoal(sim, agentIndex);
    serveAll(sim, indices);
}

void MeshSolver::replan(const SimState& sim, std::size_t agentIndex) {
    abandonJointPlan(crowd_, static_cast<std::uint32_t>(agentIndex));
    SolverAgent& agent = crowd_.agents[agentIndex];
    const std::int64_t replans = agent.step.effort.replans;
    requestPath(crowd_, agent, PathRequest::Replace);
    serveRequest(contextOf(sim), agent);
    agent.step.effort.replans = replans;
}

void MeshSolver::changeCosts(const SimState& /*sim*/) {
    for (SolverAgent& agent : crowd_.agents)
        agent.congestion.acceptedToll = 0;
}

void MeshSolver::changeObstacles(SimState& sim) {
    PooledVector<CrowdObstacle> standing;
    for (const CrowdObstacle& obstacle : sim.obstacles)
        if (obstacle.isHard() && obstacle.velocity == Vec2{})
            standing.push_back({.kind = obstacle.kind, .location = obstacle.location, .radius = obstacle.radius});
    const PooledVector<CrowdObstacle> before = std::exchange(crowd_.standingObstacles, standing);
    const bool hasChanged = before != standing;
    if (sim.obstacles.size() != std::exchange(obstacleCount_, sim.obstacles.size()) || hasChanged)
        for (SolverAgent& agent : crowd_.agents)
            if (agent.progress.blocker.kind == Blocker::Kind::Obstacle)
                agent.progress.blocker = {};
    if (!hasChanged)
        return;
    const bool hasOpened = standing.size() < before.size();
    std::erase_if(standing, [&](const CrowdObstacle& obstacle) { return std::ranges::count(before, obstacle) > 0; });
    reviewRoutes(contextOf(sim), hasOpened, standing);
}

void MeshSolver::changeLocks(SimState& sim) {
    crowd_.jamSearch.reset();
    const auto isOpenNow = [&](const std::string& portal) { return std::ranges::count(sim.locked, portal) == 0; };
    reviewRoutes(contextOf(sim), std::ranges::any_of(std::exchange(locked_, sim.locked), isOpenNow));
    // A paused run shows the change at once, as far as the budget goes.
    for (std::size_t index = 0; index < crowd_.agents.size(); ++index)
        if (SolverAgent& agent = crowd_.agents[index];
            agent.path.request != PathRequest::None && !agent.deadlock.isMember) {
            serveRequestIfCheap(contextOf(sim), agent);
            reportState(sim, crowd_, index);
        }
}

void MeshSolver::changeWorld(SimState& sim) {
    const World before = std::exchange(world_, sim.world);
    const Context context = contextOf(sim);
    findCarriers(context);
    crowd_.jamSearch.reset();
    serveAll(sim, carryOver(context, before));
    if (before.map().portals != sim.world.map().portals)
        reviewRoutes(context, true);
}

double MeshSolver::defaultStepSeconds(const SimState& /*sim*/) const {
    return 0.05;
}

void MeshSolver::computeStep(SimState& sim) {
    const double ticks = std::ceil(sim.stepSeconds / maxTickSeconds - 1e-9);
    crowd_.now = sim.seconds;
    crowd_.tick = sim.stepSeconds / std::max(ticks, 1.0);
    if (crowd_.hasStaleBodies)
        publishMovedBodies(sim);
    for (int tick = 0; tick < std::max(ticks, 1.0); ++tick)
        runTick(sim, crowd_, workspaceFor(sim));
}

void MeshSolver::interpolateStep(SimState& sim, double fraction) const {
    for (std::size_t agentIndex = 0; agentIndex < sim.agents.size(); ++agentIndex)
        reportPose(sim, crowd_, agentIndex, fraction);
}

void MeshSolver::reportEvents(SimState& sim) {
    std::vector<std::string>& spareIds = workspaceFor(sim).spareIds;
    for (const PendingEvent& event : crowd_.events) {
        CrowdAgent& agent = sim.agents[event.agentIndex];
        sim.addEvent(event.kind, agent.handle, event.transit ? std::string_view(event.transit->portal) : "");
        if (event.kind == CrowdEventKind::LeftPortal && agent.passage) {
            spareIds.push_back(std::move(agent.passage->portal));
            agent.passage.reset();
        } else if (event.kind == CrowdEventKind::EnteredPortal && !spareIds.empty()) {
            agent.passage = {.portal = std::move(spareIds.back())};
            spareIds.pop_back();
        }
    }
    crowd_.events.clear();
}

void MeshSolver::commitStep(SimState& sim) {
    reportEvents(sim);
    sim.pool->forEach(sim.agents.size(), 8 * agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
        for (std::size_t agentIndex = first; agentIndex < last; ++agentIndex) {
            SolverAgent& agent = crowd_.agents[agentIndex];
            report(sim, crowd_, agentIndex);
            CrowdAgent& reported = sim.agents[agentIndex];
            if (isWaitingOrStuck(reported.state))
                ++agent.step.effort.waitingSteps;
            else if (agent.step.effort.length > 0 || agent.portal.transit)
                ++agent.step.effort.movingSteps;
            reported.effort += std::exchange(agent.step.effort, {});
            agent.step.startLocation = agent.location;
            agent.step.startHeading = agent.heading;
            agent.step.startProgress = reported.passage ? reported.passage->progress : 0;
        }
    });
}

void MeshSolver::followPlannedPath(const SimState& sim, std::size_t agentIndex, PathVisitor visit) const {
    const SolverAgent& agent = crowd_.agents[agentIndex];
    if (!visit(sim.agents[agentIndex].location) ||
        (agent.surface.stepsOut && !visit({agent.location.surface, agent.control.exit})) || agent.isAtRest() ||
        (agent.portal.transit && !visit(agent.portal.transit->exit)))
        return;
    if (!agent.deadlock.isMember)
        for (auto point = agent.path.detour.rbegin(); point != agent.path.detour.rend(); ++point)
            if (!visit({agent.location.surface, *point}))
                return;
    const PathCorridor& corridor = agent.corridor();
    for (const Section& section : std::span(corridor.sections).subspan(agent.path.section))
        for (std::uint32_t index = std::max(section.first, agent.path.corner); index <= section.last; ++index) {
            const Corner& corner = corridor.points[index];
            if (!visit(corridor.locationOf(section, corner.surface, corner.at)) ||
                (corner.seam != none &&
                 !visit(corridor.locationOf(section, corridor.points[index + 1].surface, corner.at))))
                return;
        }
}

double MeshSolver::density(const SimState& sim, SurfaceIndex surface, Cell cell) const {
    const SharedList<Surface>& surfaces = sim.world.map().surfaces;
    if (surface >= surfaces.size() || !surfaces[surface].cells.contains(cell))
        return 0;
    return densityAt(sim, crowd_, {surface, centreOf(cell, surfaces[surface].cellSize)});
}

Decision MeshSolver::explainStep(SimState& sim, std::size_t agentIndex) {
    const CrowdState before = crowd_;
    crowd_.watched.agentIndex = static_cast<std::uint32_t>(agentIndex);
    computeStep(sim);
    return explainSteering(sim, before, crowd_);
}

SearchTrace MeshSolver::traceSearch(SimState& sim, std::size_t agentIndex) {
    const Context context = contextOf(sim);
    fillQuery(context, crowd_.agents[agentIndex], agentIndex, context.scratch.query);
    SearchTrace trace;
    return context.scratch.navigator.tracePath(sim.world, context.scratch.query, context.scratch.path, trace)
               ? trace
               : SearchTrace{};
}

void MeshSolver::countMemory(MemoryTally& memory) const {
    memory.add(crowd_.agents, crowd_.standingObstacles, crowd_.landings, crowd_.carriers);
    memory.own += crowd_.neighbours.bytes() + crowd_.junctions.bytes();
    for (const JointPlan& plan : crowd_.jointPlans) {
        memory.add(plan.slots, plan.members);
        for (const JointPlan::Member& member : plan.members)
            memory.add(member.visits);
    }
    for (const SolverAgent& agent : crowd_.agents) {
        memory.own += agent.portal.transit ? sizeof(Transit) : 0;
        memory.add(agent.path.detour);
        const PathCorridor& corridor = agent.corridor();
        MemoryTally parts{.own = sizeof corridor + MemoryTally::overhead};
        parts.add(corridor.points, corridor.sections, corridor.seams, corridor.gates, corridor.bottlenecks,
                  corridor.narrows, corridor.portals);
        memory.shared.emplace_back(&corridor, parts.own);
    }
}

Workspace& MeshSolver::workspaceFor(const SimState& sim) const {
    return workspace_.get([&] { return Workspace{PooledVector<Scratch>(sim.pool->workers())}; });
}
Context MeshSolver::contextOf(const SimState& sim) {
    return {sim, crowd_, workspaceFor(sim).threads.front()};
}

void MeshSolver::noteSize(double radius, double turningRadius) {
    // A game may change a radius smoothly, and must not fill the list by that.
    const auto isAlike = [&](double other) { return std::abs(other - radius) <= 0.02 * radius; };
    if (turningRadius == 0 && std::ranges::none_of(crowd_.walkerRadii, isAlike))
        crowd_.walkerRadii.push_back(radius);
}

void MeshSolver::readGoal(const SimState& sim, std::size_t agentIndex) {
    SolverAgent& agent = crowd_.agents[agentIndex];
    const CrowdAgent& reported = sim.agents[agentIndex];
    agent.goal = goalOf(sim.world, reported, agent.planningOrigin());
    agent.priority = reported.traits.priority;
    readOptions(reported, agent);
    if (agent.isAtRest())
        agent.progress.flowedAt = crowd_.now;
    agent.progress.returnedAt = -infinity;
    agent.path.isForOldGoal = true;
    requestPath(crowd_, agent, agent.isAtRest() ? PathRequest::Needed : PathRequest::Replace);
}

void MeshSolver::serveAll(SimState& sim, std::span<const std::uint32_t> indices) {
    Workspace& workspace = workspaceFor(sim);
    sim.pool->forEach(indices.size(), 4, [&](std::size_t first, std::size_t last, std::size_t worker) {
        for (const std::uint32_t agentIndex : indices.subspan(first, last - first))
            serveRequest({sim, crowd_, workspace.threads[worker]}, crowd_.agents[agentIndex]);
    });
    publishBodies(contextOf(sim));
    for (std::size_t agentIndex = 0; agentIndex < sim.agents.size(); ++agentIndex) {
        SolverAgent& agent = crowd_.agents[agentIndex];
        sim.agents[agentIndex].effort.replans += std::exchange(agent.step.effort.replans, 0);
        reportChange(sim, crowd_, agentIndex);
    }
}

} // namespace waywright::detail::mesh

std::unique_ptr<waywright::detail::Solver> waywright::detail::makeMeshSolver(const SimState& sim) {
    return std::make_unique<mesh::MeshSolver>(sim);
}
