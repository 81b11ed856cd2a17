#include "asking.h"
#include "support/grids.h"
#include "support/small_town.h"

#include <waywright/bake/live_world.h>
#include <waywright/nav/changes.h>

#include <numbers>

namespace waywright {
namespace {

using testing::ElementsAre;

class Seams : public RouteTest {
protected:
    /// A lot fills the east half of the world, and is open to it from y = 2 to 8.
    Seams() {
        map = Map::blank(20, 10);
        query = between({2, 3}, {18, 6.2}, 0.3);
        map.surfaces.push_back(blankSurface("lot", SurfaceKind::Lot, "world", {{10, 0}}, {10, 10}));
        map.portals.push_back({.id = "gate", .from = {"world", {{10, 2}, {10, 8}}}, .to = {"lot", {{0, 2}, {0, 8}}}});
    }

    /// Swaps the lot for a river from x = 8 to 12, and a deck over it from y = 3 to 7 that overlaps each bank.
    void buildBridge(double overlap) {
        map = Map::blank(20, 10);
        oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{8, 0}, {12, 10}}));
        const double west = 8 - overlap;
        const double length = 4 + 2 * overlap;
        map.surfaces.push_back(
            blankSurface("deck", SurfaceKind::Object, "world", {{west, 3}}, {static_cast<int>(length), 4}));
        for (const double x : {0.0, length})
            map.portals.push_back({.id = x == 0 ? "west" : "east",
                                   .from = {"world", {{west + x, 3}, {west + x, 7}}},
                                   .to = {"deck", {{x, 0}, {x, 4}}}});
    }

    void addWall(SurfaceIndex surface, const Box& box) {
        oracle::addShape(map.surfaces.edit(surface), oracle::Wall, cornersOf(box));
    }

    std::vector<std::string> surfacesWalked() const {
        std::vector<std::string> ids;
        for (const Path path = route(); const Leg& leg : path.legs)
            ids.push_back(leg.surface);
        return ids;
    }

    void expectStraight(double tolerance = 1e-9) const {
        const Path path = route();
        EXPECT_EQ(path.status, PathStatus::Found);
        EXPECT_NEAR(path.cost, distance(query.from.at, query.to.at), tolerance);
    }
};

TEST_F(Seams, APathCrossesInAStraightLineAndSplitsThere) {
    editPortal(map, "gate").animation = "swing";
    const Path path = route();
    expectStraight();
    ASSERT_EQ(path.legs.size(), 2U);
    EXPECT_THAT(path.legs[0].points, ElementsAre(IsAt(Vec2{2, 3}), IsAt(Vec2{10, 4.6})));
    EXPECT_THAT(path.legs[1].points, ElementsAre(IsAt(Vec2{0, 4.6}), IsAt(Vec2{8, 6.2})));
    EXPECT_EQ(path.legs[0].portal, "gate");
    EXPECT_EQ(path.legs[0].animation, "swing");
}

TEST_F(Seams, SpansMayBeDrawnEitherWayRound) {
    editPortal(map, "gate").to.span = {{0, 8}, {0, 2}};
    expectStraight();
}

TEST_F(Seams, WallsThatTouchAtACornerLetNobodyThrough) {
    addWall(0, {{9, 0}, {10, 5}});
    addWall(1, {{0, 5}, {1, 10}});
    for (const double radius : {0.0, 0.3}) {
        query.who.radius = radius;
        expectStoppedBy(ReasonKind::Disconnected, "");
    }
}

TEST_F(Seams, AGapBetweenTheWallsOfBothSidesIsAsWideAsItIs) {
    addWall(0, {{9, 0}, {10, 5}});
    addWall(1, {{0, 5.5}, {1, 10}});
    expectStoppedBy(ReasonKind::TooNarrow, "gate");
    EXPECT_NEAR(route().reason.maxRadius, 0.25, 1e-9);
    query.who.radius = 0.25;
    EXPECT_EQ(route().status, PathStatus::Found);
}

TEST_F(Seams, AnAgentStandsAstride) {
    query = between({9.9, 5}, {10.1, 4}, 1);
    expectStraight();
    query.from = {"lot", {0, 5}};
    query.to = {"world", {10, 4}};
    EXPECT_THAT(surfacesWalked(), ElementsAre("lot", "world"));
}

TEST_F(Seams, APointOnTheLineBetweenTwoLotsIsOnOneOfThem) {
    map.surfaces.push_back(blankSurface("yard", SurfaceKind::Lot, "world", {}, {10, 10}));
    editPortal(map, "gate").from.surface = "yard";
    query.from = Place::inWorld({10, 5});
    expectStraight();
    query = between({0, 5}, {10, 4}, 0);
    expectStraight();
}

