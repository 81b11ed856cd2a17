#include "asking.h"
#include "oracles/lattice.h"
#include "oracles/town.h"

#include <waywright/bake/live_world.h>
#include <waywright/nav/search_trace.h>
#include <waywright/navmesh/roadmap.h>
#include <waywright/navmesh/world_data.h>

namespace waywright {
namespace {

bool hasRoadmap(const World& world) {
    const detail::Landmarks* const landmarks = world.data().landmarksOf(0);
    return landmarks && landmarks->roadmap();
}

/// Roads of any width and slant among buildings and crates, with enough triangles for a roadmap.
Map randomRoads(int seed, int size) {
    Random random(seed + 7000);
    Map map = Map::blank(size, size);
    map.agentTypes.resize(1);
    map.agentTypes[0].radius = std::array{0.3, 0.5, 0.02, random.between(0.05, 0.8)}[seed % 4];
    constexpr std::array<TerrainIndex, 3> paved{oracle::Footpath, oracle::Street, oracle::ShallowWater};
    constexpr std::array<std::array<double, 3>, 3> costs{{{0.7, 0.8, 1.5}, {0.3, 0.5, 2.5}, {0.05, 0.6, 1000}}};
    for (std::size_t index = 0; index < paved.size(); ++index)
        map.terrains[paved[index]].costs = {{"walk", costs[seed % 3][index]}};
    const auto anyPoint = [&] { return Vec2{random.between(0, size), random.between(0, size)}; };
    for (int count = 0; count < 6; ++count) {
        const Segment road{anyPoint(), anyPoint()};
        const Vec2 aside = perpendicular(normalized(road.b - road.a)) * random.between(0.2, 2);
        oracle::addShape(map.editWorld(), paved[count % 3],
                         {road.a - aside, road.b - aside, road.b + aside, road.a + aside});
    }
    for (int count = 0; count < 4; ++count) {
        const Cell corner{random.below(size - 5), random.below(size - 3)};
        for (int cell = 0; cell < 15; ++cell)
            map.editWorld().cells.set({corner.x + cell % 5, corner.y + cell / 5}, oracle::Wall);
    }
    for (int count = 0; count < 50; ++count)
        oracle::addShape(map.editWorld(), oracle::Wall, oracle::randomPolygon(random, anyPoint(), 0.7, false));
    return map;
}

/// Open ground with these shapes, and with enough distant posts for a roadmap.
World withShapes(std::initializer_list<std::pair<TerrainIndex, Polygon>> shapes, double streetCost) {
    Map map = Map::blank(170, 100);
    map.agentTypes.resize(1);
    map.terrains[oracle::Street].costs = {{"walk", streetCost}};
    for (int post = 0; post < 150; ++post)
        map.editWorld().cells.set({110 + 5 * (post % 10), 5 + 5 * (post / 10)}, oracle::Wall);
    for (const auto& [terrain, polygon] : shapes)
        oracle::addShape(map.editWorld(), terrain, polygon);
    World world = bake(map);
    EXPECT_TRUE(hasRoadmap(world));
    return world;
}

struct Traced {
    Path path;
    bool usesRoadmap = false;
    bool usesWavefront = false;
};

Traced askTraced(const World& world, const PathQuery& query) {
    Traced traced;
    SearchTrace trace;
    EXPECT_TRUE(Navigator().tracePath(world, query, traced.path, trace));
    for (const MeshEvent& event : trace.mesh) {
        traced.usesRoadmap = traced.usesRoadmap || event.kind == MeshEvent::Kind::Hopped;
        traced.usesWavefront = traced.usesWavefront || event.kind == MeshEvent::Kind::Spread;
    }
    return traced;
}

void expectNearShortest(const World& world, PathQuery query, int seed) {
    const Path fast = ask(world, query);
    query.mode = PathMode::Shortest;
    const Path best = ask(world, query);
    EXPECT_EQ(fast.status, best.status) << describe(seed, query);
    if (best.status == PathStatus::Found) {
        EXPECT_LE(fast.cost, 1.03 * best.cost) << describe(seed, query);
    }
}

TEST(Roadmap, PathsAreWithinThreePerCentOfALatticeAndKeepClearOfWalls) {
    int byRoadmap = 0;
    for (int seed = 0; seed < oracle::trials(5) && !HasFailure(); ++seed) {
        const Map map = randomRoads(seed, 32);
        const World world = bake(map);
        const double radius = map.agentTypes[0].radius;
        const oracle::FreeSpace space(map, 0, 0);
        const oracle::Lattice lattice(space, radius);
        Random random(seed);
        for (int starts = 0; starts < 3; ++starts) {
            const std::size_t start = random.below(lattice.points().size());
            const std::vector<double> costs = lattice.costsFrom(start);
            for (int goals = 0; goals < 30; ++goals) {
                const std::size_t goal = random.below(costs.size());
                if (costs[goal] == infinity)
                    continue;
                PathQuery query = between(lattice.points()[start], lattice.points()[goal], radius);
                if (goals % 2 == 0)
                    std::swap(query.from, query.to);
                SCOPED_TRACE(describe(seed, query));
                const Traced traced = askTraced(world, query);
                ASSERT_EQ(traced.path.status, PathStatus::Found);
                EXPECT_LE(traced.path.cost, 1.03 * costs[goal]);
                EXPECT_EQ(oracle::faultOfLeg(space, traced.path.legs[0], radius), "");
                byRoadmap += traced.usesRoadmap && !traced.usesWavefront ? 1 : 0;
            }
        }
    }
    EXPECT_GT(byRoadmap, 100);
}

TEST(Roadmap, ShortTripsAmongVergesAndFencesAreWithinThreePerCentOfTheShortestMode) {
    for (int seed = 0; seed < oracle::trials(8) && !HasFailure(); ++seed) {
        Map map = randomRoads(seed, 40);
        Random random(seed);
        const auto anyPoint = [&] { return Vec2{random.between(0, 40), random.between(0, 40)}; };
        for (int count = 0; count < 12; ++count) {
            const Vec2 from = anyPoint();
            const Vec2 run = normalized(anyPoint() - from) * (count % 2 == 0 ? 8 : 25);
            const Vec2 aside = perpendicular(normalized(run)) * random.between(0.01, 0.5);
            oracle::addShape(map.editWorld(),
                             count % 2 == 0   ? oracle::Wall
                             : count % 4 == 1 ? oracle::Footpath
                                              : oracle::ShallowWater,
                             {from, from + run, from + run + aside, from + aside});
        }
        const World world = bake(map);
        for (int count = 0; count < 150; ++count) {
            const Vec2 from = anyPoint();
            expectNearShortest(world, between(from, lerp(from, anyPoint(), 0.4), map.agentTypes[0].radius), seed);
        }
    }
}

TEST(Roadmap, APathJoinsARoadWhereItComesOutOfAWall) {
    const World world = withShapes({{oracle::Street, {{99.3, 70.3}, {100, 67.3}, {60, 46.3}, {60, 49.7}}},
                                    {oracle::Wall, cornersOf({{70, 52}, {90, 65}})}},
                                   0.05);
    EXPECT_LT(ask(world, between({92.5, 66}, {86, 65.5}, 0.3)).cost, 1.03 * 3.91);
}

TEST(Roadmap, APathLeavesARoadAtAnySlantToGoRoundAFence) {
    const World world = withShapes({{oracle::Footpath, cornersOf({{83.5, 0}, {84, 100}})},
                                    {oracle::Wall, cornersOf({{82.75, 84}, {83, 91}})},
                                    {oracle::Wall, cornersOf({{76.5, 84}, {83, 84.25}})},
                                    {oracle::Wall, cornersOf({{76, 90.75}, {83, 91}})}},
                                   0.5);
    EXPECT_LT(ask(world, between({86.578, 98.154}, {78.188, 86.072}, 0.3)).cost, 1.03 * 18.43);
}

TEST(Roadmap, APathRunsStraightAlongAThinRoad) {
    const World world = withShapes({{oracle::Street, {{96, 72.03}, {96, 71.63}, {0, 62.31}, {0, 62.71}}}}, 0.3);
    for (const double until : {79.7, 90.2})
        EXPECT_LE(ask(world, between({35.5, 69.5}, {until, 79}, 0.3)).legs[0].points.size(), 5U);
}

TEST(Roadmap, ServesLargerRadiiRaisedCostsTollsAndManyGoals) {
    for (int seed = 0; seed < oracle::trials(9) && !HasFailure(); ++seed) {
        const Map map = seed % 2 == 0 ? randomRoads(seed, 40) : oracle::cutIntoLots(randomRoads(seed, 40), seed);
        const World world = bake(map);
        Random random(seed);
        const auto anyPoint = [&] { return Vec2{random.between(0, 40), random.between(0, 40)}; };
        for (int count = 0; count < 40; ++count) {
            PathQuery query = between(anyPoint(), anyPoint(), map.agentTypes[0].radius + (count % 5 == 0 ? 0.2 : 0));
            if (count % 5 == 1)
                query.who.costs = {{"footpath", random.chance(0.3) ? infinity : random.between(0.01, 3)}};
            if (count % 5 == 2)
                query.goals = {Place::inWorld(anyPoint()), Place::inWorld(anyPoint()), Place::inWorld(anyPoint())};
            if (count % 5 == 3)
                query.tolls = {{.at = lerp(query.from.at, query.to.at, 0.5), .radius = 0.5, .cost = 1e-3}};
            expectNearShortest(world, query, seed);
        }
    }
}

TEST(Roadmap, AnswersMostQueriesInATownWithoutAWavefront) {
    const oracle::Town town(3);
    const World world = bake(town.map);
    Random random(3);
    int byWavefront = 0;
    for (int found = 0; found < 300;) {
        const PathQuery query = town.randomQuery(random);
        if (const Traced traced = askTraced(world, query); traced.path.status == PathStatus::Found) {
            ++found;
            byWavefront += traced.usesWavefront ? 1 : 0;
            EXPECT_EQ(traced.path.cost, ask(world, query).cost);
            expectNearShortest(world, query, 3);
        }
    }
    EXPECT_LT(byWavefront, 30);
}

TEST(Roadmap, StaysRightWhileSmallObstaclesMoveAndGo) {
    const Map map = randomRoads(0, 40);
    LiveWorld live(map);
    Random random(1);
    const auto anyPoint = [&] { return Vec2{random.between(0, 40), random.between(0, 40)}; };
    for (std::size_t index = 6; index < map.world().shapes.size(); ++index) {
        ASSERT_TRUE(live.removeShape("world", map.world().shapes[index].id));
        if (index % 2 == 0) {
            ASSERT_TRUE(live.addShape("world", "moved" + std::to_string(index), "wall",
                                      oracle::randomPolygon(random, anyPoint(), 3, false)));
        }
        ASSERT_TRUE(hasRoadmap(live.snapshot()));
        for (int count = 0; count < 4; ++count)
            expectNearShortest(live.snapshot(), between(anyPoint(), anyPoint(), 0.3), 0);
    }
}

TEST(Roadmap, ACheapFloorLaidInAHouseBecomesAWayThrough) {
    const oracle::Town town(3);
    LiveWorld live(town.map);
    const PathQuery query{.from = Place::inWorld({42, 36.8}), .to = Place::inWorld({44.5, 47.5}), .who = {"cyclist"}};
    const double before = ask(live.snapshot(), query).cost;
    ASSERT_TRUE(live.addShape("house8", "ramp", "street", cornersOf({{0, 0}, {4.9, 8}})));
    EXPECT_FALSE(hasRoadmap(live.snapshot()));
    live.settle();
    EXPECT_TRUE(hasRoadmap(live.snapshot()));
    EXPECT_LT(ask(live.snapshot(), query).cost, before - 1);
    expectNearShortest(live.snapshot(), query, 0);
}

TEST(Roadmap, PaintedNoiseGetsNone) {
    EXPECT_FALSE(hasRoadmap(bake(oracle::randomCosts(0, 40))));
    EXPECT_TRUE(hasRoadmap(bake(randomRoads(0, 40))));
}

} // namespace
} // namespace waywright
