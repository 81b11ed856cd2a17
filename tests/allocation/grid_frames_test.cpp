#include "counting_new.h"
#include "oracles/random_maps.h"
#include "support/results.h"

#include <waywright/bake/bake.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/map_file.h>

#include <gtest/gtest.h>

namespace waywright {
namespace {

Map exampleForCells(const std::string& name) {
    return valueOf(loadMap(std::string(WAYWRIGHT_SOURCE_DIR "/maps/") + name)).map;
}

/// Runs frames as a game would, and returns the calls of operator new that they made.
std::size_t allocationsOnCells(Crowd& crowd, int steps) {
    constexpr std::size_t cornersPerAgent = 3;
    std::vector<Vec3> velocities(crowd.agents().size());
    std::vector<Vec3> corners(cornersPerAgent * velocities.size());
    std::vector<std::uint32_t> counts(velocities.size());
    const std::size_t before = allocationsSoFar();
    for (int frame = 0; frame < 2 * steps; ++frame) {
        crowd.advanceSteps(0.5);
        crowd.readAgents(
            {.velocities = velocities, .corners = corners, .cornerCounts = counts, .cornersPerAgent = cornersPerAgent});
    }
    return allocationsSoFar() - before;
}

void expectNoneOnceWarm(const Map& map, int steps, SolverKind solver) {
    Crowd crowd = valueOf(Crowd::create(bake(map), {.solver = solver}));
    allocationsOnCells(crowd, steps);
    const std::int64_t movesBefore = crowd.stats().effort.movingSteps;
    EXPECT_EQ(allocationsOnCells(crowd, steps), 0U);
    EXPECT_GT(crowd.stats().effort.movingSteps, movesBefore + steps);
}

using FramesOnCells = testing::TestWithParam<SolverKind>;
INSTANTIATE_TEST_SUITE_P(Solvers, FramesOnCells, testing::Values(SolverKind::Grid, SolverKind::Paper),
                         [](const auto& tested) { return std::string(nameOf(tested.param)); });

TEST_P(FramesOnCells, PatrolsThatCrossAllocateNothing) {
    Map map = exampleForCells("corners.wwmap");
    for (std::size_t index = 0; index < map.agents.size(); ++index) {
        Agent& agent = map.agents.edit(index);
        agent.behaviour = {.stops = {{agent.start}, {*agent.goal}}};
    }
    expectNoneOnceWarm(map, 400, GetParam());
}

TEST_P(FramesOnCells, AMarketWithWanderersFollowersAndACartAllocatesNothing) {
    Map map = exampleForCells("market-day.wwmap");
    map.spawners = {};
    expectNoneOnceWarm(map, 600, GetParam());
}

TEST_P(FramesOnCells, AChaseAllocatesNothing) {
    Map map = Map::blank(30, 30);
    map.obstacles = {{.id = "player", .place = Place::inWorld({3, 3}), .route = {{27, 3}, {15, 27}}, .speed = 2}};
    for (int index = 0; index < 24; ++index)
        map.agents.push_back({.id = std::to_string(index),
                              .start = Place::inWorld({index + 0.5, 15}),
                              .behaviour = Behaviour{.kind = BehaviourKind::Follow, .leader = "player"}});
    expectNoneOnceWarm(map, 200, GetParam());
}

TEST(FramesOnTheGrid, FieldsThatAreTooLargeForThePoolAreRebuiltInTheirOwnMemory) {
    Map map = Map::blank(400, 56);
    map.obstacles = {{.id = "cart",
                      .kind = ObstacleKind::Hard,
                      .place = Place::inWorld({200, 4}),
                      .route = {{210, 4}},
                      .speed = 0.1}};
    const Behaviour patrol{.stops = {{Place::inWorld({4, 28})}, {Place::inWorld({396, 28})}}};
    for (int index = 0; index < 16; ++index)
        map.agents.push_back(
            {.id = std::to_string(index), .start = Place::inWorld({25.0 * index, 28}), .behaviour = patrol});
    expectNoneOnceWarm(map, 1200, SolverKind::Grid);
}

} // namespace
} // namespace waywright
