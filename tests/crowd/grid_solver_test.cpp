#include "crowd_fixtures.h"

namespace waywright {
namespace {

TEST(GridSolver, IsTheDefault) {
    EXPECT_EQ(CrowdSettings().solver, SolverKind::Grid);
}

TEST(GridSolver, FilesPassInACorridorWithOneBay) {
    const Map map = oracle::mapOf({"#####.#####", "...........", "###########"});
    Crowd crowd = crowdOn(map, {gridAgent("a", {0, 1}, Cell{10, 1}), gridAgent("b", {1, 1}, Cell{9, 1}),
                                gridAgent("c", {10, 1}, Cell{0, 1})});
    runLegally(crowd, 200);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(GridSolver, AParkedAgentStepsAsideAndReturns) {
    const Map map = oracle::mapOf({"####.####", "........."});
    Crowd crowd = crowdOn(map, {gridAgent("parked", {3, 1}, Cell{3, 1}), gridAgent("passer", {0, 1}, Cell{8, 1})});
    runLegally(crowd, 50);
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_GE(crowd.agents()[0].effort.movingSteps, 4);
    EXPECT_EQ(crowd.agents()[0].arrivals, 1);
}

TEST(GridSolver, SaysWhoIsStuckWhereNoSolutionExistsAndTheRestCarryOn) {
    const Map map = oracle::mapOf({".....", "#####", ".....", "....."});
    Crowd crowd = crowdOn(map, {gridAgent("a", {0, 0}, Cell{4, 0}), gridAgent("b", {4, 0}, Cell{0, 0}),
                                gridAgent("c", {0, 2}, Cell{4, 3}), gridAgent("d", {4, 3}, Cell{0, 2})});
    runLegally(crowd, 100);
    EXPECT_EQ(crowd.stats().arrived + crowd.stats().stuck, 4);
    EXPECT_EQ(crowd.agents()[2].state, AgentState::Arrived);
    EXPECT_EQ(crowd.agents()[3].state, AgentState::Arrived);
    ASSERT_GE(crowd.stats().stuck, 1);
    for (const CrowdAgent& agent : crowd.agents())
        if (agent.state == AgentState::Stuck) {
            EXPECT_EQ(agent.blockedBy, agent.id == "a" ? "b" : "a");
        }
    const std::vector<CrowdAgent> settled = agentsOf(crowd);
    runLegally(crowd, 30);
    EXPECT_EQ(crowd.stats().effort.length, settled[0].effort.length + settled[1].effort.length +
                                               settled[2].effort.length + settled[3].effort.length);
}

TEST(GridSolver, EachTypeTakesItsOwnCheapestPath) {
    const Map map = oracle::mapOf({"..~..", "..~..", "..~..", "..~..", "..~..", "....."});
    const auto costOf = [&](const std::string& type) {
        Crowd crowd = crowdOn(map, {gridAgent("a", {0, 0}, Cell{4, 0}, type)}, {.moves = GridMoves::Four});
        runLegally(crowd, 50);
        return crowd.agents()[0].effort.distanceCost;
    };
    EXPECT_EQ(costOf("pedestrian"), 14);
    EXPECT_EQ(costOf("swimmer"), 6);
}

TEST(GridSolver, KeepsFurtherFromAPlayerAsDensityWeighsMore) {
    const auto effortAt = [](double b) {
        Crowd crowd = crowdOn(Map::blank(21, 13), {gridAgent("a", {0, 6}, Cell{20, 6})}, {.b = b});
        EXPECT_TRUE(crowd.setObstacle({.id = "player", .place = onCell({10, 6})}));
        runLegally(crowd, 50);
        return crowd.agents()[0].effort;
    };
    EXPECT_EQ(effortAt(0).length, 20);
    EXPECT_NEAR(effortAt(0).densityCost, 3, 1e-3);
    EXPECT_GT(effortAt(5).length, 20);
    EXPECT_LT(effortAt(5).densityCost, 0.1);
}

TEST(GridSolver, KeepsItsDensityEqualToTheFormula) {
    std::vector<Agent> agents;
    agents.reserve(12);
    for (int index = 0; index < 12; ++index)
        agents.push_back(gridAgent("a" + std::to_string(index), {index, 0}, Cell{11 - index, 9}));
    Crowd crowd = crowdOn(Map::blank(12, 10), agents, {.r = 3.5});
    for (int step = 0; step < 12; ++step) {
        crowd.step();
        for (int cell = 0; cell < 120; ++cell) {
            double sum = 0;
            for (const CrowdAgent& agent : crowd.agents())
                sum += std::max(0.0, 1 - distance(agent.location.at, centreOf({cell % 12, cell / 12}, 1)) / 3.5);
            ASSERT_NEAR(crowd.density(0, {cell % 12, cell / 12}), sum, 0.01);
        }
    }
}

} // namespace
} // namespace waywright
