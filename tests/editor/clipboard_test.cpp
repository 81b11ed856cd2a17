#include "document/pick_shape.h"
#include "editor_fixture.h"
#include "edits/lots.h"
#include "edits/palette.h"
#include "edits/references.h"
#include "support/small_town.h"

#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const EntityRef house{EntityKind::Surface, "house"};

/// A town in which each kind of entity names the house, or someone in it.
Map townThatNamesTheHouse() {
    Map town = smallTown();
    town.crowd.solver = SolverKind::Mesh;
    town.surfaces.push_back(blankSurface("shed", SurfaceKind::Lot, "world", {{26, 0}}, {3, 3}));
    town.surfaces.edit(1).data.tags = {"home"};
    town.surfaces.edit(1).cells.set({0, 0}, 2);
    town.portals.push_back(portalBetween("warp", "loft", {1, 8}, "shed", {1, 1}));
    editPortal(town, "warp").kind = PortalKind::Teleport;
    editPortal(town, "west").lockedFor = {"cook", "car"};
    const Behaviour round{.stops = {{{"house", {1, 1}}, 3}, {Place::inWorld({2, 2})}, {{"loft", {2, 8}}, 5}}};
    town.agents = {{.id = "guard", .start = Place::inWorld({1, 1}), .behaviour = round},
                   {.id = "cook", .start = {"house", {2, 3}}, .goal = Place{"shed", {2, 2}}},
                   {.id = "guest", .start = Place::inWorld({1, 3}), .goal = Place{"loft", {1, 1}}},
                   {.id = "dog",
                    .start = Place::inWorld({1, 5}),
                    .behaviour = Behaviour{.kind = BehaviourKind::Follow, .leader = "cook", .distance = 3}}};
    town.spawners = {{.id = "gate", .start = Place::inWorld({1, 8}), .goal = Place{"house", {2, 8}}}};
    town.obstacles = {{.id = "crate", .place = {"loft", {3, 3}}}};
    town.markers = {{.id = "bed", .place = {"loft", {1, 4}}}};
    town.backgrounds = {{.file = "/plan.png", .surface = "house"}};
    town.checks = {{.id = "in",
                    .kind = CheckKind::UsesPortal,
                    .portal = "front",
                    .from = Place::inWorld({1, 1}),
                    .to = {"house", {2, 2}},
                    .lock = {"back"}},
                   {.id = "up", .from = {"house", {2, 2}}, .to = {"loft", {2, 2}}, .agent = "cook"}};
    return town;
}

class CutAndPaste : public Editing {
protected:
    CutAndPaste() { load(town); }

    /// Returns where to paste them for no shift.
    Vec2 cut(const EntityRefs& entities) {
        open.select(entities);
        const Vec2 middle = boundsOf(open.posedMapWithHidden(), entities).centre();
        EXPECT_TRUE(cutSelection(open, clipboard));
        return middle;
    }
    void pasteAt(Vec2 point) {
        const Result<> pasted = paste(open, clipboard, point);
        ASSERT_TRUE(pasted) << pasted.error().message();
    }
    const Agent& agent(std::string_view id) const {
        return open.map().agents[indexOfId(open.map().agents, id).value()];
    }
    const Portal& portal(std::string_view id) const {
        return open.map().portals[indexOfId(open.map().portals, id).value()];
    }

    const Map town = townThatNamesTheHouse();
    Clipboard clipboard;
    std::string userMessage;
    Subscription listener = open.userMessage.subscribe([this](const std::string& text) { userMessage = text; });
};

TEST_F(CutAndPaste, AnythingPastedWhereItWasLeavesTheMapAsItWas) {
    EntityRefs all;
    forEachPickShape(open.posedMapWithHidden(), [&](const PickShape& pickShape) {
        if (pickShape.entity.id != "world")
            all.insert(pickShape.entity);
    });
    std::vector<EntityRefs> choices{all};
    for (const EntityRef& entity : all)
        choices.push_back({entity});
    for (const EntityRefs& entities : choices) {
        SCOPED_TRACE(entities.begin()->id);
        const Vec2 middle = cut(entities);
        ASSERT_FALSE(open.map() == town);
        pasteAt(middle);
        ASSERT_EQ(mapText(open.map()), mapText(town));
    }
}

