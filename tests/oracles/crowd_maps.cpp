#include "oracles/crowd_maps.h"

#include "oracles/random_maps.h"

namespace waywright::oracle {
namespace {

Map withPeople(Map map) {
    map.agentTypes = {{"man", 0.3, 1.4, {"walk"}}, {"child", 0.2, 1, {"walk"}}, {"ogre", 0.45, 1, {"walk"}}};
    map.crowd.solver = SolverKind::Mesh;
    return map;
}

/// Hands out places in a random order, none twice.
class Deck {
public:
    Deck(std::vector<Place> places, Random& random) : places_(std::move(places)) {
        for (std::size_t index = places_.size(); index > 1; --index)
            std::swap(places_[index - 1], places_[random.below(static_cast<int>(index))]);
    }
    Place deal() { return places_.at(next_++); }

private:
    std::vector<Place> places_;
    std::size_t next_ = 0;
};

std::vector<Place> cellsIn(const std::string& surface, Cell first, Cell last) {
    std::vector<Place> places;
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x)
            places.push_back({surface, centreOf({x, y}, 1)});
    return places;
}

/// Sends people from each district to another.
void addTravellers(Map& map, const std::vector<std::vector<Place>>& districts, int count, Random& random) {
    std::vector<Deck> starts;
    std::vector<Deck> goals;
    for (const std::vector<Place>& district : districts) {
        starts.emplace_back(district, random);
        goals.emplace_back(district, random);
    }
    const int types = random.chance(0.5) ? 1 : 3;
    const int size = static_cast<int>(districts.size());
    for (int index = 0; index < count; ++index) {
        const int from = random.below(size);
        const int to = size == 1 ? 0 : (from + 1 + random.below(size - 1)) % size;
        map.agents.push_back({"a" + std::to_string(index), map.agentTypes[random.below(types)].id, starts[from].deal(),
                              goals[to].deal()});
    }
}

Portal landing(std::string id, const Place& bank, const Place& deck, Vec2 halfSpan) {
    return {.id = std::move(id),
            .from = {bank.surface, {bank.at - halfSpan, bank.at + halfSpan}},
            .to = {deck.surface, {deck.at - halfSpan, deck.at + halfSpan}},
            .maxGap = 0.4};
}

/// Stops at each pose in turn, and goes back to the first.
Motion timetable(const std::vector<Pose>& stops, Random& random) {
    const double dwell = random.between(4, 9);
    const double ride = random.between(3, 9);
    Motion motion{.loop = true};
    double time = 0;
    for (const Pose& stop : stops) {
        motion.keys.push_back({time, stop.position, {}, stop.elevation});
        motion.keys.push_back({time + dwell, stop.position, {}, stop.elevation});
        time += dwell + ride;
    }
    motion.keys.push_back({time, stops.front().position, {}, stops.front().elevation});
    return motion;
}

} // namespace

Map randomMaze(int seed) {
    Random random(seed);
    const int rooms = 4 + random.below(5);
    std::vector rows(2 * rooms + 1, std::string(2 * rooms + 1, '#'));
    rows[1][1] = '.';
    for (std::vector<Cell> trail{{1, 1}}; !trail.empty();) {
        const Cell at = trail.back();
        std::vector<Cell> fresh;
        for (const Cell next : {Cell{at.x + 2, at.y}, {at.x - 2, at.y}, {at.x, at.y + 2}, {at.x, at.y - 2}})
            if (std::min(next.x, next.y) > 0 && std::max(next.x, next.y) < 2 * rooms && rows[next.y][next.x] == '#')
                fresh.push_back(next);
        if (fresh.empty()) {
            trail.pop_back();
            continue;
        }
        const Cell next = trail.emplace_back(fresh[random.below(static_cast<int>(fresh.size()))]);
        rows[next.y][next.x] = rows[(at.y + next.y) / 2][(at.x + next.x) / 2] = '.';
    }
    // One room of the middle opens every way, so there is always a place to pass.
    const int middle = rooms | 1;
    rows[middle].replace(middle - 1, 3, "...");
    rows[middle - 1][middle] = rows[middle + 1][middle] = '.';
    std::vector<Place> open = cellsIn("world", {0, 0}, {2 * rooms, 2 * rooms});
    std::erase_if(open, [&](const Place& place) { return rows[cellAt(place.at, 1).y][cellAt(place.at, 1).x] == '#'; });
    Map map = withPeople(mapOf(rows));
    addTravellers(map, {open}, 2 + random.below(rooms + 1), random);
    return map;
}

