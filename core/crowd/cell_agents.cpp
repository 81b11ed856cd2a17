#include "cell_agents.h"

#include "arrival_cells.h"

namespace waywright::detail {
namespace {

Result<Cell> findFreeStartCell(const SimState& sim, const CrowdAgent& agent, CellHolders holderOf) {
    Result<Cell> cell = findStartCell(sim, agent);
    if (const std::string* holder = cell ? holderOf(*cell) : nullptr)
        return takenCellError(agent, *cell, *holder);
    return cell;
}

} // namespace

Result<Cell> findCellToJoin(const SimState& sim, Admission admission, CellHolders holderOf) {
    const CrowdAgent& agent = sim.agents.back();
    Result<Cell> found = findFreeStartCell(sim, agent, holderOf);
    if (found || admission == Admission::Checked || agent.location.surface != sim.world.map().worldIndex())
        return found;
    const CostGrid& grid = sim.costGridOf(agent);
    const Cell start = cellAt(agent.location.at, grid.cellSize());
    if (isPossibleCell(start) && !holderOf(start))
        return start;
    floodByLength(grid, sim.settings.moves, std::array{start}, [&](Cell cell, double /*length*/) {
        if (holderOf(cell))
            return FloodStep::Spread;
        found = cell;
        return FloodStep::Stop;
    });
    // In a wall there is no way to walk.
    for (unsigned side = 0; !found && side < sideSteps.size(); ++side)
        if (const Cell cell = acrossSide(start, side); grid.contains(cell) && !holderOf(cell))
            found = cell;
    return found;
}

Result<Cell> findCellToLand(const SimState& sim, std::size_t agent, const Location& location, CellHolders holderOf) {
    const CrowdAgent moved{.id = sim.agents[agent].id, .type = sim.agents[agent].type, .location = location};
    Result<Cell> cell = findFreeStartCell(sim, moved, holderOf);
    if (cell)
        return cell;
    constexpr std::string_view verb = "starts";
    assert(cell.error().cause.starts_with(verb));
    return agentError(moved.id, "would land" + cell.error().cause.substr(verb.size()));
}

bool updateMode(const World& world, CrowdAgent& agent, Cell cell) {
    const Map& map = world.map();
    const std::size_t type = world.findAgentType(agent.type).value_or(0);
    const TerrainIndex terrain = world.costGrid(map.worldIndex(), type).terrain(cell);
    const ModeCost* used = terrain == noTerrain ? nullptr : map.terrains[terrain].cheapest(map.agentTypes[type].modes);
    if (!used || used->mode == agent.mode)
        return false;
    agent.mode = used->mode;
    return true;
}

} // namespace waywright::detail
