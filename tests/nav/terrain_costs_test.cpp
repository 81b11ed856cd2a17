#include "asking.h"
#include "oracles/town.h"
#include "support/grids.h"

namespace waywright {
namespace {

using oracle::FreeSpace;

void expectNearCheapest(const World& world, const FreeSpace& space, const PathQuery& query) {
    const Path path = ask(world, query);
    const double lattice = oracle::latticeCost(space, query.from.at, query.to.at, *query.who.radius, 0.25);
    if (lattice < infinity) {
        ASSERT_EQ(path.status, PathStatus::Found);
        EXPECT_LE(path.cost, 1.03 * lattice + 0.02) << query.who.agent; // The lattice reads costs from a raster.
    }
    ASSERT_EQ(path.legs.size(), 1U);
    EXPECT_EQ(oracle::faultOfLeg(space, path.legs[0], *query.who.radius), "");
    const double walked = space.costAlong(path.legs[0].points);
    if (walked < infinity) {
        EXPECT_NEAR(path.cost, walked, 0.01 * walked + 0.02);
    }
}

TEST(TerrainCosts, PathsAreWithinThreePerCentOfALatticeSearch) {
    for (const std::size_t type : {oracle::Pedestrian, oracle::Cyclist, oracle::Swimmer, oracle::Climber})
        forRandomQueries(5, 3, expectNearCheapest, oracle::randomTerrain, type);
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
