#include "lazy_cache.h"
#include "mesh/phases.h"

#include <waywright/base/text.h>

#include <numeric>

namespace waywright::detail::mesh {
namespace {

/// With longer ticks, the time horizons of avoidance would span too few of them.
constexpr double maxTickSeconds = 0.1;
/// Two agents must start further apart than this fraction of the sum of their radii.
constexpr double minStartSpacingFactor = 0.8;

/// The mesh solver moves discs over the navmesh with ORCA, across surfaces and through portals. See mesh/tick.cpp.
class MeshSolver final : public Solver {
public:
    explicit MeshSolver(const SimState& sim) : world_(sim.world) { publishBodies(crowd_); }

    std::unique_ptr<Solver> clone() const override { return std::make_unique<MeshSolver>(*this); }

    Result<> addAgent(SimState& sim) override {
        CrowdAgent& crowdAgent = sim.agents.back();
        const Context context = contextOf(sim);
        SolverAgent agent{.params = {sim.world.findAgentType(crowdAgent.type).value_or(0), crowdAgent.radius},
                          .speed = crowdAgent.speed,
                          .location = crowdAgent.location,
                          .path = {.goal = crowdAgent.location}};
        bindToSurface(context, agent);
        renewWeldedWorld(context, agent, sim.agents.size() - 1);
        const auto failure = [&](const std::string& cause) {
            return agentError(crowdAgent.id, cause + ", at (" + formatNumber(crowdAgent.location.at.x) + ", " +
                                                 formatNumber(crowdAgent.location.at.y) + ")");
        };
        if (!pushOutOfWalls(context, agent))
            return failure(agent.surface.areaType == blocked ? "starts in a wall" : "starts where it does not fit");
        std::uint32_t overlapped = none;
        crowd_.neighbours.forEachNear(agent.location, crowdAgent.radius + crowd_.maxRadius, [&](const Body& body) {
            if (body.isSolid() &&
                distance(body.at, agent.location.at) <= minStartSpacingFactor * (body.radius + crowdAgent.radius))
                overlapped = std::min(overlapped, body.agentIndex);
        });
        if (overlapped != none)
            return failure("starts on top of agent " + inQuotes(sim.agents[overlapped].id));

        agent.path.goal = agent.step.startLocation = agent.location;
        agent.path.corridor = std::make_shared<const PathCorridor>(stayAt(agent.location));
        agent.progress.isParked = true;
        agent.step.cell = cellAt(agent.location.at, sim.world.map().surfaces[agent.location.surface].cellSize);
        crowd_.maxRadius = std::max(crowd_.maxRadius, crowdAgent.radius);
        crowd_.neighbours.bodies.push_back(bodyOf(agent, static_cast<std::uint32_t>(crowd_.agents.size())));
        crowd_.agents.push_back(std::move(agent));
        std::vector<Body> ghosts;
        addGhosts(crowd_, crowd_.agents.back(), crowd_.neighbours.bodies.back(), ghosts);
        if (crowd_.neighbours.unindexed() > 256 || !ghosts.empty())
            publishBodies(crowd_);
        report(sim, crowd_.agents.back(), crowd_.agents.size() - 1);
        return {};
    }

    void removeAgent(std::size_t agentIndex) override {
        crowd_.agents.erase(crowd_.agents.begin() + static_cast<std::ptrdiff_t>(agentIndex));
        const auto renumber = [&](std::uint32_t& other) {
            other = other == agentIndex ? none : other - (other > agentIndex && other != none);
        };
        for (SolverAgent& agent : crowd_.agents) {
            if ((agent.yielding.move && agent.yielding.move->forAgent == agentIndex) ||
                agent.yielding.crowdedOutBy == agentIndex) {
                agent.yielding.move.reset();
                agent.path.detour.clear();
                agent.progress.isParked = false;
            }
            if (agent.yielding.move)
                renumber(agent.yielding.move->forAgent);
            renumber(agent.yielding.crowdedOutBy);
            for (Blocker* blocker : {&agent.progress.blocker, &agent.turn.waitsFor})
                if (blocker->agentIndex() == agentIndex)
                    *blocker = {};
                else if (blocker->agentIndex() != none)
                    renumber(blocker->index);
        }
        publishBodies(crowd_);
    }

