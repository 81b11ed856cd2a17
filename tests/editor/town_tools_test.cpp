#include "editor_fixture.h"
#include "edits/checks.h"
#include "edits/objects.h"
#include "edits/properties.h"
#include "edits/shapes.h"
#include "tools/handles.h"
#include "tools/library.h"

#include <waywright/base/random.h>

namespace waywright::editor {
namespace {

class TownTools : public Editing {
protected:
    TownTools() { load(Map::blank(40, 30)); }

    /// The lot "lot" from (4, 4) to (14, 12), with a door in its south wall.
    void drawHouse() {
        drag(lotTool, {{4, 4}, {14, 12}});
        drag(portalTool, {{9, 12}});
    }
    void drawRiver() {
        chooseTerrain("deep-water");
        drag(boxTool, {{18, 0}, {30, 30}});
    }
    const Polygon& shape(std::size_t index = 0) const { return open.map().world().shapes[index].polygon; }
    Vec2 rotateHandle() const {
        const std::vector<Handle> handles = handlesOf(open, 0.02);
        return std::ranges::find(handles, HandleStyle::Rotate, &Handle::style)->at;
    }

    const Place west = Place::inWorld({2, 20});
    const Place east = Place::inWorld({37, 20});
};

TEST_F(TownTools, APolygonSnapsToTheGridAndBackspaceTakesACornerBack) {
    for (const Vec2 point : {Vec2{2.1, 1.9}, {8.2, 2.1}, {20, 20}})
        drag(polygonTool, {point});
    tools.stepBack();
    clickAlong(polygonTool, {{4.9, 7.2}});
    EXPECT_THAT(shape(), testing::UnorderedElementsAre(Vec2{2, 2}, Vec2{8, 2}, Vec2{5, 7}));
    EXPECT_EQ(open.document().stepsDone(), 2U);
}

TEST_F(TownTools, CtrlFreesAPointAndOthersSnapToIt) {
    drag(boxTool, {{2.3, 2.3}, {5.3, 5.3}}, {.ctrl = true});
    drag(boxTool, {{5.35, 5.35}, {9.1, 9.1}});
    EXPECT_EQ(Box::around(shape(1)), (Box{{5.3, 5.3}, {9, 9}}));
}

TEST_F(TownTools, EscCancelsARunOfClicks) {
    const Map before = open.map();
    for (const Vec2 point : {Vec2{2, 2}, {8, 2}, {8, 8}})
        drag(roadTool, {point});
    EXPECT_NE(open.map(), before);
    EXPECT_TRUE(tools.cancel());
    EXPECT_EQ(open.map(), before);
}

bool crossesItself(const Polygon& polygon) {
    const auto straddles = [](const Segment& line, const Segment& other) {
        return cross(line.b - line.a, other.a - line.a) * cross(line.b - line.a, other.b - line.a) < -1e-9;
    };
    for (std::size_t one = 0; one < polygon.size(); ++one)
        for (std::size_t other = 0; other < one; ++other)
            if (straddles(edgeOf(polygon, one), edgeOf(polygon, other)) &&
                straddles(edgeOf(polygon, other), edgeOf(polygon, one)))
                return true;
    return false;
}

TEST(Bands, CoverTheirLineAndNeverCrossThemselves) {
    Random random(6);
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<Vec2> line(2 + random.below(5));
        for (Vec2& point : line)
            point = centreOf({random.below(20), random.below(20)}, 1);
        const std::vector<Polygon> pieces = strokePolyline(line, 2);
        for (const Polygon& piece : pieces)
            EXPECT_FALSE(crossesItself(piece)) << trial;
        for (std::size_t index = 1; index < line.size(); ++index) {
            const Vec2 middle = Segment{line[index - 1], line[index]}.at(0.47);
            EXPECT_TRUE(line[index - 1] == line[index] ||
                        std::ranges::any_of(pieces, [&](const Polygon& piece) { return contains(piece, middle); }))
                << trial;
        }
    }
}

TEST_F(TownTools, CornersAreDraggedAddedAndRemoved) {
    drag(boxTool, {{2, 2}, {8, 8}});
    drag(selectTool, {{8, 8}, {11, 9}});
    EXPECT_THAT(shape(), testing::UnorderedElementsAre(Vec2{2, 2}, Vec2{8, 2}, Vec2{11, 9}, Vec2{2, 8}));
    drag(selectTool, {{2, 5}, {0, 5}});
    drag(selectTool, {{8, 2}}, {.secondary = true});
    EXPECT_THAT(shape(), testing::UnorderedElementsAre(Vec2{2, 2}, Vec2{0, 5}, Vec2{11, 9}, Vec2{2, 8}));
}

TEST_F(TownTools, SeveralShapesMoveAndAreCopiedAsOne) {
    drag(boxTool, {{2, 2}, {4, 4}});
    drag(boxTool, {{6, 2}, {8, 4}});
    drag(selectTool, {{1, 1}, {9, 5}});
    drag(selectTool, {{3, 3}, {3.2, 8.1}});
    drag(selectTool, {{3, 8}, {13, 8}}, {.alt = true});
    ASSERT_EQ(open.map().world().shapes.size(), 4U);
    EXPECT_EQ(Box::around(shape(1)), (Box{{6, 7}, {8, 9}}));
    EXPECT_EQ(Box::around(shape(3)), (Box{{16, 7}, {18, 9}}));
}

TEST_F(TownTools, TheProbeFollowsADragBeforeItEnds) {
    drag(boxTool, {{18, 0}, {20, 30}});
    EXPECT_FALSE(connects(west, east));
    tools.choose(selectTool);
    tools.press({{19, 10}, 0.02});
    tools.move({{19, 15}, 0.02});
    EXPECT_TRUE(connects(west, east));
    tools.cancel();
    EXPECT_FALSE(connects(west, east));
}

TEST_F(TownTools, ALotIsKeptConvex) {
    clickAlong(lotTool, {{2, 2}, {12, 2}, {7, 5}, {12, 12}, {2, 12}});
    EXPECT_EQ(std::abs(signedArea(surface("lot").border())), 100);
    drag(selectTool, {{12, 12}, {4, 4}});
    EXPECT_EQ(std::abs(signedArea(surface("lot").border())), 50);
}

TEST_F(TownTools, OneClickMakesADoorAndDeletingItMendsTheWall) {
    drag(lotTool, {{4, 4}, {14, 12}});
    const Surface sealed = surface("lot");
    EXPECT_FALSE(connects(west, {"lot", {5, 4}}));
    drag(portalTool, {{9, 12}});
    EXPECT_EQ(open.map().portals[0].kind, PortalKind::Door);
    EXPECT_TRUE(connects(west, {"lot", {5, 4}}));
    ASSERT_TRUE(deleteSelection(open));
    EXPECT_EQ(surface("lot"), sealed);
}

TEST_F(TownTools, EveryEditThatAddsAFirstPortalGetsTheMeshSolverUnlessOneWasChosen) {
    drawHouse();
    Clipboard copied = copySelection(open);
    Clipboard cut;
    ASSERT_TRUE(cutSelection(open, cut));
    open.select({{EntityKind::Surface, "lot"}});
    ASSERT_TRUE(addStorey(open, 1));
    const auto useObject = [&](StockObject object, const std::vector<Vec2>& points) {
        open.set(&ToolSettings::stockObject, object);
        drag(objectTool, points);
    };
    const auto useFix = [&](const Problem& problem) {
        Map map = open.map();
        fixFor(open.posedMapWithHidden(), problem).value().apply(map);
        load(map);
    };
    const QuickFix addsPortal{"Add", [&](Map& map) { map.portals = copied.source->map().portals; }};
    const std::vector<std::function<void()>> edits{[&] {
                                                       drag(portalTool, {{20, 20}, {30, 20}});
                                                   },
                                                   [&] {
                                                       EXPECT_TRUE(paste(open, copied, {9, 12}));
                                                   },
                                                   [&] {
                                                       EXPECT_TRUE(paste(open, cut, {9, 12}));
                                                   },
                                                   [&] {
                                                       useObject(StockObject::Bridge, {{17, 20}, {31, 20}});
                                                   },
                                                   [&] {
                                                       useObject(StockObject::Lift, {{8, 8}});
                                                   },
                                                   [&] { useFix({.kind = ProblemKind::NoWayIn, .place = {"lot"}}); },
                                                   [&] { useFix({.fix = addsPortal}); }};
    for (const std::optional<SolverKind> chosen : {std::optional<SolverKind>(), {SolverKind::Paper}}) {
        Map start = open.map();
        start.crowd.solver = chosen;
        load(start);
        for (std::size_t index = 0; index < edits.size(); ++index) {
            edits[index]();
            ASSERT_FALSE(open.map().portals.empty()) << index;
            EXPECT_EQ(open.map().crowd.solver, chosen) << index;
            EXPECT_EQ(CrowdSettings::savedIn(open.map()).solver, chosen.value_or(SolverKind::Mesh)) << index;
            open.document().undo();
            ASSERT_EQ(open.map(), start) << index;
        }
    }
}

TEST_F(TownTools, ALotKeepsItsDoorWhenMovedTurnedOrCopied) {
    drawHouse();
    drag(selectTool, {{7, 7}, {22, 13}});
    EXPECT_EQ(surface("lot").pose.position, (Vec2{19, 10}));
    drag(selectTool, {rotateHandle(), {35, 14}});
    EXPECT_NEAR(surface("lot").pose.rotation, 90, 1e-9);
    EXPECT_LT(distance(open.posedMap().toWorld(Place{"lot", {5, 8}}), open.map().portals[0].from.span.at(0.5)), 0.8);
    EXPECT_TRUE(connects(west, {"lot", {5, 4}}));
    drag(selectTool, {{24, 14}, {34, 8}}, {.alt = true});
    EXPECT_TRUE(connects({"lot", {5, 4}}, {"lot-2", {5, 4}}));
}

TEST_F(TownTools, AShapeBesideTheEnteredLotIsRefusedAndOneAcrossItsWallIsKept) {
    drawHouse();
    drag(selectTool, {{7, 7}}, {.doubleClick = true});
    const Map before = open.map();
    std::string refusal;
    const Subscription listening = tools.refused.subscribe([&](const Error& error) { refusal = error.message(); });
    drag(boxTool, {{20, 6}, {24, 9}});
    EXPECT_THAT(refusal, testing::HasSubstr("must reach onto lot"));
    EXPECT_EQ(open.map(), before);
    drag(boxTool, {{20, 6}, {12, 9}});
    EXPECT_EQ(surface("lot").shapes.size(), before.surfaces[1].shapes.size() + 1);
}

TEST_F(TownTools, InsideALotNothingElseIsInReach) {
    drawHouse();
    drag(selectTool, {{7, 7}}, {.doubleClick = true});
    EXPECT_EQ(open.selection().inside, "lot");
    const Surface world = open.map().world();
    drag(brushTool, {{20.2, 7.2}, {10.2, 7.2}});
    EXPECT_EQ(open.map().world(), world);
    EXPECT_EQ(terrainUnder({11.2, 7.2}), "wall");
    drag(selectTool, {{30, 20}}, {.doubleClick = true});
    EXPECT_EQ(open.selection().inside, "");
}

TEST_F(TownTools, HiddenAndLockedThingsAreOutOfReachButStillBaked) {
    drag(boxTool, {{18, 0}, {20, 30}});
    const EntityRefs wall = open.selection().chosen;
    const Map before = open.map();
    for (EntityRefs Selection::*state : {&Selection::hidden, &Selection::locked}) {
        open.set(Selection{});
        open.set(state, wall);
        drag(selectTool, {{19, 10}, {19, 15}});
        EXPECT_EQ(open.map(), before);
        EXPECT_FALSE(connects(west, east));
    }
}

TEST_F(TownTools, StairsJoinFloorsByTwoClicksWithAChangeOfStoreyBetween) {
    drawHouse();
    drag(selectTool, {{7, 7}});
    ASSERT_TRUE(addStorey(open, 1));
    EXPECT_FALSE(connects(west, {"lot-floor-1", {5, 4}}));
    drag(portalTool, {{6, 6}});
    open.set(&ViewOptions::storey, 0);
    drag(portalTool, {{11, 6}});
    EXPECT_EQ(open.map().portals[1].kind, PortalKind::Stairs);
    EXPECT_TRUE(connects(west, {"lot-floor-1", {5, 4}}));
}

TEST_F(TownTools, AOneWayPortalLeadsFromItsFirstEnd) {
    drawRiver();
    open.set(&ToolSettings::oneWay, true);
    drag(portalTool, {{10, 10}, {35, 10}});
    EXPECT_TRUE(connects(west, east));
    EXPECT_FALSE(connects(east, west));
}

TEST_F(TownTools, ABridgeAttachesToBothBanksAndComesBackFromTheLibrary) {
    drawRiver();
    const Map river = open.map();
    drag(objectTool, {{17, 10}, {31, 10}});
    EXPECT_TRUE(connects(west, east));
    const Library library(testing::TempDir() + "waywright-objects");
    std::filesystem::remove_all(library.folder());
    ASSERT_TRUE(library.saveSelection(open, "span"));
    load(river);
    ASSERT_TRUE(Library::activate(open, library.entries().at(0)));
    EXPECT_FALSE(connects(west, east));
    drag(objectTool, {{24, 25}});
    EXPECT_TRUE(connects(west, east));
    std::filesystem::remove_all(library.folder());
}

TEST_F(TownTools, AFerryMeetsEachShoreInTurnAndItsKeysAreEdited) {
    drawRiver();
    open.set(&ToolSettings::stockObject, StockObject::Ferry);
    drag(objectTool, {{18, 10}, {30, 10}});
    const Place deck{"ferry", surface("ferry").gridBounds().centre()};
    const auto halts = [&] { return keyGroupsOf(open.posedMap(), open.posedMap().find("ferry").value()); };
    ASSERT_EQ(halts().size(), 2U);
    EXPECT_TRUE(connects(west, deck));
    EXPECT_FALSE(connects(deck, east));
    drag(routeTool, {halts()[1].centre, halts()[1].centre + Vec2{0, 8}});
    EXPECT_NEAR(halts()[1].centre.y, 18, 1e-6);
    open.set(&ViewOptions::time, surface("ferry").motion.keys[halts()[1].keys[0]].time + 0.1);
    EXPECT_TRUE(connects(deck, east));
    drag(routeTool, {{24, 3}});
    ASSERT_EQ(halts().size(), 3U);
    drag(routeTool, {{24, 3}}, {.secondary = true});
    EXPECT_EQ(halts().size(), 2U);
}

TEST_F(TownTools, ALiftStopsAtEachFloor) {
    drawHouse();
    drag(selectTool, {{7, 7}});
    ASSERT_TRUE(addStorey(open, 1));
    open.set(&ViewOptions::storey, 0);
    open.set(&ToolSettings::stockObject, StockObject::Lift);
    drag(objectTool, {{7, 7}});
    const Place car{"lift", surface("lift").gridBounds().centre()};
    const Place upstairs{"lot-floor-1", {8, 6}};
    EXPECT_TRUE(connects(west, car));
    EXPECT_FALSE(connects(car, upstairs));
    open.set(&ViewOptions::time, std::ranges::max(surface("lift").motion.keys, {}, &MotionKey::elevation).time + 0.1);
    EXPECT_TRUE(connects(car, upstairs));
}

TEST_F(TownTools, APropertyIsSetForSeveralThingsAndARenameIsFollowed) {
    drawHouse();
    drag(portalTool, {{4, 8}});
    const EntityRefs doors{{EntityKind::Portal, open.map().portals[0].id},
                           {EntityKind::Portal, open.map().portals[1].id}};
    ASSERT_TRUE(applyEdit(open, "Rename", setProperty(open.posedMap(), {{EntityKind::Surface, "lot"}}, "name", "inn")));
    EXPECT_TRUE(connects(west, {"inn", {5, 4}}));
    EXPECT_FALSE(applyEdit(open, "Widen", setProperty(open.posedMap(), doors, "width", "wide")));
    ASSERT_TRUE(applyEdit(open, "Lock", setProperty(open.posedMap(), doors, "lockedFor", "pedestrian")));
    EXPECT_FALSE(connects(west, {"inn", {5, 4}}));
}

TEST_F(TownTools, ScatteredAgentsStandApartOnOpenGroundWithGoalsOfTheirOwn) {
    drawRiver();
    drag(scatterTool, {{14, 2}, {24, 12}});
    drag(scatterTool, {{28, 20}, {38, 28}}, {.secondary = true});
    std::set<std::pair<double, double>> places;
    for (const Agent& agent : open.map().agents)
        for (const Place& place : {agent.start, agent.goal.value()}) {
            EXPECT_EQ(terrainUnder(place.at), "ground");
            places.emplace(place.at.x, place.at.y);
        }
    EXPECT_EQ(places.size(), 40U);
}

TEST_F(TownTools, PatrolsAndSpawnersAreClickedOut) {
    drag(agentTool, {{2.5, 2.5}});
    clickAlong(patrolTool, {{8.4, 2.6}, {8.5, 9.5}});
    const std::vector<Stop> stops = open.map().agents[0].behaviour.value().stops;
    ASSERT_EQ(stops.size(), 2U);
    EXPECT_EQ(stops[0].place.at, (Vec2{8.5, 2.5}));
    drag(spawnerTool, {{20.5, 2.5}, {30.5, 9.5}});
    EXPECT_EQ(open.map().spawners[0].goal, Place::inWorld({30.5, 9.5}));
}

} // namespace
} // namespace waywright::editor
