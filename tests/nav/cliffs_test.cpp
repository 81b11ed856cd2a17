#include "asking.h"
#include "support/grids.h"

#include <waywright/map/height_field.h>

namespace waywright {
namespace {

using namespace oracle;

/// A plateau from x = 8 on, with a ramp up to it in this many rows from row 3.
Map plateau(int rampRows) {
    return sculptedMap(16, 9, [&](int x, int y) {
        return y >= 3 && y < 3 + rampRows ? std::clamp((x - 4) * 0.5, 0.0, 3.0) : x < 8 ? 0 : 3;
    });
}

PathQuery by(std::string agent, Vec2 from, Vec2 to, PathMode mode = PathMode::Fast) {
    return {.from = Place::inWorld(from), .to = Place::inWorld(to), .who = {std::move(agent)}, .mode = mode};
}

/// The leg must keep near the ground. With `mayClimb` it may also go straight up or down.
std::string faultOfHeights(const Map& map, const Leg& leg, bool mayClimb = false) {
    const HeightField ground(map.world(), map.maxSlope);
    if (leg.heights.size() != leg.points.size())
        return "points and heights do not pair up";
    for (std::size_t index = 0; index < leg.points.size(); ++index)
        if (std::abs(ground.heightAt(leg.points[index]) - leg.heights[index]) > 1e-3)
            return "the point " + textOf(leg.points[index]) + " is off the ground";
    for (std::size_t index = 1; index < leg.points.size(); ++index) {
        const Segment line{leg.points[index - 1], leg.points[index]};
        if (distance(line.a, line.b) < 1e-6) {
            if (!mayClimb && std::abs(leg.heights[index] - leg.heights[index - 1]) > 1e-3)
                return "it jumps a cliff at " + textOf(line.a);
            continue;
        }
        for (int step = 0; step < 97; ++step) {
            const double share = (step + 0.5) / 97;
            const double height = std::lerp(leg.heights[index - 1], leg.heights[index], share);
            // On a cliff, either side will do.
            if (std::ranges::none_of(std::array{-1e-7, 1e-7}, [&](double aside) {
                    const Vec2 at = line.at(share) + normalized(perpendicular(line.b - line.a)) * aside;
                    return std::abs(ground.heightAt(at) - height) <= 0.1 * map.world().cellSize;
                }))
                return "it leaves the ground at " + textOf(line.at(share));
        }
    }
    return {};
}

TEST(Cliffs, ARampIsAsWideAsItsCells) {
    for (const int rows : {1, 2}) {
        const World world = bake(plateau(rows));
        EXPECT_EQ(ask(world, between({1.5, 1.5}, {14.5, 1.5}, rows / 2.0)).status, PathStatus::Found);
        const Path wide = ask(world, between({1.5, 1.5}, {14.5, 1.5}, rows / 2.0 + 0.001));
        EXPECT_EQ(wide.reason.kind, ReasonKind::TooNarrow);
        EXPECT_NEAR(wide.reason.maxRadius, rows / 2.0, 1e-7);
        EXPECT_EQ(ask(world, by("pedestrian", {1.5, 1.5}, {14.5, 1.5}, PathMode::Grid)).status, PathStatus::Found);
        // It has no cause to climb.
        const Path climber = ask(world, by("climber", {1.5, 3.5}, {14.5, 3.5}));
        EXPECT_NEAR(climber.cost, 13, 1e-6);
    }
}

TEST(Cliffs, OnlyClimbersCrossThemAndARoadDoesNotHelp) {
    for (const bool withRoad : {false, true})
        for (const PathMode mode : {PathMode::Fast, PathMode::Grid}) {
            Map map = plateau(0);
            if (withRoad)
                addShape(map.editWorld(), Street, cornersOf({{0, 1}, {16, 2}}));
            const World world = bake(map);
            const Path walker = ask(world, by("pedestrian", {1.5, 1.5}, {14.5, 1.5}, mode));
            EXPECT_EQ(walker.status, PathStatus::Partial);
            EXPECT_THAT(walker.legs[0].points.back(), IsAt(Vec2{mode == PathMode::Grid ? 7.5 : 7.7, 1.5}));

            const Path climber = ask(world, by("climber", {1.5, 1.5}, {14.5, 1.5}, mode));
            ASSERT_EQ(climber.status, PathStatus::Found);
            EXPECT_NEAR(climber.cost, 12.5 * (withRoad ? 0.8 : 1) + 0.5 * 6, 1e-4);
            EXPECT_NEAR(climber.groundLength, 13 + 3, 1e-4);
            ASSERT_EQ(climber.legs[0].modeChanges.size(), 2U);
            EXPECT_EQ(climber.legs[0].modeChanges[0].mode, "climb");
            EXPECT_NEAR(climber.legs[0].modeChanges[0].at.x, 7.75, 1e-6);
            EXPECT_EQ(faultOfHeights(map, climber.legs[0], true), "");
        }
}

TEST(Cliffs, AHillsideIsClosedToWalkersAndCostlyToClimbers) {
    const World world = bake(sculptedMap(16, 5, [](int x, int) { return 2 * std::clamp(x - 4, 0, 7); }));
    for (const PathMode mode : {PathMode::Fast, PathMode::Grid}) {
        EXPECT_EQ(ask(world, by("pedestrian", {1.5, 2.5}, {14.5, 2.5}, mode)).status, PathStatus::Partial);
        EXPECT_EQ(ask(world, by("pedestrian", {7.5, 0.5}, {7.5, 4.5}, mode)).status, PathStatus::Invalid);
        EXPECT_NEAR(ask(world, by("climber", {1.5, 2.5}, {14.5, 2.5}, mode)).cost, 6.5 + 6.5 * 6, 1e-6);
    }
    EXPECT_EQ(world.mesh(0).stats().groups, 2U);
}

TEST(Cliffs, APointThatStopsAtOneStaysOnItsSide) {
    for (const double size : {1.0, 0.1, 3.7}) {
        Map map = sculptedMap(16, 9, [&](int x, int) { return x < 8 ? 0 : 3 * size; });
        map.editWorld().cellSize = size;
        const World world = bake(map);
        const Vec2 low = Vec2{1.5, 1.5} * size;
        const Vec2 high = Vec2{14.5, 1.5} * size;
        for (const auto& [from, to] : {std::pair(low, high), std::pair(high, low)}) {
            const Path there = ask(world, between(from, to, 0));
            ASSERT_EQ(there.status, PathStatus::Partial);
            const Vec2 end = there.legs[0].points.back();
            EXPECT_THAT(end, IsAt(Vec2{8, 1.5} * size));
            EXPECT_EQ(there.legs[0].heights.back(), there.legs[0].heights.front());
            EXPECT_EQ(ask(world, between(end, to, 0)).status, PathStatus::Partial);
            EXPECT_EQ(ask(world, between(end, from, 0)).status, PathStatus::Found);
        }
    }
}

TEST(Cliffs, APointOnOneGoesRoundItsFreeEnd) {
    const Map map = randomCliffs(685);
    const Path path = ask(bake(map), between({3.5, 4}, {8, 10.5}, 0));
    ASSERT_EQ(path.status, PathStatus::Found);
    EXPECT_EQ(faultOfHeights(map, path.legs[0]), "");
    EXPECT_NEAR(path.legs[0].heights.front(), HeightField(map.world(), map.maxSlope).heightAt({3.5, 4}), 1e-3);
}

TEST(Cliffs, APathIsFoundExactlyWhenTheGapsLetTheDiscThrough) {
    const auto check = [](const World& world, const FreeSpace& space, const PathQuery& query) {
        expectFoundExactlyWhenItFits(world, space, query, [&](const Path& path, double widest) {
            EXPECT_EQ(faultOfCorridor(space, path.legs[0]), "");
            EXPECT_EQ(faultOfHeights(world.map(), path.legs[0]), "");
            if (path.status == PathStatus::Partial && widest > 0) {
                EXPECT_NEAR(path.reason.maxRadius, widest, 1e-7);
            }
        });
    };
    forRandomQueries(50, 6, check, randomCliffs);
    forRandomQueries(25, 6, check, randomCliffsAndTerrain);
}

TEST(Cliffs, LengthsMatchTheTangentGraph) {
    const auto check = [](const World& world, const FreeSpace& space, PathQuery query) {
        query.mode = PathMode::Shortest;
        const Path best = ask(world, query);
        if (best.status != PathStatus::Found)
            return;
        const double least = shortestLength(space, query.from.at, query.to.at, *query.who.radius);
        EXPECT_NEAR(best.length, least, 1e-3 + least * (!best.proved ? 0.02 : *query.who.radius > 0 ? 0.002 : 0));
    };
    forRandomQueries(25, 4, check, randomCliffs);
}

TEST(Cliffs, RaysAndTheNearestWallStopAtThem) {
    const auto check = [](const World& world, const FreeSpace& space, const PathQuery& query) {
        Navigator navigator;
        const Location from{0, query.from.at};
        const double radius = *query.who.radius;
        EXPECT_NEAR(distance(navigator.nearestWall(world, query.who, from)->at, from.at), space.clearance(from.at),
                    1e-7);
        const double fraction = navigator.raycast(world, query.who, from, query.to.at)->fraction;
        const Vec2 stop = lerp(from.at, query.to.at, fraction);
        EXPECT_TRUE(space.isClear({from.at, stop}, std::max(0.0, radius - 1e-6)));
        if (fraction < 1) {
            EXPECT_NEAR(space.clearance(stop), radius, 1e-6);
        }
        const Vec2 anywhere{query.to.at.y, query.from.at.x};
        if (const auto fit = *navigator.nearestPoint(world, query.who, {0, anywhere})) {
            EXPECT_GE(space.clearance(*fit), radius - 1e-6);
            EXPECT_LE(distance(*fit, anywhere), distance(from.at, anywhere) + 1e-6);
        }
    };
    forRandomQueries(60, 10, check, randomCliffs);
}

TEST(Cliffs, PointsOnTheirEdgesAndCornersNeverChangeSides) {
    for (int seed = 0; seed < trials(120) && !HasFailure(); ++seed) {
        const Map map = seed % 2 == 0 ? randomCliffs(seed / 2) : randomCliffsAndTerrain(seed / 2);
        const World world = bake(map);
        const FreeSpace space(map);
        Random random(seed);
        const auto latticePoint = [&] { return Vec2{random.below(25) / 2.0, random.below(25) / 2.0}; };
        for (int count = 0; count < 20; ++count) {
            const PathQuery query = between(latticePoint(), latticePoint(), 0);
            SCOPED_TRACE(describe(seed, query));
            const Path path = ask(world, query);
            if (path.status == PathStatus::Invalid)
                continue;
            const Leg& leg = path.legs[0];
            EXPECT_EQ(faultOfLeg(space, leg, 0), "");
            EXPECT_EQ(faultOfHeights(map, leg), "") << testing::PrintToString(leg.points);
            // A point on a cliff is on its side of greater x or y, where there is ground.
            const HeightField ground(map.world(), map.maxSlope);
            const auto expectOwnSide = [&](Vec2 end, double height) {
                if (space.isFree(end + Vec2{1e-5, 1.3e-5}) && space.isFree(end + Vec2{1e-5, 1e-6}) &&
                    space.isFree(end + Vec2{1e-6, 1e-5})) {
                    EXPECT_NEAR(height, ground.heightAt(end), 1e-3) << testing::PrintToString(leg.points);
                }
            };
            expectOwnSide(query.from.at, leg.heights.front());
            if (path.status == PathStatus::Found)
                expectOwnSide(query.to.at, leg.heights.back());
        }
    }
}

TEST(Cliffs, ClimbersPayForTheGroundThatTheyCross) {
    const auto check = [](const World& world, const FreeSpace& space, const PathQuery& query) {
        const Path path = ask(world, query);
        const double widest = widestPassage(space, query.from.at, query.to.at);
        ASSERT_EQ(path.status == PathStatus::Found, widest > 0 && *query.who.radius <= widest + 1e-12);
        const Leg& leg = path.legs[0];
        EXPECT_EQ(faultOfLeg(space, leg, *query.who.radius), "");
        EXPECT_EQ(faultOfHeights(world.map(), leg, true), "");
        const double cost = space.costAlong(leg.points);
        EXPECT_NEAR(path.cost, cost, 0.05 + 0.005 * cost);
    };
    forRandomQueries(30, 5, check, randomCliffsAndTerrain, Climber);
}

TEST(Cliffs, GridPathsNeitherCrossNorTouchThem) {
    for (int seed = 0; seed < trials(40) && !HasFailure(); ++seed) {
        const Map map = randomCliffs(seed * 5);
        const World world = bake(map);
        const FreeSpace space(map);
        Random random(seed);
        const auto centre = [&] { return centreOf({random.below(12), random.below(12)}, 1); };
        for (int count = 0; count < 10; ++count) {
            const PathQuery query = between(centre(), centre(), 0.45, PathMode::Grid);
            SCOPED_TRACE(describe(seed * 5, query));
            const Path path = ask(world, query);
            // With no shapes, the cells are joined just as the ground is.
            ASSERT_EQ(path.status, ask(world, between(query.from.at, query.to.at, 0.45)).status);
            if (path.status == PathStatus::Invalid)
                continue;
            EXPECT_EQ(faultOfLeg(space, path.legs[0], 0.45), "");
            EXPECT_EQ(faultOfHeights(map, path.legs[0]), "");
        }
    }
}

TEST(Heights, ALegGoesOverAHillInFewPoints) {
    const Map map = sculptedMap(21, 5, [](int x, int) { return 3 - 0.3 * std::abs(x - 10); });
    const Path path = ask(bake(map), between({0.5, 2.5}, {20.5, 2.5}, 0.3));
    EXPECT_THAT(path.legs[0].points, testing::ElementsAre(Vec2{0.5, 2.5}, Vec2{10.5, 2.5}, Vec2{20.5, 2.5}));
    EXPECT_NEAR(path.legs[0].heights[1], 3, 1e-6);
    EXPECT_NEAR(path.length, 20, 1e-9);
    EXPECT_NEAR(path.groundLength, 2 * std::hypot(10, 3), 1e-6);
}

TEST(Heights, APlaceALittleUnderAFloorIsOnIt) {
    Map map = Map::blank(8, 8);
    map.surfaces.push_back({"loft", SurfaceKind::Floor, "world", {.elevation = 3}, 1, {8, 8}});
    for (const double step : {0.0, 0.25, 1.0}) {
        map.stepHeight = step;
        const World world = bake(map);
        const auto surfaceAt = [&](double z) { return world.locate({"", {1, 1}, z}).value_or(Location{9}).surface; };
        EXPECT_EQ(surfaceAt(3 - step), 1U);
        EXPECT_EQ(surfaceAt(2.99 - step), 0U);
        EXPECT_EQ(surfaceAt(-step), 0U);
        EXPECT_EQ(surfaceAt(-step - 0.01), 9U);
    }
}

} // namespace
} // namespace waywright