TEST_F(Seams, LocksHold) {
    for (const char* id : {"gate", "lot"}) {
        query.lock = {id};
        expectStoppedBy(ReasonKind::Locked, "gate");
        EXPECT_NEAR(route().legs.back().points.back().x, 9.7, 1e-6);
    }
    query.lock.clear();
    editPortal(map, "gate").lockedFor = {"cyclist"};
    expectStraight();
    query.who.agent = "cyclist";
    expectStoppedBy(ReasonKind::Locked, "gate");
}

TEST_F(Seams, ALockIsNotBlamedForWalls) {
    addWall(0, {{9, 0}, {10, 5}});
    addWall(1, {{0, 5.5}, {1, 10}});
    query.lock = {"gate"};
    EXPECT_EQ(route().reason.kind, ReasonKind::TooNarrow);
}

TEST_F(Seams, AWidthHolds) {
    editPortal(map, "gate").width = 0.5;
    expectStoppedBy(ReasonKind::TooNarrow, "gate");
    query.who.radius = 0.25;
    expectStraight();
}

TEST_F(Seams, OneWayHolds) {
    editPortal(map, "gate").oneWay = true;
    expectStraight();
    std::swap(query.from, query.to);
    expectStoppedBy(ReasonKind::OneWay, "gate");
    const RayHit hit = *Navigator().raycast(bake(map), query.who, {1, {5, 5}}, {-5, 5});
    EXPECT_THAT(hit.at, IsAt(Vec2{0.3, 5}));

    // One who has only just crossed, or is bound for the very edge, goes round by another portal.
    map.portals.push_back({.id = "exit", .from = {"lot", {{0, 9}, {0, 10}}}, .to = {"world", {{10, 9}, {10, 10}}}});
    query = between({10.1, 5}, {9.9, 5}, 0.3);
    const Path path = route();
    EXPECT_EQ(path.status, PathStatus::Found);
    EXPECT_EQ(path.legs[0].portal, "exit");
    EXPECT_THAT(path.legs.back().points.back(), IsAt(Vec2{9.9, 5}));
}

TEST_F(Seams, SpansNeedOnlyCoincideToTheStepHeight) {
    map.surfaces.edit(1).pose.elevation = 0.25;
    expectStraight();
    map.surfaces.edit(1).pose.elevation = 0.3;
    EXPECT_GT(route().legs[0].portalCost, 0.3);
    map.stepHeight = 0.4;
    expectStraight();
}

TEST_F(Seams, ASpanDrawnALittleOffStillMeetsTheBorder) {
    for (const Segment& span :
         {Segment{{9.8, 2}, {9.8, 8}}, Segment{{10.2, 2}, {10.2, 8}}, Segment{{9.9, 2.1}, {10.1, 8.1}}}) {
        editPortal(map, "gate").from.span = span;
        expectStraight();
    }
}

TEST_F(Seams, APortalWithACostOrADurationIsNone) {
    editPortal(map, "gate").cost = 5;
    EXPECT_EQ(route().legs[0].portalCost, 5);
    editPortal(map, "gate").cost.reset();
    editPortal(map, "gate").duration = 2;
    EXPECT_GE(route().legs[0].portalCost, 0.6);
}

TEST_F(Seams, ADoorInAThinWallStaysAPortal) {
    addWall(1, {{0, 0}, {0.1, 10}});
    EXPECT_THAT(surfacesWalked(), ElementsAre("world", "lot"));
}

TEST_F(Seams, ABridgeIsCrossedStraightHoweverFarItOverlapsItsBanks) {
    for (const double overlap : {0.0, 0.5, 2.0})
        for (const double radius : {0.0, 0.3}) {
            buildBridge(overlap);
            query = between({2, 3.5}, {18, 6.2}, radius);
            expectStraight();
            EXPECT_THAT(surfacesWalked(), ElementsAre("world", "deck", "world"));
        }
}

TEST_F(Seams, ARoadIsFollowedRightUpToTheCornerOfABridge) {
    for (const double overlap : {0.0, 1.0, 2.0}) {
        buildBridge(overlap);
        map.terrains[oracle::Street].costs = {{"walk", 0.1}};
        for (const Box& road : {Box{{0, 7}, {8, 9}}, Box{{12, 7}, {20, 9}}})
            oracle::addShape(map.editWorld(), oracle::Street, cornersOf(road));
        query = between({1, 7}, {19, 7}, 0.3);
        const double deck = 4 + 2 * overlap;
        const double roadsAndCorners = 0.1 * (18 - deck - 0.6) + 0.3 * std::numbers::pi;
        EXPECT_LE(route().cost, 1.03 * (deck + roadsAndCorners));

        Reach reach;
        ASSERT_TRUE(Navigator().findReach(bake(map), query, 50, reach));
        EXPECT_GT(reach.area(), 2 * 7.4 * 9.4 + 3.4 * deck - 6 * overlap);
    }
}

