#include "crowd_fixtures.h"

namespace waywright {
namespace {

/// People in rows of six on the west side of a field.
std::vector<Agent> group(int count, const std::optional<Place>& goal) {
    std::vector<Agent> agents;
    agents.reserve(count);
    for (int index = 0; index < count; ++index)
        agents.push_back(
            {.id = "a" + std::to_string(index), .start = onCell({index / 6, 7 + index % 6}), .goal = goal});
    return agents;
}

TEST(MeshGoals, AGroupSentToOnePointGathersRoundIt) {
    const Vec2 point{18, 10};
    Crowd crowd = crowdOn(Map::blank(26, 20), group(30, Place::inWorld(point)), onMesh);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(40));
    // Thirty discs of radius 0.3 cover half of a circle of radius 2.3.
    for (const CrowdAgent& agent : crowd.agents())
        EXPECT_LT(distance(agent.location.at, point), 3) << agent.id;
    crowd.advanceSeconds(2);
    const std::vector<CrowdAgent> gathered = agentsOf(crowd);
    crowd.advanceSeconds(5);
    EXPECT_TRUE(crowd.allArrived());
    for (std::size_t index = 0; index < gathered.size(); ++index)
        EXPECT_LT(distance(crowd.agents()[index].location.at, gathered[index].location.at), 0.1);
}

TEST(MeshGoals, NobodyJoinsAGroupThroughAWall) {
    Map map = Map::blank(20, 20);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{10, 3}, {10.1, 20}}));
    Crowd crowd = crowdOn(map, group(12, Place::inWorld({10.5, 10})), onMesh);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(60));
    for (const CrowdAgent& agent : crowd.agents())
        EXPECT_GT(agent.location.at.x, 10.1) << agent.id;
}

TEST(MeshGoals, AGroupFillsAnAreaOfWhichOnlyAPartCanBeReached) {
    Map map = Map::blank(26, 20);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{18, 0}, {19, 20}}));
    map.markers = {{.id = "yard", .place = Place::inWorld({20, 10}), .area = cornersOf({{-6, -4}, {5, 4}})}};
    std::vector<Agent> agents = group(18, std::nullopt);
    for (Agent& agent : agents)
        agent.goalArea = "yard";
    Crowd crowd = crowdOn(map, agents, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(30));
    for (const CrowdAgent& agent : crowd.agents())
        EXPECT_TRUE((Box{{14, 6}, {18, 14}}).contains(agent.location.at)) << describe(agent);
}

TEST(MeshGoals, AnAreaTurnsWithItsLot) {
    Map map = Map::blank(30, 30);
    map.surfaces.push_back({"lot", SurfaceKind::Lot, "world", {.position = {20, 5}, .rotation = 90}, 1, {12, 12}});
    map.markers = {{.id = "bay", .place = {"lot", {1, 1}}, .area = cornersOf({{5, 0}, {8, 2}})}};
    Crowd crowd = crowdOn(map, {{.id = "a", .start = {"lot", {1, 10}}, .goalArea = "bay"}}, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(15));
    EXPECT_TRUE((Box{{6, 1}, {9, 3}}).contains(crowd.agents()[0].location.at)) << describe(crowd.agents()[0]);
}

TEST(MeshGoals, AnArrivalDistanceIsMeasuredByTheWay) {
    Map map = Map::blank(20, 12);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{10, 0}, {10.2, 9}}));
    Agent agent = between("a", {9, 2}, {11, 2});
    agent.traits.arrivalDistance = 3;
    Crowd crowd = crowdOn(map, {agent}, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(15));
    EXPECT_GT(crowd.agents()[0].location.at.x, 10.2);
    EXPECT_NEAR(distance(crowd.agents()[0].location.at, {11, 2}), 3, 0.1);
}

TEST(MeshGoals, ThoseWhoLeaveAtOnePointNeverBlockIt) {
    Map map = Map::blank(24, 8);
    for (const double x : {2, 22})
        map.spawners.push_back({.id = x < 12 ? "west" : "east",
                                .start = Place::inWorld({x, 4}),
                                .goal = Place::inWorld({12, 4}),
                                .spread = 1.5,
                                .interval = 1,
                                .count = 25});
    Crowd crowd = crowdOn(map, {}, onMesh);
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(25 + 12));
    EXPECT_EQ(crowd.stats().departed, 50);
}

TEST(MeshGoals, AgentsOfRadiusZeroArrive) {
    Map map = oracle::mapOf({"...#....", "...#.#..", ".....#.."});
    map.agentTypes[0].radius = 0;
    Crowd crowd = crowdOn(map, {gridAgent("a", {0, 0}, Cell{7, 2}), gridAgent("b", {7, 2}, Cell{0, 0})}, onMesh);
    crowd.advanceSeconds(12);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(MeshGoals, AFollowerMeasuresItsDistanceByTheWay) {
    Map map = Map::blank(20, 12);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{10, 0}, {10.2, 9}}));
    const Agent dog{.id = "dog",
                    .start = Place::inWorld({9.6, 2}),
                    .behaviour = Behaviour{.kind = BehaviourKind::Follow, .leader = "owner"}};
    Crowd crowd = crowdOn(map, {{.id = "owner", .start = Place::inWorld({10.6, 2})}, dog}, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).runFor(15));
    EXPECT_GT(crowd.agents()[1].location.at.x, 10.2);
    EXPECT_LT(distance(crowd.agents()[1].location.at, {10.6, 2}), 1.6);
}

TEST(MeshGoals, TwoWhoCanNeverPassAreReportedStuck) {
    Crowd crowd =
        crowdOn(Map::blank(12, 1), {gridAgent("a", {3, 0}, Cell{11, 0}), gridAgent("b", {8, 0}, Cell{0, 0})}, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).runFor(90));
    EXPECT_GE(crowd.stats().stuck, 1);
    EXPECT_EQ(crowd.stats().stuck + crowd.stats().arrived, 2);
}

TEST(MeshGoals, ThreeSwapRoundByOneNook) {
    const Map map = oracle::mapOf({".........", "####.####", "####.####"});
    Crowd crowd = crowdOn(
        map,
        {gridAgent("a", {0, 0}, Cell{2, 0}), gridAgent("b", {1, 0}, Cell{1, 0}), gridAgent("c", {2, 0}, Cell{0, 0})},
        onMesh);
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(90));
}

} // namespace
} // namespace waywright
