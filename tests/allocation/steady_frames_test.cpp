#include "counting_new.h"
#include "oracles/crowd_maps.h"
#include "oracles/town.h"
#include "support/results.h"

#include <waywright/bake/bake.h>
#include <waywright/crowd/crowd.h>

#include <gtest/gtest.h>

namespace waywright {
namespace {

/// A path search that is larger than any before it grows the navigator's memory. Among hundreds, a few are.
constexpr int recordSearches = 10;

/// Plays frames as a game does, and returns how many of them allocated.
template <class EachFrame>
int framesThatAllocate(Crowd& crowd, int frames, EachFrame eachFrame) {
    std::vector<Vec3> positions(crowd.agents().size());
    std::vector<Vec3> corners(4 * positions.size());
    std::vector<std::uint32_t> counts(positions.size());
    int allocating = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const std::size_t before = allocationsSoFar();
        eachFrame(frame);
        crowd.advanceSeconds(1.0 / 60);
        crowd.readAgents({.positions = positions, .corners = corners, .cornerCounts = counts, .cornersPerAgent = 4});
        allocating += allocationsSoFar() != before ? 1 : 0;
    }
    return allocating;
}

/// Turns each agent's journey into a patrol, there and back.
Map patrolling(Map map) {
    map.spawners = {};
    for (std::size_t index = 0; index < map.agents.size(); ++index)
        if (Agent& agent = map.agents.edit(index); agent.goal)
            agent.behaviour = Behaviour{.stops = {{agent.start}, {*agent.goal}}};
    return map;
}

TEST(SteadyFrames, PeopleAndCyclistsInATownAllocateNothing) {
    const oracle::Town town(2);
    Crowd crowd = valueOf(Crowd::create(bake(town.map), {.solver = SolverKind::Mesh}));
    for (Random random(1); crowd.agents().size() < 80;) {
        const PathQuery trip = town.randomQuery(random);
        static_cast<void>(crowd.addAgent({.id = "a resident with a long name, " + std::to_string(crowd.agents().size()),
                                          .type = trip.who.agent,
                                          .start = trip.from,
                                          .behaviour = Behaviour{.stops = {{trip.to}, {trip.from}}}}));
    }
    framesThatAllocate(crowd, 3 * 3600, [](int) {});
    const std::int64_t arrivals = crowd.stats().arrivals;
    EXPECT_LE(framesThatAllocate(crowd, 1800, [](int) {}), recordSearches);
    EXPECT_GT(crowd.stats().arrivals, arrivals + 20);
}

TEST(SteadyFrames, DeadlocksAndRidesAllocateNothing) {
    for (const Map& map :
         {oracle::randomMaze(1), oracle::randomMaze(2), oracle::randomLift(1), oracle::randomFerry(1)}) {
        Crowd crowd = valueOf(Crowd::create(bake(patrolling(map)), {.solver = SolverKind::Mesh}));
        framesThatAllocate(crowd, 10 * 3600, [](int) {});
        const std::int64_t arrivals = crowd.stats().arrivals;
        EXPECT_EQ(framesThatAllocate(crowd, 3600, [](int) {}), 0);
        EXPECT_GT(crowd.stats().arrivals, arrivals);
    }
}

TEST(SteadyFrames, ChasingAPlayerAllocatesNothing) {
    const oracle::Town town(1);
    Crowd crowd = valueOf(Crowd::create(bake(town.map), {.solver = SolverKind::Mesh}));
    for (Random random(2); crowd.agents().size() < 51;)
        static_cast<void>(crowd.addAgent({.start = Place::inWorld({random.between(0, 32), random.between(0, 32)})}));
    const AgentHandle player = crowd.agents().front().handle;
    ASSERT_TRUE(crowd.setOptions(player, {.isMovedByGame = true}));
    const std::array<Vec2, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const auto chase = [&](int frame) {
        const CrowdAgent& own = crowd.agents().front();
        const Place at =
            Place::inWorld(crowd.world().toWorld({own.location.surface, own.location.at + own.velocity / 60}).xy());
        requireSuccess(crowd.setPosition(player, at));
        requireSuccess(crowd.requestVelocity(player, ways[frame / 450 % 4] * 2));
        requireSuccess(crowd.setGoal(crowd.agents()[1 + frame % 50].handle, at));
    };
    framesThatAllocate(crowd, 7200, chase);
    const std::int64_t moves = crowd.stats().effort.movingSteps;
    EXPECT_LE(framesThatAllocate(crowd, 1800, chase), recordSearches);
    EXPECT_GT(crowd.agents().front().effort.length, 50);
    EXPECT_GT(crowd.stats().effort.movingSteps, moves + 5000);
}

} // namespace
} // namespace waywright
