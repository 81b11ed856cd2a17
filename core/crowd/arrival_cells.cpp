#include "arrival_cells.h"

#include "pooled_hash_map.h"

#include <waywright/base/sort.h>

#include <numbers>
#include <queue>

namespace waywright::detail {
namespace {

PooledVector<Cell> openCellsIn(const CostGrid& grid, const Polygon& area) {
    PooledVector<Cell> cells;
    if (area.empty())
        return cells;
    const Box box = Box::around(area);
    const Cell first = cellAt(box.min, grid.cellSize());
    const Cell last = cellAt(box.max, grid.cellSize());
    for (int y = std::max(first.y, 0); y <= std::min(last.y, grid.height() - 1); ++y)
        for (int x = std::max(first.x, 0); x <= std::min(last.x, grid.width() - 1); ++x)
            if (grid.isOpen({x, y}) && contains(area, centreOf({x, y}, grid.cellSize())))
                cells.push_back({x, y});
    return cells;
}

} // namespace

PooledVector<Cell> arrivalCellsOf(const SimState& sim, const CrowdAgent& agent) {
    if (!agent.goal || agent.goal->surface != sim.world.map().worldIndex())
        return {};
    const CostGrid& grid = sim.costGridOf(agent);
    PooledVector<Cell> cells = openCellsIn(grid, goalAreaOf(sim.world, agent));
    if (const Cell goal = goalCellOf(sim, agent); cells.empty() && grid.isOpen(goal))
        cells.push_back(goal);
    // The slack keeps a cell at exactly the arrival distance from being lost to rounding.
    const double reach = agent.traits.arrivalDistance / grid.cellSize() + 1e-9;
    if (reach < 1)
        return cells;
    PooledVector<Cell> near;
    floodByLength(grid, sim.settings.moves, cells, [&](Cell cell, double length) {
        if (length > reach)
            return FloodStep::Stop;
        near.push_back(cell);
        return FloodStep::Spread;
    });
    detail::sort(near, isBeforeInRows);
    return near;
}

void floodByLength(const CostGrid& grid, GridMoves moves, std::span<const Cell> sources,
                   FunctionRef<FloodStep(Cell, double length)> visit) {
    constexpr std::array<Cell, 8> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    using Entry = std::tuple<double, int, int>; // The length, the row and the column.
    std::priority_queue<Entry, PooledVector<Entry>, std::greater<>> open;
    PooledHashMap<std::size_t, double> lengths;
    const auto reach = [&](Cell cell, double length) {
        if (double& known = lengths.try_emplace(grid.indexOf(cell), infinity).first->second; length < known) {
            known = length;
            open.emplace(length, cell.y, cell.x);
        }
    };
    for (const Cell source : sources)
        if (grid.isOpen(source))
            reach(source, 0);
    while (!open.empty()) {
        const auto [length, y, x] = open.top();
        open.pop();
        const FloodStep next = length > lengths.at(grid.indexOf({x, y})) ? FloodStep::Skip : visit({x, y}, length);
        if (next == FloodStep::Stop)
            return;
        if (next == FloodStep::Skip)
            continue;
        for (const Cell step : std::span(steps).first(static_cast<std::size_t>(moves)))
            if (const Cell to{x + step.x, y + step.y}; grid.allowsMove({x, y}, to))
                reach(to, length + (step.x != 0 && step.y != 0 ? std::numbers::sqrt2 : 1));
    }
}

} // namespace waywright::detail
