#include "crowd_fixtures.h"
#include "support/small_town.h"

namespace waywright {
namespace {

using testing::Each;
using testing::IsEmpty;
using testing::SizeIs;

/// A lift that stands for 6 seconds at each of two storeys and takes `ride` between them. It starts at the top.
Map withLift(double ride) {
    Map map = Map::blank(10, 10);
    map.surfaces.push_back({"top", SurfaceKind::Floor, "world", {.elevation = 4}, 1, {10, 10}});
    Surface lift{"lift", SurfaceKind::Object, "world", {{10, 4}}, 1, {3, 3}};
    lift.motion = Motion{.loop = true};
    for (const auto& [time, elevation] :
         {std::pair{0.0, 4.0}, {6, 4}, {6 + ride, 0}, {12 + ride, 0}, {12 + 2 * ride, 4}})
        lift.motion.keys.push_back({time, Vec2{10, 4}, {}, elevation});
    map.surfaces.push_back(lift);
    map.portals = {portalBetween("below", "world", {10, 5}, "lift", {0, 1}),
                   portalBetween("above", "top", {10, 5}, "lift", {0, 1})};
    map.portals.edit(0).maxGap = map.portals.edit(1).maxGap = 0.4;
    return map;
}

void addRiders(Map& map, int count, const std::string& from, const std::string& to) {
    for (int index = 0; index < count; ++index)
        map.agents.push_back({.id = from + std::to_string(index),
                              .start = {from, centreOf({8, 2 + index}, 1)},
                              .goal = Place{to, centreOf({3, 2 + index}, 1)}});
}

TEST(MeshCarriers, ALiftTakesNoMoreThanItsCapacity) {
    Map map = withLift(3);
    map.surfaces.edit(2).capacity = 2;
    addRiders(map, 5, "world", "top");
    Crowd crowd = crowdOn(map, {}, onMesh);
    std::ptrdiff_t most = 0;
    for (; !crowd.allArrived() && crowd.seconds() < 75; crowd.step())
        most = std::max(
            most, std::ranges::count(crowd.agents(), 2U, [](const CrowdAgent& one) { return one.location.surface; }));
    EXPECT_EQ(most, 2);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(MeshCarriers, RidersGetOffBeforeOthersGetOn) {
    Map map = withLift(3);
    addRiders(map, 3, "top", "world");
    addRiders(map, 3, "world", "top");
    Crowd crowd = crowdOn(map, {}, onMesh);
    MeshChecker checker(crowd);
    ASSERT_TRUE(checker.allArriveWithin(60));
    ASSERT_THAT(checker.taken["below"], SizeIs(6));
    EXPECT_THAT(std::span(checker.taken["below"]).first(3), Each(testing::StartsWith("top")));
}

TEST(MeshCarriers, TheWaitForALiftCountsAgainstTheStairs) {
    for (const double ride : {2, 300}) {
        Map map = withLift(ride);
        map.portals.push_back(portalBetween("stairs", "world", {0.5, 9}, "top", {0.5, 9}));
        map.portals.edit(2).cost = 40;
        addRiders(map, 1, "world", "top");
        Crowd crowd = crowdOn(map, {}, onMesh);
        MeshChecker checker(crowd);
        EXPECT_TRUE(checker.allArriveWithin(60)) << ride;
        EXPECT_THAT(checker.taken[ride < 10 ? "stairs" : "below"], IsEmpty()) << ride;
    }
}

TEST(MeshCarriers, ADoorThatReopensCallsBackThoseForWhomItPays) {
    Map map = Map::blank(20, 40);
    map.surfaces.push_back({"hall", SurfaceKind::Lot, "world", {{10, 0}}, 1, {10, 40}});
    map.portals = {portalBetween("near", "world", {10, 3}, "hall", {0, 3}),
                   portalBetween("far", "world", {10, 37}, "hall", {0, 37})};
    Crowd crowd = crowdOn(map,
                          {{.id = "back", .start = Place::inWorld({8, 3}), .goal = Place{"hall", {3, 3}}},
                           {.id = "on", .start = Place::inWorld({8, 30}), .goal = Place{"hall", {3, 25}}}},
                          onMesh);
    MeshChecker checker(crowd);
    ASSERT_TRUE(crowd.setLocked("near", true));
    ASSERT_TRUE(checker.runFor(3));
    ASSERT_TRUE(crowd.setLocked("near", false));
    EXPECT_TRUE(checker.allArriveWithin(15));
    EXPECT_THAT(checker.taken["near"], testing::ElementsAre("back"));
}

} // namespace
} // namespace waywright
