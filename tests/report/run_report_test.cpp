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

} // namespace waywright
