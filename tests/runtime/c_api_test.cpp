#include "oracles/random_maps.h"
#include "runtime/packed.h"
#include "support/small_town.h"

#include <waywright/nav/navigator.h>
#include <waywright/waywright.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

using testing::HasSubstr;

/// A room, and a hut in it behind a door.
class CApi : public testing::Test {
protected:
    CApi() {
        map.surfaces.push_back(blankSurface("hut", SurfaceKind::Lot, "world", {{6, 0}}, {4, 4}));
        map.surfaces.push_back(blankSurface("raft", SurfaceKind::Object, "world", {{0, 0}, 0, 2}, {1, 1}));
        map.portals.push_back(portalBetween("door", "world", {6, 2}, "hut", {0, 2}));
        map.markers.push_back({.id = "rug", .place = {"hut", {1, 1}}, .area = cornersOf({{0, 0}, {2, 2}})});
        const std::string bytes = packed(map);
        world = ww_world_from_bytes(bytes.data(), bytes.size());
    }

    ~CApi() override {
        ww_navigator_free(navigator);
        ww_world_free(world);
    }

    Map map = Map::blank(10, 4);
    ww_world* world = nullptr;
    ww_navigator* navigator = ww_navigator_new();
    ww_query query{.size = sizeof(ww_query), .from = {.at = {1, 2}}, .to = {"hut", {3, 2}}, .corridor_width = 2};
    const char* const pedestrian = "pedestrian";
};

TEST_F(CApi, FindsPathsAndExplainsLocks) {
    const ww_path* path = ww_find_path(navigator, world, &query);
    ASSERT_EQ(ww_path_status(path), WW_PATH_FOUND);
    EXPECT_NEAR(ww_path_cost(path), 8, 1e-6);
    ww_leg leg{};
    ASSERT_TRUE(ww_path_leg(path, 0, &leg));
    EXPECT_STREQ(leg.portal, "door");
    EXPECT_NEAR(leg.points[leg.point_count - 1].x, 5.7, 1e-6);
    EXPECT_GE(leg.section_count, 2U);
    EXPECT_FALSE(ww_path_leg(path, ww_path_leg_count(path), &leg));
    ASSERT_TRUE(ww_world_set_locks(world, "door", &pedestrian, 1));
    ww_reason reason{};
    ASSERT_TRUE(ww_path_reason(ww_find_path(navigator, world, &query), &reason));
    EXPECT_STREQ(reason.kind, "locked");
}

TEST_F(CApi, MeasuresAPathOverTheGround) {
    ww_world* hilly = ww_world_load(WAYWRIGHT_SOURCE_DIR "/tests/runtime/samples/version-2.wwnav");
    query.from.at = {2.5, 4};
    query.to = {.at = {6.5, 4}};
    const ww_path* path = ww_find_path(navigator, hilly, &query);
    EXPECT_NEAR(ww_path_length(path), 4, 1e-9);
    EXPECT_NEAR(ww_path_ground_length(path), 5, 0.02);
    ww_world_free(hilly);
}

TEST_F(CApi, ProbesAndPoses) {
    ww_point point{};
    double fraction = 0;
    ASSERT_TRUE(ww_raycast(navigator, world, nullptr, &query.from, {11, 2}, &fraction, &point));
    EXPECT_NEAR(fraction, 0.47, 1e-3);
    EXPECT_NEAR(point.x, -1, 1e-9);
    ASSERT_TRUE(ww_nearest_wall(navigator, world, nullptr, &query.from, &point));
    EXPECT_NEAR(point.x, 0, 1e-9);
    const ww_traveller wide{nullptr, 1.5, 1};
    ASSERT_TRUE(ww_nearest_point(navigator, world, &wide, &query.from, 2, &point));
    EXPECT_NEAR(point.x, 1.5, 1e-6);
    ASSERT_TRUE(ww_random_point(navigator, world, nullptr, &query.from, 1, 0.5, &point));
    EXPECT_LE(std::hypot(point.x - 1, point.y - 2), 0.5);
    ASSERT_TRUE(ww_world_set_pose(world, "raft", {3, 1}, 0, 5));
    const ww_place aboard{"raft", {0.5, 0.5}};
    std::array<double, 3> at{};
    ASSERT_TRUE(ww_world_locate(world, &aboard, 0, nullptr, at.data()));
    EXPECT_THAT(at, testing::ElementsAre(3.5, 1.5, 5));
}

