#include "grid_fixtures.h"

namespace waywright {
namespace {

using ControlsOnCells = OnCells;
INSTANTIATE_TEST_SUITE_P(Solvers, ControlsOnCells, testing::ValuesIn(solversOnCells), nameOfSolverTested);

int modeChangesIn(const Crowd& crowd) {
    return static_cast<int>(std::ranges::count(crowd.events(), CrowdEventKind::ChangedMode, &CrowdEvent::kind));
}

TEST_P(ControlsOnCells, ATeleportedAgentGoesOnFromThereAndFreesItsCell) {
    Crowd crowd = crowdIn({"...#...."}, {gridAgent("a", {0, 0}, Cell{7, 0})});
    crowd.advanceSteps(0.5);
    ASSERT_TRUE(crowd.teleport("a", Place::inWorld({5.1, 0.9})));
    EXPECT_EQ(crowd.agents()[0].velocity, Vec2{});
    EXPECT_EQ(crowd.plannedPath(0).back().at, (Vec2{7.5, 0.5}));
    crowd.step();
    EXPECT_EQ(crowd.agents()[0].location.at, (Vec2{5.5, 0.5}));
    EXPECT_EQ(crowd.density(0, {1, 0}), 0);
    EXPECT_TRUE(crowd.addAgent(gridAgent("b", {1, 0})));
    runLegally(crowd, 3);
    EXPECT_TRUE(crowd.allArrived());
}

TEST_P(ControlsOnCells, AnIdleAgentStaysWhereItIsTeleported) {
    Crowd crowd = crowdIn({"...."}, {gridAgent("a", {0, 0})});
    ASSERT_TRUE(crowd.teleport("a", onCell({0, 0})));
    ASSERT_TRUE(crowd.teleport("a", onCell({3, 0})));
    crowd.advanceSteps(4);
    EXPECT_EQ(cellOf(crowd), (Cell{3, 0}));
}

TEST_P(ControlsOnCells, ARefusedTeleportChangesNothing) {
    Crowd crowd = crowdIn({"..#...."}, {gridAgent("a", {0, 0}, Cell{1, 0}), gridAgent("b", {3, 0}, Cell{6, 0})});
    crowd.advanceSteps(0.5);
    Crowd untouched = crowd;
    EXPECT_EQ(refusalOf(crowd.teleport("a", onCell({2, 0}))),
              "agent \"a\": would land in a wall: cell (2, 0) is blocked for it");
    EXPECT_EQ(refusalOf(crowd.teleport("a", onCell({4, 0}))),
              "agent \"a\": would land on cell (4, 0), which agent \"b\" has taken");
    crowd.advanceSteps(2);
    untouched.advanceSteps(2);
    EXPECT_EQ(agentsOf(crowd), agentsOf(untouched));
}

TEST_P(ControlsOnCells, VelocityIsTheMeanOverTheStep) {
    Map map = Map::blank(4, 4);
    map.editWorld().cellSize = 2;
    Crowd crowd = crowdOn(map, {between("a", {1, 1}, {7, 5})}, {.solver = GetParam(), .dt = 0.25});
    const CrowdAgent& agent = crowd.agents()[0];
    for (int step = 0; step < 8; ++step) {
        const Vec2 from = agent.location.at;
        crowd.advanceSteps(0.5);
        const Vec2 during = agent.velocity;
        crowd.step();
        EXPECT_NEAR(distance(during, (agent.location.at - from) / 0.25), 0, 1e-9);
        EXPECT_EQ(agent.velocity, during);
    }
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_EQ(agent.velocity, Vec2{});
}

TEST_P(ControlsOnCells, ReportsTheModeOfTheTerrainAndEachChange) {
    Crowd crowd = crowdIn({".:~~."}, {gridAgent("a", {0, 0}, Cell{4, 0}, "swimmer")});
    std::vector<std::pair<std::string, int>> seen{{crowd.agents()[0].mode, 0}};
    for (int step = 0; step < 4; ++step) {
        crowd.step();
        seen.emplace_back(crowd.agents()[0].mode, modeChangesIn(crowd));
    }
    EXPECT_EQ(seen, (decltype(seen){{"walk", 0}, {"walk", 0}, {"swim", 1}, {"swim", 0}, {"walk", 1}}));

    setRows(crowd, {".:~~~"});
    EXPECT_EQ(crowd.agents()[0].mode, "swim");
    crowd.step();
    EXPECT_EQ(modeChangesIn(crowd), 1);
    ASSERT_TRUE(crowd.teleport("a", onCell({0, 0})));
    EXPECT_EQ(crowd.agents()[0].mode, "walk");
    crowd.step();
    EXPECT_EQ(modeChangesIn(crowd), 1);
}

TEST_P(ControlsOnCells, ReadsOnlyAsManyCornersAsAreAskedFor) {
    const Crowd crowd = crowdIn({"...#", "##.#", "#..#"}, {gridAgent("a", {0, 0}, Cell{1, 2})});
    std::array<Vec3, 2> corners;
    std::array<std::uint32_t, 1> counts{};
    crowd.readAgents({.corners = corners, .cornerCounts = counts, .cornersPerAgent = 2});
    EXPECT_EQ(counts[0], 2U);
    EXPECT_EQ(corners[0].xy(), (Vec2{2.5, 0.5}));
    EXPECT_EQ(corners[1].xy(), (Vec2{2.5, 2.5}));
}

} // namespace
} // namespace waywright
