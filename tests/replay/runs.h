#pragma once

#include "oracles/random_maps.h"

#include <waywright/base/random.h>
#include <waywright/replay/timeline.h>

#include <gtest/gtest.h>

namespace waywright {

/// Two rooms and a door, with agents that cross both ways, one that patrols and a spawner.
inline Map busyRooms(SolverKind solver, int seed = 0) {
    Map map = oracle::mapOf({"......#......", "......#......", "......#......", ".............", "......#......",
                             "......#......", "......#......"});
    for (int row = 0; row < 7; row += 2) {
        map.agents.push_back({.id = "west" + std::to_string(row),
                              .start = Place::inWorld({1.5, row + 0.5}),
                              .goal = Place::inWorld({10.5, row + 0.5})});
        map.agents.push_back({.id = "east" + std::to_string(row),
                              .start = Place::inWorld({11.5, row + 0.5}),
                              .goal = Place::inWorld({2.5, row + 0.5})});
    }
    map.agents.push_back(
        {.id = "guard",
         .start = Place::inWorld({4.5, 1.5}),
         .behaviour = Behaviour{.kind = BehaviourKind::Patrol,
                                .stops = {{Place::inWorld({8.5, 5.5})}, {Place::inWorld({4.5, 1.5})}}}});
    map.spawners.push_back({.id = "gate",
                            .start = Place::inWorld({0.5, 3.5}),
                            .goal = Place::inWorld({12.5, 3.5}),
                            .spread = 1,
                            .interval = 3});
    map.crowd = {.solver = solver, .seed = seed};
    if (solver == SolverKind::Mesh)
        map.crowd.dt = 0.2;
    return map;
}

inline Timeline timelineOf(const Map& map, int frames = 0, std::size_t budget = Timeline::defaultBudget) {
    auto timeline = Timeline::start(map, CrowdSettings::savedIn(map), budget);
    if (!timeline)
        throw std::runtime_error(timeline.error().message());
    while (timeline->frame() < frames)
        timeline->step();
    return *std::move(timeline);
}

inline std::vector<CrowdAgent> agentsOf(const Crowd& crowd) {
    return {crowd.agents().begin(), crowd.agents().end()};
}

/// Paints or clears a cell, moves an obstacle or changes a weight, perhaps in the middle of a step.
inline void editAtRandom(Timeline& timeline, Random& random) {
    if (random.below(2) == 0)
        timeline.advanceToFraction(0.1 * (1 + random.below(9)));
    Map map = timeline.map();
    const Cell cell{3 + random.below(7), random.below(7)};
    const int kind = random.below(3);
    if (kind == 0)
        map.editWorld().cells.set(cell, map.world().cells.at(cell) == oracle::Wall ? oracle::Ground : oracle::Wall);
    else if (kind == 1)
        map.obstacles = {
            {.id = "crate é 🚧", .kind = ObstacleKind::Hard, .place = Place::inWorld(centreOf(cell, 1)), .radius = 0.4}};
    else
        map.crowd.b = random.below(4);
    ASSERT_TRUE(timeline.edit(map, {}));
}

inline constexpr auto nameOfSolver = [](const auto& solver) { return std::string(nameOf(solver.param)); };

} // namespace waywright
