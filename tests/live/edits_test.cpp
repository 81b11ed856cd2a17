#include "nav/asking.h"
#include "support/small_town.h"

#include <waywright/bake/live_world.h>
#include <waywright/nav/changes.h>

namespace waywright {
namespace {

Polygon crateAt(Vec2 centre) {
    return cornersOf(Box{centre, centre}.grown(0.5));
}

class Edits : public testing::Test {
protected:
    Path route() const { return ask(live.snapshot(), query); }

    /// Returns whether the edit makes the previous path stale.
    template <class Edit>
    bool touches(Edit edit) {
        const World before = live.snapshot();
        const Path path = route();
        EXPECT_TRUE(edit());
        return WorldChange(before, live.snapshot()).touches(path, *query.who.radius);
    }

    LiveWorld live{smallTown()};
    PathQuery query = between({2, 5}, {16, 5}, 0.3);
};

TEST_F(Edits, ACarvingObstacleIsAddedMovedAndRemoved) {
    ASSERT_TRUE(live.addShape("", "first", "wall", crateAt({4, 1})));
    ASSERT_TRUE(live.addShape("", "crate", "wall", crateAt({4, 5})));
    EXPECT_GT(route().cost, 14.1);
    ASSERT_TRUE(live.moveShape("", "crate", crateAt({4, 8})));
    EXPECT_NEAR(route().cost, 14, 1e-6);
    ASSERT_TRUE(live.removeShape("", "first"));
    ASSERT_TRUE(live.moveShape("", "crate", crateAt({14, 5})));
    EXPECT_GT(route().cost, 14.1);
    ASSERT_TRUE(live.removeShape("world", "crate"));
    EXPECT_EQ(live.snapshot().map(), smallTown());
    EXPECT_NEAR(route().cost, 14, 1e-6);
}

TEST_F(Edits, RemovingALotTakesItsFloorsAndDoors) {
    ASSERT_TRUE(live.removeSurface("house"));
    EXPECT_EQ(live.snapshot().map().surfaces.size(), 2U);
    EXPECT_EQ(live.snapshot().map().portals.size(), 2U);
    EXPECT_EQ(route().legs.size(), 1U);
    EXPECT_EQ(route().status, PathStatus::Found);
}

TEST_F(Edits, AGameMovesAnObjectItself) {
    query = {{"ferry", {1, 1}}, Place::inWorld({28, 5}), {.radius = 0.3}};
    EXPECT_EQ(route().status, PathStatus::Partial);
    ASSERT_TRUE(live.setPose("ferry", {{22, 4}}));
    EXPECT_NEAR(route().cost, 5, 1e-6);
    EXPECT_FALSE(touches([&] { return live.setPose("ferry", {{21.8, 4}}); }));
    EXPECT_TRUE(touches([&] { return live.setPose("ferry", {{20, 4}}); }));
}

TEST_F(Edits, APlacedObjectAttachesToTheGround) {
    const ObjectTemplate ferry = *extractObject(smallTown(), "ferry");
    const Result<std::string> id = live.placeObject(ferry, "", {{18, 7}});
    ASSERT_TRUE(id) << id.error().message();
    query = {Place::inWorld({15, 8}), {*id, {1, 1}}};
    EXPECT_NEAR(route().cost, 4, 1e-6);
}

TEST_F(Edits, ARefusalNamesTheIdAndChangesNothing) {
    ASSERT_TRUE(live.addShape("", "crate", "wall", crateAt({4, 1})));
    const World before = live.snapshot();
    const auto expectRefusal = [&](const Result<>& result, const std::string& words) {
        ASSERT_FALSE(result) << words;
        EXPECT_THAT(result.error().message(), testing::HasSubstr(words));
        EXPECT_EQ(&live.snapshot().data(), &before.data());
    };
    expectRefusal(live.addShape("attic", "a", "wall", crateAt({1, 1})), R"(surface "attic")");
    expectRefusal(live.addShape("", "a", "lava", crateAt({1, 1})), R"(terrain "lava")");
    expectRefusal(live.addShape("", "crate", "wall", crateAt({1, 1})), R"(shape "crate")");
    expectRefusal(live.moveShape("house", "crate", crateAt({1, 1})), R"(shape "crate")");
    expectRefusal(live.moveShape("", "crate", crateAt({NAN, 1})), R"("crate")");
    expectRefusal(live.removeShape("", ""), "shape");
    expectRefusal(live.paint("house", {0, 0, 5, 1}, "wall"), R"("house")");
    expectRefusal(live.removeSurface("world"), R"("world")");
    expectRefusal(live.setPose("house", {}), R"(object "house")");
    expectRefusal(live.removePortal("side"), R"(portal "side")");
    expectRefusal(live.setLocks("front", {"ghost"}), R"("ghost")");
    expectRefusal(live.addPortal(portalBetween("front", "world", {1, 1}, "house", {1, 1})), R"(portal "front")");
    expectRefusal(live.addPortal(portalBetween("side", "world", {1, 1}, "house", {5, 1})),
                  R"(portal "side": an end is off its surface "house")");
    expectRefusal(live.addSurface(blankSurface("shed", SurfaceKind::Lot, "", {{6, 1}}, {3, 3})),
                  R"(lot "shed": it overlaps lot "house")");
    Map shrunk = before.map();
    shrunk.surfaces.edit(1).cells = {2, 10};
    expectRefusal(live.edit(shrunk), R"(portal "back")");
    EXPECT_TRUE(live.addSurface(blankSurface("shed", SurfaceKind::Lot, "", {{5, 1}}, {3, 3})));
}

TEST_F(Edits, OnlyAChangeAtTheCorridorOrItsPortalsTouchesAPath) {
    query.corridorWidth = 2;
    EXPECT_FALSE(touches([&] { return live.addShape("", "crate", "wall", crateAt({4, 8.5})); }));
    EXPECT_FALSE(touches([&] { return live.addShape("", "fence", "wall", {{0, 4.5}, {0, 0}, {4, 0}, {0.2, 0.2}}); }));
    EXPECT_FALSE(touches([&] { return live.paint("loft", {0, 4, 4, 6}, "wall"); }));
    EXPECT_FALSE(touches([&] { return live.setLocks("stairs", {"pedestrian"}); }));
    EXPECT_FALSE(touches([&] { return live.removeSurface("ferry"); }));
    EXPECT_TRUE(touches([&] { return live.moveShape("", "crate", crateAt({4, 6.4})); }));
    EXPECT_TRUE(touches([&] { return live.paint("house", {1, 5, 2, 6}, "footpath"); }));
    EXPECT_TRUE(touches([&] { return live.setLocks("back", {"pedestrian"}); }));
    EXPECT_TRUE(touches([&] { return live.setLocks("back", {}); }));
    EXPECT_TRUE(touches([&] { return live.removeSurface("house"); }));
}

Result<> editAtRandom(LiveWorld& live, Random& random) {
    const std::string surface = random.below(3) == 0 ? "house" : "world";
    const std::string id = std::to_string(random.below(3));
    const Vec2 at{random.between(1, surface == "house" ? 3 : 17), random.between(1, 9)};
    const Cell cell = cellAt(at, 1);
    const std::string terrain = std::array{"wall", "street", "ground"}[random.below(3)];
    const Polygon polygon = oracle::randomPolygon(random, at, 2, false);
    const std::array doors{portalBetween("door" + id, "world", at - Vec2{0.5, 0}, "shed" + id, {0.5, 0.5})};
    switch (random.below(8)) {
    case 0:
        return live.addShape(surface, id, terrain, polygon);
    case 1:
        return live.moveShape(surface, id, polygon);
    case 2:
        return live.removeShape(surface, id);
    case 3:
        return live.paint(surface, {cell.x, cell.y, cell.x + 2, cell.y + 1}, terrain);
    case 4:
        return live.addSurface(blankSurface("shed" + id, SurfaceKind::Lot, "", {at, random.between(0, 20)}, {2, 2}),
                               doors);
    case 5:
        return live.removeSurface("shed" + id);
    case 6:
        return live.setPose("ferry", {at, random.between(0, 360)});
    default:
        return live.setLocks("back", std::vector<std::string>(random.below(2), "pedestrian"));
    }
}

TEST(EditProperties, AnswersMatchAFreshBakeAndUntouchedPathsStayClear) {
    int untouched = 0;
    for (int seed = 0; seed < oracle::trials(6); ++seed) {
        Random random(seed);
        LiveWorld live(smallTown());
        for (int step = 0; step < 50 && !HasFailure(); ++step) {
            const auto anywhere = [&] { return Vec2{random.between(0, 18), random.between(0, 10)}; };
            PathQuery query = between(anywhere(), anywhere(), 0.2, PathMode::Shortest);
            query.corridorWidth = 1;
            SCOPED_TRACE(describe(seed, query) + " step " + std::to_string(step));
            const World before = live.snapshot();
            const Path old = ask(before, query);
            if (!editAtRandom(live, random))
                continue;
            const World after = live.snapshot();
            const Path repaired = ask(after, query);
            const Path fresh = ask(bake(after.map()), query);
            EXPECT_EQ(repaired.status, fresh.status);
            if (fresh.status == PathStatus::Found) {
                EXPECT_NEAR(repaired.cost, fresh.cost, 0.02 * fresh.cost);
            }
            if (old.status != PathStatus::Found || WorldChange(before, after).touches(old, 0.2))
                continue;
            ++untouched;
            for (const Leg& leg : old.legs)
                EXPECT_EQ(oracle::faultOfLeg(oracle::FreeSpace(after.map(), *after.findSurface(leg.surface)), leg, 0.2),
                          "");
        }
    }
    EXPECT_GT(untouched, 20);
}

} // namespace
} // namespace waywright
