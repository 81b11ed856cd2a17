#include "mesh_fixtures.h"

namespace waywright {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Behaviours : public testing::TestWithParam<SolverKind> {
protected:
    static Crowd crowdWith(const std::string& fields, std::uint64_t seed = 0) {
        return crowdOn(mapOfJson(R"("surfaces": [{"id": "world", "kind": "world", "size": [16, 12]}], )" + fields), {},
                       {.solver = GetParam(), .seed = seed});
    }

    /// The cells in which the first agent counts an arrival, in order.
    static std::vector<Cell> stopsReached(Crowd& crowd, std::size_t count) {
        std::vector<Cell> stops;
        for (; stops.size() < count && crowd.seconds() < 600; crowd.step())
            if (crowd.agents()[0].arrivals > static_cast<std::int64_t>(stops.size()))
                stops.push_back(cellOf(crowd));
        return stops;
    }
};

TEST_P(Behaviours, APatrolVisitsItsStopsInOrderAndPauses) {
    Crowd crowd =
        crowdWith(R"("agents": [{"id": "guard", "start": [0.5, 0.5], "behaviour": {"kind": "patrol", "stops": [
        {"place": [5.5, 0.5], "pause": 6}, [5.5, 5.5], [0.5, 5.5]]}}])");
    EXPECT_THAT(stopsReached(crowd, 4), ElementsAre(Cell{5, 0}, Cell{5, 5}, Cell{0, 5}, Cell{5, 0}));
    const Location atStop = crowd.agents()[0].location;
    crowd.advanceSeconds(4.5);
    EXPECT_LT(distance(crowd.agents()[0].location.at, atStop.at), 0.3);
    crowd.advanceSeconds(3.5);
    EXPECT_GT(distance(crowd.agents()[0].location.at, atStop.at), 0.9);
    EXPECT_FALSE(crowd.allArrived());
}

TEST_P(Behaviours, AWandererVisitsEveryPlaceInAnOrderSetByTheSeed) {
    const auto visits = [](std::uint64_t seed) {
        Crowd crowd =
            crowdWith(R"("agents": [{"id": "a", "start": [3.5, 3.5], "behaviour": {"kind": "wander", "stops": [
            [0.5, 0.5], [6.5, 0.5], [6.5, 6.5]]}}])",
                      seed);
        return stopsReached(crowd, 16);
    };
    const std::vector<Cell> first = visits(1);
    EXPECT_THAT(first, testing::IsSupersetOf({Cell{0, 0}, Cell{6, 0}, Cell{6, 6}}));
    EXPECT_EQ(std::ranges::adjacent_find(first), first.end());
    EXPECT_EQ(first, visits(1));
    EXPECT_NE(first, visits(2));
}

TEST_P(Behaviours, AFollowerKeepsNearItsLeaderAndRestsBesideIt) {
    Crowd crowd = crowdWith(R"("agents": [{"id": "leader", "start": [2.5, 0.5], "goal": [14.5, 10.5]},
        {"id": "dog", "start": [0.5, 0.5], "behaviour": {"kind": "follow", "leader": "leader", "distance": 2}}])");
    for (; crowd.seconds() < 25; crowd.step())
        ASSERT_LT(distance(crowd.agents()[0].location.at, crowd.agents()[1].location.at), 6);
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_LT(distance(crowd.agents()[1].location.at, {14.5, 10.5}), 2.9);
}

TEST_P(Behaviours, ASpawnerMakesItsCountOnTimeAndTheyLeaveAtTheGoal) {
    Crowd crowd = crowdWith(R"("spawners": [{"id": "gate", "start": [1.5, 5.5], "goal": [14.5, 5.5], "spread": 1,
                                             "delay": 3, "interval": 2, "count": 6}])");
    while (!crowd.allArrived() && crowd.seconds() < 60)
        crowd.step();
    ASSERT_EQ(crowd.departed().size(), 6);
    EXPECT_TRUE(crowd.agents().empty());
    for (const CrowdAgent& agent : crowd.departed()) {
        EXPECT_EQ(agent.id, "gate#" + std::to_string(agent.serial + 1));
        EXPECT_NEAR(agent.addedAt, 3 + 2 * static_cast<double>(agent.serial), crowd.secondsPerStep());
    }
    EXPECT_EQ(crowd.stats().arrived, 6);
    EXPECT_GT(crowd.stats().effort.length, 6 * 11);
}

