#include "asking.h"
#include "oracles/lattice.h"
#include "oracles/town.h"
#include "support/grids.h"

namespace waywright {
namespace {

using oracle::FreeSpace;

/// `known` is the cost of some real path.
void expectNearCheapest(const World& world, const FreeSpace& space, PathQuery query, double known) {
    const Path fast = ask(world, query);
    ASSERT_EQ(fast.status, PathStatus::Found);
    EXPECT_LE(fast.cost, 1.03 * known);
    query.mode = PathMode::Shortest;
    const Path best = ask(world, query);
    EXPECT_LE(best.cost, fast.cost);
    EXPECT_LE(best.lowerBound, known + 1e-9);
    EXPECT_LE(fast.cost, 1.03 * best.cost);
    for (const Path* path : {&fast, &best})
        if (world.map().surfaces.size() == 1) {
            EXPECT_EQ(oracle::faultOfLeg(space, path->legs[0], query.who.radius.value()), "");
            EXPECT_NEAR(path->cost, space.costAlong(path->legs[0].points), 0.003 * path->cost + 1e-3);
        }
}

/// Asks for trips both ways between points of a lattice. Returns how many it asked for.
int expectNearLattice(const Map& map, const Map& baked, std::size_t type, int seed, double radius) {
    const World world = bake(baked);
    const FreeSpace space(map, 0, type);
    const oracle::Lattice lattice(space, radius);
    const std::vector<Vec2>& points = lattice.points();
    Random random(seed);
    int asked = 0;
    for (int starts = 0; starts < 3 && !points.empty(); ++starts) {
        const std::size_t start = random.below(points.size());
        const std::vector<double> costs = lattice.costsFrom(start);
        for (int goals = 0; goals < 8; ++goals)
            if (const std::size_t goal = random.below(points.size()); costs[goal] < infinity)
                for (PathQuery query :
                     {between(points[start], points[goal], radius), between(points[goal], points[start], radius)}) {
                    query.who.agent = map.agentTypes[type].id;
                    SCOPED_TRACE(describe(seed, query));
                    expectNearCheapest(world, space, query, costs[goal]);
                    ++asked;
                }
    }
    return asked;
}

double radiusFor(int seed) {
    Random random(~seed);
    return std::array{0.3, 0.45, 0.5, random.between(0.02, 0.5), random.between(0.3, 1.1)}[seed % 5];
}

TEST(TerrainCosts, DiscsAreWithinThreePerCentOfALatticeOnNoiseBlobsAndRoads) {
    int asked = 0;
    for (int seed = 0; seed < oracle::trials(72) && !HasFailure(); ++seed) {
        const Map map = oracle::randomCosts(seed);
        asked += expectNearLattice(map, map, oracle::Pedestrian, seed, radiusFor(seed));
    }
    EXPECT_GT(asked, oracle::trials(2500));
}

TEST(TerrainCosts, PointsAreWithinThreePerCentOfALattice) {
    for (int seed = 0; seed < oracle::trials(12) && !HasFailure(); ++seed) {
        const Map map = oracle::randomCosts(seed);
        EXPECT_GT(expectNearLattice(map, map, oracle::Pedestrian, seed, 0), 0);
    }
}

TEST(TerrainCosts, EachAgentTypeIsWithinThreePerCentOfALatticeAmongCliffsAndAcrossSeams) {
    int asked = 0;
    for (int seed = 0; seed < oracle::trials(24) && !HasFailure(); ++seed) {
        const std::size_t type =
            std::array{oracle::Pedestrian, oracle::Cyclist, oracle::Swimmer, oracle::Climber}[seed % 4];
        const Map map = seed % 3 == 0   ? oracle::randomCliffsAndTerrain(seed)
                        : seed % 3 == 1 ? oracle::randomTerrain(seed)
                                        : oracle::randomCosts(seed);
        asked +=
            expectNearLattice(map, seed % 3 == 0 ? map : oracle::cutIntoLots(map, seed), type, seed, radiusFor(seed));
    }
    EXPECT_GT(asked, oracle::trials(600));
}

TEST(TerrainCosts, ACyclistUsesAStreetThatBeginsAtAWall) {
    Map map = Map::blank(40, 40);
    oracle::addShape(map.editWorld(), oracle::Street, {{0, 38}, {38, 0}, {40, 0}, {40, 2}, {2, 40}, {0, 40}});
    PathQuery query = between({1.5, 34.5}, {38.5, 1.5}, 0.4);
    query.who.agent = "cyclist";
    const double known = FreeSpace(map, 0, oracle::Cyclist).costAlong({{1.5, 34.5}, {3, 35}, {38.5, 1.5}});
    EXPECT_LE(ask(bake(map), query).cost, 1.03 * known);
}

TEST(TerrainCosts, ALineAlongABorderPaysForTheCheaperSideOfEachPart) {
    const World world = bake(oracle::mapOf({"#.", ":.", ".=", ":.", "#."}));
    EXPECT_NEAR(*Navigator().costAlong(world, {.radius = 0}, {0, {1, 0}}, {1, 5}), 1 + 0.7 + 0.8 + 0.7 + 1, 1e-9);
    EXPECT_NEAR(*Navigator().costAlong(world, {.radius = 0}, {0, {1, 5}}, {1, 0}), 1 + 0.7 + 0.8 + 0.7 + 1, 1e-9);
}

TEST(TerrainCosts, ShortRoutesAlongARoadsEdgeHaveNoKink) {
    const World world = bake(oracle::Town(10).map);
    // Each costs 4 to 5% too much if it veers over the edge of the footpath and back.
    for (const Segment trip : {Segment{{96.2029, 150.38}, {97.8318, 166.186}}, Segment{{2.24337, 199.325}, {1, 186.84}},
                               Segment{{287.348, 64.6312}, {295.933, 65.2505}}}) {
        PathQuery query{.from = Place::inWorld(trip.a), .to = Place::inWorld(trip.b)};
        const double fast = ask(world, query).cost;
        query.mode = PathMode::Shortest;
        EXPECT_LE(fast, 1.03 * ask(world, query).cost) << trip.a.x;
    }
}

TEST(TerrainCosts, LandmarksDoNotMisleadLongRoutesOverLongRoads) {
    const oracle::Town town(5);
    const World world = bake(town.map);
    Random random(1);
    for (int found = 0; found < 60;) {
        PathQuery query = town.randomQuery(random);
        if (!query.to.surface.empty() || distance(query.from.at, query.to.at) < 48)
            continue;
        const Path fast = ask(world, query);
        query.mode = PathMode::Shortest;
        EXPECT_LE(fast.cost, 1.03 * ask(world, query).cost) << describe(1, query);
        found += fast.status == PathStatus::Found ? 1 : 0;
    }
}

TEST(TerrainCosts, LandmarksAndTheBareWorldDoNotMisleadOnAnyCosts) {
    for (int seed = 0; seed < oracle::trials(12) && !HasFailure(); ++seed) {
        Map map = oracle::randomCosts(seed, 40);
        Random random(seed);
        const auto anyPoint = [&] { return Vec2{random.between(0, 40), random.between(0, 40)}; };
        for (int crates = seed % 2 == 0 ? 0 : 250; crates > 0; --crates)
            oracle::addShape(map.editWorld(), oracle::Wall, oracle::randomPolygon(random, anyPoint(), 0.8, false));
        const World world = bake(map);
        for (int count = 0; count < 15; ++count) {
            const Vec2 from = anyPoint();
            PathQuery query = between(from, lerp(from, anyPoint(), random.between(0.1, 1)), count % 3 == 0 ? 0 : 0.3);
            if (count % 5 == 0)
                query.who.costs = {{"ground", random.between(0.05, 3)}};
            const Path fast = ask(world, query);
            query.mode = PathMode::Shortest;
            EXPECT_LE(fast.cost, 1.03 * ask(world, query).cost) << describe(seed, query);
        }
    }
}

TEST(TerrainCosts, AMapInPixelsCostsTheSameAsInCells) {
    for (int seed = 11; seed < 12 * oracle::trials(10) && !HasFailure(); seed += 12) {
        Map map = oracle::randomCosts(seed, 24);
        Random random(seed);
        const auto anyPoint = [&] { return Vec2{random.between(0, 24), random.between(0, 24)}; };
        for (int crates = 0; crates < 60; ++crates)
            oracle::addShape(map.editWorld(), oracle::Wall, oracle::randomPolygon(random, anyPoint(), 0.8, false));
        const World cells = bake(map);
        constexpr double pixelsPerCell = 100;
        map.editWorld().cellSize = pixelsPerCell;
        for (std::size_t shape = 0; shape < map.world().shapes.size(); ++shape)
            for (Vec2& corner : map.editWorld().shapes.edit(shape).polygon)
                corner = corner * pixelsPerCell;
        const World pixels = bake(map);
        for (int count = 0; count < 20; ++count) {
            const PathQuery query = between(anyPoint(), anyPoint(), 0.3);
            const double cost = ask(cells, query).cost;
            const Path scaled = ask(pixels, between(query.from.at * pixelsPerCell, query.to.at * pixelsPerCell, 30));
            EXPECT_NEAR(scaled.cost / pixelsPerCell, cost, 0.03 * cost) << describe(seed, query);
        }
    }
}

TEST(TerrainCosts, ACyclistJoinsARoadAtTheCriticalAngle) {
    Map map = Map::blank(40, 8);
    oracle::addShape(map.editWorld(), oracle::Street, cornersOf({{0, 0}, {40, 2}}));
    PathQuery query = between({2, 6}, {38, 6}, 0);
    query.who.agent = "cyclist";
    const Path path = ask(bake(map), query);
    const double cheapest = 36 * 0.4 + 2 * 4 * std::sqrt(1 - 0.4 * 0.4);
    EXPECT_NEAR(path.cost, cheapest, 0.005 * cheapest);
    ASSERT_EQ(path.terrains.size(), 2U);
    EXPECT_NEAR(path.terrains[0].cost + path.terrains[1].cost, path.cost, 1e-6);
}

TEST(TerrainCosts, ASwimmerIsToldWhereToSwimAndAPedestrianWhyItCannot) {
    const World world = bake(oracle::mapOf({"..~~..", "..~~.."}));
    PathQuery query = between({1, 1}, {5, 1}, 0.3);
    EXPECT_EQ(ask(world, query).reason.kind, ReasonKind::Terrain);
    query.who.agent = "swimmer";
    const Path path = ask(world, query);
    EXPECT_NEAR(path.cost, 2 + 2 * 3, 1e-3);
    const Leg& leg = path.legs[0];
    EXPECT_EQ(leg.mode, "walk");
    ASSERT_EQ(leg.modeChanges.size(), 2U);
    EXPECT_EQ(leg.modeChanges[0].mode, "swim");
    EXPECT_THAT(leg.modeChanges[0].at, IsAt(Vec2{2, 1}));
    EXPECT_NEAR(leg.modeChanges[1].distance, 3, 1e-3);
}

TEST(TerrainCosts, OnlyAClimberGetsUpACliff) {
    const World world = bake(sculptedMap(8, 2, [](int x, int) { return x < 4 ? 0 : 5; }));
    PathQuery query = between({1, 1}, {7, 1}, 0.3);
    EXPECT_EQ(ask(world, query).status, PathStatus::Partial);
    query.who.agent = "climber";
    const Path path = ask(world, query);
    ASSERT_EQ(path.status, PathStatus::Found);
    EXPECT_EQ(path.legs[0].heights.front(), 0);
    EXPECT_EQ(path.legs[0].heights.back(), 5);
}

} // namespace
} // namespace waywright
