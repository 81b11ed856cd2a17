#include "nav/asking.h"
#include "runtime/packed.h"
#include "support/results.h"
#include "support/small_town.h"

#include <waywright/crowd/crowd.h>
#include <waywright/map/structure.h>
#include <waywright/nav/changes.h>
#include <waywright/runtime/game_world.h>
#include <waywright/waywright.h>

namespace waywright {
namespace {

class GameWorldEdits : public testing::Test {
protected:
    PathStatus statusFor(const std::string& who) const {
        return ask(game.snapshot(), {.from = Place::inWorld({2, 5}), .to = Place::inWorld({16, 5}), .who = {who}})
            .status;
    }

    GameWorld game = valueOf(GameWorld::fromBytes(packed(smallTown())));
};

TEST_F(GameWorldEdits, AKeyOpensALockForItsHolderAlone) {
    ASSERT_TRUE(game.addAgent("thief") && game.addAgent("guard", "pedestrian"));
    ASSERT_TRUE(game.setLocks("front", {"thief"}));
    EXPECT_EQ(statusFor("thief"), PathStatus::Partial);
    EXPECT_EQ(statusFor("guard"), PathStatus::Found);
    ASSERT_TRUE(game.setLocks("front", {"pedestrian"}) && game.setKeys("guard", {"front"}));
    EXPECT_EQ(statusFor("thief"), PathStatus::Partial);
    EXPECT_EQ(statusFor("guard"), PathStatus::Found);
    ASSERT_TRUE(game.setKeys("guard", {"back"}));
    EXPECT_EQ(statusFor("guard"), PathStatus::Partial);
    ASSERT_TRUE(game.setKeys("pedestrian", {"front"}));
    EXPECT_EQ(statusFor("thief"), PathStatus::Found);

    ASSERT_TRUE(game.setLocks("back", {"guard"}));
    EXPECT_EQ(refusalOf(GameWorld::fromBytes(packed(game.snapshot().map()))), "accepted");
    ASSERT_TRUE(game.removeAgent("guard"));
    EXPECT_FALSE(game.snapshot().findAgentType("guard"));
    EXPECT_EQ(refusalOf(checkStructure(game.snapshot().map())), "accepted");
}

TEST_F(GameWorldEdits, GainingOrLosingAKeyMakesAPathStale) {
    ASSERT_TRUE(game.addAgent("guard") && game.setLocks("front", {"pedestrian"}));
    for (const std::vector<std::string>& keys : {std::vector<std::string>{"front"}, {}}) {
        const World before = game.snapshot();
        const Path path =
            ask(before, {.from = Place::inWorld({2, 5}), .to = Place::inWorld({16, 5}), .who = {"guard"}});
        ASSERT_TRUE(game.setKeys("guard", keys));
        EXPECT_TRUE(WorldChange(before, game.snapshot()).touches(path, 0.3));
    }
}

TEST_F(GameWorldEdits, ACrowdObeysKeysAndSpawnsNoRegisteredAgent) {
    ASSERT_TRUE(game.addAgent("guard") && game.setLocks("front", {"pedestrian"}));
    Crowd crowd = valueOf(Crowd::create(game.snapshot(), {.solver = SolverKind::Mesh}));
    EXPECT_TRUE(crowd.agents().empty());
    ASSERT_TRUE(crowd.addAgent({"guard", "", Place::inWorld({2, 3}), Place::inWorld({16, 3})}));
    ASSERT_TRUE(crowd.addAgent({"thief", "", Place::inWorld({2, 8}), Place::inWorld({16, 8})}));
    crowd.advanceSeconds(10);
    EXPECT_LT(crowd.agents()[0].location.at.x, 8);
    ASSERT_TRUE(game.setKeys("guard", {"front"}) && crowd.setWorld(game.snapshot()));
    crowd.advanceSeconds(20);
    EXPECT_GT(crowd.agents()[0].location.at.x, 15);
    EXPECT_LT(crowd.agents()[1].location.at.x, 8);
}

TEST_F(GameWorldEdits, ANewAgentTypeGetsMeshesAndTheOthersKeepTheirs) {
    const World before = game.snapshot();
    ASSERT_TRUE(game.addAgentType({"otter", 0.2, 2, {"swim"}}) && game.addAgentType({"child", 0.15, 1, {"walk"}}));
    const PathQuery swim{.from = Place::inWorld({19, 1}), .to = Place::inWorld({23, 9}), .who = {"otter"}};
    EXPECT_EQ(ask(game.snapshot(), swim).cost, ask(bake(game.snapshot().map()), swim).cost);
    EXPECT_EQ(ask(game.snapshot(), swim).status, PathStatus::Found);
    EXPECT_EQ(statusFor("otter"), PathStatus::Invalid);
    ASSERT_TRUE(game.setLocks("front", {"child"}));
    EXPECT_EQ(statusFor("child"), PathStatus::Partial);
    EXPECT_EQ(statusFor("pedestrian"), PathStatus::Found);
    const auto meshOf = [](const World& world) {
        return world.data().baked(0, world.data().costTable->byType[0]).mesh;
    };
    EXPECT_EQ(meshOf(game.snapshot()), meshOf(before));
}

TEST_F(GameWorldEdits, ALotIsCopiedFromAnotherWorldWithItsFloorsAndDoors) {
    GameWorld field = valueOf(GameWorld::fromBytes(packed(Map::blank(30, 12))));
    EXPECT_EQ(valueOf(field.placeCopy(game.snapshot(), "house", "", {{3, 1}})), "house");
    EXPECT_THAT(refusalOf(field.placeCopy(game.snapshot(), "house", "", {{4, 1}})), testing::HasSubstr("overlaps"));
    EXPECT_EQ(valueOf(field.placeCopy(field.snapshot(), "house", "", {{28, 2}, 90})), "house-2");
    const Path path = ask(field.snapshot(), {.from = {"loft", {2, 8}}, .to = {"loft-2", {2, 8}}});
    EXPECT_EQ(path.status, PathStatus::Found);
    EXPECT_EQ(path.legs.size(), 5U);
}

TEST_F(GameWorldEdits, ASolidObjectTakesItsHoleWithIt) {
    Surface wardrobe = blankSurface("wardrobe", SurfaceKind::Object, "", {{4, 0}}, {1, 10});
    wardrobe.solid = true;
    ASSERT_TRUE(game.addSurface(wardrobe));
    EXPECT_EQ(statusFor(""), PathStatus::Partial);
    ASSERT_TRUE(game.setPose("wardrobe", {{27, 0}}));
    EXPECT_EQ(statusFor(""), PathStatus::Found);
}

TEST_F(GameWorldEdits, BadInputIsAnErrorThatChangesNothing) {
    ASSERT_TRUE(game.addShape("", "crate", "wall", cornersOf({{1, 1}, {2, 2}})) && game.addAgent("guard"));
    const World before = game.snapshot();
    const auto expectRefusal = [&](const auto& result, const std::string& words) {
        EXPECT_THAT(refusalOf(result), testing::HasSubstr(words));
        EXPECT_EQ(&game.snapshot().data(), &before.data());
    };
    for (const double bad : {double{NAN}, infinity, -1e300, 2e9}) {
        const std::string words = std::isfinite(bad) ? "past the limit" : "not a finite number";
        expectRefusal(game.addShape("", "new", "wall", {{1, 1}, {bad, 1}, {1, 2}}), words);
        expectRefusal(game.moveShape("", "crate", {{1, 1}, {2, 1}, {1, bad}}), words);
        expectRefusal(game.setPose("ferry", {{1, 1}, bad}), words);
        expectRefusal(game.placeCopy(before, "ferry", "", {{bad, 1}}), words);
        expectRefusal(game.placeCopy(before, "house", "", {{1, 1}, bad}), words);
        expectRefusal(game.addPortal(portalBetween("new", "world", {bad, 1}, "world", {1, 1})), words);
        expectRefusal(game.addAgentType({"new", bad, 1, {"walk"}}), words);
    }
    const Polygon bowTie{{0, 0}, {2, 2}, {2, 0}, {0, 2}};
    expectRefusal(game.addShape("", "new", "wall", bowTie), "crosses itself");
    expectRefusal(game.moveShape("", "crate", bowTie), "crosses itself");
    expectRefusal(game.addSurface({.id = "new", .kind = SurfaceKind::Object, .cells = {2, 2}, .outline = bowTie}),
                  "crosses itself");
    expectRefusal(game.addShape("", "new", "wall", {}), "at least 3 points");
    expectRefusal(game.paint("", {INT_MIN, 0, INT_MAX, 1}, "wall"), "outside its grid");
    expectRefusal(game.placeCopy(before, "world", "", {}), R"("world")");
    expectRefusal(game.addAgentType({"car"}), "repeated");
    expectRefusal(game.addAgentType({"guard"}), "repeated");
    expectRefusal(game.addPortal(portalBetween("guard", "world", {1, 1}, "world", {1, 1})), "repeated");
    expectRefusal(game.addAgent("front"), "in use");
    expectRefusal(game.addAgent("guard"), "in use");
    expectRefusal(game.addAgent("new", "dragon"), R"("dragon")");
    expectRefusal(game.removeAgent("pedestrian"), R"("pedestrian")");
    expectRefusal(game.setKeys("ghost", {"front"}), R"("ghost")");
    expectRefusal(game.setKeys("guard", {"front", "side"}), R"("side")");
}

TEST(GameEdits, AMapWithAShapeThatCrossesItselfOpensAndCanBeEdited) {
    Map map = Map::blank(10, 10);
    oracle::addShape(map.editWorld(), oracle::Wall, {{2, 2}, {6, 6}, {6, 2}, {2, 6}});
    GameWorld game = valueOf(GameWorld::fromBytes(packed(map)));
    ASSERT_TRUE(game.addShape("", "crate", "wall", cornersOf({{3, 3}, {5, 8}})));
    const PathQuery query = between({1, 4}, {9, 5}, 0.3, PathMode::Shortest);
    EXPECT_NEAR(ask(game.snapshot(), query).cost, ask(bake(game.snapshot().map()), query).cost, 1e-9);
}

TEST(CEdits, EveryEditIsReachableFromC) {
    const std::string file = packed(Map::blank(20, 10));
    const std::unique_ptr<ww_world, void (*)(ww_world*)> owner(ww_world_from_bytes(file.data(), file.size()),
                                                               ww_world_free);
    const std::unique_ptr<ww_navigator, void (*)(ww_navigator*)> navigator(ww_navigator_new(), ww_navigator_free);
    ww_world* const world = owner.get();
    const auto reaches = [&](const char* surface, ww_point goal, const char* who = nullptr) {
        ww_query query{.size = sizeof query, .from = {.at = {1, 1}}, .to = {surface, goal}};
        query.who.agent = who;
        return ww_path_status(ww_find_path(navigator.get(), world, &query)) == WW_PATH_FOUND;
    };
    std::array<ww_point, 4> wall{{{5, 0}, {6, 0}, {6, 10}, {5, 10}}};
    ASSERT_TRUE(ww_world_add_shape(world, nullptr, "wall", "wall", wall.data(), wall.size()));
    EXPECT_FALSE(reaches(nullptr, {18, 5}));
    wall[2].y = wall[3].y = 8;
    ASSERT_TRUE(ww_world_move_shape(world, nullptr, "wall", wall.data(), wall.size()));
    EXPECT_TRUE(reaches(nullptr, {18, 5}));
    ASSERT_TRUE(ww_world_paint(world, nullptr, 5, 8, 6, 10, "deep-water"));
    EXPECT_FALSE(reaches(nullptr, {18, 5}));
    const std::array modes{"walk", "swim"};
    ASSERT_TRUE(ww_world_add_agent_type(world, "otter", 0.2, 2, modes.data(), modes.size()));
    EXPECT_TRUE(reaches(nullptr, {18, 5}, "otter"));
    ASSERT_TRUE(ww_world_remove_shape(world, nullptr, "wall") && ww_world_settle(world));

    const std::array<float, 9> heights{};
    const ww_surface hut{
        .id = "hut", .kind = WW_SURFACE_LOT, .position = {10, 2}, .columns = 3, .rows = 3, .heights = heights.data()};
    const ww_portal door{
        .id = "door", .kind = WW_PORTAL_DOOR, .from = {nullptr, {10, 3}, {10, 4}}, .to = {"hut", {0, 1}, {0, 2}}};
    ASSERT_TRUE(ww_world_add_surface(world, &hut, &door, 1)) << ww_last_error();
    EXPECT_TRUE(reaches("hut", {2, 2}));
    EXPECT_STREQ(ww_world_place_copy(world, world, "hut", nullptr, {15, 2}, 0, 0), "hut-2");
    EXPECT_TRUE(reaches("hut-2", {2, 2}));
    const char* const everyone = "pedestrian";
    ASSERT_TRUE(ww_world_add_agent(world, "owner", nullptr) && ww_world_set_locks(world, "door", &everyone, 1) &&
                ww_world_set_keys(world, "owner", &door.id, 1));
    EXPECT_FALSE(reaches("hut", {2, 2}));
    EXPECT_TRUE(reaches("hut", {2, 2}, "owner"));
    ASSERT_TRUE(ww_world_remove_agent(world, "owner") && ww_world_remove_portal(world, "door") &&
                ww_world_add_portal(world, &door));
    EXPECT_TRUE(reaches("hut", {2, 2}));
    ASSERT_TRUE(ww_world_remove_surface(world, "hut"));
    EXPECT_TRUE(reaches(nullptr, {12, 4}));

    EXPECT_FALSE(ww_world_add_shape(world, nullptr, "bad", "wall", nullptr, 4));
    EXPECT_FALSE(ww_world_add_shape(world, nullptr, "bad", "wall", wall.data(), SIZE_MAX));
    EXPECT_THAT(ww_last_error(), testing::HasSubstr("past the limit"));
    const ww_surface huge{.id = "huge", .kind = WW_SURFACE_LOT, .columns = INT_MAX, .rows = 2};
    EXPECT_FALSE(ww_world_add_surface(world, &huge, nullptr, 0));
    EXPECT_FALSE(ww_world_settle(nullptr));
}

} // namespace
} // namespace waywright
