#include "crowd_fixtures.h"

namespace waywright {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Behaviours : public testing::TestWithParam<SolverKind> {
protected:
    static Crowd crowdWith(const std::vector<Agent>& agents, std::uint64_t seed = 0, Map map = Map::blank(16, 12)) {
        return crowdOn(std::move(map), agents, {.solver = GetParam(), .seed = seed});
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
    const std::vector<Stop> stops{{onCell({5, 0}), 6}, {onCell({5, 5})}, {onCell({0, 5})}};
    Crowd crowd =
        crowdWith({{.id = "guard", .start = onCell({0, 0}), .behaviour = Behaviour{BehaviourKind::Patrol, stops}}});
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
        const Behaviour wander{BehaviourKind::Wander, {{onCell({0, 0})}, {onCell({6, 0})}, {onCell({6, 6})}}};
        Crowd crowd = crowdWith({{.id = "a", .start = onCell({3, 3}), .behaviour = wander}}, seed);
        return stopsReached(crowd, 16);
    };
    const std::vector<Cell> first = visits(1);
    EXPECT_THAT(first, testing::IsSupersetOf({Cell{0, 0}, Cell{6, 0}, Cell{6, 6}}));
    EXPECT_EQ(std::ranges::adjacent_find(first), first.end());
    EXPECT_EQ(first, visits(1));
    EXPECT_NE(first, visits(2));
}

TEST_P(Behaviours, AFollowerKeepsNearItsLeaderAndRestsBesideIt) {
    const Agent dog{"dog", "", onCell({0, 0}), {}, Behaviour{BehaviourKind::Follow, {}, "leader", 2}};
    Crowd crowd = crowdWith({gridAgent("leader", {2, 0}, Cell{14, 10}), dog});
    for (; crowd.seconds() < 25; crowd.step())
        ASSERT_LT(distance(crowd.agents()[0].location.at, crowd.agents()[1].location.at), 6);
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_LT(distance(crowd.agents()[1].location.at, {14.5, 10.5}), 2.9);
}

TEST_P(Behaviours, ASpawnerMakesItsCountOnTimeAndTheyLeaveAtTheGoal) {
    Map map = Map::blank(16, 12);
    map.spawners = {
        {.id = "gate", .start = onCell({1, 5}), .goal = onCell({14, 5}), .spread = 1, .delay = 3, .count = 6}};
    map.spawners.edit(0).interval = 2;
    Crowd crowd = crowdWith({}, 0, map);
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
    Map map = Map::blank(16, 12);
    map.obstacles = {{"cart", ObstacleKind::Hard, Place::inWorld({8, 5.5}), 2}};
    Crowd crowd = crowdWith({gridAgent("a", {0, 5}, Cell{15, 5})}, 0, map);
    for (; !crowd.allArrived() && crowd.seconds() < 30; crowd.step())
        ASSERT_GE(distance(crowd.agents()[0].location.at, {8, 5.5}), 2.27);
    EXPECT_TRUE(crowd.allArrived());
}

TEST_P(Behaviours, AnObstacleTravelsItsRoute) {
    Map map = Map::blank(16, 12);
    map.obstacles = {{.id = "player", .place = Place::inWorld({1, 1}), .route = {{11, 1}}, .speed = 2}};
    Crowd crowd = crowdWith({}, 0, map);
    while (crowd.seconds() < 6)
        crowd.step();
    const Vec2 at = crowd.obstacles()[0].location.at;
    EXPECT_NEAR(at.x, 21 - 2 * crowd.seconds(), 1e-6);
    EXPECT_GT(crowd.density(0, cellAt(at, 1)), 0.7);
    EXPECT_EQ(crowd.density(0, {1, 1}), 0);
}

TEST_P(Behaviours, FollowsEditsToTheMapsAgents) {
    Crowd crowd = crowdWith({gridAgent("a", {0, 0}, Cell{15, 0}), gridAgent("gone", {0, 9})});
    crowd.advanceSeconds(3);
    Map map = crowd.world().map();
    map.agents.edit(0).goal = onCell({5, 8});
    map.agents.edit(1) = gridAgent("new", {9, 9}, Cell{9, 2});
    map.agents.push_back(gridAgent("twin", {9, 9}));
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

INSTANTIATE_TEST_SUITE_P(, Behaviours, testing::ValuesIn(solverKinds),
                         [](const auto& solver) { return std::string(nameOf(solver.param)); });

} // namespace
} // namespace waywright
