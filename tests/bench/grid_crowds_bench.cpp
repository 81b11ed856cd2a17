#include "measure.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/scenario.h>
#include <waywright/replay/timeline.h>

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
        const double setUp = wallSecondsOf([&] { crowd.emplace(valueOf(Crowd::create(world, {.threads = 0}))); });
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

/// The smallest square round a point, in steps of a cell, that has this many of the cells.
Box squareHolding(Vec2 centre, std::span<const Vec2> cells, std::size_t count) {
    std::vector<double> reaches;
    reaches.reserve(cells.size());
    for (const Vec2 cell : cells)
        reaches.push_back(std::max(std::abs(cell.x - centre.x), std::abs(cell.y - centre.y)));
    const double reach = quantileOf(std::move(reaches), static_cast<double>(count) / static_cast<double>(cells.size()));
    return Box::around(centre, centre).grown(reach + 0.5);
}

/// Agents all over the map, each sent to one of 16 squares at random. A square has room for a quarter more than come.
Map withGoalAreas(const BenchMap& subject, std::size_t count) {
    constexpr std::size_t areas = 16;
    const std::vector<Segment> trips = crowdTrips(subject.map, mainlandOf(subject), count);
    const std::vector<Cell> ground = cellsJoinedTo(subject.map, mainlandOf(subject));
    std::vector<Vec2> centres(ground.size());
    std::ranges::transform(ground, centres.begin(), [](Cell cell) { return centreOf(cell, 1); });

    Map map = subject.map;
    std::vector<Box> squares;
    for (std::size_t tried = 0; squares.size() < areas && tried < trips.size(); ++tried) {
        const Box square = squareHolding(trips[tried].b, centres, trips.size() / areas * 5 / 4);
        if (std::ranges::any_of(squares, [&](const Box& other) { return other.overlaps(square); }))
            continue;
        Polygon area = cornersOf(square);
        for (Vec2& corner : area)
            corner -= trips[tried].b;
        map.markers.push_back(
            {.id = "area" + std::to_string(squares.size()), .place = Place::inWorld(trips[tried].b), .area = area});
        squares.push_back(square);
    }
    for (std::size_t index = 0; index < trips.size(); ++index)
        map.agents.push_back({.id = std::to_string(index),
                              .start = Place::inWorld(trips[index].a),
                              .goalArea = map.markers[index % map.markers.size()].id});
    return map;
}

void timeGoalAreas(const BenchMap& subject) {
    constexpr int timedSteps = 100;
    constexpr int maxSteps = 10000;
    const World world = bakeOnDemand(withGoalAreas(subject, 100000));
    std::optional<Crowd> crowd;
    const double setUp = wallSecondsOf([&] { crowd.emplace(valueOf(Crowd::create(world, {.threads = 0}))); });
    std::vector<double> steps;
    while (steps.size() < timedSteps || (steps.size() < maxSteps && !crowd->allArrived()))
        steps.push_back(wallSecondsOf([&] { crowd->step(); }));
    const double step = meanOf(std::span(steps).first(timedSteps));
    printHead(std::to_string(world.map().markers.size()) + " goal areas on " + subject.name + ", on all cores",
              {"Agents", "Set-up, s", "Set-up, steps", "Step, ms", "Steps a second", "Over the whole run",
               "Slowest step, ms", "Arrived", "Steps"});
    printRow({std::to_string(crowd->agents().size()), rounded(setUp), rounded(setUp / step), rounded(step * 1e3),
              rounded(1 / step), rounded(1 / meanOf(steps)), rounded(quantileOf(steps, 1) * 1e3),
              std::to_string(crowd->stats().arrived), std::to_string(steps.size())});
}

/// The same ten trips on ever larger open maps, and then trips across the whole of the largest.
void timeVastMaps() {
    printHead("10 agents on open ground, from the map to the last arrival, one thread",
              {"Map", "Trips within", "Time, ms", "Heap growth, MB", "Arrived", "Steps"});
    for (const auto& [side, used] : {std::pair{256, 256}, {8192, 256}, {8192, 8192}}) {
        Map map = Map::blank(side, side);
        Random random(1);
        const auto anyPlace = [&, reach = used] {
            return Place::inWorld(centreOf({random.below(reach), random.below(reach)}, 1));
        };
        for (int agent = 0; agent < 10; ++agent)
            map.agents.push_back({std::to_string(agent), "", anyPlace(), anyPlace()});
        const double heapAtStart = heapMegabytes();
        const double start = threadSeconds();
        Crowd crowd = valueOf(Crowd::create(bakeOnDemand(map), {.threads = 1}));
        while (crowd.steps() < 2 * side && !crowd.allArrived())
            crowd.step();
        const double seconds = threadSeconds() - start;
        const auto square = [](int cells) { return std::to_string(cells) + " x " + std::to_string(cells); };
        printRow({square(side), square(used), rounded(seconds * 1e3), rounded(heapMegabytes() - heapAtStart),
                  std::to_string(crowd.stats().arrived), std::to_string(crowd.steps())});
    }
}

void countSeekSteps(const BenchMap& subject) {
    constexpr int frames = 10000;
    Timeline timeline = valueOf(Timeline::start(withPatrols(subject, 1000), {}));
    const double recording = wallSecondsOf([&] {
        while (timeline.frame() < frames)
            timeline.step();
    });
    const double megabytes = static_cast<double>(timeline.bytes()) / (1 << 20);
    const std::int64_t arrivals = timeline.crowd().stats().arrivals;
    std::vector<double> seeks;
    Random random(1);
    while (seeks.size() < 100) {
        const int frame = random.below(frames);
        // With no time allowed, each call takes one step.
        seeks.push_back(1);
        while (!timeline.seek(frame, 0))
            ++seeks.back();
    }
    printHead(
        "Seeking in 10,000 frames of patrols on " + subject.name,
        {"Agents", "Recorded step, ms", "Stops reached", "History, MB", "Median seek, steps", "Longest seek, steps"});
    printRow({std::to_string(timeline.crowd().agents().size()), rounded(recording / frames * 1e3),
              std::to_string(arrivals), fixed(megabytes, 0), fixed(quantileOf(seeks, 0.5), 0),
              fixed(quantileOf(seeks, 1), 0)});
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
            Crowd crowd = valueOf(Crowd::create(bake(map), {.moves = GridMoves::Four, .threads = 0}));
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
    timeGoalAreas(namedOrLargest(maps, "TheFrozenSea"));
    timeVastMaps();
    countSeekSteps(namedOrLargest(maps, "den520d"));
    raceThePaperSolver();
    compareWithLacam(maps);
}

const Suite gridCrowdsSuite("grid-crowds", "the grid solver at scale, and beside paper and LaCAM", runGridCrowds);

} // namespace
} // namespace waywright::bench
