#include "grid_fixtures.h"

namespace waywright {
namespace {

using SteppingOutOnCells = OnCells;
INSTANTIATE_TEST_SUITE_P(Solvers, SteppingOutOnCells, testing::ValuesIn(solversOnCells), nameOfSolverTested);

void takeLegalSteps(Crowd& crowd, int steps) {
    for (int step = 0; step < steps; ++step)
        ASSERT_TRUE(stepsLegally(crowd));
}

TEST_P(SteppingOutOnCells, TakesTheNearestWayThatWasOpenAndGoesOn) {
    Crowd crowd = crowdIn({".......", "######.", "......."}, {gridAgent("a", {1, 2}, Cell{0, 0})});
    setRows(crowd, {".......", "######.", "#####.."});
    EXPECT_EQ(crowd.agents()[0].state, AgentState::Moving);
    takeLegalSteps(crowd, 4);
    EXPECT_EQ(cellOf(crowd), (Cell{5, 2}));
    runLegally(crowd, 20);
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_EQ(crowd.agents()[0].effort.distanceCost, 13);
}

TEST_P(SteppingOutOnCells, AnIdleAgentStepsOutAndStays) {
    Crowd crowd = crowdIn({"......"}, {gridAgent("a", {3, 0})});
    setRows(crowd, {".####."});
    takeLegalSteps(crowd, 8);
    EXPECT_EQ(cellOf(crowd), (Cell{5, 0}));
    EXPECT_EQ(crowd.agents()[0].state, AgentState::Idle);
}

TEST_P(SteppingOutOnCells, NeverPassesAWallThatAnotherIsStillLeaving) {
    Crowd crowd = crowdIn({"........"}, {gridAgent("first", {1, 0}), gridAgent("second", {2, 0})});
    setRows(crowd, {".#......"});
    setRows(crowd, {".######."});
    takeLegalSteps(crowd, 10);
    EXPECT_EQ(cellOf(crowd, 0), (Cell{0, 0}));
    EXPECT_EQ(cellOf(crowd, 1), (Cell{7, 0}));
}

TEST_P(SteppingOutOnCells, IsCutOffUntilThereIsAWayOut) {
    Crowd crowd = crowdIn({".#..#."}, {gridAgent("a", {2, 0}, Cell{5, 0})});
    setRows(crowd, {".####."});
    takeLegalSteps(crowd, 3);
    EXPECT_EQ(cellOf(crowd), (Cell{2, 0}));
    EXPECT_EQ(crowd.agents()[0].state, AgentState::CutOff);
    setRows(crowd, {".###.."});
    runLegally(crowd, 6);
    EXPECT_TRUE(crowd.allArrived());
}

TEST_P(SteppingOutOnCells, GoesOnThroughAnEditInEveryFrame) {
    Crowd crowd = crowdIn({"#.....", "######"}, {gridAgent("a", {1, 0}, Cell{5, 0})});
    for (int frame = 0; frame < 24; ++frame) {
        setRows(crowd, {"####..", frame % 2 == 0 ? "######" : "#####."});
        crowd.advanceSteps(0.25);
    }
    EXPECT_TRUE(crowd.allArrived());
}

TEST_P(SteppingOutOnCells, LeavesAFullPocketToAnother) {
    Crowd crowd = crowdIn({"........"}, {gridAgent("a", {1, 0}), gridAgent("b", {2, 0})});
    setRows(crowd, {".######."});
    takeLegalSteps(crowd, 12);
    EXPECT_EQ(cellOf(crowd, 0), (Cell{0, 0}));
    EXPECT_EQ(cellOf(crowd, 1), (Cell{7, 0}));
}

TEST_P(SteppingOutOnCells, WadesAshoreWhenItCanNoLongerSwim) {
    Map map = oracle::mapOf({".~~~~."});
    Crowd crowd = crowdOn(map, {gridAgent("a", {2, 0}, std::nullopt, "swimmer")}, {.solver = GetParam()});
    map.agentTypes[oracle::Swimmer].modes = {"walk"};
    ASSERT_TRUE(crowd.setWorld(bakeOnDemand(map)));
    takeLegalSteps(crowd, 5);
    EXPECT_EQ(cellOf(crowd), (Cell{0, 0}));
    EXPECT_EQ(crowd.agents()[0].mode, "walk");
}

TEST(SteppingOutOnTheGrid, ThoseWhoHaveArrivedMakeWay) {
    Map map = Map::blank(9, 9);
    map.markers = {areaOver("hall", {2, 2, 7, 7})};
    Rows rows(9, ".........");
    Crowd crowd = crowdOn(map, groupOn(clearCells(rows, {2, 2, 7, 7}), {.id = "a", .goalArea = "hall"}));
    crowd.step();
    for (const Cell cell : clearCells(rows, {3, 3, 6, 6}))
        map.editWorld().cells.set(cell, oracle::Wall);
    ASSERT_TRUE(crowd.setWorld(bakeOnDemand(map)));
    runLegally(crowd, 60);
    EXPECT_TRUE(crowd.allArrived());
    for (std::size_t agent = 0; agent < crowd.agents().size(); ++agent)
        EXPECT_FALSE((CellRange{3, 3, 6, 6}.contains(cellOf(crowd, agent))));
}

/// Walls a random block, and returns the rows that it leaves.
Rows withRandomBlock(Rows rows, Random& random) {
    const int side = static_cast<int>(rows.size());
    const Cell corner{random.below(side - 2), random.below(side - 2)};
    const Cell size{2 + random.below(6), 2 + random.below(6)};
    for (int y = corner.y; y < std::min(side, corner.y + size.y); ++y)
        for (int x = corner.x; x < std::min(side, corner.x + size.x); ++x)
            rows[y][x] = '#';
    return rows;
}

TEST_P(SteppingOutOnCells, OneAgentWalksTheShortestWayOut) {
    int walledIn = 0;
    for (int seed = 0; seed < oracle::trials(150); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Rows before = scatteredWalls(random, 9, 9, 0.3);
        before[4][4] = '.';
        const Rows after = withRandomBlock(before, random);
        const WayLengths ways(before, {{4, 4}}, GridMoves::Four);
        double shortest = infinity;
        for (const auto& [x, y] : ways.cellsWithin(infinity))
            if (after[y][x] == '.')
                shortest = std::min(shortest, ways.at({x, y}));
        Crowd crowd = crowdIn(before, {gridAgent("a", {4, 4})});
        setRows(crowd, after);
        takeLegalSteps(crowd, 24);
        walledIn += shortest > 0;
        EXPECT_EQ(crowd.agents()[0].effort.length, shortest < infinity ? shortest : 0);
        EXPECT_EQ(ways.at(cellOf(crowd)), crowd.agents()[0].effort.length);
        EXPECT_EQ(after[cellOf(crowd).y][cellOf(crowd).x] == '.', shortest < infinity);
    }
    EXPECT_GT(walledIn, 10);
}

TEST(SteppingOutOnTheGrid, ACrowdGetsOutAsFarAsThereIsRoom) {
    for (int seed = 0; seed < oracle::trials(24); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Rows before = scatteredWalls(random, 12, 12, random.between(0, 0.35));
        clearCells(before, {5, 5, 8, 8});
        const Rows after = withRandomBlock(before, random);
        const WayLengths ways(before, {{6, 6}}, GridMoves::Four);
        const CellSet ground = ways.cellsWithin(infinity);
        const auto count = static_cast<std::size_t>(random.between(0.2, 0.9) * static_cast<double>(ground.size()));
        std::vector<Agent> agents = groupOn(ways.sample(random, count), {.id = "a"});
        const std::vector<Cell> goals = ways.sample(random, count);
        for (std::size_t index = 0; index < agents.size(); index += 2)
            agents[index].goal = onCell(goals[index]);
        Crowd crowd = crowdOn(oracle::mapOf(before), agents, {.moves = movesFor(seed)});
        crowd.advanceSteps(3);
        setRows(crowd, after);
        for (int step = 0; step < 50; ++step) {
            ASSERT_TRUE(stepsLegally(crowd));
            for (std::size_t agent = 0; agent < agents.size(); ++agent)
                ASSERT_LT(ways.at(cellOf(crowd, agent)), infinity);
        }
        // Any that is still inside must have no free cell left that it could reach through the wall and from there.
        CellSet taken;
        for (std::size_t agent = 0; agent < agents.size(); ++agent)
            taken.emplace(cellOf(crowd, agent).x, cellOf(crowd, agent).y);
        Rows block = before;
        for (const auto& [x, y] : ground)
            block[y][x] = after[y][x] == '#' ? '.' : '#';
        std::vector<Cell> inside;
        for (const auto& [x, y] : taken)
            if (after[y][x] == '#')
                inside.push_back({x, y});
        std::vector<Cell> exits;
        for (const auto& [u, v] : WayLengths(block, inside, GridMoves::Four).cellsWithin(infinity))
            for (unsigned side = 0; side < 4; ++side)
                if (const Cell next = acrossSide({u, v}, side);
                    ways.at(next) < infinity && after[next.y][next.x] == '.')
                    exits.push_back(next);
        EXPECT_TRUE(std::ranges::includes(taken, WayLengths(after, exits, GridMoves::Four).cellsWithin(infinity)));
    }
}

} // namespace
} // namespace waywright
