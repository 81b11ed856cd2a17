#include "mesh/mesh_solver.h"

#include "derived.h"
#include "mesh/crowding.h"
#include "mesh/footing.h"
#include "mesh/planning.h"
#include "mesh/reporting.h"
#include "mesh/seams.h"
#include "mesh/tick.h"
#include "mesh/world_edits.h"

#include <waywright/base/text.h>

#include <numeric>

namespace waywright::detail::walking {
namespace {

/// Avoidance looks too few ticks ahead if they are longer.
constexpr double longestTick = 0.1;
/// Two agents may start this share of their radii apart.
constexpr double leastStartingGap = 0.8;

class MeshSolver final : public Solver {
public:
    explicit MeshSolver(const Scene& scene) : world_(scene.world) { showBodies(throng_); }

    std::unique_ptr<Solver> clone() const override { return std::make_unique<MeshSolver>(*this); }

    Result<> admit(Scene& scene) override;
    void dismiss(std::size_t agent) override;
    void changeGoal(Scene& scene, std::size_t agent) override;
    void start(Scene& scene) override;
    void replan(const Scene& scene, std::size_t agent) override { plan(contextOf(scene), throng_.walkers[agent]); }
    void changeCosts(const Scene& scene) override;
    void changeObstacles(Scene& scene) override;
    void changeLocks(Scene& scene) override;
    Result<> changeWorld(Scene& scene) override;

    double naturalStepSeconds(const Scene& /*scene*/) const override { return 0.05; }
    void beginStep(Scene& scene) override;
    void showStep(Scene& scene, double fraction) const override;
    void endStep(Scene& scene) override;

    std::vector<Location> plannedPath(const Scene& scene, std::size_t agent) const override;
    double density(const Scene& scene, SurfaceIndex surface, Cell cell) const override;

    Decision explainStep(Scene& scene, std::size_t agent) override;
    SearchTrace traceSearch(Scene& scene, std::size_t agent) override;
    void tally(MemoryTally& memory) const override;

private:
    std::span<Scratch> scratchFor(const Scene& scene) const {
        return scratch_.get([&] { return std::vector<Scratch>(scene.pool->workers()); });
    }
    Context contextOf(const Scene& scene) { return {scene, throng_, scratchFor(scene).front()}; }
    /// Reads the agent's goal from the scene.
    void aim(const Scene& scene, std::size_t agent);
    /// Plans again for each agent of which `isConcerned(Walker&)` holds.
    template <class IsConcerned>
    void reroute(Scene& scene, IsConcerned isConcerned);