TEST_F(CApi, PlannerMarksStalePaths) {
    ww_planner* const planner = ww_planner_new(world, 0);
    const std::uint64_t ticket = ww_planner_submit(planner, &query, 0);
    const ww_path* path = nullptr;
    std::int32_t isStale = 0;
    EXPECT_TRUE(ww_planner_update(planner, 100000) && ww_world_set_locks(world, "door", &pedestrian, 1) &&
                ww_planner_set_world(planner, world));
    EXPECT_TRUE(ww_planner_poll(planner, ticket, &path, &isStale) && isStale);
    EXPECT_TRUE(ww_planner_replan(planner, ticket, nullptr, 0) && ww_planner_update(planner, 100000) &&
                ww_planner_poll(planner, ticket, &path, &isStale));
    EXPECT_EQ(std::pair(ww_path_status(path), isStale), std::pair(std::int32_t{WW_PATH_PARTIAL}, 0));
    ww_planner_cancel(planner, ticket);
    EXPECT_FALSE(ww_planner_poll(planner, ticket, &path, nullptr));
    ww_planner_free(planner);
}

TEST_F(CApi, CrowdWalksRoundAnObstacle) {
    ww_crowd* const crowd = ww_crowd_new(world, WW_SOLVER_MESH);
    const ww_place crate{nullptr, {3, 2}};
    EXPECT_TRUE(ww_crowd_set_obstacle(crowd, "crate", &crate, 0.5, 1) &&
                ww_crowd_add_agent(crowd, "a", nullptr, &query.from, &query.to));
    ww_agent agent{};
    for (int frame = 0; frame < 300 && !ww_crowd_all_arrived(crowd); ++frame) {
        EXPECT_TRUE(ww_crowd_advance(crowd, 0.1) && ww_crowd_agent(crowd, 0, &agent));
        EXPECT_GT(std::hypot(agent.world[0] - 3, agent.world[1] - 2), 0.6);
    }
    EXPECT_STREQ(agent.place.surface, "hut");
    EXPECT_TRUE(ww_crowd_remove_agent(crowd, "a"));
    EXPECT_EQ(ww_crowd_agent_count(crowd), 0U);
    ww_crowd_free(crowd);
}

TEST_F(CApi, CrowdFollowsGoalsLocksAndObstacles) {
    ww_crowd* const crowd = ww_crowd_new(world, WW_SOLVER_MESH);
    const auto eastingLater = [&] {
        ww_agent agent{};
        for (int frame = 0; frame < 200; ++frame)
            EXPECT_TRUE(ww_crowd_advance(crowd, 0.1) && ww_crowd_agent(crowd, 0, &agent));
        return agent.world[0];
    };
    const ww_place crate{nullptr, {4, 2}};
    EXPECT_TRUE(ww_crowd_add_agent(crowd, "a", nullptr, &query.from, nullptr) &&
                ww_crowd_set_obstacle(crowd, "crate", &crate, 1.9, 1) && ww_crowd_set_goal(crowd, "a", &query.to));
    EXPECT_LT(eastingLater(), 4);
    EXPECT_TRUE(ww_world_set_locks(world, "door", &pedestrian, 1) && ww_crowd_set_world(crowd, world) &&
                ww_crowd_remove_obstacle(crowd, "crate"));
    EXPECT_NEAR(eastingLater(), 5.5, 0.5);
    EXPECT_TRUE(ww_world_set_locks(world, "door", nullptr, 0) && ww_crowd_set_world(crowd, world));
    EXPECT_NEAR(eastingLater(), 9, 0.3);
    ww_crowd_free(crowd);
}

