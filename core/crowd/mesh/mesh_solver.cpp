#include "lazy_cache.h"
#include "mesh/phases.h"

#include <waywright/base/text.h>
#include <waywright/map/locomotion.h>

#include <numeric>

namespace waywright::detail::mesh {
namespace {

/// With longer ticks, the time horizons of avoidance would span too few of them.
constexpr double maxTickSeconds = 0.1;
/// Two agents must start further apart than this fraction of the sum of their radii.
constexpr double minStartSpacingFactor = 0.8;

/// The mesh solver moves discs over the navmesh, across surfaces and through portals. See mesh/tick.cpp.
class MeshSolver final : public Solver {
public:
    explicit MeshSolver(const SimState& sim) : world_(sim.world) {
        for (const Spawner& spawner : sim.world.map().spawners)
            if (const auto type = sim.world.findAgentType(spawner.type))
                noteSize(sim.world.map().agentTypes[*type]);
        findCarriers(contextOf(sim));
        publishBodies(contextOf(sim));
        crowd_.searchCredit = searchBudgetOf(crowd_);
    }

    std::unique_ptr<Solver> clone() const override { return std::make_unique<MeshSolver>(*this); }

    Result<> addAgent(SimState& sim) override {
        CrowdAgent& crowdAgent = sim.agents.back();
        const Context context = contextOf(sim);
        SolverAgent agent{.params = paramsOf(sim.world, crowdAgent),
                          .tieBreak = Random(Random(sim.settings.seed).next() + crowdAgent.serial).unit(),
                          .location = crowdAgent.location,
                          .goal = {crowdAgent.location}};
        bindToSurface(context, agent);
        setWeldedWorld(agent, weldedWorldFor(context, agent, sim.agents.size() - 1, {}));
        const auto failure = [&](const std::string& cause) {
            return agentError(crowdAgent.id, cause + ", at (" + formatNumber(crowdAgent.location.at.x) + ", " +
                                                 formatNumber(crowdAgent.location.at.y) + ")");
        };
        if (!pushOutOfWalls(context, agent))
            return failure(agent.surface.areaType == blocked ? "starts in a wall" : "starts where it does not fit");
        std::uint32_t overlapped = none;
        crowd_.neighbours.forEachNear(agent.location, crowdAgent.radius + crowd_.maxRadius, [&](const Body& body) {
            if (body.isSolid() &&
                distance(body.at, agent.location.at) < minStartSpacingFactor * (body.radius + crowdAgent.radius))
                overlapped = std::min(overlapped, body.agentIndex);
        });
        if (overlapped != none)
            return failure("starts on top of agent " + inQuotes(sim.agents[overlapped].id));

        agent.goal.place = agent.step.startLocation = agent.location;
        agent.path.corridor = std::make_shared<const PathCorridor>(stayAt(agent.location));
        agent.progress.restAt = agent.path.cornerAt = agent.location.at;
        agent.step.cell = cellAt(agent.location.at, agent.surface.cellSize);
        crowd_.maxRadius = std::max(crowd_.maxRadius, crowdAgent.radius);
        noteSize(sim.world.map().agentTypes[agent.params.type]);
        crowd_.neighbours.bodies.push_back(bodyOf(crowd_, agent, static_cast<std::uint32_t>(crowd_.agents.size())));
        crowd_.agents.push_back(std::move(agent));
        std::vector<Body> ghosts;
        if (isNearSeam(crowd_, crowd_.agents.back()))
            addGhosts(context, crowd_.neighbours.bodies.back(), ghosts);
        if (crowd_.neighbours.unindexed() > 256 || !ghosts.empty())
            publishBodies(context);
        report(sim, crowd_, crowd_.agents.size() - 1);
        return {};
    }

    void removeAgent(std::size_t agentIndex) override {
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
        crowd_.neighbours.remove(static_cast<std::uint32_t>(agentIndex));
    }

    void changeGoal(SimState& sim, std::size_t agentIndex) override {
        SolverAgent& agent = crowd_.agents[agentIndex];
        readGoal(sim, agentIndex);
        if (!agent.goal.isSet)
            replan(sim, agentIndex);
        else if (!agent.deadlock.isMember)
            serveRequestIfCheap(contextOf(sim), agent);
        report(sim, crowd_, agentIndex);
    }

