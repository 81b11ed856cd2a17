#include "asking.h"
#include "oracles/lattice.h"

namespace waywright {
namespace {

double nearestTo(const Path& path, Vec2 point) {
    return distanceToPolyline(path.legs[0].points, point);
}

TEST(Tolls, CloseADoorThatAFootpathRunsThrough) {
    const World world =
        bake(oracle::mapOf({".....#.....", ":::::::::::", ".....#.....", ".....#.....", "...........", ".....#....."}));
    for (const double radius : {0.0, 0.3})
        for (const Vec2 start : {Vec2{0.5, 1.5}, Vec2{4.6, 1.5}}) {
            PathQuery query = between(start, {10.5, 1.5}, radius);
            query.tolls = {{.at = {5.5, 1.5}, .radius = 1, .cost = 10000}};
            const Path round = ask(world, query);
            EXPECT_LT(nearestTo(round, {5.5, 4.5}), 0.6);
            EXPECT_LT(round.cost, 20);
            query.tolls[0].cost = 0.5;
            EXPECT_NEAR(ask(world, query).cost, 0.7 * (10.5 - start.x), 1e-6);
        }
}

TEST(Tolls, AreWalkedRoundInTheOpen) {
    const World world = bake(Map::blank(40, 40));
    PathQuery query = between({10, 20}, {30, 20}, 0.3);
    query.tolls = {{.at = {20, 20}, .radius = 5, .cost = 100}};
    const Path path = ask(world, query);
    EXPECT_GE(nearestTo(path, {20, 20}), 5 - 1e-6);
    const double tangentsAndArc = 2 * std::sqrt(75.0) + 10 * std::asin(0.5);
    EXPECT_NEAR(path.cost, tangentsAndArc, 0.01 * tangentsAndArc);
    query.tolls[0].cost = 2;
    EXPECT_NEAR(ask(world, query).cost, 20, 1e-6);
}

TEST(Tolls, AreNotDueOnATripInsideTheCircle) {
    PathQuery query = between({5, 20}, {11, 20}, 0.3);
    query.tolls = {{.at = {7, 20}, .radius = 5, .cost = 100}};
    EXPECT_NEAR(ask(bake(Map::blank(40, 40)), query).cost, 6, 1e-9);
}

TEST(Tolls, ThatCannotBeAvoidedDoNotSpoilTheRest) {
    Map map = Map::blank(40, 8);
    oracle::addShape(map.editWorld(), oracle::Street, cornersOf({{0, 0}, {40, 2}}));
    const World world = bake(map);
    PathQuery query = between({2, 6}, {38, 6}, 0.4);
    query.who.agent = "cyclist";
    const double free = ask(world, query).cost;
    query.tolls = {{.at = {20, 4}, .radius = 5, .cost = 1e6}};
    EXPECT_NEAR(ask(world, query).cost, free, 0.02 * free);
}

TEST(Tolls, PathsWithThemAreWithinThreePerCentOfALattice) {
    int avoided = 0;
    for (int seed = 0; seed < oracle::trials(24) && !HasFailure(); ++seed) {
        const Map map = seed % 4 == 0 ? oracle::randomObstacles(seed) : oracle::randomCosts(seed);
        const World world = bake(map);
        const double radius = seed % 5 == 0 ? 0 : 0.3;
        const oracle::Lattice lattice(oracle::FreeSpace(map), radius);
        const std::vector<Vec2>& points = lattice.points();
        Random random(seed);
        const Toll toll{.at = {random.between(3, 9), random.between(3, 9)},
                        .radius = random.between(0.5, 2.5),
                        .cost = random.between(1, 30)};
        const auto isClear = [&](Vec2 point) { return distance(point, toll.at) > 1.01 * toll.radius; };
        const auto tollOn = [&](const Segment& move, double scale) {
            const double rim = scale * toll.radius;
            return distance(move.a, toll.at) >= rim && distance(move, toll.at) < rim ? toll.cost : 0;
        };
        const std::size_t start = random.below(points.size());
        // The search keeps up to half a per cent farther away than it must.
        const std::vector<double> costs =
            lattice.costsFrom(start, [&](const Segment& move) { return tollOn(move, 1.005); });
        for (int goals = 0; goals < 20 && isClear(points[start]); ++goals) {
            const std::size_t goal = random.below(points.size());
            if (costs[goal] == infinity || !isClear(points[goal]))
                continue;
            PathQuery query = between(points[start], points[goal], radius);
            const bool wouldPay = nearestTo(ask(world, query), toll.at) < toll.radius;
            query.tolls = {toll};
            const Path path = ask(world, query);
            const bool pays = nearestTo(path, toll.at) < toll.radius - 1e-5;
            EXPECT_LE(path.cost + (pays ? toll.cost : 0), 1.03 * costs[goal]) << describe(seed, query);
            avoided += wouldPay && !pays ? 1 : 0;
        }
    }
    EXPECT_GT(avoided, 30);
}

} // namespace
} // namespace waywright