Map randomLift(int seed) {
    Random random(seed);
    Map map = withPeople(Map::blank(10, 10));
    const int side = 2 + random.below(2);
    Surface lift{"lift", SurfaceKind::Object, "world", {{10, 4}}, 1, {side, side}};
    const Vec2 halfSpan{0, random.chance(0.5) ? 0 : 0.6};
    const bool hasStairs = random.chance(0.3);
    std::vector<std::vector<Place>> storeys;
    std::vector<Pose> stops;
    for (int storey = 0, count = 2 + random.below(2); storey < count; ++storey) {
        const std::string id = storey == 0 ? "world" : "floor-" + std::to_string(storey);
        if (storey > 0)
            map.surfaces.push_back({id, SurfaceKind::Floor, "world", {.elevation = 4.0 * storey}, 1, {10, 10}});
        if (storey > 0 && hasStairs) {
            const Segment foot{{0.5, 1.0 + 8 * (storey % 2)}, {0.5, 1.0 + 8 * (storey % 2)}};
            map.portals.push_back({.id = "stairs-" + id,
                                   .kind = PortalKind::Stairs,
                                   .from = {storeys.back().front().surface, foot},
                                   .to = {id, foot},
                                   .cost = 12});
        }
        map.portals.push_back(landing("door-" + id, {id, {10, 5}}, {"lift", {0, 1}}, halfSpan));
        storeys.push_back(cellsIn(id, {2, 0}, {7, 9}));
        stops.push_back({.position = {10, 4}, .elevation = 4.0 * storey});
    }
    lift.motion = timetable(stops, random);
    if (random.chance(0.3))
        lift.capacity = 1 + random.below(3);
    map.surfaces.push_back(lift);
    addTravellers(map, storeys, 4 + random.below(14), random);
    return map;
}

Map randomFerry(int seed) {
    Random random(seed);
    Map map = withPeople(Map::blank(32, 30));
    addShape(map.editWorld(), DeepWater, cornersOf({{10, 0}, {22, random.chance(0.3) ? 29.0 : 30.0}}));
    for (int index = 0, count = 1 + random.below(2); index < count; ++index) {
        const std::string id = "ferry-" + std::to_string(index);
        const double y = 3 + 7 * index;
        const double length = 2 + random.below(4);
        Surface ferry{id, SurfaceKind::Object, "world", {{10, y}}, 1, {static_cast<int>(length), 2 + random.below(2)}};
        ferry.motion = timetable({{{10, y}}, {{22 - length, y}}}, random);
        map.surfaces.push_back(ferry);
        const Vec2 halfSpan{0, random.chance(0.5) ? 0 : 0.9};
        map.portals.push_back(landing(id + "-west", {"world", {10, y + 1}}, {id, {0, 1}}, halfSpan));
        map.portals.push_back(landing(id + "-east", {"world", {22, y + 1}}, {id, {length, 1}}, halfSpan));
    }
    addTravellers(map, {cellsIn("world", {0, 0}, {7, 12}), cellsIn("world", {24, 0}, {31, 12})}, 5 + random.below(36),
                  random);
    return map;
}

Map randomStreets(int seed) {
    Random random(seed);
    constexpr double size = 90;
    Map map = Map::blank(static_cast<int>(size), static_cast<int>(size));
    map.crowd.solver = SolverKind::Mesh;
    map.terrains[Street].costs.front().cost = 4;
    const double half = random.between(2.7, 4);
    const std::vector<double> axes = random.chance(0.5) ? std::vector{45.0} : std::vector{28.0, 62.0};
    // Each end of a street has a lane in and a lane out.
    std::vector<std::pair<Vec2, Vec2>> ends;
    for (const TerrainIndex terrain : {Footpath, Street})
        for (const double axis : axes) {
            const double reach = half + (terrain == Footpath ? 2 : 0);
            addShape(map.editWorld(), terrain, cornersOf({{0, axis - reach}, {size, axis + reach}}));
            addShape(map.editWorld(), terrain, cornersOf({{axis - reach, 0}, {axis + reach, size}}));
        }
    for (const double axis : axes)
        for (const auto& [middle, inward] : {std::pair<Vec2, Vec2>{{2, axis}, {1, 0}},
                                             {{size - 2, axis}, {-1, 0}},
                                             {{axis, 2}, {0, 1}},
                                             {{axis, size - 2}, {0, -1}}})
            ends.emplace_back(middle + perpendicular(inward) * (half / 2), middle - perpendicular(inward) * (half / 2));
    const int count = static_cast<int>(ends.size());
    for (int from = 0; from < count; ++from)
        map.spawners.push_back({.id = "stream-" + std::to_string(from),
                                .type = random.chance(0.2) ? "cyclist" : "car",
                                .start = Place::inWorld(ends[from].first),
                                .goal = Place::inWorld(ends[(from + 1 + random.below(count - 1)) % count].second),
                                .interval = random.between(2, 6),
                                .count = 12});
    for (int index = 0; index < 20; ++index) {
        const auto spot = [&](int block) {
            return Vec2{(block % 2 == 0 ? 5 : 75) + 0.7 * index, (block < 2 ? 5 : 72) + random.between(0, 12)};
        };
        const int from = random.below(4);
        map.agents.push_back({.id = "a" + std::to_string(index),
                              .start = Place::inWorld(spot(from)),
                              .goal = Place::inWorld(spot((from + 1 + random.below(3)) % 4))});
    }
    return map;
}

} // namespace waywright::oracle
