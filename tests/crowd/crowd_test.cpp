#include "crowd_fixtures.h"

namespace waywright {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Map yardWithHut() {
    Map map = oracle::mapOf({"......", ".#....", "......"});
    map.surfaces.push_back({"hut", SurfaceKind::Lot, "world", {{4, 0}}, 1, {2, 3}});
    return map;
}

TEST(Crowd, NamesABadAgentAndStaysAsItWas) {
    const std::vector<std::pair<Agent, std::string>> cases{
        {gridAgent("bad", {0, 0}), "cell (0, 0), which agent \"good\" has taken"},
        {gridAgent("bad", {1, 1}), "in a wall"},
        {gridAgent("bad", {9, 9}), "off the map"},
        {gridAgent("bad", {5, 1}), "starts on \"hut\""},
    };
    for (const auto& [agent, cause] : cases) {
        Map map = yardWithHut();
        Crowd crowd = crowdOn(map, {gridAgent("good", {0, 0})});
        EXPECT_THAT(refusalOf(crowd.addAgent(agent)), AllOf(HasSubstr("agent \"bad\""), HasSubstr(cause)));
        EXPECT_EQ(crowd.agents().size(), 1U);
        EXPECT_EQ(crowd.density(0, {0, 0}), 1);
        map.agents = {gridAgent("good", {0, 0}), agent};
        EXPECT_EQ(refusalOf(Crowd::create(bake(map))), refusalOf(crowd.addAgent(agent)));
    }
}

TEST(Crowd, RefusesUnknownAndRepeatedIds) {
    Crowd crowd = crowdOn(Map::blank(3, 3), {gridAgent("a", {0, 0})});
    EXPECT_THAT(refusalOf(crowd.addAgent(gridAgent("a", {1, 1}))), HasSubstr("already"));
    EXPECT_THAT(refusalOf(crowd.addAgent({"b", "dragon", onCell({1, 1})})), HasSubstr("\"dragon\""));
    EXPECT_THAT(refusalOf(crowd.setGoal("a", Place{"moon"})), HasSubstr("\"moon\""));
    EXPECT_THAT(refusalOf(crowd.setObstacle({.id = "player", .place = Place{"moon"}})), HasSubstr("\"moon\""));
    for (const auto& result : {crowd.removeAgent("z"), crowd.replan("z"), crowd.setGoal("z", {})})
        EXPECT_EQ(refusalOf(result), "agent \"z\": is not in the crowd");
}

TEST(Crowd, RefusesSettingsThatMakeNoSense) {
    Crowd crowd = crowdOn(Map::blank(3, 3), {});
    for (const CrowdSettings& settings :
         std::vector<CrowdSettings>{{.a = 0}, {.b = -1}, {.r = std::nan("")}, {.r = 65}, {.dt = 0}, {.threads = -1}}) {
        EXPECT_FALSE(Crowd::create(crowd.world(), settings));
        EXPECT_FALSE(crowd.setSettings(settings));
    }
    EXPECT_FALSE(crowd.setSettings({.seed = 1}));
    EXPECT_EQ(crowd.settings(), CrowdSettings{});
}

TEST(Crowd, AnUnreachableGoalSendsTheAgentAsNearAsItCanGet) {
    const std::vector<std::pair<Place, Cell>> cases{{onCell({-40, 2}), {0, 2}},
                                                    {{"hut", {0.5, 2.5}}, {3, 2}},
                                                    {{"loft", {2.5, 0.5}}, {2, 0}},
                                                    {onCell({1, 1}), {1, 0}}};
    Map map = yardWithHut();
    map.surfaces.push_back({"loft", SurfaceKind::Floor, "world", {.elevation = 3}, 1, {3, 3}});
    for (const auto& [goal, nearest] : cases) {
        Crowd crowd = crowdOn(map, {{"a", "", onCell({1, 0}), goal}});
        runLegally(crowd, 8);
        EXPECT_EQ(cellOf(crowd), nearest);
        EXPECT_EQ(crowd.stats().cutOff, 1U);
        EXPECT_FALSE(crowd.allArrived());
    }
}

TEST(Crowd, TheFarBorderOfTheGridBelongsToIt) {
    Crowd crowd = crowdOn(Map::blank(3, 3), {{"a", "", Place::inWorld({3, 0}), Place::inWorld({0, 3})}});
    runLegally(crowd, 2);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(Crowd, ANewGoalTakesEffectAfterTheMoveUnderWay) {
    Crowd crowd = crowdOn(Map::blank(5, 1), {gridAgent("a", {1, 0}, Cell{4, 0})});
    crowd.advanceSteps(0.5);
    ASSERT_TRUE(crowd.setGoal("a", onCell({0, 0})));
    EXPECT_THAT(crowd.plannedPath(0), testing::ElementsAre(Location{0, {2, 0.5}}, Location{0, {2.5, 0.5}},
                                                           Location{0, {1.5, 0.5}}, Location{0, {0.5, 0.5}}));
    EXPECT_THAT(refusalOf(crowd.addAgent(gridAgent("b", {2, 0}))), HasSubstr("\"a\" has taken"));
    ASSERT_TRUE(crowd.setGoal("a", std::nullopt));
    crowd.advanceSteps(3.5);
    EXPECT_EQ(cellOf(crowd), (Cell{2, 0}));
    EXPECT_EQ(crowd.agents()[0].state, AgentState::Idle);
}

TEST(Crowd, ReplanningShowsTheNewPathWithoutMoving) {
    Crowd crowd = crowdOn(Map::blank(5, 2), {gridAgent("a", {0, 0}, Cell{4, 0})});
    const Location middle{0, {2.5, 0.5}};
    ASSERT_TRUE(crowd.addAgent(gridAgent("b", {2, 0})));
    EXPECT_THAT(crowd.plannedPath(0), testing::Contains(middle));
    ASSERT_TRUE(crowd.replan("a"));
    EXPECT_THAT(crowd.plannedPath(0), testing::Not(testing::Contains(middle)));
    EXPECT_EQ(cellOf(crowd), (Cell{0, 0}));
}

TEST(Crowd, FollowsAWallThatIsBuiltMidStepAndThenErased) {
    Crowd crowd = crowdOn(oracle::mapOf({"...."}), {gridAgent("a", {0, 0}, Cell{3, 0})});
    crowd.advanceSteps(1.5);
    for (const char* row : {"#.#.", "###.", "."}) {
        ASSERT_TRUE(crowd.setWorld(bake(oracle::mapOf({row}))));
        crowd.advanceSteps(2);
        EXPECT_EQ(crowd.agents()[0].location.at, (Vec2{1.5, 0.5}));
        EXPECT_EQ(crowd.agents()[0].state, AgentState::CutOff);
    }
    ASSERT_TRUE(crowd.setWorld(bake(oracle::mapOf({"....."}))));
    crowd.advanceSteps(2.5);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(Crowd, AGoalOnADeletedLotFallsToTheGround) {
    Crowd crowd = crowdOn(yardWithHut(), {{"a", "", onCell({0, 0}), Place{"hut", {1.5, 2.5}}}});
    ASSERT_TRUE(crowd.setWorld(bake(Map::blank(6, 3))));
    runLegally(crowd, 5);
    EXPECT_EQ(cellOf(crowd), (Cell{5, 2}));
}

TEST(Crowd, KeepsItsWorldIfItCannotCarryOnInTheNewOne) {
    Crowd crowd = crowdOn(Map::blank(3, 1), {{"a", "climber", onCell({0, 0}), onCell({2, 0})}});
    Map noClimbers = Map::blank(3, 1);
    noClimbers.agentTypes.pop_back();
    EXPECT_THAT(refusalOf(crowd.setWorld(bake(noClimbers))), HasSubstr("agent \"a\""));
    Map scaled = Map::blank(3, 1);
    scaled.editWorld().cellSize = 2;
    EXPECT_THAT(refusalOf(crowd.setWorld(bake(scaled))), HasSubstr("cell size"));
    runLegally(crowd, 2);
    EXPECT_TRUE(crowd.allArrived());
}

TEST(Crowd, CountsStepsSecondsAndEffort) {
    Crowd crowd = crowdOn(oracle::mapOf({".::"}), {gridAgent("a", {0, 0}, Cell{2, 0})});
    EXPECT_DOUBLE_EQ(crowd.secondsPerStep(), 1 / 1.4);
    ASSERT_TRUE(crowd.setSettings({.dt = 0.5}));
    crowd.advanceSeconds(1.25);
    EXPECT_EQ(crowd.stepFraction(), 0.5);
    const Effort effort{.movingSteps = 2, .length = 2, .distanceCost = (1 + 0.7) / 2 + 0.7};
    EXPECT_EQ(crowd.stats(), (CrowdStats{.agents = 1,
                                         .arrived = 1,
                                         .arrivals = 1,
                                         .steps = 2,
                                         .seconds = 1.25,
                                         .effort = effort,
                                         .travelSeconds = 1}));
}

} // namespace
} // namespace waywright
