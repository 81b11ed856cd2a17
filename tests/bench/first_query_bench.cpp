#include "first_query_bench.h"

#include "measure.h"
#include "oracles/town.h"
#include "support/results.h"

#include <waywright/bake/bake.h>
#include <waywright/bake/live_world.h>
#include <waywright/formats/map_file.h>
#include <waywright/nav/navigator.h>
#include <waywright/navmesh/nav_file.h>
#include <waywright/runtime/game_world.h>

#include <numeric>

namespace waywright::bench {
namespace {

/// Times the same query on a new snapshot and again when it is warm.
class FirstQueries {
public:
    /// The trips are default queries of up to 30 cells that have a path.
    explicit FirstQueries(const Map& map) : map_(map), live_(map) {
        constexpr std::size_t tripCount = 41;
        const World world = live_.snapshot();
        const Box bounds = map.world().gridBounds();
        for (Random random(1); trips_.size() < tripCount;) {
            const Vec2 from{random.between(0, bounds.max.x), random.between(0, bounds.max.y)};
            const Vec2 step = Transform({{}, random.between(0, 360)}).rotate({random.between(3, 30), 0});
            const PathQuery query{Place::inWorld(from), Place::inWorld(from + step)};
            requireSuccess(navigator_.findPath(world, query, path_));
            if (path_.status == PathStatus::Found)
                trips_.push_back(query);
        }
    }

    /// Each sample starts with a new Navigator.
    std::string afterStart(const std::function<World()>& start) {
        constexpr std::size_t samples = 5;
        std::vector<Times> times;
        for (const PathQuery& trip : std::span(trips_).first(samples)) {
            Navigator navigator;
            Path path;
            times.push_back(timesOf(navigator, start(), trip, path));
        }
        return summaryOf(times);
    }

    /// Nothing changes, but other work pushes the query's code and data out of the processor's nearer caches.
    std::string afterOtherWork() {
        std::vector<std::uint64_t> memory(1 << 20);
        return afterEach(PathMode::Fast, [&](Vec2) { std::partial_sum(memory.begin(), memory.end(), memory.begin()); });
    }

    std::string afterLoading() {
        const std::string file = detail::encodeNavFile(bake(map_).data());
        return afterStart([&] { return GameWorld::fromBytes(file)->snapshot(); });
    }

    std::string afterMoving(PathMode mode) {
        (void)live_.addShape("", "cart", "wall", cornersOf({{0, 0}, {1, 1}}));
        return afterEach(mode, [&](Vec2 at) {
            requireSuccess(live_.moveShape("", "cart", cornersOf(Box{at, at}.grown(0.4))));
        });
    }

    /// A lot that would overlap another is not placed.
    std::string afterPlacingALot() {
        return afterEach(PathMode::Fast, [&](Vec2 at) {
            (void)live_.removeSurface("kiosk");
            (void)live_.addSurface({.id = "kiosk", .kind = SurfaceKind::Lot, .pose = {at}, .cells = {1, 1}});
        });
    }

    std::string afterLocking() {
        std::size_t count = 0;
        return map_.portals.empty() ? "" : afterEach(PathMode::Fast, [&](Vec2) {
            const std::string& portal = map_.portals[count / 2 % map_.portals.size()].id;
            requireSuccess(live_.setLocks(portal, std::vector<std::string>(++count % 2, "pedestrian")));
        });
    }

    std::string afterPainting() {
        return afterEach(PathMode::Fast, [&](Vec2 at) {
            const Cell cell = cellAt(at, map_.world().cellSize);
            requireSuccess(live_.paint("", {cell.x, cell.y, cell.x + 1, cell.y + 1}, "wall"));
        });
    }

private:
    struct Times {
        double first;
        double warm;
    };

    static Times timesOf(Navigator& navigator, const World& world, const PathQuery& query, Path& path) {
        const auto time = [&] {
            const double start = threadSeconds();
            requireSuccess(navigator.findPath(world, query, path));
            return threadSeconds() - start;
        };
        return {time(), std::min({time(), time(), time()})};
    }

    /// The median ratio, and the median time of the first query in microseconds.
    static std::string summaryOf(std::span<const Times> samples) {
        std::vector<double> ratios;
        std::vector<double> firsts;
        for (const auto [first, warm] : samples) {
            ratios.push_back(first / warm);
            firsts.push_back(first);
        }
        return fixed(quantileOf(ratios, 0.5), 1) + "x (" + rounded(1e6 * quantileOf(firsts, 0.5)) + ")";
    }

    /// Makes an edit halfway along each trip, before asking for it.
    std::string afterEach(PathMode mode, const std::function<void(Vec2)>& edit) {
        std::vector<Times> times;
        for (PathQuery trip : trips_) {
            trip.mode = mode;
            edit(lerp(trip.from.at, trip.to.at, 0.5));
            times.push_back(timesOf(navigator_, live_.snapshot(), trip, path_));
        }
        return summaryOf(times);
    }

    Map map_;
    LiveWorld live_;
    std::vector<PathQuery> trips_;
    Navigator navigator_;
    Path path_;
};

void measureOn(const std::string& name, const Map& map) {
    FirstQueries queries(map);
    printRow({name, queries.afterOtherWork(), queries.afterLoading(), queries.afterStart([&] { return bake(map); }),
              queries.afterMoving(PathMode::Fast), queries.afterPlacingALot(), queries.afterLocking(),
              queries.afterPainting(), queries.afterMoving(PathMode::Exists)});
}

} // namespace

void measureFirstQueries(const BenchMap& grid) {
    printHead("The first query over a warm one (and its time, µs), after each change",
              {"Map", "No change", "Load", "Bake", "Move an obstacle", "Place a lot", "Lock", "Paint",
               "Move, then `exists`"});
    measureOn("town", oracle::Town(10).map);
    measureOn("tenfold town", oracle::Town(32).map);
    const Result<LoadedMap> harbour = loadMap(WAYWRIGHT_SOURCE_DIR "/maps/harbour-town.wwmap");
    requireSuccess(harbour);
    measureOn("harbour-town", harbour->map);
    measureOn(grid.name, grid.map);
}

} // namespace waywright::bench
