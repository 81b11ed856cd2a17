#include "crowd_fixtures.h"
#include "support/small_town.h"

namespace waywright {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A hall with a near door and a far one, and stairs up to a loft.
Map hall() {
    Map map = Map::blank(30, 20);
    map.surfaces.push_back({"hall", SurfaceKind::Lot, "world", {{14, 2}}, 1, {12, 16}});
    map.surfaces.push_back({"loft", SurfaceKind::Floor, "hall", {.elevation = 3}, 1, {6, 6}});
    map.portals = {portalBetween("near", "world", {14, 5}, "hall", {0, 3}),
                   portalBetween("far", "world", {14, 14}, "hall", {0, 12}),
                   portalBetween("stairs", "hall", {9, 1}, "loft", {5, 1})};
    map.portals.edit(0).kind = map.portals.edit(1).kind = PortalKind::Door;
    map.portals.edit(2).kind = PortalKind::Stairs;
    map.portals.edit(2).duration = 4;
    return map;
}

Agent visitor(const std::string& id, Vec2 start, const std::string& surface, Vec2 goal) {
    return {.id = id, .start = Place::inWorld(start), .goal = Place{surface, goal}};
}

/// Two rooms, with a doorway one cell wide at each of these rows.
Map twoRooms(std::initializer_list<int> doors) {
    std::vector rows(20, std::string(15, '.') + "#" + std::string(15, '.'));
    for (const int row : doors)
        rows[row][15] = '.';
    return oracle::mapOf(rows);
}

TEST(MeshSolver, TurnsBeforeItMovesOffAndThenWalksStraight) {
    Crowd crowd = crowdOn(Map::blank(12, 3), {gridAgent("a", {10, 1}, Cell{1, 1})}, onMesh);
    crowd.advanceSeconds(0.3);
    EXPECT_EQ(crowd.agents()[0].location.at, centreOf({10, 1}, 1));
    EXPECT_LT(crowd.agents()[0].heading.x, 0.5);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(9 / 1.4 + 1));
    EXPECT_NEAR(crowd.agents()[0].effort.length, 9, 0.02);
    EXPECT_EQ(crowd.agents()[0].effort.replans, 0);
}

TEST(MeshSolver, TwoWhoMeetHeadOnPassWithoutStoppingOrWeaving) {
    Crowd crowd =
        crowdOn(Map::blank(14, 7), {gridAgent("a", {1, 3}, Cell{12, 3}), gridAgent("b", {12, 3}, Cell{1, 3})}, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(10));
    EXPECT_EQ(crowd.stats().effort.waitingSteps, 0);
    EXPECT_EQ(crowd.stats().effort.replans, 0);
    EXPECT_LT(crowd.stats().effort.length, 22.5);
}

TEST(MeshSolver, TakesTurnsInSingleFile) {
    const Map map = oracle::mapOf(
        {".....########.....", ".....########.....", "..................", ".....########.....", ".....########....."});
    std::vector<Agent> agents;
    for (int row = 0; row < 5; ++row) {
        agents.push_back(gridAgent("east" + std::to_string(row), {1, row}, Cell{17, row}));
        agents.push_back(gridAgent("west" + std::to_string(row), {16, row}, Cell{0, row}));
    }
    Crowd crowd = crowdOn(map, agents, onMesh);
    MeshChecker checker(crowd);
    while (!crowd.allArrived() && crowd.seconds() < 60) {
        ASSERT_TRUE(checker.step());
        std::set<char> inside;
        for (const CrowdAgent& agent : crowd.agents())
            if (agent.location.at.x > 5.5 && agent.location.at.x < 12.5)
                inside.insert(agent.id.front());
        ASSERT_LE(inside.size(), 1) << "at " << crowd.seconds();
    }
    EXPECT_TRUE(crowd.allArrived());
}