    void start(SimState& sim) override {
        std::vector<std::uint32_t> indices(sim.agents.size());
        std::iota(indices.begin(), indices.end(), 0);
        for (const std::uint32_t agentIndex : indices)
            readGoal(sim, agentIndex);
        serveAll(sim, indices);
    }

    void replan(const SimState& sim, std::size_t agentIndex) override {
        abandonJointPlan(crowd_, static_cast<std::uint32_t>(agentIndex));
        SolverAgent& agent = crowd_.agents[agentIndex];
        const std::int64_t replans = agent.step.effort.replans;
        requestPath(crowd_, agent, PathRequest::Replace);
        serveRequest(contextOf(sim), agent);
        agent.step.effort.replans = replans;
    }

    void changeCosts(const SimState& /*sim*/) override {
        for (SolverAgent& agent : crowd_.agents)
            agent.congestion.acceptedToll = 0;
    }

    void changeObstacles(SimState& sim) override {
        std::vector<CrowdObstacle> standing;
        std::ranges::copy_if(sim.obstacles, std::back_inserter(standing), [](const CrowdObstacle& obstacle) {
            return obstacle.isHard() && obstacle.velocity == Vec2{};
        });
        const std::vector<CrowdObstacle> before = std::exchange(crowd_.standingObstacles, standing);
        const bool hasChanged = before != standing;
        if (hasChanged || sim.obstacles.size() != std::exchange(obstacleCount_, sim.obstacles.size()))
            for (SolverAgent& agent : crowd_.agents)
                if (agent.progress.blocker.kind == Blocker::Kind::Obstacle)
                    agent.progress.blocker = {};
        if (!hasChanged)
            return;
        const bool hasOpened = standing.size() < before.size();
        std::erase_if(standing,
                      [&](const CrowdObstacle& obstacle) { return std::ranges::count(before, obstacle) > 0; });
        reviewRoutes(contextOf(sim), hasOpened, standing);
    }

    void changeLocks(SimState& sim) override {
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

    Result<> changeWorld(SimState& sim) override {
        const World before = std::exchange(world_, sim.world);
        const Context context = contextOf(sim);
        findCarriers(context);
        std::vector<std::uint32_t> affected;
        for (std::uint32_t index = 0; index < crowd_.agents.size(); ++index)
            abandonJointPlan(crowd_, index);
        for (std::uint32_t index = 0; index < crowd_.agents.size(); ++index)
            if (SolverAgent& agent = crowd_.agents[index]; !carryOver(context, agent, before)) {
                requestPath(crowd_, agent, PathRequest::Needed);
                affected.push_back(index);
            }
        serveAll(sim, affected);
        if (before.map().portals != sim.world.map().portals)
            reviewRoutes(context, true);
        return {};
    }

    double defaultStepSeconds(const SimState& /*sim*/) const override { return 0.05; }

    void computeStep(SimState& sim) override {
        const double ticks = std::ceil(sim.stepSeconds / maxTickSeconds - 1e-9);
        crowd_.now = sim.seconds;
        crowd_.tick = sim.stepSeconds / std::max(ticks, 1.0);
        for (int tick = 0; tick < std::max(ticks, 1.0); ++tick)
            runTick(sim, crowd_, workspaceFor(sim));
    }

    void interpolateStep(SimState& sim, double fraction) const override {
        for (std::size_t agentIndex = 0; agentIndex < sim.agents.size(); ++agentIndex) {
            const SolverAgent& agent = crowd_.agents[agentIndex];
            CrowdAgent& reported = sim.agents[agentIndex];
            if (reported.passage || agent.step.startLocation.surface != agent.location.surface)
                continue;
            reported.location.at = lerp(agent.step.startLocation.at, agent.location.at, fraction);
            if (const Vec2 heading = normalized(lerp(agent.step.startHeading, agent.heading, fraction));
                heading != Vec2{})
                reported.heading = heading;
        }
    }

    void commitStep(SimState& sim) override {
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
            }
        });
    }

    std::vector<Location> plannedPath(const SimState& sim, std::size_t agentIndex) const override {
        const SolverAgent& agent = crowd_.agents[agentIndex];
        std::vector path{sim.agents[agentIndex].location};
        if (agent.isAtRest())
            return path;
        if (agent.portal.transit)
            path.push_back(agent.portal.transit->exit);
        if (!agent.deadlock.isMember)
            for (auto point = agent.path.detour.rbegin(); point != agent.path.detour.rend(); ++point)
                path.push_back({agent.location.surface, *point});
        const PathCorridor& corridor = agent.corridor();
        for (const Section& section : std::span(corridor.sections).subspan(agent.path.section))
            for (std::uint32_t index = std::max(section.first, agent.path.corner); index <= section.last; ++index) {
                const Corner& corner = corridor.points[index];
                path.push_back(corridor.locationOf(section, corner.surface, corner.at));
                if (corner.seam != none)
                    path.push_back(corridor.locationOf(section, corridor.points[index + 1].surface, corner.at));
            }
        return path;
    }