TEST_F(Seams, TheGroundUnderABridgeIsWhole) {
    buildBridge(1);
    for (const double x : {6.9, 7.0, 7.1, 7.6}) {
        query = between({x, 1}, {x, 9}, 0.3);
        expectStraight();
    }
    query = between({2, 5}, {7.5, 5}, 0.3);
    expectStraight();
    EXPECT_THAT(surfacesWalked(), ElementsAre("world"));
    query.to = Place::inWorld({10, 5});
    query.who.agent = "swimmer";
    EXPECT_THAT(surfacesWalked(), ElementsAre("world"));
    EXPECT_NEAR(route().length, 8, 1e-6);
    EXPECT_FALSE(Navigator().raycast(bake(map), {}, {0, {7.1, 1}}, {7.1, 9})->blocked);
}

TEST_F(Seams, OneUnderADeckStepsBackToTheSeamAndWalksOn) {
    buildBridge(1);
    query = between({7.1, 5}, {18, 6}, 0.3);
    const Path path = route();
    ASSERT_EQ(path.legs.size(), 3U);
    EXPECT_EQ(path.legs[0].portalCost + path.legs[1].portalCost, 0);
    EXPECT_THAT(path.legs[0].points.back(), IsAt(path.legs[1].points.front() + Vec2{7, 3}));
    EXPECT_NEAR(path.cost, 0.1 + std::hypot(11, 1), 0.02);
}

TEST_F(Seams, ADeckThatFallsShortOfItsBanksIsReachedAsByAnyPortal) {
    buildBridge(0);
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{7.9, 0}, {12.1, 10}}));
    EXPECT_THAT(surfacesWalked(), ElementsAre("world", "deck", "world"));
}

TEST_F(Seams, GroundThatSeamsRunAllRoundCanBeReached) {
    buildBridge(0);
    map.editWorld().shapes.clear();
    for (const double y : {0.0, 4.0})
        map.portals.push_back({.id = y == 0 ? "north" : "south",
                               .from = {"world", {{8, 3 + y}, {12, 3 + y}}},
                               .to = {"deck", {{0, y}, {4, y}}}});
    query = between({2, 2}, {10, 5}, 0.3);
    expectStraight();
    query.mode = PathMode::Exists;
    EXPECT_EQ(route().status, PathStatus::Found);
    query = between({10, 5}, {}, 0.3);
    query.to = {"deck", {1, 1}};
    EXPECT_THAT(surfacesWalked(), ElementsAre("world", "deck"));
}

TEST_F(Seams, ATowpathLeadsUnderOneBridgeToTheNext) {
    buildBridge(0.5);
    addWall(0, {{0, 0}, {7, 8}});
    map.surfaces.push_back(blankSurface("plank", SurfaceKind::Object, "world", {{8, 9}}, {4, 1}));
    map.portals.push_back({.id = "on", .from = {"world", {{8, 9}, {8, 10}}}, .to = {"plank", {{0, 0}, {0, 1}}}});
    query = between({7.5, 1}, {}, 0.3);
    query.to = {"plank", {3, 0.5}};
    EXPECT_THAT(surfacesWalked(), ElementsAre("world", "plank"));
    EXPECT_EQ(route().status, PathStatus::Found);
    EXPECT_EQ(route().legs[0].portalCost, 0);
}

TEST_F(Seams, APointAlongTheEdgeOfADeckPaysForTheDeck) {
    buildBridge(0);
    query = between({7, 2}, {13, 2}, 0);
    query.who.agent = "swimmer";
    EXPECT_THAT(surfacesWalked(), ElementsAre("world", "deck", "world"));
    EXPECT_NEAR(route().cost, 4 + 2 * std::sqrt(2.0), 1e-6);
}

