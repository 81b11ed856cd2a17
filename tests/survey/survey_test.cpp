#include "nav/asking.h"
#include "support/small_town.h"

#include <waywright/survey/heat_map.h>
#include <waywright/survey/jam.h>
#include <waywright/survey/path_study.h>

namespace waywright {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Map gap = oracle::mapOf({".....#.....", ".....#.....", "...........", ".....#.....", ".....#....."});

std::optional<float> heatAt(HeatKind kind, const Map& map, const PathQuery& query, Vec2 point,
                            const std::string& surface = "world") {
    Progress progress;
    return mapGround(kind, bake(map), query, progress)->fields.at(surface).at(point);
}

TEST(HeatMaps, ReachTellsCutOffFromTooTight) {
    const auto reachOf = [](double radius, Vec2 point) {
        return static_cast<Reachability>(heatAt(HeatKind::Reach, gap, between({2, 2}, {}, radius), point).value());
    };
    EXPECT_EQ(reachOf(0.5, {8.5, 2.5}), Reachability::Reached);
    EXPECT_EQ(reachOf(0.6, {8.5, 2.5}), Reachability::CutOff);
    EXPECT_EQ(reachOf(0.6, {2.5, 0.5}), Reachability::Reached) << "It fits in the cell, though not at its centre.";
    EXPECT_EQ(reachOf(0.6, {5.5, 2.5}), Reachability::TooTight);
    EXPECT_EQ(heatAt(HeatKind::Reach, gap, between({2, 2}, {}, 0.3), {5.5, 0.5}), std::nullopt);
    Progress progress;
    EXPECT_FALSE(mapGround(HeatKind::Reach, bake(gap), between({5.5, 0.5}, {}, 0.3), progress));
}

TEST(HeatMaps, CostGoesRoundWallsAndThroughPortals) {
    EXPECT_NEAR(heatAt(HeatKind::Cost, gap, between({4.5, 0.5}, {}, 0), {6.5, 0.5}).value(),
                1 + 2 * std::hypot(0.5, 1.5), 1e-5);
    EXPECT_NEAR(heatAt(HeatKind::Cost, smallTown(), between({2, 5}, {}, 0), {2.5, 1.5}, "loft").value(),
                5.5 + 1 + std::hypot(1.5, 4) + 3 + std::hypot(0.5, 0.5), 1e-5);
}

TEST(HeatMaps, CostOnALargeMapDoesNotLeakThroughAWall) {
    Map map = Map::blank(300, 300);
    for (int y = 0; y < 299; ++y)
        map.editWorld().cells.set({4, y}, oracle::Wall);
    EXPECT_GT(heatAt(HeatKind::Cost, map, between({1, 1}, {}, 0), {5.5, 1.5}).value(), 590);
}

TEST(HeatMaps, ClearanceIsTheDistanceToAWall) {
    EXPECT_NEAR(heatAt(HeatKind::Clearance, gap, {}, {5.5, 2.5}).value(), 0.5, 1e-6);
    EXPECT_NEAR(heatAt(HeatKind::Clearance, gap, {}, {3.5, 2.5}).value(), std::hypot(1.5, 0.5), 1e-6);
}

TEST(PathStudy, AProfileRisesWithTheTerrainAndTheStairs) {
    Map map = smallTown();
    oracle::addShape(map.editWorld(), oracle::Footpath, cornersOf({{0, 0}, {4, 10}}));
    const World world = bake(map);
    PathQuery query = between({2, 5}, {}, 0);
    query.to = {"loft", {2, 3}};
    Navigator navigator;
    Path path;
    ASSERT_TRUE(navigator.findPath(world, query, path));
    const auto profile = profileOf(navigator, world, query, path);
    const PathSample early = *std::ranges::lower_bound(profile, 1.0, {}, &PathSample::distance);
    EXPECT_NEAR(early.cost, 0.7 * early.distance, 1e-6);
    EXPECT_NEAR(profile.front().clearance, 2, 1e-9);
    EXPECT_NEAR(profile.back().cost, path.cost, 1e-9);
    EXPECT_NEAR(profile.back().distance, path.length, 1e-9);
    EXPECT_EQ(profile.back().height, 3);
}

TEST(PathStudy, ADetourHasItsExtraCostOrWhatForbidsIt) {
    Navigator navigator;
    const auto by = [&](Vec2 waypoint, double radius) {
        return *weighDetour(navigator, bake(gap), between({1, 1}, {1, 4}, radius), Place::inWorld(waypoint));
    };
    EXPECT_NEAR(by({3, 2.5}, 0).extraCost.value(), 5 - 3, 1e-9);
    EXPECT_THAT(by({8, 2.5}, 0.6).verdict, HasSubstr("cannot get to the waypoint"));
    EXPECT_EQ(by({8, 2.5}, 0.6).failure()->reason.kind, ReasonKind::TooNarrow);
    EXPECT_THAT(by({4.8, 1}, 0.6).verdict, HasSubstr("0.2 from a wall"));
    EXPECT_THAT(by({5.5, 1}, 0).verdict, HasSubstr("may not use"));
}

TEST(Jams, HaveTheirChainFirstAndTheirCirclesMarked) {
    std::vector<CrowdAgent> agents;
    for (const auto& [id, blocker] :
         {std::pair("a", "b"), {"b", "c"}, {"c", "b"}, {"d", "a"}, {"e", "gate"}, {"f", ""}})
        agents.push_back({.id = id, .state = AgentState::Waiting, .blockedBy = blocker});
    const std::vector<Wait> waits = findWaits(agents);
    EXPECT_THAT(jamAround(waits, 0), ElementsAre(Wait{0, 1}, Wait{1, 2, true}, Wait{2, 1, true}, Wait{3, 0}));
    EXPECT_THAT(jamAround(waits, 4), ElementsAre(Wait{4}));
    EXPECT_THAT(jamAround(waits, 5), ElementsAre());
}

} // namespace
} // namespace waywright
