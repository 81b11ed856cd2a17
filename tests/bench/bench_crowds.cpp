#include "bench_crowds.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/map/cost_grid.h>

#include <numeric>

namespace waywright::bench {

std::vector<Segment> crowdTrips(const Map& map, Vec2 origin, std::size_t count) {
    const World world = bake(map);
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

Crowd startedCrowd(const World& world, const CrowdSettings& settings) {
    auto crowd = Crowd::create(world, settings);
    if (!crowd)
        throw std::runtime_error(crowd.error().message());
    return std::move(*crowd);
}

const BenchMap& namedOrLargest(const std::vector<BenchMap>& maps, std::string_view name) {
    const auto named = std::ranges::find(maps, name, &BenchMap::name);
    return named != maps.end() ? *named : *std::ranges::max_element(maps, {}, [](const BenchMap& subject) {
        return subject.map.world().cells.width() * subject.map.world().cells.height();
    });
}

} // namespace waywright::bench