TEST_F(Seams, ARampLeadsToAFloorOverTheStart) {
    map = Map::blank(20, 10);
    map.surfaces.push_back(blankSurface("ramp", SurfaceKind::Object, "world", {{10, 4}}, {8, 2}));
    map.surfaces.push_back(blankSurface("upstairs", SurfaceKind::Floor, "world", {{0, 6}, 0, 1.4}, {20, 4}));
    map.surfaces.edit(1).heights = gridFrom<float>(8, 2, [](int x, int) { return 0.2F * static_cast<float>(x); });
    map.portals = {{.id = "foot", .from = {"world", {{10, 4}, {10, 6}}}, .to = {"ramp", {{0, 0}, {0, 2}}}},
                   {.id = "head", .from = {"ramp", {{7, 2}, {8, 2}}}, .to = {"upstairs", {{17, 0}, {18, 0}}}}};
    query = between({5, 8}, {}, 0.3);
    query.to = {"upstairs", {5, 2}};
    EXPECT_THAT(surfacesWalked(), ElementsAre("world", "ramp", "upstairs"));
    for (const Path path = route(); const Leg& leg : path.legs)
        EXPECT_EQ(leg.portalCost, 0);
}

TEST_F(Seams, ABridgeLeadsFromCliffToCliffAndNotFromTheRavine) {
    buildBridge(0);
    map.editWorld().shapes.clear();
    map.editWorld().heights = gridFrom<float>(20, 10, [](int x, int) { return x >= 8 && x < 12 ? -5 : 0; });
    for (const bool isReturn : {false, true}) {
        if (isReturn)
            std::swap(query.from, query.to);
        expectStraight();
        for (const Path path = route(); const Leg& leg : path.legs)
            EXPECT_THAT(leg.heights, testing::Each(0));
    }
    query.from = Place::inWorld({10, 5});
    EXPECT_EQ(route().status, PathStatus::Partial);
    map.portals.edit(0).oneWay = map.portals.edit(1).oneWay = true;
    EXPECT_NE(route().reason.kind, ReasonKind::OneWay);
}

TEST_F(Seams, AFerryIsGroundWhileItIsDocked) {
    buildBridge(0);
    Surface& ferry = map.surfaces.edit(1);
    ferry.motion = {{{0, Vec2{8, 3}}, {10, Vec2{9, 3}}}};
    map.portals.erase(1);
    editPortal(map, "west").maxGap = 0.25;
    query.to = {"deck", {3, 2}};
    const World world = bake(map);
    for (const double time : {0.0, 1.0, 2.0}) {
        query.time = time;
        const Path path = ask(world, query);
        EXPECT_NEAR(path.cost, distance(query.from.at, {11 + time / 10, 5}), 1e-9);
        EXPECT_NEAR(path.legs[0].portalCost, time / 10, 0.01);
        const RayHit hit = *Navigator().raycast(world, query.who, {0, {2, 5}}, {20, 5}, time);
        EXPECT_THAT(hit.at, IsAt(Vec2{11.7 + time / 10, 5}));
        EXPECT_EQ(hit.surface, 1U);
    }
    query.time = 3;
    expectStoppedBy(ReasonKind::Closed, "west");
    EXPECT_NEAR(Navigator().nearestWall(world, {}, {0, {7.5, 5}}, 3)->distance, 0.5, 1e-9);
    EXPECT_NEAR(Navigator().nearestWall(world, {}, {0, {7.5, 5}}, 0)->distance, std::hypot(0.5, 2), 1e-9);
}

TEST_F(Seams, AFerryThatLiesAskewIsBoardedAllAlong) {
    buildBridge(0);
    map.surfaces.edit(1).pose = {{8.1, 3}, 3};
    map.portals.erase(1);
    for (const double y : {0.5, 2.0, 3.5}) {
        const Vec2 goal = Transform(map.surfaces[1].pose).apply({2, y});
        query = between({2, goal.y}, {}, 0.3);
        query.to = {"deck", {2, y}};
        EXPECT_NEAR(route().cost, goal.x - 2, 1e-9);
    }
}

TEST_F(Seams, AnEditOnEitherSideCountsAtOnce) {
    LiveWorld live(map);
    const World before = live.snapshot();
    query = between({9.8, 3}, {9.8, 7}, 0.3);
    const Path straight = ask(before, query);
    ASSERT_TRUE(live.addShape("lot", "post", "wall", cornersOf({{0, 4.5}, {1, 5.5}})));
    EXPECT_GT(ask(live.snapshot(), query).cost, straight.cost + 1e-3);
    EXPECT_TRUE(WorldChange(before, live.snapshot()).touches(straight, 0.3, 0));
    EXPECT_EQ(ask(before, query).cost, straight.cost);
    ASSERT_TRUE(live.setLocks("gate", {"pedestrian"}));
    EXPECT_EQ(ask(live.snapshot(), query).status, PathStatus::Invalid);
}

} // namespace
} // namespace waywright
