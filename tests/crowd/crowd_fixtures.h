#pragma once

#include <waywright/bake/bake.h>
#include <waywright/crowd/crowd.h>

#include <gmock/gmock.h>

#include <set>

namespace waywright {

/// Makes a map from rows of the built-in terrains' symbols.
inline Map mapOfRows(const std::vector<std::string>& rows) {
    Map map = Map::blank(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    auto& cells = map.editWorld().cells;
    for (int y = 0; y < cells.height(); ++y)
        for (int x = 0; x < cells.width(); ++x) {
            const auto terrain = std::ranges::find(map.terrains, std::string(1, rows[y][x]), &Terrain::symbol);
            cells.set({x, y}, static_cast<TerrainIndex>(terrain - map.terrains.begin()));
        }
    return map;
}

inline Place onCell(Cell cell) {
    return Place::inWorld(centreOf(cell, 1));
}

inline Agent gridAgent(const std::string& id, Cell start, std::optional<Cell> goal = std::nullopt) {
    return {.id = id, .start = onCell(start), .goal = goal ? std::optional(onCell(*goal)) : std::nullopt};
}

inline Crowd crowdOn(Map map, const std::vector<Agent>& agents, const CrowdSettings& settings = {}) {
    for (const Agent& agent : agents)
        map.agents.push_back(agent);
    auto crowd = Crowd::create(bake(map), settings);
    if (!crowd)
        throw std::runtime_error(crowd.error().message());
    return std::move(*crowd);
}

inline Cell cellOf(const Crowd& crowd, std::size_t agent = 0) {
    return cellAt(crowd.tracedLocation(agent).at, crowd.world().map().world().cellSize);
}

inline std::vector<CrowdAgent> agentsOf(const Crowd& crowd) {
    return {crowd.agents().begin(), crowd.agents().end()};
}

/// Takes a whole step, and checks it against the rules of movement on the grid.
inline testing::AssertionResult stepsLegally(Crowd& crowd) {
    const Crowd before = crowd;
    crowd.step();
    std::set<std::pair<int, int>> midpoints; // Doubled, so that an agent at rest has one too.
    std::set<std::pair<int, int>> taken;
    for (std::size_t index = 0; index < crowd.agents().size(); ++index) {
        const CrowdAgent& agent = crowd.agents()[index];
        const auto failure = [&](const char* fault) {
            return testing::AssertionFailure() << agent.id << " " << fault << " at step " << crowd.stats().steps;
        };
        const CostGrid& grid = crowd.world().costGrid(0, crowd.world().findAgentType(agent.type).value_or(0));
        const auto [x, y] = cellOf(before, index);
        const auto [u, v] = cellOf(crowd, index);
        const auto [dx, dy] = std::pair{std::abs(u - x), std::abs(v - y)};
        if (crowd.tracedLocation(index).at != centreOf({u, v}, grid.cellSize()))
            return failure("is off the centre of its cell");
        if ((crowd.settings().moves == GridMoves::Four ? dx + dy : std::max(dx, dy)) > 1)
            return failure("jumps");
        if (dx + dy > 0 && !(grid.isOpen({u, v}) && grid.isOpen({x, v}) && grid.isOpen({u, y})))
            return failure("enters a wall or cuts its corner");
        if (!taken.emplace(u, v).second)
            return failure("shares a cell");
        if (!midpoints.emplace(x + u, y + v).second)
            return failure("passes through another");
    }
    return testing::AssertionSuccess();
}

inline void runLegally(Crowd& crowd, int maxSteps) {
    for (int step = 0; step < maxSteps && !crowd.allArrived(); ++step)
        ASSERT_TRUE(stepsLegally(crowd));
}

} // namespace waywright
