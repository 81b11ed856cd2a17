#include "counting_new.h"
#include "oracles/random_maps.h"
#include "support/results.h"

#include <waywright/bake/bake.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/map_file.h>

namespace waywright {
namespace {

class FramesOnCells : public testing::TestWithParam<SolverKind> {
protected:
    static Map exampleMap(const std::string& name) {
        return valueOf(loadMap(std::string(WAYWRIGHT_SOURCE_DIR "/maps/") + name)).map;
    }

    /// Runs frames as a game would, and returns the calls of operator new that they made.
    static std::size_t allocationsIn(Crowd& crowd, int steps) {
        constexpr std::size_t cornersPerAgent = 3;
        std::vector<Vec3> velocities(crowd.agents().size());
        std::vector<Vec3> corners(cornersPerAgent * velocities.size());
        std::vector<std::uint32_t> counts(velocities.size());
        const std::size_t before = allocationsSoFar();
        for (int frame = 0; frame < 2 * steps; ++frame) {
            crowd.advanceSteps(0.5);
            crowd.readAgents({.velocities = velocities,
                              .corners = corners,
                              .cornerCounts = counts,
                              .cornersPerAgent = cornersPerAgent});
        }
        return allocationsSoFar() - before;
    }

    static void expectNoneOnceWarm(const Map& map, int steps) {
        Crowd crowd = valueOf(Crowd::create(bake(map), {.solver = GetParam()}));
        allocationsIn(crowd, steps);
        const std::int64_t movesBefore = crowd.stats().effort.movingSteps;
        EXPECT_EQ(allocationsIn(crowd, steps), 0U);
        EXPECT_GT(crowd.stats().effort.movingSteps, movesBefore + steps);
    }
};

INSTANTIATE_TEST_SUITE_P(Solvers, FramesOnCells, testing::Values(SolverKind::Grid, SolverKind::Paper),
                         [](const auto& tested) { return std::string(nameOf(tested.param)); });

TEST_P(FramesOnCells, PatrolsThatCrossAllocateNothing) {
    Map map = exampleMap("corners.wwmap");
    for (std::size_t index = 0; index < map.agents.size(); ++index) {
        Agent& agent = map.agents.edit(index);
        agent.behaviour = {.stops = {{agent.start}, {*agent.goal}}};
    }
    expectNoneOnceWarm(map, 400);
}

TEST_P(FramesOnCells, AMarketWithWanderersFollowersAndACartAllocatesNothing) {
    Map map = exampleMap("market-day.wwmap");
    map.spawners = {};
    expectNoneOnceWarm(map, 600);
}

TEST_P(FramesOnCells, AChaseOverALargeMapAllocatesNothing) {
    // On the grid, the flow fields must be too large for the pool.
    const int side = GetParam() == SolverKind::Grid ? 192 : 40;
    const auto place = [&](double x, double y) { return Place::inWorld({x * side, y * side}); };
    Map map = Map::blank(side, side);
    map.obstacles = {
        {.id = "player", .place = place(0.1, 0.1), .route = {place(0.9, 0.1).at, place(0.5, 0.9).at}, .speed = 3}};
    const Behaviour chase{.kind = BehaviourKind::Follow, .leader = "player"};
    const Behaviour patrol{.stops = {{place(0.05, 0.05)}, {place(0.95, 0.95)}}};
    for (int index = 0; index < 24; ++index)
        map.agents.push_back({.id = std::to_string(index),
                              .start = place(0.04 * index, index % 2 == 0 ? 0.05 : 0.95),
                              .behaviour = index % 3 == 0 ? patrol : chase});
    expectNoneOnceWarm(map, 4 * side);
}

} // namespace
} // namespace waywright
