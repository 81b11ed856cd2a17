#include "detour_peer.h"
#include "measure.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/scenario.h>

#include <DetourCrowd.h>
#include <sys/resource.h>

#include <fstream>
#include <numeric>

namespace waywright::bench {
namespace {

void timeLargeCrowds(const BenchMap& subject) {
    // While nearly all are under way. Later steps are cheaper.
    constexpr int timedSteps = 100;
    constexpr int maxSteps = 5000;
    printHead("Grid solver on " + subject.name + ", on all cores",
              {"Agents", "Set-up, s", "Step, ms", "Steps a second", "Slowest step of the run, ms", "Step over 1,000's",
               "Arrived", "Steps", "Peak of the process, MB"});
    double baseline = 0;
    for (const std::size_t count : {1000, 10000}) {
        const World world = worldWithTrips(subject.map, crowdTrips(subject.map, mainlandOf(subject), count));
        std::optional<Crowd> crowd;
        const double setUp = wallSecondsOf([&] { crowd.emplace(valueOf(Crowd::create(world, {}))); });
        std::vector<double> steps;
        while (steps.size() < timedSteps || (steps.size() < maxSteps && !crowd->allArrived()))
            steps.push_back(wallSecondsOf([&] { crowd->step(); }));
        const double step = meanOf(std::span(steps).first(timedSteps));
        baseline = baseline > 0 ? baseline : step;
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        printRow({std::to_string(crowd->agents().size()), rounded(setUp), rounded(step * 1e3), rounded(1 / step),
                  rounded(quantileOf(steps, 1) * 1e3), times(step / baseline), std::to_string(crowd->stats().arrived),
                  std::to_string(steps.size()), std::to_string(usage.ru_maxrss / 1024)});
    }
}

void raceThePaperSolver() {
    constexpr int steps = 20;
    Map map = Map::blank(60, 60);
    Random random(1);
    const auto wall = static_cast<TerrainIndex>(*indexOfId(map.terrains, "wall"));
    for (int block = 0; block < 360; ++block)
        map.editWorld().cells.set({random.below(60), 1 + random.below(59)}, wall);
    const World world = worldWithTrips(map, crowdTrips(map, {0.5, 0.5}, 100));

    printHead("100 agents on 60 x 60 cells, one thread",
              {"paper step, us", "grid step, us", "Ratio", "grid set-up, ms"});
    std::array<double, 2> fastest{infinity, infinity};
    double setUp = infinity;
    for (int round = 0; round < 10; ++round)
        for (const SolverKind solver : {SolverKind::Paper, SolverKind::Grid}) {
            const double start = threadSeconds();
            Crowd crowd = valueOf(Crowd::create(world, {.solver = solver, .threads = 1}));
            const double ready = threadSeconds();
            crowd.advanceSteps(steps);
            const bool isGrid = solver == SolverKind::Grid;
            fastest.at(isGrid) = std::min(fastest.at(isGrid), (threadSeconds() - ready) / steps);
            setUp = isGrid ? std::min(setUp, ready - start) : setUp;
        }
    printRow(
        {rounded(fastest[0] * 1e6), rounded(fastest[1] * 1e6), times(fastest[0] / fastest[1]), rounded(setUp * 1e3)});
}

/// Over the agents, the last step in which each moved.
std::int64_t sumOfCosts(Crowd& crowd) {
    std::vector<std::int64_t> rest(crowd.agents().size());
    std::vector<std::int64_t> moves(rest.size());
    for (int step = 1; step <= 5000 && !crowd.allArrived(); ++step) {
        crowd.step();
        for (std::size_t agent = 0; agent < rest.size(); ++agent)
            if (const std::int64_t made = crowd.agents()[agent].effort.movingSteps;
                std::exchange(moves[agent], made) != made)
                rest[agent] = step;
    }
    return std::accumulate(rest.begin(), rest.end(), std::int64_t{0});
}

/// A folder's instances.tsv has a heading, then a map, a scenario, a count of agents and LaCAM's cost on each line.
void compareWithLacam(const std::vector<BenchMap>& maps) {
    std::vector<double> ratios;
    for (const BenchMap& subject : maps) {
        std::ifstream table(subject.folder / "instances.tsv");
        std::string name;
        std::string scenario;
        std::getline(table, name);
        for (int agents = 0, cost = 0; table >> name >> scenario >> agents >> cost;) {
            if (name != subject.name)
                continue;
            if (ratios.empty())
                printHead("Sum of costs, four moves", {"Map", "Agents", "Arrived", "grid", "LaCAM", "Ratio"});
            Map map = subject.map;
            const auto tasks = loadScenario(subject.folder / scenario);
            if (!tasks || !applyScenario(map, *tasks, agents))
                throw std::runtime_error(scenario + " cannot be used");
            Crowd crowd = valueOf(Crowd::create(bake(map), {.moves = GridMoves::Four}));
            const std::int64_t ours = sumOfCosts(crowd);
            ratios.push_back(static_cast<double>(ours) / cost);
            printRow({name, std::to_string(agents), std::to_string(crowd.stats().arrived), std::to_string(ours),
                      std::to_string(cost), fixed(ratios.back(), 3)});
        }
    }
    if (!ratios.empty())
        printRow({"Geometric mean", "", "", "", "", fixed(geometricMeanOf(ratios), 3)});
}

/// DetourCrowd with the settings of its own demonstration, but for the agents' size and speed.
class CrowdPeer {
public:
    CrowdPeer(dtNavMesh& mesh, std::span<const Segment> trips, const AgentType& type) : crowd_(dtAllocCrowd()) {
        const auto radius = static_cast<float>(type.radius);
        recast::require(crowd_->init(static_cast<int>(trips.size()), radius, &mesh), "starting the crowd");
        // The demonstration's "medium" quality, which samples 22 velocities where its default samples 66.
        dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = 5;
        avoidance.adaptiveRings = 2;
        avoidance.adaptiveDepth = 2;
        crowd_->setObstacleAvoidanceParams(0, &avoidance);

        dtCrowdAgentParams agent{};
        agent.radius = radius;
        agent.height = 1;
        agent.maxAcceleration = 8;
        agent.maxSpeed = static_cast<float>(type.speed);
        agent.collisionQueryRange = 12 * radius;
        agent.pathOptimizationRange = 30 * radius;
        agent.updateFlags =
            DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
        const auto lift = [](Vec2 point) {
            return std::array{static_cast<float>(point.x), 0.0F, static_cast<float>(point.y)};
        };
        for (const Segment& trip : trips) {
            const int index = crowd_->addAgent(lift(trip.a).data(), &agent);
            const std::array reach{0.5F, 4.0F, 0.5F};
            dtPolyRef polygon = 0;
            std::array<float, 3> goal{};
            crowd_->getNavMeshQuery()->findNearestPoly(lift(trip.b).data(), reach.data(), crowd_->getFilter(0),
                                                       &polygon, goal.data());
            recast::require(index >= 0 && crowd_->getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING &&
                                crowd_->requestMoveTarget(index, polygon, goal.data()),
                            "placing an agent");
        }
    }

