#include "start_cell.h"

#include <waywright/base/text.h>

namespace waywright::detail {
namespace {

std::string describeCell(Cell cell) {
    return "cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")";
}

} // namespace

Cell cellUnder(const CostGrid& grid, Vec2 point) {
    const Cell cell = cellAt(point, grid.cellSize());
    return {point.x <= grid.width() * grid.cellSize() ? std::min(cell.x, grid.width() - 1) : cell.x,
            point.y <= grid.height() * grid.cellSize() ? std::min(cell.y, grid.height() - 1) : cell.y};
}

Result<Cell> findStartCell(const Scene& scene, const CrowdAgent& agent) {
    const Map& map = scene.world.map();
    if (agent.location.surface != map.worldIndex())
        return agentError(agent.id, "starts on " + inQuotes(map.surfaces[agent.location.surface].id) + ", but the " +
                                        std::string(nameOf(scene.settings.solver)) +
                                        " solver runs on the world surface alone: use the mesh solver");
    const CostGrid& grid = scene.world.costGrid(map.worldIndex(), scene.world.findAgentType(agent.type).value_or(0));
    const Cell cell = cellUnder(grid, agent.location.at);
    if (!grid.isOpen(cell))
        return agentError(agent.id, "starts in a wall: " + describeCell(cell) + " is blocked for it");
    return cell;
}

Error takenCellError(const CrowdAgent& agent, Cell cell, std::string_view holder) {
    return agentError(agent.id, "starts on " + describeCell(cell) + ", which agent " + inQuotes(holder) + " has taken");
}

} // namespace waywright::detail
