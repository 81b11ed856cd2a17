#include "grid_fixtures.h"

#include <waywright/crowd/crowd_snapshot.h>

namespace waywright {
namespace {

Behaviour patrolOf(Cell one, Cell other) {
    return {BehaviourKind::Patrol, {{onCell(one)}, {onCell(other)}}};
}

double lengthOfPlan(const Crowd& crowd, std::size_t agent) {
    std::vector<Vec2> points;
    for (const Location& location : crowd.plannedPath(agent))
        points.push_back(location.at);
    return polylineLength(points);
}

TEST(GridFields, LeadAlongTheCheapestWayOverAnyTerrain) {
    GridSearch search;
    for (int seed = 0; seed < oracle::trials(8); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        // It spans several pages, and is narrow enough for a corridor to cover it.
        Rows rows = scatteredWalls(random, 75, 14, 0.15);
        for (std::string& row : rows)
            for (char& cell : row)
                cell = cell == '.' ? "..:~"[random.below(4)] : cell;
        const Cell start{random.below(8), random.below(14)};
        const Cell goal{74 - random.below(8), random.below(14)};
        rows[start.y][start.x] = rows[goal.y][goal.x] = '.';
        const Crowd crowd =
            crowdOn(oracle::mapOf(rows), {gridAgent("a", start, goal, "swimmer")}, {.b = 0, .moves = movesFor(seed)});
        const CostGrid& grid = crowd.world().costGrid(0, *crowd.world().findAgentType("swimmer"));
        const auto costOf = [&](const std::vector<Cell>& cells) {
            double cost = 0;
            for (std::size_t index = 1; index < cells.size(); ++index)
                cost += stepCost(grid, cells[index - 1], cells[index]);
            return cost;
        };
        std::vector<Cell> best;
        std::vector<Cell> planned;
        for (const Location& location : crowd.plannedPath(0))
            planned.push_back(cellAt(location.at, 1));
        EXPECT_EQ(planned.back() == goal, search.find(grid, start, goal, best, {movesFor(seed)}));
        if (planned.back() == goal) {
            EXPECT_NEAR(costOf(planned), costOf(best), 0.005 * costOf(best));
        }
    }
}

TEST(GridFields, ThatAreSharedLeadEveryMemberNearlyTheShortestWay) {
    for (int seed = 0; seed < oracle::trials(2); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Rows rows = scatteredWalls(random, 90, 70, 0.2);
        const CellRange area{60, 10, 68, 16};
        const std::vector<Cell> inside = clearCells(rows, area);
        const WayLengths ways(rows, inside, movesFor(seed));
        Map map = oracle::mapOf(rows);
        map.markers = {areaOver("square", area)};
        // Most join one at a time, which makes the field grow.
        const std::vector<Agent> agents = groupOn(ways.sample(random, 60), {.goalArea = "square"});
        Crowd crowd = crowdOn(map, {agents.begin(), agents.begin() + 16}, {.moves = movesFor(seed)});
        for (const Agent& agent : std::span(agents).subspan(16))
            ASSERT_TRUE(crowd.addAgent(agent));
        for (std::size_t agent = 0; agent < agents.size(); ++agent) {
            EXPECT_TRUE(area.contains(cellAt(crowd.plannedPath(agent).back().at, 1)));
            EXPECT_LE(lengthOfPlan(crowd, agent), 1.05 * ways.at(cellOf(crowd, agent)));
        }
    }
}

TEST(GridFields, AreKeptOnceForAGroup) {
    Rows rows(128, std::string(128, '.'));
    const auto bytesOf = [&](int columns) {
        const Crowd crowd =
            crowdOn(Map::blank(128, 128), groupOn(clearCells(rows, {0, 0, columns, 128}), {.goal = onCell({120, 64})}));
        return CrowdSnapshot(crowd).bytesBeyond(nullptr);
    };
    // A field of its own would take each agent about 50 kB.
    EXPECT_LT((bytesOf(3) - bytesOf(1)) / 256, 2000);
}

TEST(GridFields, ThatAreSharedFollowAWallThatIsBuiltAndErased) {
    Rows rows(40, std::string(60, '.'));
    Map open = Map::blank(60, 40);
    Map walled = open;
    for (int y = 0; y < 38; ++y)
        walled.editWorld().cells.set({30, y}, oracle::Wall);
    Crowd crowd = crowdOn(open, groupOn(clearCells(rows, {0, 0, 4, 5}), {.goal = onCell({55, 2})}));
    ASSERT_TRUE(crowd.setWorld(bake(walled)));
    EXPECT_GT(lengthOfPlan(crowd, 0), 90);
    ASSERT_TRUE(crowd.setWorld(bake(open)));
    EXPECT_LT(lengthOfPlan(crowd, 0), 60);
}

TEST(GridFields, KeepAPatrolAwayFromASoftObstacle) {
    Crowd crowd = crowdOn(Map::blank(21, 13),
                          {{.id = "a", .start = onCell({0, 6}), .behaviour = patrolOf({20, 6}, {0, 6})}}, {.b = 5});
    ASSERT_TRUE(crowd.setObstacle({.id = "player", .place = onCell({10, 6})}));
    crowd.advanceSteps(70);
    EXPECT_EQ(crowd.agents()[0].arrivals, 3);
    EXPECT_LT(crowd.agents()[0].effort.densityCost, 0.3);
}

TEST(GridScale, ACrowdThatRunsInBandsIsLegalAndTheSameOnAnyThreads) {
    Random random(1);
    Rows rows = scatteredWalls(random, 72, 260, 0.05);
    const std::array<CellRange, 2> areas{{{5, 20, 65, 70}, {20, 180, 50, 240}}};
    for (const CellRange& area : areas)
        clearCells(rows, area);
    Map map = oracle::mapOf(rows);
    map.markers = {areaOver("north", areas[0]), areaOver("south", areas[1])};
    std::vector<Agent> agents = groupOn(WayLengths(rows, {{30, 30}}, GridMoves::Four).sample(random, 5400), {});
    for (Agent& agent : agents)
        agent.goalArea = map.markers[random.below(2)].id;
    Crowd alone = crowdOn(map, agents, {.threads = 1});
    Crowd shared = crowdOn(map, agents, {.threads = 4});
    for (int step = 0; step < 6; ++step) {
        ASSERT_TRUE(stepsLegally(alone));
        shared.advanceSteps(0.5);
        if (step % 4 == 0)
            shared = CrowdSnapshot(shared).restore();
        shared.advanceSteps(0.5);
        ASSERT_TRUE(agentsOf(alone) == agentsOf(shared)) << step;
        for (Crowd* crowd : {&alone, &shared})
            ASSERT_TRUE(crowd->removeAgent(std::to_string(step * 200)));
    }
    EXPECT_GT(alone.stats().effort.movingSteps, 6 * 3000);
    for (int probe = 0; probe < 40; ++probe) {
        const Cell cell{random.below(72), random.below(260)};
        double sum = 0;
        for (const CrowdAgent& agent : shared.agents())
            sum += std::max(0.0, 1 - distance(agent.location.at, centreOf(cell, 1)) / 3);
        ASSERT_NEAR(shared.density(0, cell), sum, 0.01);
    }
}

TEST(GridScale, DensityIsRightAcrossPagesAtAnyRadius) {
    for (const double radius : {1.5, 7.0, 40.0}) {
        Crowd crowd = crowdOn(Map::blank(70, 70), {gridAgent("a", {25, 26}, Cell{69, 69})}, {.r = radius});
        for (; !crowd.allArrived(); crowd.advanceSteps(4))
            for (int cell = 0; cell < 70 * 70; cell += 3) {
                const double away = distance(crowd.agents()[0].location.at, centreOf({cell % 70, cell / 70}, 1));
                ASSERT_NEAR(crowd.density(0, {cell % 70, cell / 70}), std::max(0.0, 1 - away / radius), 1e-4);
            }
    }
}

TEST(GridScale, AVastMapTakesMemoryOnlyForTheGroundInUse) {
    constexpr int side = 16384;
    Map map = Map::blank(side, side);
    for (int agent = 0; agent < 4; ++agent) {
        const Cell corner{agent % 2 * (side - 1), agent / 2 * (side - 1)};
        map.agents.push_back(
            gridAgent(std::to_string(agent), {std::abs(corner.x - 90), std::abs(corner.y - 40)}, corner));
    }
    Crowd crowd = valueOf(Crowd::create(bakeOnDemand(map)));
    crowd.advanceSteps(90);
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_LT(CrowdSnapshot(crowd).bytesBeyond(nullptr), std::size_t{side} * side / 32);
}

TEST(GridScale, AGoalThatIsWalledInOnAVastMapIsGivenUpWithoutSearchingItAll) {
    constexpr int side = 8192;
    Map map = Map::blank(side, side);
    for (const auto& [x, y] : {std::pair{4000, 3999}, {4000, 4001}, {3999, 4000}, {4001, 4000}})
        map.editWorld().cells.set({x, y}, oracle::Wall);
    map.agents = {gridAgent("a", {3980, 3980}, Cell{4000, 4000})};
    Crowd crowd = valueOf(Crowd::create(bakeOnDemand(map)));
    crowd.advanceSteps(20);
    EXPECT_EQ(crowd.agents()[0].state, AgentState::CutOff);
    EXPECT_EQ(cellOf(crowd), (Cell{3999, 3999}));
    EXPECT_LT(CrowdSnapshot(crowd).bytesBeyond(nullptr), std::size_t{side} * side / 2);
}

TEST(GridScale, APatrolThatIsWalledInOnAVastMapIsCutOffWithoutSearchingItAll) {
    constexpr int side = 8192;
    Map map = Map::blank(side, side);
    for (const auto& [x, y] : {std::pair{4000, 3999}, {4000, 4001}, {3999, 4000}, {4001, 4000}})
        map.editWorld().cells.set({x, y}, oracle::Wall);
    map.agents = {{.id = "a", .start = onCell({4000, 4000}), .behaviour = patrolOf({3980, 3980}, {4020, 3980})}};
    const Crowd crowd = valueOf(Crowd::create(bakeOnDemand(map)));
    EXPECT_EQ(crowd.agents()[0].state, AgentState::CutOff);
    EXPECT_LT(CrowdSnapshot(crowd).bytesBeyond(nullptr), std::size_t{side} * side / 16);
}

} // namespace
} // namespace waywright