    double density(const SimState& sim, SurfaceIndex surface, Cell cell) const override {
        const SharedList<Surface>& surfaces = sim.world.map().surfaces;
        if (surface >= surfaces.size() || !surfaces[surface].cells.contains(cell))
            return 0;
        return densityAt(sim, crowd_, {surface, centreOf(cell, surfaces[surface].cellSize)});
    }

    Decision explainStep(SimState& sim, std::size_t agentIndex) override {
        const CrowdState before = crowd_;
        crowd_.watched.agentIndex = static_cast<std::uint32_t>(agentIndex);
        computeStep(sim);
        return explainSteering(sim, before, crowd_);
    }

    SearchTrace traceSearch(SimState& sim, std::size_t agentIndex) override {
        const Context context = contextOf(sim);
        fillQuery(context, crowd_.agents[agentIndex], agentIndex, context.scratch.query);
        SearchTrace trace;
        return context.scratch.navigator.tracePath(sim.world, context.scratch.query, context.scratch.path, trace)
                   ? trace
                   : SearchTrace{};
    }

    void countMemory(MemoryTally& memory) const override {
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

private:
    Workspace& workspaceFor(const SimState& sim) const {
        return workspace_.get([&] { return Workspace{std::vector<Scratch>(sim.pool->workers())}; });
    }
    Context contextOf(const SimState& sim) { return {sim, crowd_, workspaceFor(sim).threads.front()}; }

    void noteSize(const AgentType& type) {
        if (turningRadiusOf(type) == 0 && std::ranges::count(crowd_.walkerRadii, type.radius) == 0)
            crowd_.walkerRadii.push_back(type.radius);
    }

    /// Reads the agent's goal and traits from `sim`, and asks for a path.
    void readGoal(const SimState& sim, std::size_t agentIndex) {
        SolverAgent& agent = crowd_.agents[agentIndex];
        const CrowdAgent& reported = sim.agents[agentIndex];
        agent.goal = goalOf(sim.world, reported, agent.planningOrigin());
        agent.priority = reported.traits.priority;
        if (agent.params.speed != reported.speed)
            agent.params = paramsOf(sim.world, reported);
        if (agent.isAtRest())
            agent.progress.flowedAt = crowd_.now;
        agent.progress.returnedAt = -infinity;
        agent.path.isForOldGoal = true;
        requestPath(crowd_, agent, agent.isAtRest() ? PathRequest::Needed : PathRequest::Replace);
    }

    /// Runs these agents' searches now, whatever the budget, and reports all agents.
    void serveAll(SimState& sim, std::span<const std::uint32_t> indices) {
        Workspace& workspace = workspaceFor(sim);
        sim.pool->forEach(indices.size(), 4, [&](std::size_t first, std::size_t last, std::size_t worker) {
            for (const std::uint32_t agentIndex : indices.subspan(first, last - first))
                serveRequest({sim, crowd_, workspace.threads[worker]}, crowd_.agents[agentIndex]);
        });
        publishBodies(contextOf(sim));
        for (std::size_t agentIndex = 0; agentIndex < sim.agents.size(); ++agentIndex) {
            SolverAgent& agent = crowd_.agents[agentIndex];
            agent.step.startLocation = agent.location;
            sim.agents[agentIndex].effort.replans += std::exchange(agent.step.effort.replans, 0);
            report(sim, crowd_, agentIndex);
        }
    }

    World world_; ///< Keeps alive the meshes that the agents point into.
    CrowdState crowd_;
    std::vector<std::string> locked_; ///< As the solver last saw them.
    std::size_t obstacleCount_ = 0;
    LazyCache<Workspace> workspace_;
};

} // namespace
} // namespace waywright::detail::mesh

std::unique_ptr<waywright::detail::Solver> waywright::detail::makeMeshSolver(const SimState& sim) {
    return std::make_unique<mesh::MeshSolver>(sim);
}