TEST(MeshSolver, TheSmallTakeTurnsWithThoseTooLargeToPass) {
    Map map = Map::blank(24, 10);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{8, 0}, {16, 4}}));
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{8, 6}, {16, 10}}));
    map.agentTypes.push_back({"ogre", 0.8, 1.4, {"walk"}});
    std::vector agents{gridAgent("ogre", {4, 5}, Cell{22, 5}, "ogre")};
    for (int row = 2; row < 8; ++row)
        agents.push_back(gridAgent("a" + std::to_string(row), {19, row}, Cell{1, row}));
    Crowd crowd = crowdOn(map, agents, onMesh);
    ASSERT_TRUE(MeshChecker(crowd).allArriveWithin(40));
    for (const CrowdAgent& agent : crowd.agents())
        EXPECT_LT(agent.effort.length, 23) << agent.id << " had to back out";
}

TEST(MeshSolver, SpendsThePortalsTimeOnStairs) {
    Crowd crowd = crowdOn(hall(), {visitor("a", {12, 5}, "loft", {1, 1})}, onMesh);
    int steps = 0;
    for (MeshChecker checker(crowd); !crowd.allArrived() && crowd.seconds() < 30;) {
        ASSERT_TRUE(checker.step());
        const auto& passage = crowd.agents()[0].passage;
        steps += passage && passage->portal == "stairs" ? 1 : 0;
    }
    EXPECT_TRUE(crowd.allArrived());
    EXPECT_NEAR(steps * crowd.secondsPerStep(), 4, 0.06);
}

TEST(MeshSolver, SwimsWhereItMustAndPaysForIt) {
    Crowd crowd = crowdOn(oracle::mapOf({"...~~~..."}), {gridAgent("a", {0, 0}, Cell{8, 0}, "swimmer")}, onMesh);
    std::vector modes{crowd.agents()[0].mode};
    for (; !crowd.allArrived() && crowd.seconds() < 20; crowd.step())
        if (crowd.agents()[0].mode != modes.back())
            modes.push_back(crowd.agents()[0].mode);
    EXPECT_THAT(modes, ElementsAre("walk", "swim", "walk"));
    EXPECT_NEAR(crowd.agents()[0].effort.distanceCost, 5 + 3 * 3, 0.2);
}

TEST(MeshSolver, WaitsForAFerryRidesItAndWalksItsDeck) {
    Map map = Map::blank(30, 8);
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{6, 0}, {24, 8}}));
    map.surfaces.push_back({"ferry", SurfaceKind::Object, "world", {{18, 2}}, 1, {6, 4}});
    map.surfaces.edit(1).motion = {.keys = {{0}, {10, Vec2{6, 2}}, {18, Vec2{6, 2}}, {28}, {36}}, .loop = true};
    map.portals = {portalBetween("west", "world", {6, 4}, "ferry", {0, 2}),
                   portalBetween("east", "world", {24, 4}, "ferry", {6, 2})};
    map.portals.edit(0).maxGap = map.portals.edit(1).maxGap = 0.5;
    Crowd crowd = crowdOn(map,
                          {gridAgent("a", {1, 3}, Cell{28, 3}), gridAgent("b", {1, 5}, Cell{28, 5}),
                           gridAgent("back", {28, 1}, Cell{1, 1})},
                          onMesh);
    MeshChecker checker(crowd);
    ASSERT_TRUE(checker.runFor(6));
    EXPECT_EQ(crowd.agents()[0].state, AgentState::Waiting);
    EXPECT_EQ(crowd.agents()[0].blockedBy, "west");
    ASSERT_TRUE(checker.runFor(19));
    EXPECT_EQ(crowd.agents()[0].location.surface, crowd.world().findSurface("ferry"));
    EXPECT_GT(crowd.agents()[0].location.at.x, 2);
    EXPECT_TRUE(checker.allArriveWithin(35));
}

TEST(MeshSolver, ADoorLockedMidJourneyReroutesThoseItConcerns) {
    for (const bool isByEdit : {false, true}) {
        Crowd crowd =
            crowdOn(hall(), {visitor("a", {2, 5}, "hall", {5, 3}), visitor("b", {2, 15}, "hall", {5, 13})}, onMesh);
        MeshChecker checker(crowd);
        ASSERT_TRUE(checker.runFor(3));
        Map locked = crowd.world().map();
        locked.portals.edit(0).lockedFor = {"pedestrian"};
        ASSERT_TRUE(isByEdit ? crowd.setWorld(bake(locked)) : crowd.setLocked("near", true));
        EXPECT_TRUE(checker.allArriveWithin(40));
        EXPECT_THAT(checker.taken["far"], ElementsAre("b", "a"));
        EXPECT_EQ(crowd.agents()[0].effort.replans, 1);
        EXPECT_EQ(crowd.agents()[1].effort.replans, 0);
    }
}

