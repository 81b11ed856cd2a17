#include "crowd/crowd_fixtures.h"

#include <waywright/report/run_report.h>

namespace waywright {

TEST(RunReport, StatisticsKeepNamesAsText) {
    for (const SolverKind solver : solverKinds) {
        Crowd crowd = crowdOn(Map::blank(16, 12), {gridAgent(R"(=1+1, "x")", {0, 0}, Cell{3, 0})}, {.solver = solver});
        while (!crowd.allArrived())
            crowd.step();
        const std::string csv = runAsCsv(crowd);
        EXPECT_THAT(csv, testing::StartsWith("id,type,state,blockedBy,surface,x,y,addedAt,arrivedAt,arrivals,"));
        EXPECT_THAT(csv, testing::HasSubstr("\n\"'=1+1, \"\"x\"\"\",pedestrian,arrived,,world,"));
        EXPECT_THAT(runAsJson(crowd, true), testing::HasSubstr(R"("=1+1, \"x\"")"));
    }
}

TEST(RunReport, NamesTheGoalAreaThatAnAgentIsCutOffFrom) {
    Map map = Map::blank(9, 1);
    map.editWorld().cells.set({4, 0}, 1);
    map.markers.push_back({.id = "exit", .place = Place::inWorld({6, 0}), .area = cornersOf({{0, 0}, {2, 1}})});
    Crowd crowd = crowdOn(map, {{.id = "ann", .start = Place::inWorld({0.5, 0.5}), .goalArea = "exit"}});
    crowd.advanceSteps(10);
    EXPECT_THAT(describeState(map, crowd.agents()[0]), testing::StartsWith(R"(cut off from its goal area "exit" at)"));
    EXPECT_THAT(runAsJson(crowd, false), testing::HasSubstr(R"("goalArea": "exit")"));
}

} // namespace waywright
