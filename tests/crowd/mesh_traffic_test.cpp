#include "crowd_fixtures.h"

namespace waywright {
namespace {

/// A square that is all street.
Map tarmac(int width, int height) {
    return oracle::mapOf(std::vector(height, std::string(width, Map::blank(1, 1).terrains[oracle::Street].symbol[0])));
}

Agent car(const std::string& id, Vec2 start, Vec2 goal) {
    return {id, "car", Place::inWorld(start), Place::inWorld(goal)};
}

/// Runs to the end, and returns the least distance between the centres of the first two agents.
double closestApproach(Crowd& crowd, double seconds) {
    double closest = infinity;
    for (; !crowd.allArrived() && crowd.seconds() < seconds; crowd.step())
        closest = std::min(closest, distance(crowd.agents()[0].location.at, crowd.agents()[1].location.at));
    EXPECT_TRUE(crowd.allArrived());
    return closest;
}

TEST(MeshTraffic, ACarKeepsToItsAccelerationAndTurnsInArcs) {
    Map map = tarmac(60, 30);
    map.agentTypes[oracle::Car].acceleration = 2;
    map.agentTypes[oracle::Car].turningRadius = 5;
    Crowd crowd = crowdOn(map, {car("a", {5, 15}, {55, 15})}, onMesh);
    crowd.advanceSeconds(3);
    EXPECT_NEAR(crowd.agents()[0].effort.length, 2 * 3 * 3 / 2.0, 0.3);
    ASSERT_TRUE(crowd.setGoal("a", Place::inWorld({5, 15})));
    while (!crowd.allArrived() && crowd.seconds() < 40) {
        const CrowdAgent before = crowd.agents()[0];
        crowd.step();
        const CrowdAgent& now = crowd.agents()[0];
        const Vec2 move = now.location.at - before.location.at;
        ASSERT_LE(distance(now.heading, before.heading), 1.01 * length(move) / 5 + 1e-9) << crowd.seconds();
        ASSERT_LE(std::abs(cross(now.heading, move)), 0.05 * length(move)) << crowd.seconds();
    }
    EXPECT_TRUE(crowd.allArrived());
}

TEST(MeshTraffic, CarsKeepToTheRightAndPassWithoutSlowing) {
    Crowd crowd = crowdOn(tarmac(100, 7), {car("east", {3, 3.5}, {92, 3.5}), car("west", {97, 3.5}, {8, 3.5})}, onMesh);
    while (crowd.agents()[0].location.at.x < crowd.agents()[1].location.at.x && crowd.seconds() < 20)
        crowd.step();
    // With y down, the right of one that goes east is the larger y.
    EXPECT_GT(crowd.agents()[0].location.at.y, 3.5 + 0.9);
    EXPECT_LT(crowd.agents()[1].location.at.y, 3.5 - 0.9);
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(13.5 - crowd.seconds()));
}

TEST(MeshTraffic, ACarFollowsASlowerOneAtADistance) {
    Agent slow = car("slow", {25, 3.5}, {148, 3.5});
    slow.traits.speed = 7;
    Crowd crowd = crowdOn(tarmac(150, 7), {slow, car("fast", {15, 3.5}, {140, 3.5})}, onMesh);
    crowd.advanceSeconds(14);
    const double gap = crowd.agents()[0].location.at.x - crowd.agents()[1].location.at.x - 1.8;
    EXPECT_GT(gap, 0.5 * 7);
    EXPECT_LT(gap, 1.5 * 7);
}

TEST(MeshTraffic, ACarOvertakesAMuchSlowerOneOnceTheOtherLaneIsClear) {
    Agent slow = car("slow", {15, 5}, {148, 5});
    slow.traits.speed = 2;
    Crowd crowd =
        crowdOn(tarmac(150, 7), {slow, car("fast", {3, 5}, {140, 5}), car("oncoming", {60, 2}, {3, 2})}, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).runFor(26));
    EXPECT_EQ(crowd.agents()[1].state, AgentState::Arrived);
    EXPECT_EQ(crowd.agents()[2].effort.waitingSteps, 0);
    EXPECT_LT(crowd.agents()[2].arrivedAt.value_or(infinity), 10);
}

TEST(MeshTraffic, ACarPassesAParkedOneWithoutDisturbingIt) {
    Crowd crowd =
        crowdOn(tarmac(70, 7), {car("a", {3, 5}, {67, 5}), {"parked", "car", Place::inWorld({35, 5.2})}}, onMesh);
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(11));
    EXPECT_EQ(crowd.agents()[1].effort.length, 0);
}

TEST(MeshTraffic, ACyclistKeepsToTheRightOfAStreet) {
    Crowd crowd = crowdOn(tarmac(60, 8), {{"a", "cyclist", Place::inWorld({2, 2}), Place::inWorld({58, 2})}}, onMesh);
    crowd.advanceSeconds(8);
    EXPECT_GT(crowd.agents()[0].location.at.y, 6);
}

TEST(MeshTraffic, OneOfTwoCarsGivesWayAtAJunctionAndPriorityDecidesWhich) {
    for (const std::size_t first : {0, 1}) {
        std::vector cars{car("east", {3, 40}, {77, 40}), car("south", {40, 3}, {40, 77})};
        cars[first].traits.priority = 1;
        Crowd crowd = crowdOn(tarmac(80, 80), cars, onMesh);
        EXPECT_GT(closestApproach(crowd, 18), 1.8);
        EXPECT_LT(crowd.agents()[first].arrivedAt.value_or(0) + 0.3, crowd.agents()[1 - first].arrivedAt.value_or(0));
    }
}

TEST(MeshTraffic, ACarAndAWalkerNeverMeetOnACrossing) {
    for (int lead = 0; lead < 8; ++lead) {
        Crowd crowd = crowdOn(
            tarmac(80, 20), {car("car", {3, 10}, {77, 10}), between("walker", {40, 1 + 0.8 * lead}, {40, 19})}, onMesh);
        EXPECT_GT(closestApproach(crowd, 22), 1.3) << lead;
    }
}

TEST(MeshTraffic, OfTwoWalkersAtANarrowDoorThePriorityGoesFirst) {
    for (const std::size_t first : {0, 1}) {
        std::vector agents{gridAgent("east", {2, 1}, Cell{12, 1}), gridAgent("west", {10, 1}, Cell{0, 1})};
        agents[first].traits.priority = 1;
        Crowd crowd = crowdOn(oracle::mapOf({".....###.....", ".............", ".....###....."}), agents, onMesh);
        ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(25));
        EXPECT_LT(crowd.agents()[first].arrivedAt, crowd.agents()[1 - first].arrivedAt);
    }
}

} // namespace
} // namespace waywright