TEST(MeshSolver, OneWhoIsLockedOutGoesAsNearAsItCanUntilADoorOpens) {
    Crowd crowd = crowdOn(hall(), {visitor("a", {2, 8}, "hall", {2, 6})}, onMesh);
    ASSERT_TRUE(crowd.setLocked("near", true) && crowd.setLocked("far", true));
    MeshChecker checker(crowd);
    ASSERT_TRUE(checker.runFor(15));
    EXPECT_EQ(crowd.agents()[0].state, AgentState::CutOff);
    EXPECT_NEAR(distance(crowd.agents()[0].location.at, {13.7, 8}), 0, 0.05);
    ASSERT_TRUE(crowd.setLocked("far", false));
    EXPECT_TRUE(checker.allArriveWithin(20));
}

TEST(MeshSolver, RoutesRoundACrowdedDoorByDensityCost) {
    const auto throughFarDoor = [](double b) {
        std::vector<Agent> agents;
        agents.reserve(60);
        for (int index = 0; index < 60; ++index)
            agents.push_back(
                gridAgent("a" + std::to_string(index), {index / 6, index % 6}, Cell{30 - index / 6, index % 6}));
        Crowd crowd = crowdOn(twoRooms({3, 11}), agents, {.solver = SolverKind::Mesh, .b = b});
        std::set<std::string> through;
        for (; !crowd.allArrived() && crowd.seconds() < 200; crowd.step())
            for (const CrowdAgent& agent : crowd.agents())
                if (cellAt(agent.location.at, 1) == Cell{15, 11})
                    through.insert(agent.id);
        EXPECT_TRUE(crowd.allArrived());
        return through.size();
    };
    EXPECT_LE(throughFarDoor(0), 2);
    EXPECT_GE(throughFarDoor(1), 8);
}

/// One agent on each cell of the left room's far columns, bound for the mirrored cell. With `twoWay`, the reverse too.
std::vector<Agent> crossingRooms(int columns, bool twoWay) {
    std::vector<Agent> agents;
    for (int index = 0; index < 20 * columns; ++index) {
        const Cell left{index / 20, index % 20};
        const Cell right{30 - left.x, left.y};
        agents.push_back(gridAgent("l" + std::to_string(index), left, right));
        if (twoWay)
            agents.push_back(gridAgent("r" + std::to_string(index), right, left));
    }
    return agents;
}

TEST(MeshSolver, TwoLargeCrowdsTradeRoomsThroughOneDoor) {
    Crowd crowd = crowdOn(twoRooms({10}), crossingRooms(5, true), onMesh);
    while (!crowd.allArrived() && crowd.seconds() < 450)
        crowd.step();
    EXPECT_TRUE(crowd.allArrived());
}

TEST(CutOffCrowds, GatherAtTheWallAndComeToRestUntilItOpens) {
    for (const SolverKind solver : {SolverKind::Grid, SolverKind::Mesh}) {
        Crowd crowd = crowdOn(twoRooms({}), crossingRooms(6, false), {.solver = solver});
        crowd.advanceSeconds(120);
        for (const CrowdAgent& agent : crowd.agents())
            ASSERT_EQ(agent.state, AgentState::CutOff) << agent.id;
        EXPECT_GE(std::ranges::count_if(crowd.agents(), [](const CrowdAgent& one) { return one.location.at.x > 14; }),
                  18);
        ASSERT_TRUE(crowd.setWorld(bake(twoRooms({4, 5, 6, 14, 15, 16}))));
        crowd.advanceSeconds(300);
        EXPECT_TRUE(crowd.allArrived());
    }
}