TEST_P(Behaviours, NobodyWalksIntoAHardObstacle) {
    Crowd crowd = crowdWith(R"("agents": [{"id": "a", "start": [0.5, 5.5], "goal": [15.5, 5.5]}],
        "obstacles": [{"id": "cart", "kind": "hard", "place": [8, 5.5], "radius": 2}])");
    for (; !crowd.allArrived() && crowd.seconds() < 30; crowd.step())
        ASSERT_GE(distance(crowd.agents()[0].location.at, {8, 5.5}), 2.27);
    EXPECT_TRUE(crowd.allArrived());
}

TEST_P(Behaviours, AnObstacleTravelsItsRoute) {
    Crowd crowd = crowdWith(
        R"("obstacles": [{"id": "player", "kind": "soft", "place": [1, 1], "route": [[11, 1]], "speed": 2}])");
    while (crowd.seconds() < 6)
        crowd.step();
    const Vec2 at = crowd.obstacles()[0].location.at;
    EXPECT_NEAR(at.x, 21 - 2 * crowd.seconds(), 1e-6);
    EXPECT_GT(crowd.density(0, cellAt(at, 1)), 0.7);
    EXPECT_EQ(crowd.density(0, {1, 1}), 0);
}

TEST_P(Behaviours, FollowsEditsToTheMapsAgents) {
    Crowd crowd = crowdWith(
        R"("agents": [{"id": "a", "start": [0.5, 0.5], "goal": [15.5, 0.5]}, {"id": "gone", "start": [0.5, 9.5]}])");
    crowd.advanceSeconds(3);
    Map map = crowd.world().map();
    map.agents.edit(0).goal = onCell({5, 8});
    map.agents.edit(1) = walker("new", {9, 9}, Cell{9, 2});
    map.agents.push_back(walker("twin", {9, 9}));
    const auto refusals = crowd.followEdits(bake(map));
    ASSERT_TRUE(refusals);
    ASSERT_EQ(refusals->size(), 1);
    EXPECT_THAT(refusals->front().message(), HasSubstr("twin"));
    EXPECT_GT(crowd.agents()[0].location.at.x, 3);
    crowd.advanceSeconds(12);
    ASSERT_EQ(crowd.agents().size(), 2);
    EXPECT_EQ(cellOf(crowd, 0), (Cell{5, 8}));
    EXPECT_EQ(cellOf(crowd, 1), (Cell{9, 2}));
}

TEST_P(Behaviours, StatisticsKeepNamesAsText) {
    Crowd crowd = crowdWith(R"("agents": [{"id": "=1+1, \"x\"", "start": [0.5, 0.5], "goal": [3.5, 0.5]}])");
    while (!crowd.allArrived())
        crowd.step();
    EXPECT_THAT(runAsCsv(crowd),
                testing::StartsWith("id,type,state,blockedBy,surface,x,y,addedAt,arrivedAt,arrivals,"));
    EXPECT_THAT(runAsCsv(crowd), HasSubstr("\n\"'=1+1, \"\"x\"\"\",pedestrian,arrived,,world,"));
    EXPECT_THAT(runAsJson(crowd, true), HasSubstr(R"("=1+1, \"x\"")"));
}

INSTANTIATE_TEST_SUITE_P(, Behaviours, testing::ValuesIn(solverKinds),
                         [](const auto& solver) { return std::string(nameOf(solver.param)); });

} // namespace
} // namespace waywright
