#include "asking.h"
#include "support/small_town.h"

#include <numbers>

namespace waywright {
namespace {

Slide slid(const World& world, double radius, const Location& from, Vec2 to) {
    static Navigator navigator;
    Slide slide;
    EXPECT_TRUE(navigator.slide(world, {.radius = radius}, from, to, slide));
    return slide;
}

MATCHER_P(IsAbout, point, "") {
    return distance(arg, point) < 1e-3;
}

/// Slides in world coordinates, and holds the result against the oracle. Returns the end.
Location expectSoundSlide(const World& world, const oracle::FreeSpace& space, double radius, const Location& from,
                          Vec2 to) {
    const Transform toWorld = world.toWorld(from.surface);
    const Slide slide = slid(world, radius, from, toWorld.unapply(to));
    const Polygon points = toWorld.apply(slide.points);
    const Vec2 end = points.back();
    SCOPED_TRACE("sliding from " + oracle::textOf(points.front()) + " toward " + oracle::textOf(to) + " ends at " +
                 oracle::textOf(end));
    EXPECT_TRUE(slide.fits);
    EXPECT_EQ(slide.points.front(), from.at);
    EXPECT_THAT(world.toWorld(slide.end).xy(), IsAt(end));
    EXPECT_TRUE(world.map().surfaces[slide.end.surface].covers(slide.end.at));
    EXPECT_EQ(slide.blocked, distance(end, to) > 1e-9);
    EXPECT_GE(space.clearance(end), std::max(radius - 1e-6, 1e-7));
    for (std::size_t index = 1; index < points.size(); ++index) {
        EXPECT_TRUE(space.isClear({points[index - 1], points[index]}, std::max(radius - 1e-6, 0.0))) << index;
        EXPECT_LE(distance(points[index], to), distance(points[index - 1], to) + (index == 1 ? 3e-3 : 1e-9));
    }
    // It is not stuck: no short step in any direction gets it nearer at more than a crawl.
    for (int turn = 0; turn < 64 && slide.blocked; ++turn) {
        const double angle = turn * std::numbers::pi / 32;
        const Vec2 next = end + Vec2{std::cos(angle), std::sin(angle)} * 1e-4;
        EXPECT_FALSE(distance(next, to) < distance(end, to) - 1e-5 && space.clearance(next) > std::max(radius, 4e-5) &&
                     space.isClear({end, next}, std::max(radius - 1e-7, 3e-5)))
            << oracle::textOf(next);
    }
    return slide.end;
}

TEST(Sliding, ADiscWandersWithoutTunnellingOverlappingOrSticking) {
    int round = 0;
    const auto wander = [&](const World& whole, const oracle::FreeSpace& space, const PathQuery& query) {
        Random random(++round);
        const bool isCut = round % 2 == 0 && whole.map().world().heights.empty();
        const World world = isCut ? bake(oracle::cutIntoLots(whole.map(), round)) : whole;
        const double radius = query.who.radius.value();
        Location at = expectSoundSlide(world, space, radius, world.locate(query.from).value(), query.to.at);
        Vec2 step;
        for (int count = 0; count < 24 && !testing::Test::HasFailure(); ++count) {
            if (count % 4 == 0)
                step = Vec2{random.between(-1, 1), random.between(-1, 1)} * std::array{0.05, 1.0, 30.0}[count / 4 % 3];
            at = expectSoundSlide(world, space, radius, at, world.toWorld(at).xy() + step);
        }
    };
    forRandomQueries(40, 4, wander);
    forRandomQueries(15, 4, wander, oracle::randomCliffs);
}

TEST(Sliding, AlongAWallItKeepsTheRestOfItsSpeed) {
    Map map = Map::blank(100, 60);
    oracle::addShape(map.editWorld(), oracle::Wall, {{0, 0}, {100, 0}, {100, 50}});
    for (int x = 3; x < 99; x += 4) // These split the wall into many edges.
        oracle::addShape(map.editWorld(), oracle::Wall,
                         {{1.0 * x, x / 2.0 + 3}, {x + 1.0, x / 2.0 + 5}, {x - 1.0, x / 2.0 + 5}});
    const World world = bake(map);
    const Vec2 along = normalized({2, 1});
    for (const double radius : {0.0, 1e-3, 0.3, 1.0}) {
        const Vec2 start = along * 5 + perpendicular(along) * radius;
        Location at{0, start};
        for (int frame = 0; frame < 2000; ++frame)
            at = slid(world, radius, at, at.at + along * 0.04 - perpendicular(along) * 0.1).end;
        EXPECT_THAT(at.at, IsAbout(start + along * 80)) << radius;
        const Slide once = slid(world, radius, {0, start}, start + along * 80 - perpendicular(along) * 9);
        EXPECT_THAT(once.end.at, IsAbout(at.at));
        EXPECT_THAT(once.normal, IsAt(perpendicular(along)));
    }
}

TEST(Sliding, ADoorThatFitsExactlyLetsItThroughFromTheSide) {
    const World world = bake(oracle::mapOf({"...#...", "...#...", ".......", "...#...", "...#..."}));
    for (const double y : {0.5, 1.9, 2.4, 4.2}) {
        EXPECT_FALSE(slid(world, 0.5, {0, {1, y}}, {6, 2.5}).blocked) << y;
        EXPECT_LT(slid(world, 0.501, {0, {1, std::max(y, 0.6)}}, {6, 2.5}).end.at.x, 3) << y;
    }
}

TEST(Sliding, APointStopsBetweenWallsThatTouch) {
    const World world = bake(oracle::mapOf({".#", "#."}));
    for (const Vec2 from : {Vec2{0.5, 0.5}, {1, 0.2}, {0, 0}})
        EXPECT_THAT(slid(world, 0, {0, from}, {1.5, 1.5}).end.at, IsAbout(Vec2{1, 1}));
}

TEST(Sliding, AStartThatOverlapsAWallIsPushedClearOrStays) {
    const World world = bake(oracle::mapOf({"#...", "#...", "#..."}));
    EXPECT_THAT(slid(world, 0.5, {0, {1.1, 1}}, {1.1, 2}).end.at, IsAt(Vec2{1.5, 2}));
    for (const Slide& slide : {slid(world, 0.5, {0, {0.9, 1}}, {3, 1}), slid(world, 2, {0, {1.9, 1}}, {3, 1})}) {
        EXPECT_FALSE(slide.fits);
        EXPECT_EQ(slide.end.at, slide.points.at(0));
    }
    Slide slide;
    EXPECT_FALSE(Navigator().slide(world, {}, {0, {2, 1}}, {infinity, 0}, slide));
}

TEST(Sliding, AOneWaySeamIsAWallFromBehindAndALockedOneFromBothSides) {
    Map map = Map::blank(20, 10);
    map.surfaces.push_back(blankSurface("lot", SurfaceKind::Lot, "world", {{10, 0}}, {10, 10}));
    map.portals.push_back({.id = "gate", .from = {"world", {{10, 2}, {10, 8}}}, .to = {"lot", {{0, 2}, {0, 8}}}});
    editPortal(map, "gate").oneWay = true;
    const World world = bake(map);
    Location at = slid(world, 0.3, {0, {8, 4}}, {10.1, 4}).end;
    EXPECT_EQ(at.surface, 1U);
    for (int frame = 0; frame < 10; ++frame)
        at = slid(world, 0.3, at, at.at + Vec2{-0.2, 0.2}).end;
    EXPECT_EQ(at.surface, 1U);
    EXPECT_THAT(at.at, IsAbout(Vec2{0, 6}));
    editPortal(map, "gate").lockedFor = {"pedestrian"};
    EXPECT_THAT(slid(bake(map), 0.3, {0, {8, 4}}, {12, 5}).end.at, IsAt(Vec2{9.7, 5}));
}

TEST(Sliding, ItWalksOntoADeckOverAGapAndOutFromUnderIt) {
    for (const double gap : {0.0, 0.2}) {
        Map map = Map::blank(20, 10);
        oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{8, 0}, {12, 10}}));
        map.surfaces.push_back(blankSurface("deck", SurfaceKind::Object, "world", {{6, 3}}, {8, 4}));
        map.portals.push_back(
            {.id = "west", .from = {"world", {{6 - gap, 3}, {6 - gap, 7}}}, .to = {"deck", {{0, 0}, {0, 4}}}});
        const World world = bake(map);
        const auto walk = [&](Location at, Vec2 step) {
            for (int frame = 0; frame < 100; ++frame)
                at = slid(world, 0.3, at, at.at + step).end;
            return at;
        };
        const Location aboard = walk({0, {4, 5}}, {0.07, 0});
        EXPECT_EQ(aboard.surface, 1U) << gap;
        EXPECT_THAT(aboard.at, IsAt(Vec2{5, 2}));
        EXPECT_THAT(walk(aboard, {-0.07, 0}).at, IsAt(Vec2{4, 5}));
        EXPECT_THAT(walk({0, {7.5, 5}}, {-0.03, 0}).at, IsAt(Vec2{4.5, 5}));
    }
}

} // namespace
} // namespace waywright