ww_agent agentAfter(ww_crowd* crowd, double seconds) {
    ww_agent agent{};
    EXPECT_TRUE(ww_crowd_advance(crowd, seconds) && ww_crowd_agent(crowd, 0, &agent));
    return agent;
}

TEST_F(CApi, AnAgentKeepsToItsOwnSpeedAndArrivalDistance) {
    ww_crowd* const crowd = ww_crowd_new(world, WW_SOLVER_MESH);
    const ww_place goal{"hut", {1, 2}};
    ww_agent_params params{.size = sizeof params, .speed = 0.5, .priority = 2, .arrival_distance = 2};
    const ww_agent_handle agent = ww_agent_add(crowd, "a", nullptr, &query.from, &params);
    EXPECT_TRUE(ww_agent_set_goal(crowd, agent, &goal));
    EXPECT_NEAR(agentAfter(crowd, 2).world[0], 2, 0.3);
    params.speed = 0;
    EXPECT_TRUE(ww_agent_set_params(crowd, agent, &params));
    const ww_agent near = agentAfter(crowd, 4);
    EXPECT_EQ(near.state, WW_AGENT_ARRIVED);
    EXPECT_NEAR(near.world[0], 5, 0.7);
    ww_crowd_free(crowd);
}

TEST_F(CApi, CrowdTakesAGoalAreaAndRefusesBadValues) {
    ww_crowd* const crowd = ww_crowd_new(world, WW_SOLVER_SAVED);
    const ww_agent_handle agent = ww_agent_add(crowd, "a", nullptr, &query.from, nullptr);
    EXPECT_TRUE(ww_agent_set_goal_area(crowd, agent, "rug"));
    const ww_agent onRug = agentAfter(crowd, 12);
    EXPECT_EQ(onRug.state, WW_AGENT_ARRIVED);
    EXPECT_NEAR(onRug.world[0], 8, 1.3);

    const auto refusal = [](std::int32_t outcome) { return std::string(outcome ? "accepted" : ww_last_error()); };
    EXPECT_THAT(refusal(ww_agent_set_goal_area(crowd, agent, "mat")), HasSubstr("mat"));
    EXPECT_THAT(refusal(ww_agent_set_goal_area(crowd, agent, nullptr)), HasSubstr("marker"));
    const auto setParams = [&](ww_crowd* of, ww_agent_handle handle, ww_agent_params params) {
        params.size = sizeof params;
        return ww_agent_set_params(of, handle, &params);
    };
    EXPECT_THAT(refusal(setParams(crowd, agent, {.speed = -1})), HasSubstr("speed"));
    EXPECT_THAT(refusal(setParams(crowd, agent, {.priority = std::nan("")})), HasSubstr("priority"));
    EXPECT_THAT(refusal(setParams(crowd, agent, {.arrival_distance = -1})), HasSubstr("arrival distance"));
    EXPECT_THAT(refusal(setParams(crowd, agent + 1, {})), HasSubstr("stale"));
    EXPECT_THAT(refusal(setParams(nullptr, agent, {})), HasSubstr("null"));
    ww_crowd_free(crowd);
}

TEST_F(CApi, NamesItsVersion) {
    EXPECT_THAT(ww_version(), testing::MatchesRegex("[0-9]+[.][0-9]+[.][0-9]+"));
}

TEST_F(CApi, FailuresSayWhy) {
    EXPECT_EQ(ww_world_load("missing.wwnav"), nullptr);
    EXPECT_THAT(ww_last_error(), HasSubstr("missing.wwnav"));
    EXPECT_EQ(ww_find_path(navigator, nullptr, &query), nullptr);
    EXPECT_STREQ(ww_last_error(), "the world is null");
    query.who.agent = "ghost";
    EXPECT_EQ(ww_find_path(navigator, world, &query), nullptr);
    EXPECT_THAT(ww_last_error(), HasSubstr("ghost"));
    query.size = 0;
    EXPECT_EQ(ww_find_path(navigator, world, &query), nullptr);
    EXPECT_THAT(ww_last_error(), HasSubstr("sizeof"));
}

} // namespace
} // namespace waywright
