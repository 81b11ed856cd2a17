#include "crowd_fixtures.h"

#include <waywright/base/random.h>

namespace waywright {
namespace {

Crowd paperCrowdOn(const Map& map, const std::vector<Agent>& agents, CrowdSettings settings = {}) {
    settings.solver = SolverKind::Paper;
    return crowdOn(map, agents, settings);
}

Crowd randomCrowd(std::uint64_t seed) {
    Random random(seed);
    Map map = Map::blank(6 + random.below(12), 6 + random.below(12));
    auto& cells = map.editWorld().cells;
    const double share = random.between(0.05, 0.4);
    std::vector<Agent> agents;
    for (int y = 0; y < cells.height(); ++y)
        for (int x = 0; x < cells.width(); ++x) {
            constexpr std::array<TerrainIndex, 3> others{1, 2, 6};
            if (random.chance(0.25)) {
                cells.set({x, y}, others[random.below(3)]);
            } else if (random.chance(share)) {
                agents.push_back(gridAgent(std::to_string(agents.size()), {x, y},
                                           Cell{random.below(cells.width()), random.below(cells.height())}));
                agents.back().type = random.chance(0.3) ? "swimmer" : "";
            }
        }
    return paperCrowdOn(map, agents,
                        {.a = random.between(0.2, 3),
                         .b = random.between(0, 4),
                         .r = random.between(0, 5),
                         .moves = random.chance(0.3) ? GridMoves::Four : GridMoves::Eight,
                         .seed = seed});
}

TEST(PaperSolver, EveryStepOfRandomCrowdsIsLegal) {
    std::int64_t moves = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        SCOPED_TRACE(seed);
        Crowd crowd = randomCrowd(seed);
        runLegally(crowd, 40);
        moves += crowd.stats().effort.movingSteps;
    }
    EXPECT_GT(moves, 5000);
}

TEST(PaperSolver, StaysLegalThroughRandomEdits) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Crowd crowd = randomCrowd(seed);
        Map map = crowd.world().map();
        const auto anyCell = [&] { return Cell{random.below(6), random.below(6)}; };
        for (int round = 0; round < 12 && !crowd.agents().empty(); ++round) {
            crowd.advanceSteps(random.unit());
            map.editWorld().cells.set(anyCell(), random.chance(0.5));
            ASSERT_TRUE(crowd.setWorld(bake(map)));
            ASSERT_TRUE(crowd.setGoal(crowd.agents().back().id, onCell(anyCell())));
            if (crowd.addAgent(gridAgent("new" + std::to_string(round), anyCell(), anyCell()))) {
                ASSERT_TRUE(crowd.removeAgent(crowd.agents().front().id));
            }
            crowd.step();
            ASSERT_TRUE(stepsLegally(crowd));
        }
        while (!crowd.agents().empty())
            ASSERT_TRUE(crowd.removeAgent(crowd.agents().front().id));
        for (int index = 0; index < 36; ++index)
            ASSERT_EQ(crowd.density(0, {index % 6, index / 6}), 0);
    }
}

TEST(PaperSolver, ACopyRunsOnTheSameHoweverTheTimeIsDivided) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Crowd whole = randomCrowd(seed);
        whole.advanceSteps(2.5);
        Crowd divided = whole;
        whole.step();
        whole.advanceSteps(7);
        for (int tenth = 0; tenth < 75; ++tenth)
            divided.advanceSeconds(divided.secondsPerStep() / 10);
        EXPECT_EQ(divided.stats().steps, 10);
        EXPECT_EQ(divided.stats(), whole.stats());
        EXPECT_EQ(agentsOf(divided), agentsOf(whole));
    }
}

TEST(PaperSolver, TheSeedSettlesWhoTakesAContestedCell) {
    std::set<int> winners;
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        Crowd crowd = paperCrowdOn(
            Map::blank(3, 1), {gridAgent("a", {0, 0}, Cell{1, 0}), gridAgent("b", {2, 0}, Cell{1, 0})}, {.seed = seed});
        ASSERT_TRUE(stepsLegally(crowd));
        winners.insert(cellOf(crowd).x);
    }
    EXPECT_THAT(winners, testing::ElementsAre(0, 1));
}

TEST(PaperSolver, DensityCountsEachAgentTheCellItStepsIntoAndSoftObstacles) {
    Map map = Map::blank(9, 1);
    map.editWorld().cellSize = 2;
    Crowd crowd = paperCrowdOn(map, {{"a", "", Place::inWorld({1, 1}), Place::inWorld({17, 1})}}, {.r = 4});
    EXPECT_EQ(crowd.density(0, {2, 0}), 0.5);
    crowd.step();
    EXPECT_EQ(crowd.density(0, {2, 0}), 0.75 + 1);
    ASSERT_TRUE(crowd.setObstacle({.id = "player", .place = Place::inWorld({10, 1})}));
    EXPECT_EQ(crowd.density(0, {2, 0}), 0.75 + 1 + 0.375);
    ASSERT_TRUE(crowd.setSettings({.solver = SolverKind::Paper, .r = 2}));
    EXPECT_EQ(crowd.density(0, {2, 0}), 0.5 + 1);
    EXPECT_EQ(crowd.density(0, {5, 0}), 0.75);
    crowd.removeObstacle("player");
    EXPECT_EQ(crowd.density(0, {5, 0}), 0);
}

