#include "asking.h"
#include "support/small_town.h"

namespace waywright {
namespace {

/// The path's legs as one in the world's coordinates. Each must lie on its own surface and meet the next at its portal.
Leg joinedLegsOf(const World& world, const Path& path) {
    Leg joined{.length = path.length};
    for (const Leg& leg : path.legs) {
        const SurfaceIndex surface = world.findSurface(leg.surface).value();
        const Surface& drawn = world.map().surfaces[surface];
        const Polygon points = world.toWorld(surface).apply(leg.points);
        for (const Vec2 point : leg.points)
            EXPECT_TRUE(drawn.covers(point)) << leg.surface << " " << oracle::textOf(point);
        if (!joined.points.empty()) {
            EXPECT_THAT(points.front(), IsAt(joined.points.back()));
        }
        if (!leg.portal.empty()) {
            const Portal& portal = world.map().portals[indexOfId(world.map().portals, leg.portal).value()];
            const PortalEnd& near = portal.from.surface == leg.surface ? portal.from : portal.to;
            EXPECT_EQ(near.surface, leg.surface);
            EXPECT_EQ((&near == &portal.from ? portal.to : portal.from).surface, (&leg + 1)->surface);
            EXPECT_LT(distance(near.span, leg.points.back()), 1e-6);
        }
        EXPECT_EQ(leg.portalCost, 0);
        joined.points.insert(joined.points.end(), points.begin() + (joined.points.empty() ? 0 : 1), points.end());
    }
    return joined;
}

/// Calls `check(whole, cut, space, query)`.
template <class Check>
void forRandomCuts(int maps, int queriesEach, Check check, Map (*makeMap)(int, int) = oracle::randomObstacles) {
    std::optional<World> cut;
    std::optional<World> cutFrom;
    int count = 0;
    forRandomQueries(
        maps, queriesEach,
        [&](const World& whole, const oracle::FreeSpace& space, const PathQuery& query) {
            if (!cutFrom || &cutFrom->data() != &whole.data()) {
                cutFrom = whole;
                cut = bake(oracle::cutIntoLots(whole.map(), count++));
            }
            check(whole, cut.value(), space, query);
        },
        makeMap);
}

TEST(SeamProperties, PathsAreThoseOfTheSameGroundAsOneSurface) {
    int crossings = 0;
    forRandomCuts(120, 12, [&](const World& whole, const World& cut, const oracle::FreeSpace& space, PathQuery query) {
        const double radius = query.who.radius.value();
        query.mode = PathMode::Shortest;
        const Path expected = ask(whole, query);
        const Path path = ask(cut, query);
        ASSERT_EQ(path.status, expected.status);
        EXPECT_EQ(oracle::faultOfLeg(space, joinedLegsOf(cut, path), radius), "");
        crossings += static_cast<int>(path.legs.size()) - 1;
        if (path.status == PathStatus::Found) {
            EXPECT_NEAR(path.cost, expected.cost, radius == 0 ? 1e-6 : 2e-3 * expected.cost);
        } else {
            EXPECT_EQ(path.reason.kind, expected.reason.kind);
            EXPECT_NEAR(path.reason.maxRadius, expected.reason.maxRadius, 1e-5);
            EXPECT_NEAR(distance(joinedLegsOf(cut, path).points.back(), query.to.at),
                        distance(expected.legs.back().points.back(), query.to.at), 1e-6);
        }
        query.mode = PathMode::Exists;
        EXPECT_EQ(ask(cut, query).status, ask(whole, query).status);
    });
    EXPECT_GT(crossings, 1000);
}

TEST(SeamProperties, RoadsCostWhatTheyDoOnOneSurface) {
    double total = 0;
    double expectedTotal = 0;
    const auto check = [&](const World& whole, const World& cut, const oracle::FreeSpace& space,
                           const PathQuery& query) {
        const double radius = query.who.radius.value();
        const Path expected = ask(whole, query);
        const Path path = ask(cut, query);
        ASSERT_EQ(path.status, expected.status);
        const Leg joined = joinedLegsOf(cut, path);
        EXPECT_EQ(oracle::faultOfLeg(space, joined, radius), "");
        if (path.status != PathStatus::Found)
            return;
        const double sampled = space.costAlong(joined.points);
        EXPECT_NEAR(path.cost, sampled, 0.01 * sampled + 0.02);
        // With a radius, the search over uneven ground is too rough for single paths to be compared.
        if (radius == 0) {
            EXPECT_NEAR(path.cost, expected.cost, 0.03 * expected.cost);
        }
        total += path.cost;
        expectedTotal += expected.cost;
    };
    forRandomCuts(60, 10, check, oracle::randomTerrain);
    EXPECT_NEAR(total, expectedTotal, 0.003 * expectedTotal);
}

// A locked seam is a wall of no thickness, which a point may run along on either side.
TEST(SeamProperties, APointNeverSlipsThroughALockedSeam) {
    for (int seed = 0; seed < oracle::trials(60) && !HasFailure(); ++seed) {
        const Map whole = seed % 2 == 0 ? oracle::randomObstacles(seed) : oracle::randomTerrain(seed);
        const oracle::FreeSpace space(whole);
        const World world = bake(oracle::cutIntoLots(whole, seed));
        Random random(seed);
        const auto latticePoint = [&] { return Vec2{1.0 * random.below(13), 1.0 * random.below(13)}; };
        PathQuery query = between({}, {}, 0);
        for (const Portal& portal : world.map().portals)
            if (random.below(2) == 0)
                query.lock.push_back(portal.id);
        for (int count = 0; count < 20; ++count) {
            query.from.at = latticePoint();
            query.to.at = latticePoint();
            SCOPED_TRACE(describe(seed, query));
            const Path path = ask(world, query);
            if (path.status == PathStatus::Invalid)
                continue;
            EXPECT_EQ(oracle::faultOfLeg(space, joinedLegsOf(world, path), 0), "");
            for (const Leg& leg : path.legs)
                EXPECT_THAT(query.lock, testing::Not(testing::Contains(leg.portal)));
        }
    }
}

// A deck must make no path on the world worse, wherever its seam cuts the ground.
TEST(SeamProperties, GroundUnderADeckIsAsItWas) {
    int count = 0;
    forRandomQueries(100, 8, [&](const World& bare, const oracle::FreeSpace& space, PathQuery query) {
        Random random(count++);
        Map map = bare.map();
        const Pose pose{{random.between(2, 10), random.between(2, 10)}, random.between(0, 360)};
        map.surfaces.push_back(blankSurface("deck", SurfaceKind::Object, "world", pose, {3, 2}));
        map.portals.push_back({.id = "foot",
                               .from = {"world", {pose.position, Transform(pose).apply({0, 2})}},
                               .to = {"deck", {{0, 0}, {0, 2}}}});
        const World world = bake(map);
        for (const PathMode mode : {PathMode::Exists, PathMode::Fast, PathMode::Shortest}) {
            query.mode = mode;
            const Path expected = ask(bare, query);
            const Path path = ask(world, query);
            // A deck may lead round a wall that meets the middle of its seam.
            if (expected.status == PathStatus::Found || path.legs.size() == 1) {
                ASSERT_EQ(path.status, expected.status);
            }
            if (expected.status != PathStatus::Found || mode == PathMode::Exists)
                continue;
            EXPECT_LE(path.cost, expected.cost * (mode == PathMode::Fast ? 1.08 : 1.002));
            if (path.legs.size() == 1) {
                EXPECT_EQ(oracle::faultOfLeg(space, path.legs[0], query.who.radius.value()), "");
            }
        }
    });
}

TEST(SeamProperties, CorridorsReachOverSeamsAndHoldNoWall) {
    int overhangs = 0;
    forRandomCuts(40, 8, [&](const World&, const World& cut, const oracle::FreeSpace& space, const PathQuery& query) {
        for (Path path = ask(cut, query); Leg & leg : path.legs) {
            const SurfaceIndex surface = cut.findSurface(leg.surface).value();
            overhangs +=
                std::ranges::all_of(leg.left, [&](Vec2 at) { return cut.map().surfaces[surface].covers(at); }) ? 0 : 1;
            for (Polygon* line : {&leg.points, &leg.left, &leg.right})
                *line = cut.toWorld(surface).apply(*line);
            EXPECT_EQ(oracle::faultOfCorridor(space, leg), "") << leg.surface;
        }
    });
    EXPECT_GT(overhangs, 100);
}

TEST(SeamProperties, RaysAndWallsAreThoseOfOneSurface) {
    Navigator navigator;
    forRandomCuts(60, 10,
                  [&](const World& whole, const World& cut, const oracle::FreeSpace& space, const PathQuery& query) {
                      const Location from = cut.locate(query.from).value();
                      const Transform toWorld = cut.toWorld(from.surface);
                      const RayHit expected = *navigator.raycast(whole, query.who, {0, query.from.at}, query.to.at);
                      const RayHit hit = *navigator.raycast(cut, query.who, from, toWorld.unapply(query.to.at));
                      EXPECT_NEAR(hit.fraction, expected.fraction, 1e-6);
                      if (!hit.blocked) {
                          EXPECT_EQ(hit.surface, cut.locate(query.to).value().surface);
                      }
                      const WallHit wall = *navigator.nearestWall(cut, query.who, from);
                      EXPECT_NEAR(wall.distance, space.clearance(query.from.at), 1e-6);
                      EXPECT_NEAR(distance(toWorld.apply(wall.at), query.from.at), wall.distance, 1e-6);
                  });
}

} // namespace
} // namespace waywright