    void changeGoal(SimState& sim, std::size_t agentIndex) override {
        readGoal(sim, agentIndex);
        replan(sim, agentIndex);
        reportState(sim, crowd_.agents[agentIndex], agentIndex);
    }

    void start(SimState& sim) override {
        std::vector<std::uint32_t> indices(sim.agents.size());
        std::iota(indices.begin(), indices.end(), 0);
        for (const std::uint32_t agentIndex : indices)
            readGoal(sim, agentIndex);
        forEachInParallel(sim, indices, plan);
        publishBodies(crowd_);
        for (const std::uint32_t agentIndex : indices)
            reportState(sim, crowd_.agents[agentIndex], agentIndex);
    }

    void replan(const SimState& sim, std::size_t agentIndex) override {
        plan(contextOf(sim), crowd_.agents[agentIndex]);
    }

    void changeCosts(const SimState& /*sim*/) override {
        for (SolverAgent& agent : crowd_.agents) {
            agent.congestion.acceptedToll = 0;
            agent.congestion.tolls = agent.congestion.blockedPassages;
        }
    }

    void changeObstacles(SimState& sim) override {
        std::vector<CrowdObstacle> standing;
        std::ranges::copy_if(sim.obstacles, std::back_inserter(standing), [](const CrowdObstacle& obstacle) {
            return obstacle.isHard() && obstacle.velocity == Vec2{};
        });
        const bool hasChanged = std::exchange(crowd_.standingObstacles, standing) != standing;
        for (SolverAgent& agent : crowd_.agents) {
            if (hasChanged)
                agent.congestion.blockedPassages.clear();
            if (agent.progress.blocker.kind == Blocker::Kind::Obstacle &&
                (hasChanged || agent.progress.blocker.index >= sim.obstacles.size()))
                agent.progress.blocker = {};
        }
    }

    void changeLocks(SimState& sim) override {
        const Context context = contextOf(sim);
        reroute(sim, [&](SolverAgent& agent) {
            if (!sim.world.data().seams().empty()) {
                renewWeldedWorld(context, agent, context.indexOf(agent));
                agent.steering.wallClearance = 0;
            }
            return agent.corridor().isPartial || needsClosedPortal(sim, agent);
        });
    }

    Result<> changeWorld(SimState& sim) override {
        const World before = std::exchange(world_, sim.world);
        const Context context = contextOf(sim);
        reroute(sim, [&](SolverAgent& agent) { return !carryOver(context, agent, before); });
        for (std::size_t agentIndex = 0; agentIndex < sim.agents.size(); ++agentIndex) {
            crowd_.agents[agentIndex].step.startLocation = crowd_.agents[agentIndex].location;
            report(sim, crowd_.agents[agentIndex], agentIndex);
        }
        publishBodies(crowd_);
        return {};
    }

    double defaultStepSeconds(const SimState& /*sim*/) const override { return 0.05; }

    void computeStep(SimState& sim) override {
        for (SolverAgent& agent : crowd_.agents) {
            agent.step.startLocation = agent.location;
            agent.step.startHeading = agent.heading;
        }
        const double ticks = std::ceil(sim.stepSeconds / maxTickSeconds - 1e-9);
        crowd_.now = sim.seconds;
        crowd_.tick = sim.stepSeconds / std::max(ticks, 1.0);
        for (int tick = 0; tick < std::max(ticks, 1.0); ++tick)
            runTick(sim, crowd_, scratchFor(sim));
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
        for (std::size_t agentIndex = 0; agentIndex < sim.agents.size(); ++agentIndex) {
            SolverAgent& agent = crowd_.agents[agentIndex];
            report(sim, agent, agentIndex);
            CrowdAgent& reported = sim.agents[agentIndex];
            if (isWaitingOrStuck(reported.state))
                ++agent.step.effort.waitingSteps;
            else if (agent.step.effort.length > 0 || agent.portal.transit)
                ++agent.step.effort.movingSteps;
            reported.effort += std::exchange(agent.step.effort, {});
        }
    }