TEST(MeshSolver, TakesAnotherDoorWhenACrateShutsOneAndWaitsIfThereIsNone) {
    const Obstacle crate{.id = "crate", .kind = ObstacleKind::Hard, .place = onCell({15, 3}), .radius = 0.45};
    Crowd lucky = crowdOn(twoRooms({3, 11}), {gridAgent("a", {8, 3}, Cell{22, 3})}, onMesh);
    ASSERT_TRUE(lucky.setObstacle(crate));
    EXPECT_TRUE(MeshChecker(lucky).allArriveWithin(30));

    Crowd barred = crowdOn(twoRooms({3}), {gridAgent("a", {8, 3}, Cell{22, 3})}, onMesh);
    ASSERT_TRUE(barred.setObstacle(crate));
    ASSERT_TRUE(MeshChecker(barred).runFor(30));
    EXPECT_EQ(barred.agents()[0].state, AgentState::Stuck);
    EXPECT_EQ(barred.agents()[0].blockedBy, "crate");
    barred.removeObstacle("crate");
    EXPECT_TRUE(MeshChecker(barred).allArriveWithin(10));
}

TEST(MeshSolver, BacksOutOfALongCorridorThatACrateShuts) {
    const Map map = oracle::mapOf({"....................", "....................", "...##############...",
                                   "...##############...", "...##############...", "...................."});
    Crowd crowd = crowdOn(map, {gridAgent("a", {1, 1}, Cell{18, 1})}, onMesh);
    ASSERT_TRUE(
        crowd.setObstacle({.id = "cart", .kind = ObstacleKind::Hard, .place = Place::inWorld({10, 1}), .radius = 0.8}));
    EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(40));
}

TEST(MeshSolver, IsNotHerdedAlongByACartThatCrossesItsPath) {
    for (int lead = 0; lead < 24; ++lead) {
        Crowd crowd = crowdOn(Map::blank(20, 30), {gridAgent("a", {2, 10}, Cell{17, 10})}, onMesh);
        ASSERT_TRUE(crowd.setObstacle({.id = "cart",
                                       .kind = ObstacleKind::Hard,
                                       .place = Place::inWorld({10, 4 + lead / 4.0}),
                                       .radius = 0.7,
                                       .route = {{10, 29}},
                                       .speed = 0.6}));
        EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(15 / 1.4 + 4)) << lead;
    }
}

TEST(MeshSolver, ADenseCrowdInTheOpenTurnsLikeARoundabout) {
    std::vector<Agent> agents;
    for (int index = 0; index < 40; ++index) {
        const Vec2 spoke = Vec2{std::cos(index * std::numbers::pi / 20), std::sin(index * std::numbers::pi / 20)} * 9;
        agents.push_back(between(std::to_string(index), Vec2{12, 12} + spoke, Vec2{12, 12} - spoke));
    }
    Crowd crowd = crowdOn(Map::blank(24, 24), agents, onMesh);
    MeshChecker checker(crowd);
    std::vector<double> swept(agents.size());
    while (!crowd.allArrived() && crowd.seconds() < 2.4 * 18 / 1.4) {
        const std::vector<CrowdAgent> before = agentsOf(crowd);
        ASSERT_TRUE(checker.step());
        for (std::size_t index = 0; index < agents.size(); ++index)
            swept[index] += orient({12, 12}, before[index].location.at, crowd.agents()[index].location.at);
    }
    EXPECT_TRUE(crowd.allArrived());
    // With y down, one that keeps the centre on its left sweeps a negative area.
    EXPECT_GE(std::ranges::count_if(swept, [](double area) { return area < 0; }), 32);
}

TEST(MeshSolver, NamesABadAgent) {
    Crowd crowd = crowdOn(oracle::mapOf({"...#.."}), {gridAgent("first", {0, 0})}, onMesh);
    Map twins = crowd.world().map();
    twins.agents.push_back(gridAgent("twin", {0, 0}));
    EXPECT_THAT(refusalOf(Crowd::create(bake(twins), onMesh)), AllOf(HasSubstr("twin"), HasSubstr("first")));
    EXPECT_THAT(crowd.addAgent(gridAgent("ghost", {3, 0})).error().message(),
                AllOf(HasSubstr("ghost"), HasSubstr("in a wall")));
    EXPECT_TRUE(crowd.addAgent({"bus", "cyclist", Place::inWorld({2.9, 0.5})}));
    EXPECT_NEAR(crowd.agents()[1].location.at.x, 2.6, 1e-3);
}

} // namespace
} // namespace waywright
