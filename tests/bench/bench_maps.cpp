#include "bench_maps.h"

#include "support/grids.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/formats/map_file.h>
#include <waywright/formats/scenario.h>
#include <waywright/map/cost_grid.h>
#include <waywright/nav/navigator.h>

namespace waywright::bench {
namespace {

constexpr std::size_t tripsPerMap = 1000;

double noiseAt(int x, int y, int scale) {
    const auto corner = [&](int dx, int dy) {
        return Random((x / scale + dx) * 7919 + (y / scale + dy) * 104729 + scale).unit();
    };
    const double across = static_cast<double>(x % scale) / scale;
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), across), std::lerp(corner(0, 1), corner(1, 1), across),
                     static_cast<double>(y % scale) / scale);
}

/// Each rule returns whether a cell is a wall, which is terrain 1.
std::vector<BenchMap> generatedMaps() {
    const auto caves = [](int x, int y) {
        return 0.55 * noiseAt(x, y, 24) + 0.35 * noiseAt(x, y, 9) + 0.1 * noiseAt(x, y, 3) > 0.55;
    };
    const auto rooms = [](int x, int y) {
        const bool isAcross = y % 12 == 0;
        const int door = 1 + Random((x / 12 * 4099 + y / 12) * 2 + (isAcross ? 1 : 0)).below(13);
        return (x % 12 == 0 || isAcross) && ((isAcross ? x : y) % 12 != door);
    };
    const auto scatter = [](int x, int y) { return Random(x * 4099 + y).chance(0.08); };
    return {{"small caves", paintedMap(64, 64, caves)},
            {"caves", paintedMap(512, 512, caves)},
            {"rooms", paintedMap(384, 384, rooms)},
            {"scatter", paintedMap(256, 256, scatter)}};
}

std::vector<Segment> scenarioTrips(const std::filesystem::path& file) {
    std::vector<Segment> trips;
    if (const Result<Scenario> scenario = loadScenario(file))
        for (const ScenarioTask& task : scenario->tasks)
            trips.push_back({centreOf(task.start, 1), centreOf(task.goal, 1)});
    return trips;
}

/// Like a scenario, it has trips of every length.
std::vector<Segment> randomTrips(const Surface& world) {
    std::vector<Segment> trips;
    Random random(1);
    while (trips.size() < 8 * tripsPerMap) {
        const Cell from{random.below(world.cells.width()), random.below(world.cells.height())};
        const double reach = random.unit() * world.cells.width();
        const Cell to =
            cellAt(centreOf(from, 1) + Vec2{random.between(-reach, reach), random.between(-reach, reach)}, 1);
        trips.push_back({centreOf(from, world.cellSize), centreOf(to, world.cellSize)});
    }
    return trips;
}

void chooseTrips(BenchMap& bench, std::vector<Segment> candidates) {
    const World world = bake(bench.map);
    Navigator navigator;
    Path path;
    std::erase_if(candidates, [&](const Segment& trip) {
        const PathQuery query{Place::inWorld(trip.a), Place::inWorld(trip.b), {.radius = 0.4}, PathMode::Exists};
        return trip.a == trip.b || !navigator.findPath(world, query, path) || path.status != PathStatus::Found;
    });
    const std::size_t count = std::min(tripsPerMap, candidates.size());
    for (std::size_t index = 0; index < count; ++index)
        bench.trips.push_back(candidates[index * candidates.size() / count]);
}

} // namespace

Result<std::vector<BenchMap>> loadBenchMaps(const std::vector<std::string>& paths) {
    std::vector<BenchMap> maps = paths.empty() ? generatedMaps() : std::vector<BenchMap>();
    for (BenchMap& bench : maps)
        chooseTrips(bench, randomTrips(bench.map.world()));
    std::vector<std::filesystem::path> files;
    for (const std::string& path : paths) {
        if (!std::filesystem::is_directory(path))
            files.emplace_back(path);
        else
            for (const auto& entry : std::filesystem::directory_iterator(path))
                if (entry.path().extension() == ".map")
                    files.push_back(entry.path());
    }
    std::ranges::sort(files);
    for (const std::filesystem::path& file : files) {
        const auto loaded = loadMap(file);
        if (!loaded)
            return loaded.error();
        BenchMap& bench = maps.emplace_back(BenchMap{file.stem().string(), loaded->map, {}, file.parent_path()});
        const std::vector<Segment> listed = scenarioTrips(file.string() + ".scen");
        chooseTrips(bench, listed.empty() ? randomTrips(bench.map.world()) : listed);
        if (bench.trips.empty())
            return Error{file.string(), {}, "has too little open ground for a benchmark"};
    }
    if (maps.empty())
        return Error{paths.front(), {}, "holds no .map file"};
    return maps;
}

std::vector<Cell> cellsJoinedTo(const Map& map, Vec2 origin) {
    const World world = bakeOnDemand(map);
    const CostGrid& grid = world.costGrid(map.worldIndex(), 0);
    std::vector<bool> isSeen(static_cast<std::size_t>(grid.width()) * grid.height());
    std::vector cells{cellAt(origin, 1)};
    isSeen[grid.indexOf(cells.front())] = true;
    for (std::size_t next = 0; next < cells.size(); ++next)
        for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
            if (const Cell cell{cells[next].x + dx, cells[next].y + dy};
                grid.isOpen(cell) && !isSeen[grid.indexOf(cell)]) {
                isSeen[grid.indexOf(cell)] = true;
                cells.push_back(cell);
            }
    return cells;
}

std::vector<Segment> crowdTrips(const Map& map, Vec2 origin, std::size_t count) {
    std::vector<Cell> cells = cellsJoinedTo(map, origin);
    Random random(1);
    std::vector<Segment> trips(std::min(count, cells.size() / 4));
    for (Vec2 Segment::*end : {&Segment::a, &Segment::b})
        for (std::size_t index = 0; index < trips.size(); ++index) {
            std::swap(cells[index], cells[index + random.below(static_cast<int>(cells.size() - index))]);
            trips[index].*end = centreOf(cells[index], 1);
        }
    return trips;
}

Vec2 mainlandOf(const BenchMap& subject) {
    return std::ranges::max(subject.trips, {}, [](const Segment& trip) { return distance(trip.a, trip.b); }).a;
}

World worldWithTrips(Map map, std::span<const Segment> trips) {
    for (const Segment& trip : trips)
        map.agents.push_back({std::to_string(map.agents.size()), "", Place::inWorld(trip.a), Place::inWorld(trip.b)});
    return bake(map);
}

Map withPatrols(const BenchMap& subject, std::size_t count) {
    Map map = subject.map;
    for (const Segment& trip : crowdTrips(map, mainlandOf(subject), count)) {
        const Behaviour patrol{BehaviourKind::Patrol, {{Place::inWorld(trip.b)}, {Place::inWorld(trip.a)}}};
        map.agents.push_back(
            {.id = std::to_string(map.agents.size()), .start = Place::inWorld(trip.a), .behaviour = patrol});
    }
    return map;
}

const BenchMap& namedOrLargest(const std::vector<BenchMap>& maps, std::string_view name) {
    const auto named = std::ranges::find(maps, name, &BenchMap::name);
    return named != maps.end() ? *named : *std::ranges::max_element(maps, {}, [](const BenchMap& subject) {
        return subject.map.world().cells.width() * subject.map.world().cells.height();
    });
}

} // namespace waywright::bench