    World world_; ///< The one whose meshes the walkers point into.
    Throng throng_;
    Derived<std::vector<Scratch>> scratch_;
};

Result<> MeshSolver::admit(Scene& scene) {
    CrowdAgent& agent = scene.agents.back();
    const Context context = contextOf(scene);
    Walker walker{.build = {scene.world.findAgentType(agent.type).value_or(0), agent.radius},
                  .speed = agent.speed,
                  .location = agent.location,
                  .goal = agent.location};
    standOn(context, walker);
    renewWeldedWorld(context, walker, scene.agents.size() - 1);
    const auto refusal = [&](const std::string& cause) {
        return agentError(agent.id, cause + ", at (" + formatNumber(agent.location.at.x) + ", " +
                                        formatNumber(agent.location.at.y) + ")");
    };
    if (!edgeClearOfWalls(context, walker))
        return refusal(walker.areaType == blocked ? "starts in a wall" : "starts where it does not fit");
    std::uint32_t overlapped = none;
    throng_.neighbours.forEachNear(walker.location, agent.radius + throng_.widest, [&](const Body& body) {
        if (body.isSolid() && distance(body.at, walker.location.at) <= leastStartingGap * (body.radius + agent.radius))
            overlapped = std::min(overlapped, body.agent);
    });
    if (overlapped != none)
        return refusal("starts on top of agent " + inQuotes(scene.agents[overlapped].id));

    walker.goal = walker.steppedFrom = walker.location;
    walker.itinerary = std::make_shared<const Itinerary>(stayAt(walker.location));
    walker.isParked = true;
    walker.cell = cellAt(walker.location.at, scene.world.map().surfaces[walker.location.surface].cellSize);
    throng_.widest = std::max(throng_.widest, agent.radius);
    throng_.neighbours.bodies.push_back(bodyOf(walker, static_cast<std::uint32_t>(throng_.walkers.size())));
    throng_.walkers.push_back(std::move(walker));
    std::vector<Body> images;
    addImages(throng_, throng_.walkers.back(), throng_.neighbours.bodies.back(), images);
    if (throng_.neighbours.unindexed() > 256 || !images.empty())
        showBodies(throng_);
    report(scene, throng_.walkers.back(), throng_.walkers.size() - 1);
    return {};
}

void MeshSolver::dismiss(std::size_t agent) {
    throng_.walkers.erase(throng_.walkers.begin() + static_cast<std::ptrdiff_t>(agent));
    const auto renumber = [&](std::uint32_t& other) {
        other = other == agent ? none : other - (other > agent && other != none);
    };
    for (Walker& walker : throng_.walkers) {
        if ((walker.errand && walker.errand->forAgent == agent) || walker.crowdedOutBy == agent) {
            walker.errand.reset();
            walker.detour.clear();
            walker.isParked = false;
        }
        if (walker.errand)
            renumber(walker.errand->forAgent);
        renumber(walker.crowdedOutBy);
        for (Blocker* blocker : {&walker.blocker, &walker.waitsFor})
            if (blocker->agent() == agent)
                *blocker = {};
            else if (blocker->agent() != none)
                renumber(blocker->index);
    }
    showBodies(throng_);
}

void MeshSolver::aim(const Scene& scene, std::size_t agent) {
    Walker& walker = throng_.walkers[agent];
    const CrowdAgent& shown = scene.agents[agent];
    // One that is sent on at every turn, such as a follower, keeps its rank.
    if (walker.isParked || !walker.hasGoal)
        walker.rank = Random(scene.settings.seed * 0x9e3779b97f4a7c15U + shown.serial).between(-1, 0) - throng_.now;
    walker.hasGoal = shown.goal.has_value();
    walker.goal = shown.goal.value_or(walker.transit ? walker.transit->exit : walker.location);
    walker.shunned = walker.barred;
    walker.acceptedToll = walker.fruitlessFor = 0;
}

void MeshSolver::changeGoal(Scene& scene, std::size_t agent) {
    aim(scene, agent);
    replan(scene, agent);
    reportState(scene, throng_.walkers[agent], agent);
}

void MeshSolver::start(Scene& scene) {
    std::vector<std::uint32_t> agents(scene.agents.size());
    std::iota(agents.begin(), agents.end(), 0);
    for (const std::uint32_t agent : agents)
        aim(scene, agent);
    shareOut(scene, throng_, scratchFor(scene), agents, plan);
    showBodies(throng_);
    for (const std::uint32_t agent : agents)
        reportState(scene, throng_.walkers[agent], agent);
}

template <class IsConcerned>
void MeshSolver::reroute(Scene& scene, IsConcerned isConcerned) {
    std::vector<std::uint32_t> concerned;
    for (std::uint32_t agent = 0; agent < throng_.walkers.size(); ++agent)
        if (isConcerned(throng_.walkers[agent]))
            concerned.push_back(agent);
    shareOut(scene, throng_, scratchFor(scene), concerned, planAgain);
    for (const std::uint32_t agent : concerned) {
        scene.agents[agent].effort.replans += std::exchange(throng_.walkers[agent].effort.replans, 0);
        reportState(scene, throng_.walkers[agent], agent);
    }
}

void MeshSolver::changeCosts(const Scene& /*scene*/) {
    for (Walker& walker : throng_.walkers) {
        walker.acceptedToll = 0;
        walker.shunned = walker.barred;
    }
}

void MeshSolver::changeObstacles(Scene& scene) {
    std::vector<CrowdObstacle> standing;
    std::ranges::copy_if(scene.obstacles, std::back_inserter(standing), [](const CrowdObstacle& obstacle) {
        return obstacle.isHard() && obstacle.velocity == Vec2{};
    });
    const bool hasChanged = std::exchange(throng_.standingObstacles, standing) != standing;
    for (Walker& walker : throng_.walkers) {
        if (hasChanged)
            walker.barred.clear();
        if (walker.blocker.kind == Blocker::Kind::Obstacle &&
            (hasChanged || walker.blocker.index >= scene.obstacles.size()))
            walker.blocker = {};
    }
}

void MeshSolver::changeLocks(Scene& scene) {
    const Context context = contextOf(scene);
    reroute(scene, [&](Walker& walker) {
        if (!scene.world.data().seams().empty()) {
            renewWeldedWorld(context, walker, context.indexOf(walker));
            walker.wallRoom = 0;
        }
        return walker.itinerary->isPartial || needsLockedPortal(scene, walker) || needsShutSeam(walker);
    });
}

Result<> MeshSolver::changeWorld(Scene& scene) {
    const World before = std::exchange(world_, scene.world);
    const Context context = contextOf(scene);
    reroute(scene, [&](Walker& walker) { return !carryOver(context, walker, before); });
    for (std::size_t agent = 0; agent < scene.agents.size(); ++agent) {
        throng_.walkers[agent].steppedFrom = throng_.walkers[agent].location;
        report(scene, throng_.walkers[agent], agent);
    }
    showBodies(throng_);
    return {};
}

void MeshSolver::beginStep(Scene& scene) {
    for (Walker& walker : throng_.walkers) {
        walker.steppedFrom = walker.location;
        walker.turnedFrom = walker.heading;
    }
    const double ticks = std::ceil(scene.stepSeconds / longestTick - 1e-9);
    throng_.now = scene.seconds;
    throng_.tick = scene.stepSeconds / std::max(ticks, 1.0);
    for (int tick = 0; tick < std::max(ticks, 1.0); ++tick)
        runTick(scene, throng_, scratchFor(scene));
}

void MeshSolver::showStep(Scene& scene, double fraction) const {
    for (std::size_t agent = 0; agent < scene.agents.size(); ++agent) {
        const Walker& walker = throng_.walkers[agent];
        CrowdAgent& shown = scene.agents[agent];
        if (shown.passage || walker.steppedFrom.surface != walker.location.surface)
            continue;
        shown.location.at = lerp(walker.steppedFrom.at, walker.location.at, fraction);
        if (const Vec2 heading = normalized(lerp(walker.turnedFrom, walker.heading, fraction)); heading != Vec2{})
            shown.heading = heading;
    }
}

void MeshSolver::endStep(Scene& scene) {
    for (std::size_t agent = 0; agent < scene.agents.size(); ++agent) {
        Walker& walker = throng_.walkers[agent];
        report(scene, walker, agent);
        CrowdAgent& shown = scene.agents[agent];
        if (shown.state == AgentState::Waiting || shown.state == AgentState::Stuck)
            ++walker.effort.waitingSteps;
        else if (walker.effort.length > 0 || walker.transit)
            ++walker.effort.movingSteps;
        shown.effort += std::exchange(walker.effort, {});
    }
}

std::vector<Location> MeshSolver::plannedPath(const Scene& scene, std::size_t agent) const {
    const Walker& walker = throng_.walkers[agent];
    std::vector path{scene.agents[agent].location};
    if (walker.isParked && !walker.errand)
        return path;
    for (std::uint32_t stage = walker.stage; stage < walker.itinerary->stages.size(); ++stage) {
        const std::vector<Vec2> points = pointsLeft(walker, stage);
        for (const Vec2 point : std::span(points).subspan(stage == walker.stage && !walker.transit ? 1 : 0))
            path.push_back({walker.itinerary->stages[stage].surface, point});
    }
    return path;
}

Decision MeshSolver::explainStep(Scene& scene, std::size_t agent) {
    const Throng before = throng_;
    throng_.watched.agent = static_cast<std::uint32_t>(agent);
    beginStep(scene);
    return explainSteering(scene, before, throng_);
}

SearchTrace MeshSolver::traceSearch(Scene& scene, std::size_t agent) {
    const Context context = contextOf(scene);
    fillQuery(context, throng_.walkers[agent], agent, context.scratch.query);
    SearchTrace trace;
    return context.scratch.navigator.tracePath(scene.world, context.scratch.query, context.scratch.path, trace)
               ? trace
               : SearchTrace{};
}

void MeshSolver::tally(MemoryTally& memory) const {
    memory.add(throng_.walkers, throng_.standingObstacles);
    memory.own += throng_.neighbours.bytes();
    for (const Walker& walker : throng_.walkers) {
        memory.own += (walker.errand ? sizeof(Errand) : 0) + (walker.transit ? sizeof(Transit) : 0);
        memory.add(walker.detour, walker.barred, walker.shunned);
        const Itinerary& way = *walker.itinerary;
        MemoryTally parts{.own = sizeof way + MemoryTally::overhead};
        parts.add(way.points, way.stages, way.gates, way.narrows);
        memory.shared.emplace_back(&way, parts.own);
    }
}

double MeshSolver::density(const Scene& scene, SurfaceIndex surface, Cell cell) const {
    const SharedList<Surface>& surfaces = scene.world.map().surfaces;
    if (surface >= surfaces.size() || !surfaces[surface].cells.contains(cell))
        return 0;
    return densityAt(scene, throng_, {surface, centreOf(cell, surfaces[surface].cellSize)});
}

} // namespace
} // namespace waywright::detail::walking

std::unique_ptr<waywright::detail::Solver> waywright::detail::makeMeshSolver(const Scene& scene) {
    return std::make_unique<walking::MeshSolver>(scene);
}
