#include "grid_fixtures.h"

namespace waywright {
namespace {

/// Checks that the agents stand on the cells nearest to the goal: none that is free is nearer than one that is taken.
void expectPackedRound(const Crowd& crowd, const WayLengths& ways) {
    double furthest = 0;
    for (std::size_t agent = 0; agent < crowd.agents().size(); ++agent)
        furthest = std::max(furthest, ways.at(cellOf(crowd, agent)));
    CellSet free = ways.cellsWithin(furthest - 1e-3);
    for (std::size_t agent = 0; agent < crowd.agents().size(); ++agent)
        free.erase({cellOf(crowd, agent).x, cellOf(crowd, agent).y});
    EXPECT_THAT(free, testing::IsEmpty());
}

TEST(GridGoals, AnAreaFillsAndWhoeverIsLeftGathersRoundIt) {
    for (int seed = 0; seed < oracle::trials(12); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Rows rows = scatteredWalls(random, 24, 20, random.between(0, 0.25));
        const Cell corner{random.below(16), random.below(12)};
        const CellRange area{corner.x, corner.y, corner.x + 1 + random.below(8), corner.y + 1 + random.below(8)};
        const std::vector<Cell> inside = clearCells(rows, area);
        const WayLengths ways(rows, inside, movesFor(seed));
        // A third of the groups fit the area exactly.
        const std::size_t count = seed % 3 == 0 ? inside.size() : 1 + random.below(90);
        Map map = oracle::mapOf(rows);
        map.markers = {areaOver("square", area)};
        Crowd crowd = crowdOn(map, groupOn(ways.sample(random, count), {.goalArea = "square"}),
                              {.moves = movesFor(seed), .seed = random.next()});
        runLegally(crowd, 300);
        ASSERT_TRUE(crowd.allArrived());
        expectPackedRound(crowd, ways);
    }
}

TEST(GridGoals, AGroupGathersRoundAPointAndRests) {
    for (int seed = 0; seed < oracle::trials(10); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Rows rows = scatteredWalls(random, 24, 20, random.between(0, 0.35));
        const Cell goal{random.below(24), random.below(20)};
        rows[goal.y][goal.x] = '.';
        const WayLengths ways(rows, {goal}, movesFor(seed));
        Crowd crowd =
            crowdOn(oracle::mapOf(rows), groupOn(ways.sample(random, 2 + random.below(60)), {.goal = onCell(goal)}),
                    {.moves = movesFor(seed), .seed = random.next()});
        runLegally(crowd, 300);
        ASSERT_TRUE(crowd.allArrived());
        expectPackedRound(crowd, ways);
        std::vector<CrowdAgent> gathered = agentsOf(crowd);
        for (CrowdAgent& agent : gathered)
            agent.velocity = {};
        crowd.advanceSteps(5);
        EXPECT_EQ(agentsOf(crowd), gathered);
    }
}

TEST(GridGoals, AnAreaFillsThroughItsOnlyDoor) {
    Rows rows(9, "..........#......");
    rows[4][10] = '.';
    Map map = oracle::mapOf(rows);
    map.markers = {areaOver("room", {11, 0, 17, 9})};
    Crowd crowd = crowdOn(map, groupOn(clearCells(rows, {0, 0, 6, 9}), {.goalArea = "room"}));
    runLegally(crowd, 120);
    ASSERT_TRUE(crowd.allArrived());
    for (std::size_t agent = 0; agent < 54; ++agent)
        EXPECT_GE(cellOf(crowd, agent).x, 11);
}

TEST(GridGoals, AThrongFillsAnAreaWhileOthersCrossIt) {
    for (int seed = 0; seed < oracle::trials(2); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const int height = 4 + random.below(9);
        Rows rows(height, std::string(110, '.'));
        Map map = oracle::mapOf(rows);
        const CellRange square{50, 0, 100, height};
        map.markers = {areaOver("square", square), areaOver("west", {0, 0, 4, height}),
                       areaOver("east", {104, 0, 110, height})};
        std::vector<Agent> agents = groupOn(clearCells(rows, {8, 0, 48, height}), {.goalArea = "square"});
        const std::size_t members = agents.size();
        const bool isOncoming = random.chance(0.5);
        const int left = isOncoming ? 100 : 0;
        for (const Agent& passer : groupOn(clearCells(rows, {left, 0, left + 1 + random.below(3), height}),
                                           {.id = "passer", .goalArea = isOncoming ? "west" : "east"}))
            agents.push_back(passer);
        Crowd crowd = crowdOn(map, agents, {.moves = movesFor(seed), .seed = random.next()});
        while (!crowd.allArrived() && crowd.steps() < 800)
            crowd.step();
        EXPECT_TRUE(crowd.allArrived());
        for (std::size_t agent = 0; agent < members; ++agent)
            ASSERT_TRUE(square.contains(cellOf(crowd, agent)));
    }
}

TEST(GridGoals, TheFarPartOfAnAreaThatAWallSplitsFillsToo) {
    Rows rows(12, "........#.......");
    rows.back() = "................";
    Map map = oracle::mapOf(rows);
    map.markers = {areaOver("both", {6, 0, 12, 4})};
    Crowd crowd = crowdOn(map, groupOn(clearCells(rows, {0, 0, 2, 10}), {.goalArea = "both"}));
    runLegally(crowd, 150);
    ASSERT_TRUE(crowd.allArrived());
    for (std::size_t agent = 0; agent < 20; ++agent)
        EXPECT_TRUE((CellRange{6, 0, 12, 4}.contains(cellOf(crowd, agent))));
}

TEST(GridGoals, AnAreaCountsIfAnyPartIsReachable) {
    // The area's centre, and most of its cells, are behind the wall.
    Rows rows(8, "........#.......");
    Map map = oracle::mapOf(rows);
    map.markers = {areaOver("split", {7, 2, 16, 6})};
    for (const int columns : {1, 3}) {
        Crowd crowd = crowdOn(map, groupOn(clearCells(rows, {0, 0, columns, 8}), {.goalArea = "split"}));
        runLegally(crowd, 80);
        ASSERT_TRUE(crowd.allArrived());
        expectPackedRound(crowd, WayLengths(rows, clearCells(rows, {7, 2, 8, 6}), GridMoves::Eight));
    }
}

TEST(GridGoals, GroupsOfAnyKindsAllArriveAtGoalsThatOverlap) {
    for (int seed = 0; seed < oracle::trials(3); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Rows rows = scatteredWalls(random, 24, 24, 0.1);
        clearCells(rows, {8, 8, 16, 16});
        const WayLengths ways(rows, {{12, 12}}, movesFor(seed));
        Map map = oracle::mapOf(rows);
        map.markers = {areaOver("one", {9, 9, 13, 13}), areaOver("other", {11, 11, 15, 14})};
        std::vector<Agent> agents = groupOn(ways.sample(random, 20 + random.below(60)), {});
        for (Agent& agent : agents) {
            agent.type = random.chance(0.3) ? "swimmer" : "";
            agent.traits.arrivalDistance = random.chance(0.2) ? 2 : 0;
            agent.traits.priority = seed % 3 == 0 ? random.below(3) : 0;
            if (random.chance(0.5))
                agent.goalArea = map.markers[random.below(2)].id;
            else
                agent.goal = onCell({12 + random.below(2), 12});
        }
        Crowd crowd = crowdOn(map, agents, {.moves = movesFor(seed), .seed = random.next()});
        runLegally(crowd, 400);
        ASSERT_TRUE(crowd.allArrived());
        for (std::size_t agent = 0; agent < agents.size(); ++agent)
            EXPECT_LT(ways.at(cellOf(crowd, agent)), 12);
    }
}

TEST(GridGoals, AGatheringLetsAnotherThroughAndClosesAgain) {
    Rows rows(3, std::string(21, '.'));
    std::vector<Agent> agents = groupOn(clearCells(rows, {4, 0, 9, 3}), {.goal = onCell({10, 1})});
    Crowd crowd = crowdOn(oracle::mapOf(rows), agents);
    runLegally(crowd, 50);
    ASSERT_TRUE(crowd.addAgent(gridAgent("passer", {0, 1}, Cell{20, 1})));
    runLegally(crowd, 80);
    ASSERT_TRUE(crowd.allArrived());
    ASSERT_TRUE(crowd.removeAgent("passer"));
    expectPackedRound(crowd, WayLengths(rows, {{10, 1}}, GridMoves::Eight));
}

TEST(GridGoals, AGroupFollowsItsAreaThroughEditsAndObstacles) {
    for (int seed = 0; seed < oracle::trials(5); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Rows rows(20, std::string(20, '.'));
        Map map = oracle::mapOf(rows);
        map.markers = {areaOver("square", {2, 2, 6, 6})};
        const std::vector<Cell> starts = WayLengths(rows, {{0, 0}}, GridMoves::Four).sample(random, 30);
        Crowd crowd = crowdOn(map, groupOn(starts, {.goalArea = "square"}), {.seed = random.next()});
        CellRange area;
        for (int change = 0; change < 30; ++change) {
            const Cell cell{random.below(14), random.below(14)};
            if (change % 10 == 0) {
                area = {cell.x, cell.y, cell.x + 2 + random.below(5), cell.y + 2 + random.below(5)};
                map.markers = {areaOver("square", area)};
            }
            Map walled = map;
            walled.editWorld().cells.set(cell, oracle::Wall);
            if (random.chance(0.3)) {
                ASSERT_TRUE(crowd.setWorld(bakeOnDemand(walled)));
            } else if (random.chance(0.2)) {
                ASSERT_TRUE(crowd.setSettings({.moves = movesFor(change), .seed = crowd.settings().seed}));
            } else {
                ASSERT_TRUE(crowd.setObstacle({.id = "cart",
                                               .kind = random.chance(0.7) ? ObstacleKind::Hard : ObstacleKind::Soft,
                                               .place = onCell(cell)}));
            }
            crowd.advanceSteps(1 + random.below(3));
        }
        crowd.removeObstacle("cart");
        ASSERT_TRUE(crowd.setWorld(bakeOnDemand(map)));
        crowd.advanceSteps(2);
        runLegally(crowd, 200);
        ASSERT_TRUE(crowd.allArrived());
        expectPackedRound(crowd, WayLengths(rows, clearCells(rows, area), crowd.settings().moves));
    }
}

TEST(GridGoals, AGroupThatCannotReachItsAreaIsCutOff) {
    Rows rows(8, "........#...");
    Map map = oracle::mapOf(rows);
    map.markers = {areaOver("beyond", {9, 2, 12, 6})};
    Crowd crowd = crowdOn(map, groupOn(clearCells(rows, {0, 0, 3, 8}), {.goalArea = "beyond"}));
    runLegally(crowd, 80);
    EXPECT_EQ(crowd.stats().cutOff, 24);
    map.editWorld().cells.set({8, 0}, oracle::Ground);
    ASSERT_TRUE(crowd.setWorld(bake(map)));
    runLegally(crowd, 100);
    EXPECT_TRUE(crowd.allArrived());
}

class GridArrival : public testing::TestWithParam<SolverKind> {};
INSTANTIATE_TEST_SUITE_P(, GridArrival, testing::Values(SolverKind::Grid, SolverKind::Paper),
                         [](const auto& solver) { return std::string(nameOf(solver.param)); });

TEST_P(GridArrival, IsOnTheFirstCellFromWhichTheWayIsShortEnough) {
    for (int seed = 0; seed < oracle::trials(20); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Rows rows = scatteredWalls(random, 20, 20, 0.3);
        const Cell corner{random.below(16), random.below(16)};
        const bool isPoint = random.chance(0.5);
        const CellRange area{corner.x, corner.y, corner.x + (isPoint ? 1 : 4), corner.y + (isPoint ? 1 : 3)};
        const std::vector<Cell> inside = clearCells(rows, area);
        const WayLengths ways(rows, inside, movesFor(seed));
        Map map = oracle::mapOf(rows);
        map.markers = {areaOver("square", area)};
        Agent agent = gridAgent("a", ways.sample(random, 1).front(), corner);
        agent.goalArea = isPoint ? "" : "square";
        agent.traits.arrivalDistance = random.chance(0.2) ? 0 : random.between(0, 8);
        Crowd crowd = crowdOn(map, {agent}, {.solver = GetParam(), .moves = movesFor(seed)});
        std::set<std::pair<int, int>> nearCellsVisited;
        for (bool isOver = false; !isOver; crowd.step()) {
            isOver = crowd.allArrived() || crowd.steps() == 300;
            if (ways.at(cellOf(crowd)) <= agent.traits.arrivalDistance)
                nearCellsVisited.emplace(cellOf(crowd).x, cellOf(crowd).y);
        }
        EXPECT_TRUE(crowd.allArrived());
        EXPECT_EQ(nearCellsVisited, (CellSet{{cellOf(crowd).x, cellOf(crowd).y}}));
    }
}

TEST_P(GridArrival, IsNotThroughAWallAndIsInMapUnits) {
    Map map = oracle::mapOf({".#.", ".#.", ".#.", "..."});
    map.editWorld().cellSize = 10;
    Crowd crowd = crowdOn(map,
                          {{.id = "a",
                            .start = Place::inWorld({5, 5}),
                            .goal = Place::inWorld({25, 5}),
                            .traits = {.arrivalDistance = 20}}},
                          {.solver = GetParam()});
    runLegally(crowd, 20);
    EXPECT_EQ(cellOf(crowd), (Cell{2, 2}));
    ASSERT_TRUE(crowd.setTraits("a", {}));
    EXPECT_FALSE(crowd.allArrived());
    runLegally(crowd, 20);
    EXPECT_EQ(cellOf(crowd), (Cell{2, 0}));
}

TEST_P(GridArrival, IsAnywhereInAnAreaThatOthersShare) {
    Rows rows(9, std::string(16, '.'));
    Map map = oracle::mapOf(rows);
    map.markers = {areaOver("square", {9, 2, 13, 7})};
    Crowd crowd = crowdOn(map, groupOn(clearCells(rows, {0, 0, 1, 9}), {.goalArea = "square"}), {.solver = GetParam()});
    runLegally(crowd, 80);
    ASSERT_TRUE(crowd.allArrived());
    for (std::size_t agent = 0; agent < 9; ++agent)
        EXPECT_TRUE((CellRange{9, 2, 13, 7}.contains(cellOf(crowd, agent))));
}

/// Two spawners that send an agent every other step each to the end of a dead end.
Map streamsIntoADeadEnd() {
    Map map = oracle::mapOf({"......####", "..........", "......####"});
    map.crowd.dt = 1;
    for (const int row : {0, 2})
        map.spawners.push_back({.id = "gate" + std::to_string(row),
                                .start = onCell({0, row}),
                                .goal = onCell({9, 1}),
                                .interval = 2,
                                .count = 30});
    return map;
}

TEST(GridGoals, ThoseWhoLeaveTakeTheGoalOneInEachStep) {
    Crowd crowd = valueOf(Crowd::create(bake(streamsIntoADeadEnd())));
    while (!crowd.allArrived() && crowd.steps() < 75) {
        crowd.step();
        CellSet taken;
        for (std::size_t agent = 0; agent < crowd.agents().size(); ++agent)
            ASSERT_TRUE(taken.emplace(cellOf(crowd, agent).x, cellOf(crowd, agent).y).second);
    }
    EXPECT_EQ(crowd.departed().size(), 60);
    for (const CrowdAgent& agent : crowd.departed())
        EXPECT_EQ(agent.location.at, centreOf({9, 1}, 1));
}

TEST(GridGoals, OneWhoIsCalledBackAsItLeavesKeepsItsCell) {
    Crowd crowd = valueOf(Crowd::create(bake(streamsIntoADeadEnd())));
    crowd.advanceSteps(20.5);
    const auto leaver = std::ranges::find(crowd.agents(), AgentState::Arrived, &CrowdAgent::state);
    ASSERT_NE(leaver, crowd.agents().end());
    ASSERT_TRUE(crowd.setGoal(std::string(leaver->id), onCell({0, 1})));
    crowd.step();
    EXPECT_EQ(std::ranges::count(crowd.agents(), Location{0, centreOf({9, 1}, 1)}, &CrowdAgent::location), 1);
}

TEST(GridGoals, ThoseWhoLeaveDoSoBesideOneWhoStays) {
    Map map = Map::blank(12, 7);
    map.spawners = {{.id = "gate", .start = onCell({0, 3}), .goal = onCell({9, 3}), .count = 10}};
    Crowd crowd = crowdOn(map, {gridAgent("host", {9, 3}, Cell{9, 3})});
    crowd.advanceSeconds(10 * map.spawners[0].interval + 20);
    EXPECT_EQ(crowd.departed().size(), 10);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(GridGoals, TheHigherPriorityGoesFirstThroughADoor) {
    const Map map = oracle::mapOf({"...#...", ".......", "...#..."});
    for (const std::size_t urgent : {0, 1}) {
        std::vector agents{gridAgent("a", {2, 0}, Cell{6, 0}), gridAgent("b", {2, 2}, Cell{6, 2})};
        agents[urgent].traits.priority = 1;
        Crowd crowd = crowdOn(map, agents);
        runLegally(crowd, 20);
        EXPECT_LT(crowd.agents()[urgent].arrivedAt, crowd.agents()[1 - urgent].arrivedAt);
    }
}

} // namespace
} // namespace waywright