TEST(PaperSolver, TradesDistanceForDensityByTheWeights) {
    const auto effortPastPlayer = [](const CrowdSettings& settings) {
        Crowd crowd = paperCrowdOn(Map::blank(15, 9), {gridAgent("a", {0, 4}, Cell{14, 4})}, settings);
        EXPECT_TRUE(crowd.setObstacle({.id = "player", .place = onCell({7, 4})}));
        runLegally(crowd, 30);
        return crowd.stats().effort;
    };
    for (const CrowdSettings& direct : {CrowdSettings{.b = 0}, CrowdSettings{.a = 100}}) {
        EXPECT_EQ(effortPastPlayer(direct).length, 14);
        EXPECT_NEAR(effortPastPlayer(direct).densityCost, 3, 1e-8); // (1 + 2 + 3 + 2 + 1) / 3
    }
    EXPECT_NEAR(effortPastPlayer({.b = 10}).length, 8 + 6 * std::sqrt(2), 1e-9);
    EXPECT_EQ(effortPastPlayer({.b = 10}).densityCost, 0);
}

TEST(PaperSolver, DoesNotPassTheCornerOfAnAgent) {
    Crowd crowd =
        paperCrowdOn(Map::blank(2, 2), {gridAgent("a", {0, 0}, Cell{1, 1}), gridAgent("idle", {1, 0})}, {.b = 0});
    runLegally(crowd, 2);
    EXPECT_EQ(cellOf(crowd), (Cell{0, 1}));
}

TEST(PaperSolver, EachTypePaysForItsOwnTerrain) {
    Crowd crowd =
        paperCrowdOn(oracle::mapOf({".~~.", "####", ".~~."}),
                     {gridAgent("swimmer", {0, 0}, Cell{3, 0}, "swimmer"), gridAgent("walker", {0, 2}, Cell{3, 2})});
    runLegally(crowd, 3);
    EXPECT_EQ(crowd.agents()[0].state, AgentState::Arrived);
    EXPECT_EQ(crowd.agents()[0].effort.distanceCost, 2 + 3 + 2);
    EXPECT_EQ(crowd.agents()[1].state, AgentState::CutOff);
}

TEST(PaperSolver, TurnsTheShorterWayBeforeItMoves) {
    Crowd crowd = paperCrowdOn(Map::blank(3, 3), {gridAgent("a", {1, 1}, Cell{0, 0})});
    const CrowdAgent& agent = crowd.agents()[0];
    crowd.advanceSteps(0.25);
    EXPECT_NEAR(distance(agent.heading, {0, -1}), 0, 1e-9);
    EXPECT_NEAR(distance(agent.location.at, {1.5, 1.5}), 0, 1e-9);
    crowd.advanceSteps(0.75);
    EXPECT_NEAR(distance(agent.heading, normalized({-1, -1})), 0, 0.05);
    EXPECT_NEAR(distance(agent.location.at, {1, 1}), 0, 0.1);
    EXPECT_EQ(agent.state, AgentState::Moving);
    crowd.advanceSteps(2);
    EXPECT_EQ(agent.location.at, (Vec2{0.5, 0.5}));
    EXPECT_EQ(agent.state, AgentState::Arrived);
}

TEST(PaperSolver, AgentsNeverTouchOrJumpBetweenWholeSteps) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Crowd crowd = randomCrowd(seed);
        for (int frame = 0; frame < 100; ++frame) {
            const std::vector<CrowdAgent> before = agentsOf(crowd);
            crowd.advanceSteps(0.05);
            for (std::size_t index = 0; index < before.size(); ++index) {
                const CrowdAgent& agent = crowd.agents()[index];
                ASSERT_LT(distance(agent.location.at, before[index].location.at), 0.12);
                ASSERT_LT(distance(agent.heading, before[index].heading), 0.32);
                for (const CrowdAgent& other : crowd.agents().first(index))
                    ASSERT_GT(distance(agent.location.at, other.location.at), agent.radius + other.radius);
            }
        }
    }
}

TEST(PaperSolver, AgentsThatMeetInACorridorAreStuckUntilOneLeaves) {
    Crowd crowd =
        paperCrowdOn(Map::blank(4, 1), {gridAgent("a", {0, 0}, Cell{3, 0}), gridAgent("b", {3, 0}, Cell{0, 0})});
    runLegally(crowd, 2);
    EXPECT_EQ(crowd.agents()[0].state, AgentState::Waiting);
    runLegally(crowd, stuckAfterSteps);
    EXPECT_EQ(crowd.stats().stuck, 2U);
    EXPECT_EQ(crowd.agents()[0].effort.waitingSteps, stuckAfterSteps + 1);
    ASSERT_TRUE(crowd.removeAgent("b"));
    runLegally(crowd, 2);
    EXPECT_TRUE(crowd.allArrived());
}

} // namespace
} // namespace waywright
