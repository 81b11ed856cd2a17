#include "crowd/crowd_fixtures.h"
#include "oracles/crowd_maps.h"
#include "oracles/town.h"
#include "support/agents_apart.h"

#include <waywright/formats/map_file.h>

namespace waywright {
namespace {

/// Runs until all have arrived or the time is up. It fails as soon as anyone is stuck or cut off.
testing::AssertionResult flowsFor(Crowd& crowd, double seconds) {
    while (crowd.seconds() < seconds && !crowd.allArrived()) {
        crowd.advanceSeconds(0.5);
        for (const CrowdAgent& agent : crowd.agents())
            if (agent.state == AgentState::Stuck || agent.state == AgentState::CutOff)
                return testing::AssertionFailure()
                       << agent.id << " is " << describe(agent) << " after " << crowd.seconds() << " s";
    }
    return testing::AssertionSuccess();
}

void expectAllArrive(Map (*make)(int), int seeds, double seconds) {
    for (int seed = 0; seed < oracle::trials(seeds); ++seed) {
        SCOPED_TRACE(seed);
        Crowd crowd = valueOf(Crowd::create(bake(make(seed))));
        const testing::AssertionResult flows = flowsFor(crowd, seconds);
        EXPECT_TRUE(flows);
        EXPECT_TRUE(!flows || MeshChecker(crowd).allArriveWithin(0));
    }
}

/// Adds people who wander for ever between a few places each, all of which they can reach and leave.
template <class RandomPlace>
void addErrands(Crowd& crowd, const Place& square, std::size_t count, Random random, RandomPlace randomPlace) {
    Navigator navigator;
    Path path;
    const auto leads = [&](const Place& from, const Place& to) {
        return navigator.findPath(crowd.world(),
                                  {.from = from, .to = to, .mode = PathMode::Exists, .waitForPortals = true}, path) &&
               path.status == PathStatus::Found;
    };
    const auto usablePlace = [&] {
        for (;;)
            if (Place place = randomPlace(random); leads(square, place) && leads(place, square))
                return place;
    };
    for (std::size_t added = 0; added < count;) {
        Behaviour errands{BehaviourKind::Wander};
        for (int stop = 0; stop < 6; ++stop)
            errands.stops.push_back({usablePlace(), random.between(0, 8)});
        added +=
            addApart(crowd, {.id = "errand-" + std::to_string(added), .start = usablePlace(), .behaviour = errands})
                ? 1
                : 0;
    }
}

TEST(Soak, Mazes) {
    expectAllArrive(oracle::randomMaze, 100, 600);
}

TEST(Soak, Lifts) {
    expectAllArrive(oracle::randomLift, 40, 1200);
}

TEST(Soak, Ferries) {
    expectAllArrive(oracle::randomFerry, 40, 1200);
}

TEST(Soak, Streets) {
    expectAllArrive(oracle::randomStreets, 12, 600);
}

TEST(Soak, CarsThatTurnEveryWayAtANarrowCrossroadsKeepInLane) {
    Map map = Map::blank(65, 65);
    oracle::addShape(map.editWorld(), oracle::Street, cornersOf({{0, 30}, {65, 35}}));
    oracle::addShape(map.editWorld(), oracle::Street, cornersOf({{30, 0}, {35, 65}}));
    const std::array<Vec2, 4> inward{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const auto laneAt = [](Vec2 arm, double side) {
        return Place::inWorld(Vec2{32.5, 32.5} - arm * 30 + perpendicular(arm) * side);
    };
    Random random(1);
    for (const Vec2 from : inward)
        for (const Vec2 to : inward)
            if (from != to)
                map.spawners.push_back({.id = std::to_string(map.spawners.size()),
                                        .type = "car",
                                        .start = laneAt(from, 1.25),
                                        .goal = laneAt(to, -1.25),
                                        .delay = random.between(0, 12),
                                        .interval = 12,
                                        .count = 6});
    Crowd crowd = valueOf(Crowd::create(bake(map), onMesh));
    ASSERT_TRUE(flowsFor(crowd, 150));
    EXPECT_EQ(crowd.departed().size(), 72);
    for (const CrowdAgent& agent : crowd.departed())
        EXPECT_LT(agent.effort.length, 70) << agent.id;
}

TEST(Soak, Towns) {
    const oracle::Town town(2);
    const World world = bake(town.map);
    for (int seed = 0; seed < oracle::trials(2); ++seed) {
        SCOPED_TRACE(seed);
        Crowd crowd = valueOf(Crowd::create(world));
        addErrands(crowd, Place::inWorld({1, 1}), 200, Random(seed),
                   [&](Random& random) { return town.randomQuery(random).to; });
        ASSERT_TRUE(flowsFor(crowd, 600));
        for (const CrowdAgent& agent : crowd.agents())
            EXPECT_GE(agent.arrivals, 3) << agent.id;
    }
}

TEST(Soak, AnHourOfErrandsInHarbourTown) {
    Map map = valueOf(loadMap(WAYWRIGHT_SOURCE_DIR "/maps/harbour-town.wwmap")).map;
    map.agents = {};
    const World world = bake(map);
    for (int seed = 0; seed < oracle::trials(1); ++seed) {
        SCOPED_TRACE(seed);
        Crowd crowd = valueOf(Crowd::create(world));
        // Half of the places are indoors.
        addErrands(crowd, Place::inWorld({44, 33.5}), 300, Random(seed), [&](Random& random) {
            const Surface& drawn = map.surfaces[random.below(static_cast<int>(map.surfaces.size()))];
            const Surface& surface = random.chance(0.5) || drawn.moves() ? map.world() : drawn;
            const Vec2 size = surface.gridBounds().max;
            return Place{surface.id, {random.between(0, size.x), random.between(0, size.y)}};
        });
        ASSERT_TRUE(flowsFor(crowd, 3600));
        for (const CrowdAgent& agent : crowd.agents())
            EXPECT_GE(agent.arrivals, 10) << agent.id;
    }
}

} // namespace
} // namespace waywright