TEST_F(CutAndPaste, ElsewhereItIsAMove) {
    pasteAt(cut({house}) + Vec2{-3, 0});
    Map moved = town;
    moved.surfaces.edit(1).pose.position = {5, 0};
    editPortal(moved, "front").from.span = {{4.5, 5}, {4.5, 5}};
    editPortal(moved, "back").to.span = {{9.5, 5}, {9.5, 5}};
    EXPECT_EQ(mapText(open.map()), mapText(moved));
    EXPECT_THAT(open.selection().chosen, ElementsAre(house));
}

TEST_F(CutAndPaste, AnAgentLandsOnWhatIsSeenAndKeepsItsGoalAndFollowers) {
    cut({{EntityKind::Agent, "cook"}});
    pasteAt({15, 3});
    EXPECT_EQ(agent("cook").start, Place::inWorld({15, 3}));
    EXPECT_EQ(agent("cook").goal, town.agents[1].goal);
    EXPECT_EQ(agent("dog"), town.agents[3]);
    EXPECT_THAT(portal("west").lockedFor, ElementsAre("cook", "car"));
}

TEST_F(CutAndPaste, RenamesInBetweenAreFollowed) {
    const Vec2 middle = cut({house});
    Map expected = town;
    const std::vector<std::function<Map(Map)>> edits{
        [](Map map) {
            return renameEntity(std::move(map), {EntityKind::Agent, "guard"}, "sentry");
        },
        [](Map map) {
            return renameEntity(std::move(map), {EntityKind::Surface, "shed"}, "barn");
        },
        [](Map map) {
            return renameEntity(std::move(map), {EntityKind::Surface, "world"}, "land");
        },
        [](Map map) { return renameTerrain(std::move(map), 2, "tiles"); },
        [](Map map) { return renameAgentType(std::move(map), 2, "van"); }};
    for (const auto& edit : edits) {
        load(edit(open.map()));
        expected = edit(expected);
    }
    drag(brushTool, {{0.5, 9.5}});
    open.document().undo();
    pasteAt(middle);
    EXPECT_EQ(mapText(open.map()), mapText(expected));
}

TEST_F(CutAndPaste, ResizingInBetweenLeavesEachPlaceOnItsGround) {
    const auto resize = [&] {
        ASSERT_TRUE(resizeWorld(open, "Resize", {-4, -2, 30, 10}));
        load(*reshapeSurface(open.posedMapWithHidden(), surfaceOrWorld(open.posedMap(), "shed"),
                             cornersOf({{29, 1}, {33, 5}})));
    };
    resize();
    const Map expected = open.map();
    open.document().jumpTo(1);
    const Vec2 middle = cut({house});
    resize();
    pasteAt(middle + Vec2{4, 2});
    EXPECT_EQ(mapText(open.map()), mapText(expected));
}

TEST_F(CutAndPaste, ANewcomerThatTookTheIdGetsNoneOfItsReferences) {
    const Vec2 middle = cut({house});
    load(renameEntity(open.map(), {EntityKind::Surface, "shed"}, "house"));
    pasteAt(middle);
    const Map expected = renameEntities(town, {{"house", "house-2"}, {"shed", "house"}});
    EXPECT_EQ(mapText(open.map()), mapText(expected));
}

TEST_F(CutAndPaste, WhatWasSetOrDeletedInBetweenStaysSo) {
    const Vec2 middle = cut({house});
    load(deleteEntities(open.map(), {{EntityKind::Surface, "shed"}, {EntityKind::Agent, "dog"}}));
    Map map = open.map();
    map.agents.edit(0).behaviour->stops[0].pause = 9;
    map.agents.edit(1).goal = Place::inWorld({3, 3});
    map.agents.push_back({.id = "dog", .start = Place::inWorld({10, 5})});
    load(map);
    pasteAt(middle + Vec2{5, 0});
    Behaviour round = *town.agents[0].behaviour;
    round.stops[1].pause = 9;
    EXPECT_EQ(agent("guard").behaviour, round);
    EXPECT_EQ(agent("guest").goal, Place::inWorld({3, 3}));
    EXPECT_EQ(agent("dog"), map.agents.back()) << "another dog, which only stands where the house stood";
    EXPECT_FALSE(agent("cook").goal);
    EXPECT_FALSE(indexOfId(open.map().portals, "warp"));
}

