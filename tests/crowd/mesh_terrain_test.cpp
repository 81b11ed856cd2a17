#include "crowd_fixtures.h"

namespace waywright {
namespace {

double secondsToArrive(const Map& map, const Agent& agent) {
    Crowd crowd = crowdOn(map, {agent}, onMesh);
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(100));
    return crowd.seconds();
}

TEST(MeshTerrain, SetsTheSpeedOfEachMode) {
    Map map = oracle::mapOf({"..~~~~~~~~~~.."});
    const Agent swimmer = gridAgent("a", {0, 0}, Cell{13, 0}, "swimmer");
    const double onLand = secondsToArrive(Map::blank(14, 1), swimmer);
    EXPECT_GT(secondsToArrive(map, swimmer), 1.3 * onLand);
    map.terrains[oracle::DeepWater].speeds = {{"swim", 0.25}};
    EXPECT_NEAR(secondsToArrive(map, swimmer) - onLand, 10 / 0.35 - 10 / 1.4, 0.5);
}

TEST(MeshTerrain, AnAgentKeepsToItsOwnSpeed) {
    Agent agent = gridAgent("a", {0, 0}, Cell{13, 0});
    agent.traits.speed = 0.5;
    EXPECT_NEAR(secondsToArrive(Map::blank(14, 1), agent), 26, 0.5);
}

TEST(MeshTerrain, AgentsWalkOnTheRoadThatTheyPlannedBy) {
    Map map = Map::blank(40, 14);
    map.terrains[oracle::Footpath].costs = {{"walk", 0.3}};
    oracle::addShape(map.editWorld(), oracle::Footpath, cornersOf({{0, 8}, {40, 11}}));
    Crowd crowd = crowdOn(map, {between("a", {2, 2}, {38, 2}), between("b", {38, 4}, {2, 4})}, onMesh);
    for (; !crowd.allArrived() && crowd.seconds() < 50; crowd.step())
        for (const CrowdAgent& agent : crowd.agents())
            ASSERT_TRUE(std::abs(agent.location.at.x - 20) > 12 || agent.location.at.y > 8) << describe(agent);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(MeshTerrain, NobodyCutsOrIsPushedThroughLava) {
    Map map = Map::blank(24, 16);
    map.terrains[oracle::Street].costs = {{"walk", 100}};
    const Box lava{{9, 0}, {15, 10}};
    oracle::addShape(map.editWorld(), oracle::Street, cornersOf(lava));
    std::vector<Agent> agents;
    for (int row = 0; row < 6; ++row) {
        agents.push_back(gridAgent("east" + std::to_string(row), {2, row}, Cell{22, row}));
        agents.push_back(gridAgent("west" + std::to_string(row), {21, row}, Cell{1, row}));
    }
    Crowd crowd = crowdOn(map, agents, onMesh);
    for (; !crowd.allArrived() && crowd.seconds() < 60; crowd.step())
        for (const CrowdAgent& agent : crowd.agents())
            ASSERT_FALSE(lava.contains(agent.location.at)) << describe(agent);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(MeshTerrain, TwoCrowdsKeepToACausewayOverLava) {
    Map map = Map::blank(24, 12);
    map.terrains[oracle::Street].costs = {{"walk", 100}};
    const std::array lava{Box{{8, 0}, {16, 5}}, Box{{8, 6.5}, {16, 12}}};
    for (const Box& box : lava)
        oracle::addShape(map.editWorld(), oracle::Street, cornersOf(box));
    for (const double x : {3, 21})
        map.spawners.push_back({.id = x < 12 ? "west" : "east",
                                .start = Place::inWorld({x, 6}),
                                .goal = Place::inWorld({24 - x, 6}),
                                .spread = 2,
                                .interval = 1,
                                .count = 12});
    Crowd crowd = crowdOn(map, {}, onMesh);
    for (; !crowd.allArrived() && crowd.seconds() < 70; crowd.step())
        for (const CrowdAgent& agent : crowd.agents())
            ASSERT_FALSE(lava[0].contains(agent.location.at) || lava[1].contains(agent.location.at)) << describe(agent);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(MeshTerrain, AnAgentCrossesLavaThatItCannotGoRound) {
    Map map = Map::blank(16, 6);
    map.terrains[oracle::Street].costs = {{"walk", 100}};
    oracle::addShape(map.editWorld(), oracle::Street, {{6, 0}, {7, 0}, {10, 6}, {9, 6}});
    EXPECT_LT(secondsToArrive(map, between("a", {1, 1}, {15, 5})), 13);
}

TEST(MeshTerrain, AnAgentPlansRoundACupOfObstacles) {
    Map map = Map::blank(24, 20);
    for (int index = -5; index <= 5; ++index)
        map.obstacles.push_back({.id = "crate" + std::to_string(index),
                                 .kind = ObstacleKind::Hard,
                                 .place = Place::inWorld({14 - 0.7 * std::abs(index), 10 + 0.7 * index})});
    Crowd crowd = crowdOn(map, {between("a", {2, 10}, {22, 10})}, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(20));
    // The way round the rim is 22 long, and going into the cup first would make it 28.
    EXPECT_LT(crowd.agents()[0].effort.length, 23.5);
}

TEST(MeshTerrain, AMapInPixelsBehavesAsOneInMetres) {
    const auto runAt = [](double scale) {
        Map map = oracle::mapOf({"......#......", "......#......", ".............", "......#......", "......#......"});
        map.editWorld().cellSize = scale;
        map.agentTypes[0].radius *= scale;
        map.agentTypes[0].speed *= scale;
        for (int row = 0; row < 5; ++row) {
            map.agents.push_back(
                between("east" + std::to_string(row), centreOf({1, row}, scale), centreOf({12, row}, scale)));
            map.agents.push_back(
                between("west" + std::to_string(row), centreOf({11, row}, scale), centreOf({0, row}, scale)));
        }
        map.agents.push_back({.id = "dog",
                              .start = Place::inWorld(centreOf({3, 0}, scale)),
                              .behaviour = Behaviour{.kind = BehaviourKind::Follow, .leader = "east0"}});
        Crowd crowd = crowdOn(map, {}, onMesh);
        crowd.advanceSeconds(50);
        EXPECT_EQ(crowd.stats().arrived, 11);
        return crowd.stats();
    };
    const CrowdStats metres = runAt(1);
    const CrowdStats pixels = runAt(32);
    EXPECT_NEAR(pixels.effort.length / 32, metres.effort.length, 0.1 * metres.effort.length);
    EXPECT_NEAR(pixels.travelSeconds, metres.travelSeconds, 0.15 * metres.travelSeconds);
}

} // namespace
} // namespace waywright
