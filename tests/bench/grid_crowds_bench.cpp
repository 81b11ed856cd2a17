#include "measure.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/scenario.h>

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

void runGridCrowds(const std::vector<BenchMap>& maps) {
    // First, so that the peak of memory is its own.
    timeLargeCrowds(namedOrLargest(maps, "AR0011SR"));
    raceThePaperSolver();
    compareWithLacam(maps);
}

const Suite gridCrowdsSuite("grid-crowds", "the grid solver, beside paper and LaCAM", runGridCrowds);

} // namespace
} // namespace waywright::bench
