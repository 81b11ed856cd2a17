#include "runtime/packed.h"
#include "support/small_town.h"

#include <waywright/waywright.h>

#include <gmock/gmock.h>

#include <cstring>
#include <set>

namespace waywright {
namespace {

using testing::HasSubstr;

/// ww_query as the header of version 0.1 declares it. It names no struct of today's header, so it cannot follow them.
struct FirstQuery {
    struct End {
        const char* surface;
        double x, y, z;
        std::int32_t hasZ;
    };

    std::size_t size;
    End from, to;
    struct {
        const char* agent;
        double radius;
        std::int32_t hasRadius;
    } who;
    std::int32_t mode, waitForPortals;
    double snap, time, corridorWidth;
    const char* const* lock;
    std::size_t lockCount;
};

/// A field of 20 by 10. A street crosses it at x = 6 but for a gap at the bottom, and a seam leads into a lot at x
/// = 14.
class CQueries : public testing::Test {
protected:
    CQueries() {
        Map map = Map::blank(20, 10);
        oracle::addShape(map.editWorld(), oracle::Street, cornersOf({{6, 0}, {7, 8}}));
        map.surfaces.push_back(blankSurface("lot", SurfaceKind::Lot, "world", {{14, 0}}, {6, 10}));
        map.portals.push_back({.id = "gate", .from = {"world", {{14, 0}, {14, 10}}}, .to = {"lot", {{0, 0}, {0, 10}}}});
        map.markers = {{.id = "inn", .place = {"lot", {2, 2}}, .data = {{"rest"}}},
                       {.id = "bench", .place = Place::inWorld({2, 6}), .data = {{"rest"}}}};
        const std::string bytes = packed(map);
        world = ww_world_from_bytes(bytes.data(), bytes.size());
    }

    ~CQueries() override {
        ww_navigator_free(navigator);
        ww_world_free(world);
    }

    double length() { return ww_path_length(ww_find_path(navigator, world, &query)); }

