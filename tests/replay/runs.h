#pragma once

#include "crowd/crowd_fixtures.h"

#include <waywright/replay/timeline.h>

namespace waywright {

/// Two rooms and a door, with agents that cross both ways, one that patrols and a spawner.
inline Map busyRooms(SolverKind solver, int seed = 0) {
    Map map = oracle::mapOf({"......#......", "......#......", "......#......", ".............", "......#......",
                             "......#......", "......#......"});
    for (int row = 0; row < 7; row += 2) {
        map.agents.push_back(gridAgent("west" + std::to_string(row), {1, row}, Cell{10, row}));
        map.agents.push_back(gridAgent("east" + std::to_string(row), {11, row}, Cell{2, row}));
    }
    const Behaviour patrol{.kind = BehaviourKind::Patrol, .stops = {{onCell({8, 5})}, {onCell({4, 1})}}};
    map.agents.push_back({.id = "guard", .start = onCell({4, 1}), .behaviour = patrol});
    map.spawners.push_back(
        {.id = "gate", .start = onCell({0, 3}), .goal = onCell({12, 3}), .spread = 1, .interval = 3});
    map.crowd = {.solver = solver, .seed = seed};
    if (solver == SolverKind::Mesh)
        map.crowd.dt = 0.2;
    return map;
}

inline Timeline timelineOf(const Map& map, int frames = 0, std::size_t budget = Timeline::defaultBudget) {
    Timeline timeline = valueOf(Timeline::start(map, CrowdSettings::savedIn(map), budget));
    while (timeline.frame() < frames)
        timeline.step();
    return timeline;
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
        map.obstacles = {{.id = "crate é 🚧", .kind = ObstacleKind::Hard, .place = onCell(cell), .radius = 0.4}};
    else
        map.crowd.b = random.below(4);
    ASSERT_TRUE(timeline.edit(map, {}));
}

inline constexpr auto nameOfSolver = [](const auto& solver) { return std::string(nameOf(solver.param)); };

} // namespace waywright
