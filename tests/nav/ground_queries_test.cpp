#include "asking.h"

#include <thread>

namespace waywright {
namespace {

using oracle::FreeSpace;

TEST(GroundQueries, TheNearestWallIsTheOraclesAndLiesOnAWall) {
    Navigator navigator;
    forRandomQueries(40, 8, [&](const World& world, const FreeSpace& space, const PathQuery& query) {
        const WallHit hit = *navigator.nearestWall(world, query.who, {0, query.from.at});
        EXPECT_NEAR(hit.distance, space.clearance(query.from.at), 1e-6);
        EXPECT_NEAR(distance(hit.at, query.from.at), hit.distance, 1e-6);
        EXPECT_LT(space.clearance(hit.at), 1e-6);
    });
}

TEST(GroundQueries, ARayStopsWhereTheDiscFirstMeetsAWall) {
    Navigator navigator;
    forRandomQueries(40, 8, [&](const World& world, const FreeSpace& space, const PathQuery& query) {
        const double radius = *query.who.radius;
        const RayHit hit = *navigator.raycast(world, query.who, {0, query.from.at}, query.to.at);
        const double slack = 1e-5 / std::max(distance(query.from.at, query.to.at), 1.0);
        const Vec2 justBefore = lerp(query.from.at, query.to.at, std::max(hit.fraction - slack, 0.0));
        EXPECT_TRUE(space.isClear({query.from.at, justBefore}, std::max(radius - 1e-6, 0.0)));
        if (!hit.blocked) {
            EXPECT_THAT(hit.at, IsAt(query.to.at));
            return;
        }
        EXPECT_LT(space.clearance(hit.at), radius + 1e-5);
        EXPECT_FALSE(space.isClear({query.from.at, query.to.at}, radius + 1e-6));
        EXPECT_LE(dot(hit.normal, query.to.at - query.from.at), 1e-6);
    });
}

TEST(GroundQueries, NoClearPointIsNearerThanTheNearestPoint) {
    Navigator navigator;
    Random random(1);
    forRandomQueries(30, 4, [&](const World& world, const FreeSpace& space, const PathQuery& query) {
        const double radius = *query.who.radius;
        const Vec2 point{random.between(-1, 13), random.between(-1, 13)};
        const std::optional<Vec2> nearest = *navigator.nearestPoint(world, query.who, {0, point});
        ASSERT_TRUE(nearest);
        if (radius > 0) {
            EXPECT_GE(space.clearance(*nearest), radius - 1e-6);
        }
        const double reach = distance(*nearest, point) - 1e-5;
        for (int count = 0; count < 200 && reach > 0; ++count) {
            const Vec2 other = point + Vec2{random.between(-reach, reach), random.between(-reach, reach)};
            EXPECT_FALSE(distance(other, point) < reach && space.clearance(other) > radius) << oracle::textOf(other);
        }
        if (reach > 0) {
            EXPECT_FALSE(*navigator.nearestPoint(world, query.who, {0, point}, reach));
        }
    });
}

TEST(GroundQueries, RandomPointsCanBeReachedAndFollowTheSeed) {
    Navigator navigator;
    forRandomQueries(30, 4, [&](const World& world, const FreeSpace& space, const PathQuery& query) {
        const auto draw = [&] { return navigator.randomPoint(world, query.who, {0, query.from.at}, 7, 5)->value(); };
        const Vec2 point = draw();
        EXPECT_EQ(draw(), point);
        EXPECT_LE(distance(point, query.from.at), 5);
        EXPECT_GE(space.clearance(point), *query.who.radius - 1e-6);
        EXPECT_GE(oracle::widestPassage(space, query.from.at, point), std::max(*query.who.radius - 1e-6, 1e-12));
    });
}

TEST(GroundQueries, RandomPointsSpreadEvenlyByArea) {
    const World world = bake(oracle::mapOf({"....", ".###", ".###"}));
    Navigator navigator;
    int inTopRow = 0;
    for (std::uint64_t seed = 0; seed < 3000; ++seed)
        inTopRow += navigator.randomPoint(world, {.radius = 0}, {0, {0.5, 0.5}}, seed)->value().y < 1 ? 1 : 0;
    EXPECT_NEAR(inTopRow, 2000, 100);
}

TEST(Paths, SnapFreesAStartJustInsideAWall) {
    const World world = bake(oracle::mapOf({"#....", "#...."}));
    PathQuery query = between({0.9, 1}, {4, 1}, 0.3);
    EXPECT_EQ(ask(world, query).reason.kind, ReasonKind::StartBlocked);
    query.snap = 0.39;
    EXPECT_EQ(ask(world, query).status, PathStatus::Invalid);
    query.snap = 0.41;
    const Path path = ask(world, query);
    ASSERT_EQ(path.status, PathStatus::Found);
    EXPECT_THAT(path.legs[0].points.front(), IsAt(Vec2{1.3, 1}));
}

TEST(Paths, AnExactFitPassesAndAWiderDiscIsToldOfTheGap) {
    const World world = bake(oracle::mapOf({"...#...", ".......", "...#..."}));
    EXPECT_EQ(ask(world, between({1, 1}, {6, 2}, 0.5)).status, PathStatus::Found);
    EXPECT_EQ(ask(world, between({1, 1}, {6, 2}, 0.501, PathMode::Exists)).status, PathStatus::Unreachable);
    const Path path = ask(world, between({1, 1}, {6, 2}, 0.6));
    EXPECT_EQ(path.status, PathStatus::Partial);
    EXPECT_EQ(path.reason.kind, ReasonKind::TooNarrow);
    EXPECT_NEAR(path.reason.maxRadius, 0.5, 1e-6);
    EXPECT_NEAR(path.reason.place.at.x, 3.5, 0.51);
}

TEST(Paths, ThousandsOfTurnsAreNotCutShort) {
    constexpr int walls = 2000;
    Map map = Map::blank(2 * walls + 1, 3);
    for (int wall = 0; wall < walls; ++wall)
        for (const int y : {1, wall % 2 == 0 ? 0 : 2})
            map.editWorld().cells.set({2 * wall + 1, y}, oracle::Wall);
    const Path path = ask(bake(map), between({0, 1}, {2 * walls + 1, 2}, 0));
    EXPECT_EQ(path.status, PathStatus::Found);
    EXPECT_EQ(path.legs[0].points.size(), 2 * walls + 2);
    EXPECT_NEAR(path.length, walls + (walls + 1) * std::sqrt(2), 1e-6);
}

TEST(Paths, ThreadsSharingAFreshWorldGetTheSameAnswers) {
    const Map map = oracle::randomTerrain(3, 24);
    const auto costsOn = [&](const World& world) {
        Navigator navigator;
        Random random(5);
        Path path;
        std::vector<double> costs;
        for (int count = 0; count < 120; ++count) {
            const auto anywhere = [&] { return Vec2{random.between(0, 24), random.between(0, 24)}; };
            PathQuery query = between(anywhere(), anywhere(), 0.2, static_cast<PathMode>(count % 4));
            query.who.agent = map.agentTypes[random.below(6)].id;
            costs.push_back(navigator.findPath(world, query, path) ? path.cost : -1);
        }
        return costs;
    };
    const std::vector<double> expected = costsOn(bake(map));
    EXPECT_GT(std::ranges::count_if(expected, [](double cost) { return cost > 0; }), 20);
    const World shared = bake(map);
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads)
        thread = std::jthread([&] { EXPECT_EQ(costsOn(shared), expected); });
}

} // namespace
} // namespace waywright
