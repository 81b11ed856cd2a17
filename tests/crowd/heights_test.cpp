#include "crowd_fixtures.h"
#include "support/grids.h"

namespace waywright {
namespace {

/// A plateau from x = 8 on, with a ramp up to it in the last two rows.
Map plateauWithRamp() {
    return sculptedMap(16, 12, [](int x, int y) {
        return y >= 10 ? std::clamp((x - 4) * 0.5, 0.0, 3.0) : x < 8 ? 0 : 3;
    });
}

/// Runs until all have arrived, and returns the greatest row that the first agent reached.
int maxRowOfFirst(Crowd crowd) {
    int row = 0;
    for (int step = 0; step < 2000 && !crowd.allArrived(); ++step) {
        crowd.step();
        row = std::max(row, cellOf(crowd).y);
    }
    EXPECT_TRUE(crowd.allArrived());
    return row;
}

TEST(CrowdsOnHeights, WalkersTakeTheRampAndClimbersOnlyIfItIsNear) {
    for (const SolverKind solver : {SolverKind::Paper, SolverKind::Grid, SolverKind::Mesh}) {
        SCOPED_TRACE(nameOf(solver));
        const auto rowOf = [&](const char* type, int row) {
            return maxRowOfFirst(
                crowdOn(plateauWithRamp(), {gridAgent("a", {3, row}, Cell{13, row}, type)}, {.solver = solver}));
        };
        EXPECT_GE(rowOf("pedestrian", 1), 10);
        EXPECT_LE(rowOf("climber", 1), 2);
        EXPECT_GE(rowOf("climber", 9), 10);
    }
}

TEST(CrowdsOnHeights, ACliffThatRisesDuringARunIsHeeded) {
    for (const SolverKind solver : {SolverKind::Paper, SolverKind::Grid, SolverKind::Mesh}) {
        Crowd crowd = crowdOn(Map::blank(16, 12), {gridAgent("a", {3, 1}, Cell{13, 1})}, {.solver = solver});
        crowd.advanceSteps(1.5);
        ASSERT_TRUE(crowd.setWorld(bake(plateauWithRamp())));
        EXPECT_GE(maxRowOfFirst(crowd), 10) << nameOf(solver);
    }
}

TEST(CrowdsOnHeights, NobodyIsPushedOverACliff) {
    for (int seed = 0; seed < oracle::trials(18) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const SolverKind solver = std::array{SolverKind::Paper, SolverKind::Grid, SolverKind::Mesh}[seed % 3];
        const Map map = oracle::randomCliffs(5 * seed, 14);
        const oracle::FreeSpace space(map);
        Crowd crowd = crowdOn(map, {}, {.solver = solver});
        Random random(seed);
        const auto anyCell = [&] { return Cell{random.below(14), random.below(14)}; };
        for (int count = 0; count < 25; ++count)
            std::ignore = crowd.addAgent(gridAgent("a" + std::to_string(count), anyCell(), anyCell()));
        ASSERT_GT(crowd.agents().size(), 10U);
        for (int step = 0; step < (solver == SolverKind::Mesh ? 150 : 30); ++step) {
            const Crowd before = crowd;
            crowd.step();
            for (std::size_t agent = 0; agent < crowd.agents().size(); ++agent)
                ASSERT_TRUE(space.isClear({before.tracedLocation(agent).at, crowd.tracedLocation(agent).at}, 0.25))
                    << "agent " << agent << " at step " << step;
        }
    }
}

TEST(CrowdsOnHeights, HillsDoNotChangeHowAMeshCrowdMoves) {
    const Map flat = oracle::mapOf({"............", "....##......", "....##...#..", ".........#..", "............"});
    Map hilly = flat;
    hilly.editWorld().heights = gridFrom<float>(12, 5, [](int x, int y) { return std::sin(0.8 * x + 0.5 * y); });
    const std::vector agents{gridAgent("a", {0, 1}, Cell{11, 3}), gridAgent("b", {11, 2}, Cell{0, 2})};
    Crowd one = crowdOn(flat, agents, onMesh);
    Crowd other = crowdOn(hilly, agents, onMesh);
    for (int step = 0; step < 300; ++step) {
        one.step();
        other.step();
        ASSERT_TRUE(agentsOf(one) == agentsOf(other)) << step;
    }
    EXPECT_TRUE(one.allArrived());
}

} // namespace
} // namespace waywright
