#include "asking.h"
#include "oracles/lattice.h"
#include "oracles/town.h"

#include <numbers>

namespace waywright {
namespace {

Reach reachOf(const World& world, const PathQuery& query, double maxCost) {
    static Navigator navigator;
    Reach reach;
    const Result<> result = navigator.findReach(world, query, maxCost, reach);
    EXPECT_TRUE(result) << result.error().message();
    return reach;
}

Path fleeing(const World& world, const PathQuery& query, double maxCost) {
    static Navigator navigator;
    Path path;
    const Result<> result = navigator.findFleePath(world, query, maxCost, path);
    EXPECT_TRUE(result) << result.error().message();
    return path;
}

bool covers(const World& world, const Reach& reach, Vec2 inWorld) {
    return std::ranges::any_of(reach.areas, [&](const ReachedArea& area) {
        const Vec2 point = world.toWorld(area.surface).unapply(inWorld);
        return Box::around(area.corners).grown(1e-4).contains(point) &&
               (contains(area.corners, point) || distance(nearestOnBorder(area.corners, point), point) < 1e-4);
    });
}

TEST(Reach, IsADiscInTheOpen) {
    const Reach reach = reachOf(bake(Map::blank(100, 100)), between({40, 50}, {}, 0.3), 20);
    double total = 0;
    for (const ReachedArea& area : reach.areas) {
        total += std::abs(signedArea(area.corners));
        for (std::size_t index = 0; index < area.corners.size(); ++index)
            EXPECT_NEAR(area.costs[index], distance(area.corners[index], {40, 50}), 0.2);
    }
    EXPECT_NEAR(total, std::numbers::pi * 400, 12);
}

TEST(Reach, HoldsAllThatALatticeReachesAndNothingThatAPathCannot) {
    int inside = 0;
    int outside = 0;
    for (int seed = 0; seed < oracle::trials(24) && !HasFailure(); ++seed) {
        const Map map = seed % 5 == 0 ? oracle::randomObstacles(seed) : oracle::randomCosts(seed);
        const World world = bake(seed % 7 < 2 ? oracle::cutIntoLots(map, seed) : map);
        const double radius = std::array{0.3, 0.0, 0.3, 0.45, 0.7}[seed % 5];
        const oracle::Lattice lattice(oracle::FreeSpace(map), radius);
        const std::vector<Vec2>& points = lattice.points();
        Random random(seed);
        const std::size_t start = random.below(points.size());
        const std::vector<double> costs = lattice.costsFrom(start);
        const double maxCost = std::min(costs[random.below(points.size())], 500.0);
        PathQuery query = between(points[start], {}, radius, PathMode::Shortest);
        const Reach reach = reachOf(world, query, maxCost);
        for (int count = 0; count < 60; ++count) {
            const std::size_t goal = random.below(points.size());
            query.to.at = points[goal];
            if (!covers(world, reach, points[goal])) {
                EXPECT_GE(costs[goal], 0.98 * maxCost) << describe(seed, query);
                ++outside;
                continue;
            }
            const Path path = ask(world, query);
            EXPECT_EQ(path.status, PathStatus::Found) << describe(seed, query);
            EXPECT_LE(path.cost, 1.02 * maxCost) << describe(seed, query);
            ++inside;
        }
    }
    EXPECT_GT(inside, 300);
    EXPECT_GT(outside, oracle::trials(300));
}

TEST(Reach, GoesThroughDoorsUnlessLockedAndListsGoalsCheapestFirst) {
    const oracle::Town town(1);
    const World world = bake(town.map);
    PathQuery query = between({10, 4.5}, {}, 0.3);
    query.goals = {{"house0-upstairs", {1, 3.5}}, Place::inWorld({30, 30.5}), Place::inWorld({12, 4.5})};
    const auto reachesUpstairs = [&](const Reach& reach) {
        return std::ranges::count(reach.areas, world.findSurface("house0-upstairs"), &ReachedArea::surface) > 0;
    };
    const Reach open = reachOf(world, query, 15);
    EXPECT_TRUE(reachesUpstairs(open));
    ASSERT_EQ(open.goals.size(), 2U);
    EXPECT_EQ(open.goals[0].goal, 2U);
    EXPECT_EQ(open.goals[1].goal, 0U);
    const double upstairs = ask(world, {.from = query.from, .to = query.goals[0]}).cost;
    EXPECT_NEAR(open.goals[1].cost, upstairs, 0.02 * upstairs);
    query.lock = {"house0"};
    EXPECT_FALSE(reachesUpstairs(reachOf(world, query, 15)));
}

TEST(Reach, RefusesABadCostAndExplainsABlockedStart) {
    const World world = bake(oracle::mapOf({".#"}));
    Reach reach;
    EXPECT_FALSE(Navigator().findReach(world, between({0.5, 0.5}, {}, 0.3), -1, reach));
    reach = reachOf(world, between({1.5, 0.5}, {}, 0.3), 5);
    EXPECT_EQ(reach.status, PathStatus::Invalid);
    EXPECT_EQ(reach.reason.kind, ReasonKind::StartBlocked);
}

TEST(Flee, RunsStraightAwayInTheOpen) {
    const Path path = fleeing(bake(Map::blank(100, 100)), between({50, 50}, {45, 50}, 0.3), 20);
    ASSERT_EQ(path.status, PathStatus::Found);
    EXPECT_LE(path.cost, 20);
    EXPECT_GT(distance(path.legs[0].points.back(), {45, 50}), 24.5);
}

TEST(Flee, NeverRunsPastTheThreat) {
    const Path path = fleeing(bake(Map::blank(60, 1)), between({3, 0.5}, {6, 0.5}, 0.3), 50);
    ASSERT_EQ(path.status, PathStatus::Found);
    EXPECT_NEAR(path.legs[0].points.back().x, 0.3, 0.01);
}

TEST(Flee, KeepsItsDistanceFromAThreatThatCannotGetToIt) {
    const Path path = fleeing(bake(oracle::mapOf({"..#........"})), between({4, 0.5}, {1, 0.5}, 0.3), 5);
    EXPECT_NEAR(path.legs[0].points.back().x, 9, 0.1);
}

TEST(Flee, EndsAboutAsFarFromTheThreatAsALatticeCan) {
    int asked = 0;
    for (int seed = 0; seed < oracle::trials(24) && !HasFailure(); ++seed) {
        const Map map = seed % 5 == 0 ? oracle::randomObstacles(seed) : oracle::randomCosts(seed);
        const World world = bake(map);
        const oracle::Lattice lattice(oracle::FreeSpace(map), 0.3);
        const std::vector<Vec2>& points = lattice.points();
        Random random(seed);
        const std::size_t start = random.below(points.size());
        const std::size_t threat = random.below(points.size());
        const std::vector<double> ours = lattice.costsFrom(start);
        const std::vector<double> theirs = lattice.costsFrom(threat);
        if (theirs[start] == infinity)
            continue;
        const double maxCost = random.between(0.5, 2) * theirs[start];
        std::size_t best = start;
        for (std::size_t point = 0; point < points.size(); ++point)
            if (ours[point] <= std::min(maxCost, 0.9 * theirs[point]) && theirs[point] > theirs[best])
                best = point;
        const PathQuery query = between(points[start], points[threat], 0.3);
        const Path path = fleeing(world, query, maxCost);
        ASSERT_EQ(path.status, PathStatus::Found) << describe(seed, query);
        EXPECT_LE(path.cost, maxCost);
        const auto threatsCostTo = [&](Vec2 point) { return ask(world, between(points[threat], point, 0.3)).cost; };
        EXPECT_GE(threatsCostTo(path.legs[0].points.back()), 0.93 * threatsCostTo(points[best]))
            << describe(seed, query);
        ++asked;
    }
    EXPECT_GT(asked, oracle::trials(12));
}

} // namespace
} // namespace waywright