TEST_F(CutAndPaste, AGoalThatIsGivenByItsHeightGoesWithTheBuilding) {
    Map map = town;
    map.agents.edit(2).goal = Place{{}, {9, 1}, 3};
    load(map);
    pasteAt(cut({house}) + Vec2{5, 0});
    EXPECT_EQ(agent("guest").goal, (Place{{}, {14, 1}, 3}));
}

TEST_F(CutAndPaste, AFloorWhoseBuildingHasGoneLandsOnTheWorld) {
    const Vec2 middle = cut({{EntityKind::Surface, "loft"}});
    load(deleteEntities(open.map(), {house}));
    pasteAt(middle);
    EXPECT_EQ(surface("loft").parent, "world");
    EXPECT_EQ(surface("loft").pose.position, (Vec2{8, 0}));
    EXPECT_EQ(agent("guest").goal, town.agents[2].goal);
}

TEST_F(CutAndPaste, OnlyWhileTheThingsAreMissingDoTheyComeBack) {
    const Vec2 middle = cut({house});
    pasteAt(middle);
    open.document().undo();
    pasteAt(middle);
    EXPECT_EQ(mapText(open.map()), mapText(town));

    const auto expectACopy = [&] {
        pasteAt({15, 5});
        EXPECT_EQ(surface("house-2").data, surface("house").data);
        EXPECT_EQ(agent("guard"), town.agents[0]);
        EXPECT_EQ(agent("cook-2").start.surface, "house-2");
        EXPECT_EQ(portal("warp-2").to, portal("warp").to);
    };
    expectACopy();
    open.document().jumpTo(1);
    expectACopy();
}

TEST_F(CutAndPaste, AnotherMapGetsAllThatWasInTheBuilding) {
    cut({house});
    OpenMap other(Document(Map::blank(20, 20)), queue.dispatcher());
    ASSERT_TRUE(paste(other, clipboard, {10, 10}));
    const Map& map = other.map();
    EXPECT_THAT(map.agents, ElementsAre(testing::Field(&Agent::start, town.agents[1].start)));
    EXPECT_EQ(map.obstacles, town.obstacles);
    EXPECT_EQ(map.markers, town.markers);
    EXPECT_EQ(map.backgrounds, town.backgrounds);
    EXPECT_THAT(map.checks, ElementsAre(town.checks[1]));
}

TEST_F(CutAndPaste, TheSameFileOpenedAgainStillGetsItsReferencesBack) {
    OpenMap first(Document(town, "town.wwmap"), queue.dispatcher());
    first.select({house});
    ASSERT_TRUE(cutSelection(first, clipboard));
    OpenMap again(Document(first.map(), "town.wwmap"), queue.dispatcher());
    ASSERT_TRUE(paste(again, clipboard, {10, 5}));
    EXPECT_EQ(mapText(again.map()), mapText(town));
}

TEST_F(CutAndPaste, AShapeFromALotLandsWhereItCanBeSeen) {
    drag(boxTool, {{9, 6}, {11, 8}});
    cut({{EntityKind::Shape, "wall", "house"}});
    pasteAt({4, 7});
    EXPECT_EQ(terrainUnder({4, 7}), "wall");
    EXPECT_THAT(surface("house").shapes, IsEmpty());
}

TEST_F(CutAndPaste, ADeleteSaysWhatItTookAlong) {
    const auto toldOfDeleting = [&](const EntityRef& entity) {
        userMessage.clear();
        open.select({entity});
        EXPECT_TRUE(deleteSelection(open));
        open.document().undo();
        return userMessage;
    };
    EXPECT_EQ(toldOfDeleting(house),
              R"(Deleted "house". That took along 1 floor, 4 portals, 1 agent, 1 obstacle, 1 marker, 1 background, )"
              "2 stops, 2 goals, 1 leader and 1 lock. Now 2 checks cannot pass.");
    EXPECT_EQ(toldOfDeleting({EntityKind::Surface, "shed"}),
              R"(Deleted "shed". That took along portal "warp" and 1 goal of "cook".)");
    EXPECT_EQ(toldOfDeleting({EntityKind::Portal, "back"}), R"(Deleted "back". Now check "in" cannot pass.)");
    EXPECT_EQ(toldOfDeleting({EntityKind::Agent, "guest"}), "");
    drag(agentTool, {{10, 3}}, {.secondary = true});
    EXPECT_EQ(userMessage, R"(Deleted "cook". That took along 1 leader of "dog" and 1 lock on "west". )"
                           R"(Now check "up" cannot pass.)");
}

} // namespace
} // namespace waywright::editor
