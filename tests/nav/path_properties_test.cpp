#include "asking.h"

namespace waywright {

using namespace oracle;

TEST(PathProperties, FoundExactlyWhenTheGapsLetTheDiscThrough) {
    forRandomQueries(120, 6, [](const World& world, const FreeSpace& space, const PathQuery& query) {
        expectFoundExactlyWhenItFits(world, space, query, [](const Path& path, double widest) {
            if (path.status == PathStatus::Partial) {
                EXPECT_EQ(path.reason.kind, widest > 0 ? ReasonKind::TooNarrow : ReasonKind::Disconnected);
                EXPECT_NEAR(path.reason.maxRadius, widest, 1e-7);
            }
        });
    });
}

TEST(PathProperties, PathsKeepClearOfWalls) {
    forRandomQueries(200, 30, [](const World& world, const FreeSpace& space, PathQuery query) {
        query.corridorWidth = 0;
        const Path path = ask(world, query);
        ASSERT_EQ(path.legs.size(), 1U);
        EXPECT_EQ(faultOfLeg(space, path.legs[0], *query.who.radius), "");
        EXPECT_EQ(path.legs[0].points.front(), query.from.at);
        EXPECT_EQ(path.legs[0].points.back() == query.to.at, path.status == PathStatus::Found);
    });
}

TEST(PathProperties, LengthsMatchTheTangentGraph) {
    forRandomQueries(60, 4, [](const World& world, const FreeSpace& space, PathQuery query) {
        const Path fast = ask(world, query);
        if (fast.status != PathStatus::Found)
            return;
        const double least = shortestLength(space, query.from.at, query.to.at, *query.who.radius);
        query.mode = PathMode::Shortest;
        const Path best = ask(world, query);
        // Chords are a little shorter than their arcs.
        const double slack = 1e-3 + (*query.who.radius > 0 ? least * 0.002 : 0);
        EXPECT_THAT(fast.length, testing::AllOf(testing::Ge(least - slack), testing::Le(least * 1.03)));
        EXPECT_EQ(faultOfLeg(space, best.legs[0], *query.who.radius), "");
        EXPECT_LE(best.lowerBound, least + 1e-6);
        EXPECT_TRUE(best.proved || *query.who.radius > 0);
        EXPECT_NEAR(best.length, least, best.proved ? slack : least * 0.02);
    });
}

TEST(PathProperties, FastIsWithinThreePercentOfShortestAndNeverBeatsIt) {
    forRandomQueries(400, 60, [](const World& world, const FreeSpace&, PathQuery query) {
        query.corridorWidth = 0;
        const Path fast = ask(world, query);
        query.mode = PathMode::Shortest;
        const Path best = ask(world, query);
        EXPECT_LE(best.cost, fast.cost * (1 + 1e-12));
        EXPECT_LE(fast.cost, 1.03 * best.cost);
        query.budget = 0;
        EXPECT_LE(ask(world, query).cost, fast.cost * (1 + 1e-12));
    });
}

TEST(PathProperties, FastIsWithinThreePercentWhereTheDiscSwervesThroughClutter) {
    Random random(5);
    std::vector<std::string> rows(80, std::string(80, '.'));
    for (std::string& row : rows)
        for (char& cell : row)
            cell = random.chance(0.25) ? '#' : '.';
    const World world = bake(mapOf(rows));
    const auto anyCentre = [&] { return Vec2{random.below(80) + 0.5, random.below(80) + 0.5}; };
    for (int count = 0; count < trials(400); ++count) {
        PathQuery query = between(anyCentre(), anyCentre(), 0.5, PathMode::Exists);
        if (ask(world, query).status != PathStatus::Found)
            continue;
        query.mode = PathMode::Fast;
        const double fast = ask(world, query).length;
        query.mode = PathMode::Shortest;
        query.budget = 2000;
        EXPECT_LE(fast, 1.03 * ask(world, query).length) << describe(5, query);
    }
}

TEST(PathProperties, PathsBetweenLatticePointsSurviveCollinearCorners) {
    for (int seed = 0; seed < trials(100) && !HasFailure(); ++seed) {
        const Map map = randomObstacles(seed * 2, 16);
        const World world = bake(map);
        const FreeSpace space(map);
        Random random(seed);
        const auto latticePoint = [&] { return Vec2{random.below(33) / 2.0, random.below(33) / 2.0}; };
        for (int count = 0; count < 30; ++count) {
            const PathQuery query = between(latticePoint(), latticePoint(), random.below(3) * 0.25, PathMode::Shortest);
            SCOPED_TRACE(describe(seed * 2, query));
            const Path there = ask(world, query);
            ASSERT_EQ(there.status == PathStatus::Invalid, space.clearance(query.from.at) < 0.99 * *query.who.radius);
            if (there.status == PathStatus::Invalid)
                continue;
            EXPECT_EQ(faultOfLeg(space, there.legs[0], *query.who.radius), "");
            EXPECT_EQ(faultOfCorridor(space, there.legs[0]), "");
            const Path back = ask(world, between(query.to.at, query.from.at, *query.who.radius, PathMode::Shortest));
            if (there.status == PathStatus::Found && back.status == PathStatus::Found && there.proved && back.proved) {
                EXPECT_NEAR(there.length, back.length, 1e-6 + 0.01 * *query.who.radius);
            }
        }
    }
}

TEST(PathProperties, CorridorsCoverThePathAndHoldNoWall) {
    const auto check = [](const World& world, const FreeSpace& space, PathQuery query) {
        for (const double width : {infinity, 1.5, 50.0}) {
            query.corridorWidth = width;
            const Path path = ask(world, query);
            const Leg& leg = path.legs[0];
            EXPECT_EQ(faultOfCorridor(space, leg), "") << width;
            EXPECT_GE(areaOfCorridor(leg), std::min(*query.who.radius, 0.7) * path.length);
            for (std::size_t index = 0; index < leg.left.size(); ++index)
                EXPECT_LE(distance(leg.left[index], leg.right[index]), width + 1e-9);
        }
    };
    for (const auto makeMap : {randomObstacles, randomTerrain, randomCliffs})
        forRandomQueries(70, 8, check, makeMap);
}

TEST(PathProperties, ACorridorWidensWhereItsTrianglesAreSlivers) {
    // Jagged walls cut the hall into slivers that run across it, as the path does.
    std::vector<std::string> rows(40, std::string(60, '.'));
    for (std::size_t x = 0; x < 60; x += 2)
        rows.front()[x] = rows.back()[x] = '#';
    const World world = bake(mapOf(rows));
    for (const double width : {infinity, 4.0}) {
        PathQuery query = between({30.2, 5}, {30.3, 35}, 0.3);
        query.corridorWidth = width;
        const Leg leg = ask(world, query).legs[0];
        Polygon outline = leg.left;
        outline.insert(outline.end(), leg.right.rbegin(), leg.right.rend());
        for (int y = 6; y < 35; ++y)
            for (const double x : {29.4, 31.1})
                EXPECT_TRUE(contains(outline, {x, y + 0.1})) << width << textOf({x, y + 0.1});
    }
}

TEST(PathProperties, AnAgentCanReplanFromAnyPointOfItsPath) {
    forRandomQueries(60, 6, [](const World& world, const FreeSpace& space, PathQuery query) {
        query.corridorWidth = 0;
        const Path path = ask(world, query);
        const std::vector<Vec2>& points = path.legs[0].points;
        for (std::size_t index = 1; index < points.size() && *query.who.radius > 0; index += 3) {
            query.from.at = lerp(points[index - 1], points[index], 0.5);
            const Path again = ask(world, query);
            ASSERT_EQ(again.status, path.status) << textOf(query.from.at);
            EXPECT_EQ(again.legs[0].points.front(), query.from.at);
            EXPECT_EQ(faultOfLeg(space, again.legs[0], *query.who.radius), "");
        }
    });
}

TEST(PathProperties, NoReachablePositionIsNearerThanAPartialPathsEnd) {
    forRandomQueries(60, 3, [](const World& world, const FreeSpace& space, PathQuery query) {
        Random random(static_cast<std::uint64_t>(query.to.at.x * 1e6));
        query.to.at = {random.between(0, 12), random.between(0, 12)};
        const Path path = ask(world, query);
        const double miss = distance(path.legs[0].points.back(), query.to.at);
        EXPECT_GE(space.clearance(path.legs[0].points.back()), *query.who.radius - 1e-7);
        for (int count = 0; count < 200 && miss > 0; ++count) {
            const double angle = random.between(0, 7);
            const Vec2 rival =
                query.to.at + Vec2{std::cos(angle), std::sin(angle)} * (miss * random.between(0.5, 0.999));
            if (space.clearance(rival) > *query.who.radius + 1e-6) {
                ASSERT_EQ(ask(world, between(query.from.at, rival, *query.who.radius, PathMode::Exists)).status,
                          PathStatus::Unreachable)
                    << textOf(rival);
            }
        }
    });
}

} // namespace waywright