    std::vector<Location> plannedPath(const SimState& sim, std::size_t agentIndex) const override {
        const SolverAgent& agent = crowd_.agents[agentIndex];
        std::vector path{sim.agents[agentIndex].location};
        if (agent.progress.isParked && !agent.yielding.move)
            return path;
        for (std::uint32_t section = agent.path.section; section < agent.corridor().sections.size(); ++section) {
            const std::vector<Vec2> points = pointsLeft(agent, section);
            for (const Vec2 point :
                 std::span(points).subspan(section == agent.path.section && !agent.portal.transit ? 1 : 0))
                path.push_back({agent.corridor().sections[section].surface, point});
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
        memory.add(crowd_.agents, crowd_.standingObstacles);
        memory.own += crowd_.neighbours.bytes();
        for (const SolverAgent& agent : crowd_.agents) {
            memory.own += (agent.yielding.move ? sizeof(YieldMove) : 0) + (agent.portal.transit ? sizeof(Transit) : 0);
            memory.add(agent.path.detour, agent.congestion.blockedPassages, agent.congestion.tolls);
            const PathCorridor& corridor = agent.corridor();
            MemoryTally parts{.own = sizeof corridor + MemoryTally::overhead};
            parts.add(corridor.points, corridor.sections, corridor.gates, corridor.bottlenecks);
            memory.shared.emplace_back(&corridor, parts.own);
        }
    }

private:
    std::span<Scratch> scratchFor(const SimState& sim) const {
        return scratch_.get([&] { return std::vector<Scratch>(sim.pool->workers()); });
    }
    Context contextOf(const SimState& sim) { return {sim, crowd_, scratchFor(sim).front()}; }
    template <class Work>
    void forEachInParallel(const SimState& sim, std::span<const std::uint32_t> indices, Work work) {
        sim.pool->forEach(indices.size(), 4, [&](std::size_t first, std::size_t last, std::size_t worker) {
            for (const std::uint32_t agentIndex : indices.subspan(first, last - first))
                work({sim, crowd_, scratchFor(sim)[worker]}, crowd_.agents[agentIndex]);
        });
    }

    /// Reads the agent's goal from `sim`.
    void readGoal(const SimState& sim, std::size_t agentIndex) {
        SolverAgent& agent = crowd_.agents[agentIndex];
        const CrowdAgent& reported = sim.agents[agentIndex];
        // An agent whose goal changes on the way, such as a follower, keeps its priority.
        if (agent.progress.isParked || !agent.path.hasGoal)
            agent.yielding.priority =
                Random(sim.settings.seed * 0x9e3779b97f4a7c15U + reported.serial).between(-1, 0) - crowd_.now;
        agent.path.hasGoal = reported.goal.has_value();
        agent.path.goal = reported.goal.value_or(agent.planningOrigin());
        agent.congestion.tolls = agent.congestion.blockedPassages;
        agent.congestion.acceptedToll = agent.progress.stalledFor = 0;
    }

    /// Replans for each agent for which `isAffected(SolverAgent&)` is true.
    template <class IsAffected>
    void reroute(SimState& sim, IsAffected isAffected) {
        std::vector<std::uint32_t> affected;
        for (std::uint32_t agentIndex = 0; agentIndex < crowd_.agents.size(); ++agentIndex)
            if (isAffected(crowd_.agents[agentIndex]))
                affected.push_back(agentIndex);
        forEachInParallel(sim, affected, replanPath);
        for (const std::uint32_t agentIndex : affected) {
            sim.agents[agentIndex].effort.replans += std::exchange(crowd_.agents[agentIndex].step.effort.replans, 0);
            reportState(sim, crowd_.agents[agentIndex], agentIndex);
        }
    }

    World world_; ///< Keeps alive the meshes that the agents point into.
    CrowdState crowd_;
    LazyCache<std::vector<Scratch>> scratch_;
};

} // namespace
} // namespace waywright::detail::mesh

std::unique_ptr<waywright::detail::Solver> waywright::detail::makeMeshSolver(const SimState& sim) {
    return std::make_unique<mesh::MeshSolver>(sim);
}