    void update(double seconds) { crowd_->update(static_cast<float>(seconds), nullptr); }

    std::vector<Vec2> positions() const {
        std::vector<Vec2> positions(crowd_->getAgentCount());
        for (std::size_t index = 0; index < positions.size(); ++index) {
            const dtCrowdAgent& agent = *crowd_->getAgent(static_cast<int>(index));
            positions[index] = {agent.npos[0], agent.npos[2]};
        }
        return positions;
    }

private:
    std::unique_ptr<dtCrowd, recast::Freer<dtFreeCrowd>> crowd_;
};

/// How a crowd of discs fares, judged from its positions alone.
struct CrowdScore {
    void note(std::vector<Vec2> positions, std::span<const Segment> trips, double radius) {
        arrived = 0;
        for (std::size_t agent = 0; agent < trips.size(); ++agent)
            arrived += distance(positions[agent], trips[agent].b) <= radius ? 1 : 0;
        const double minDistance = 0.8 * 2 * radius;
        std::ranges::sort(positions, {}, &Vec2::x);
        for (auto one = positions.begin(); one != positions.end(); ++one)
            for (auto other = one + 1; other != positions.end() && other->x - one->x < minDistance; ++other)
                overlaps += distance(*one, *other) < minDistance ? 1 : 0;
    }

    std::vector<double> updates;
    int arrived = 0;
    std::int64_t overlaps = 0;
};

void raceDetourCrowd(const BenchMap& subject) {
    constexpr double dt = 0.05;
    constexpr int updates = 12000;
    // The first minute, while most are under way.
    constexpr int busyUpdates = 1200;
    const std::vector<Segment> trips = crowdTrips(subject.map, mainlandOf(subject), 1000);
    const World world = worldWithTrips(subject.map, trips);
    const AgentType& type = world.map().agentTypes.front();
    const recast::NavMesh mesh = recast::bakeNavMesh(world.costGrid(0, 0));
    CrowdPeer peer(*mesh, trips, type);
    std::optional<Crowd> crowd;
    const double setUp = wallSecondsOf(
        [&] { crowd.emplace(valueOf(Crowd::create(world, {.solver = SolverKind::Mesh, .dt = dt, .threads = 1}))); });

    CrowdScore ours;
    CrowdScore theirs;
    for (int update = 0; update < updates; ++update) {
        const double start = threadSeconds();
        crowd->step();
        const double between = threadSeconds();
        peer.update(dt);
        theirs.updates.push_back(threadSeconds() - between);
        ours.updates.push_back(between - start);
        std::vector<Vec2> positions;
        for (const CrowdAgent& agent : crowd->agents())
            positions.push_back(agent.location.at);
        ours.note(std::move(positions), trips, type.radius);
        theirs.note(peer.positions(), trips, type.radius);
    }
    printHead(std::to_string(trips.size()) + " discs on " + subject.name + " for ten minutes, one thread each",
              {"", "Update in the first minute, ms", "Update overall, ms", "Slowest, ms", "Set-up, ms", "Arrived",
               "Overlaps"});
    const auto busy = [&](const CrowdScore& score) { return meanOf(std::span(score.updates).first(busyUpdates)); };
    for (const CrowdScore* score : {&ours, &theirs})
        printRow({score == &ours ? "mesh" : "DetourCrowd", rounded(busy(*score) * 1e3),
                  rounded(meanOf(score->updates) * 1e3), rounded(quantileOf(score->updates, 1) * 1e3),
                  score == &ours ? rounded(setUp * 1e3) : "in its updates", std::to_string(score->arrived),
                  std::to_string(score->overlaps)});
    printRow({"Ratio", times(busy(theirs) / busy(ours)), times(meanOf(theirs.updates) / meanOf(ours.updates)), "", "",
              "", ""});
}

void runCrowds(const std::vector<BenchMap>& maps) {
    // First, so that the peak of memory is its own.
    timeLargeCrowds(namedOrLargest(maps, "AR0011SR"));
    raceThePaperSolver();
    compareWithLacam(maps);
    raceDetourCrowd(namedOrLargest(maps, "Berlin_0_256"));
}

const Suite crowdsSuite("crowds", "the grid and mesh solvers, beside paper, LaCAM and DetourCrowd", runCrowds);

} // namespace
} // namespace waywright::bench