    ww_world* world = nullptr;
    ww_navigator* navigator = ww_navigator_new();
    ww_query query{.size = sizeof(ww_query), .from = {.at = {2, 2}}, .to = {.at = {12, 2}}};
    const ww_terrain_cost noStreet{"street", infinity};
};

TEST_F(CQueries, AProgramBuiltWithTheFirstHeaderStillWorks) {
    const char* const gate = "gate";
    const FirstQuery first{
        .size = sizeof first, .from = {nullptr, 2, 2}, .to = {"lot", 2, 2}, .lock = &gate, .lockCount = 1};
    // What follows the struct in memory is not zero, and the sanitizers would see a read past the shorter copy.
    std::vector<unsigned char> amidJunk(sizeof(ww_query), 0xff);
    std::memcpy(amidJunk.data(), &first, sizeof first);
    const std::vector<unsigned char> alone(amidJunk.begin(), amidJunk.begin() + sizeof first);
    ww_planner* const planner = ww_planner_new(world, 0);
    for (const std::vector<unsigned char>& bytes : {amidJunk, alone}) {
        query.costs = &noStreet;
        query.cost_count = 1;
        EXPECT_GT(length(), 15) << "It must not inherit the new fields of the query before it.";
        const auto* const old = reinterpret_cast<const ww_query*>(bytes.data());
        const ww_path* path = ww_find_path(navigator, world, old);
        EXPECT_EQ(ww_path_status(path), WW_PATH_PARTIAL) << ww_last_error();
        EXPECT_NEAR(ww_path_length(path), 11.7, 1e-3);
        const std::uint64_t ticket = ww_planner_submit(planner, old, 0);
        EXPECT_TRUE(ww_planner_update(planner, 1000000) && ww_planner_poll(planner, ticket, &path, nullptr));
        EXPECT_NEAR(ww_path_length(path), 11.7, 1e-3);
    }
    ww_planner_free(planner);
}

TEST_F(CQueries, AProgramBuiltWithALaterHeaderWorksUntilItSetsANewField) {
    struct {
        ww_query known;
        double added;
    } later{query, 0};
    later.known.size = sizeof later;
    EXPECT_NEAR(ww_path_length(ww_find_path(navigator, world, &later.known)), 10, 1e-3);
    later.added = 1;
    EXPECT_EQ(ww_find_path(navigator, world, &later.known), nullptr);
    EXPECT_THAT(ww_last_error(), HasSubstr("newer than this library"));
    for (const std::size_t size : {sizeof(FirstQuery) - 8, sizeof(FirstQuery) + 1, ~std::size_t{7}}) {
        query.size = size;
        EXPECT_EQ(ww_find_path(navigator, world, &query), nullptr);
        EXPECT_THAT(ww_last_error(), HasSubstr("sizeof"));
    }
}

TEST_F(CQueries, AQuerysCostsApplyAfterItsNavigators) {
    ASSERT_TRUE(ww_navigator_set_costs(navigator, &noStreet, 1));
    EXPECT_GT(length(), 15);
    double fraction = 0;
    ASSERT_TRUE(ww_raycast(navigator, world, nullptr, &query.from, query.to.at, &fraction, nullptr));
    EXPECT_NEAR(fraction, 0.37, 1e-3);
    ww_terrain_cost cost{"street", 3};
    query.costs = &cost;
    query.cost_count = 1;
    EXPECT_NEAR(ww_path_cost(ww_find_path(navigator, world, &query)), 12, 1e-3);
    cost.terrain = "lava";
    EXPECT_EQ(ww_find_path(navigator, world, &query), nullptr);
    EXPECT_THAT(ww_last_error(), HasSubstr("lava"));
    query.costs = nullptr;
    EXPECT_EQ(ww_find_path(navigator, world, &query), nullptr);
    EXPECT_STREQ(ww_last_error(), "the list of costs is null");
    query.cost_count = 0;
    EXPECT_GT(length(), 15);
    ASSERT_TRUE(ww_navigator_set_costs(navigator, nullptr, 0));
    EXPECT_NEAR(length(), 10, 1e-3);
}

TEST_F(CQueries, ATollTurnsThePathAside) {
    const ww_toll toll{nullptr, {10, 2}, 1, 100};
    query.tolls = &toll;
    query.toll_count = 1;
    EXPECT_GT(length(), 10.2);
}

TEST_F(CQueries, APathLeadsToTheCheapestGoal) {
    const std::array<ww_place, 2> goals{{{"lot", {1, 2}}, {nullptr, {9, 2}}}};
    query.goals = goals.data();
    query.goal_count = goals.size();
    ww_goal goal{};
    ASSERT_TRUE(ww_path_goal(ww_find_path(navigator, world, &query), &goal));
    EXPECT_EQ(goal.index, 1U);
    EXPECT_STREQ(goal.marker, "");
    query.goal_tag = "rest";
    ASSERT_TRUE(ww_path_goal(ww_find_path(navigator, world, &query), &goal));
    EXPECT_STREQ(goal.marker, "bench");
    EXPECT_NEAR(goal.cost, 4, 1e-3);
}

TEST_F(CQueries, AReachHasAreasAndGoalsOrAReason) {
    query.goal_tag = "rest";
    query.from.at = {13, 2};
    const ww_reach* reach = ww_find_reach(navigator, world, &query, 4);
    ASSERT_EQ(ww_reach_status(reach), WW_PATH_FOUND);
    ww_goal goal{};
    ASSERT_EQ(ww_reach_goal_count(reach), 1U);
    ASSERT_TRUE(ww_reach_goal(reach, 0, &goal));
    EXPECT_STREQ(goal.marker, "inn");
    EXPECT_NEAR(goal.cost, 3, 0.1);
    std::set<std::string> surfaces;
    ww_reached_area area{};
    for (std::size_t index = 0; ww_reach_area(reach, index, &area); ++index) {
        surfaces.insert(area.surface);
        EXPECT_THAT(std::vector(area.costs, area.costs + area.corner_count), testing::Each(testing::Le(4.01)));
    }
    EXPECT_THAT(surfaces, testing::ElementsAre("lot", "world"));
    EXPECT_GE(ww_reach_area_count(reach), 2U);
    ww_reason reason{};
    EXPECT_FALSE(ww_reach_reason(reach, &reason));
    query.from.at = {0.1, 2};
    ASSERT_TRUE(ww_reach_reason(ww_find_reach(navigator, world, &query, 4), &reason));
    EXPECT_STREQ(reason.kind, "start-blocked");
}

TEST_F(CQueries, AFleePathLeadsAway) {
    query.from.at = {11, 5};
    query.to.at = {12, 5};
    const ww_path* path = ww_find_flee_path(navigator, world, &query, 3);
    ww_leg leg{};
    ASSERT_TRUE(ww_path_leg(path, 0, &leg));
    EXPECT_LE(ww_path_cost(path), 3.01);
    EXPECT_LT(leg.points[leg.point_count - 1].x, 9);
    EXPECT_EQ(ww_find_flee_path(navigator, world, &query, -1), nullptr);
}

TEST_F(CQueries, SlidesChainAlongAWallAndOverASeam) {
    ww_slide_end end{.place = {nullptr, {12, 1}}, .world = {12, 1}};
    for (int frame = 0; frame < 40; ++frame) {
        const ww_place to{nullptr, {end.world[0] + 0.1, end.world[1] - 0.1}};
        ASSERT_TRUE(ww_slide(navigator, world, nullptr, &end.place, &to, 0, &end));
    }
    EXPECT_STREQ(end.place.surface, "lot");
    EXPECT_NEAR(end.place.at.x, 2, 1e-3);
    EXPECT_NEAR(end.world[1], 0.3, 1e-3);
    EXPECT_NEAR(end.normal.y, 1, 1e-3);
    EXPECT_TRUE(end.blocked && end.fits);
    const ww_place moon{"moon"};
    EXPECT_FALSE(ww_slide(navigator, world, nullptr, &end.place, &moon, 0, &end));
    EXPECT_THAT(ww_last_error(), HasSubstr("moon"));
}

} // namespace
} // namespace waywright
