#include "grid/nav_grid_set.h"

#include "grid/flow_field_scheduler.h"

namespace waywright::detail::grid {
namespace {

GridLayout layoutOf(const SimState& sim) {
    const auto& cells = sim.world.map().world().cells;
    return {cells.width(), cells.height()};
}

std::vector<CellIndex> coveredCells(const SimState& sim) {
    const Map& map = sim.world.map();
    std::vector<CellIndex> covered;
    for (const CrowdObstacle& obstacle : sim.obstacles)
        if (obstacle.isHard() && obstacle.location.surface == map.worldIndex())
            forEachCellUnder(obstacle, map.world(), [&](Cell cell) { covered.push_back(GridLayout::indexOf(cell)); });
    sortUnique(covered);
    return covered;
}

} // namespace

std::uint16_t NavGridSet::navGridFor(CrowdState& crowd, const SimState& sim, const CrowdAgent& crowdAgent) {
    const auto& modes = sim.world.map().agentTypes[sim.world.findAgentType(crowdAgent.type).value_or(0)].modes;
    const auto found = std::ranges::find(sources_, modes, &Source::modes);
    const auto gridIndex = static_cast<std::uint16_t>(found - sources_.begin());
    if (found == sources_.end()) {
        sources_.emplace_back();
        crowd.navGrids.push_back(std::make_shared<NavGrid>(crowd.layout, moves_, sim.costGridOf(crowdAgent)));
    }
    if (!sources_[gridIndex].isCurrent) {
        sources_[gridIndex] = {modes, true};
        NavGrid& navGrid = unshare(crowd.navGrids[gridIndex]);
        std::vector<int> tiles = navGrid.setTerrain(sim.costGridOf(crowdAgent));
        std::ranges::copy(navGrid.setCovered(covered_), std::back_inserter(tiles));
        FlowFieldScheduler::onTilesChanged(crowd, gridIndex, tiles, true);
    }
    return gridIndex;
}

void NavGridSet::rebuild(CrowdState& crowd, const SimState& sim) {
    moves_ = sim.settings.moves;
    sources_.clear();
    crowd.navGrids.clear();
    crowd.setLayout(layoutOf(sim));
    covered_ = coveredCells(sim);
    for (SolverAgent& agent : crowd.agents)
        agent.navGridIndex = navGridFor(crowd, sim, sim.agents[agent.listIndex]);
}

bool NavGridSet::updateMoves(CrowdState& crowd, const SimState& sim) {
    if (moves_ == sim.settings.moves)
        return false;
    rebuild(crowd, sim);
    return true;
}

bool NavGridSet::updateObstacles(CrowdState& crowd, const SimState& sim) {
    std::vector<CellIndex> covered = coveredCells(sim);
    if (covered == covered_)
        return false;
    covered_ = std::move(covered);
    for (std::size_t gridIndex = 0; gridIndex < sources_.size(); ++gridIndex)
        if (sources_[gridIndex].isCurrent)
            FlowFieldScheduler::onTilesChanged(crowd, gridIndex,
                                               unshare(crowd.navGrids[gridIndex]).setCovered(covered_), false);
    return true;
}

bool NavGridSet::updateWorld(CrowdState& crowd, const SimState& sim) {
    if (crowd.layout != layoutOf(sim)) {
        rebuild(crowd, sim);
        return false;
    }
    covered_ = coveredCells(sim);
    // A NavGrid that no agent uses is repaired when it is next asked for.
    for (Source& source : sources_)
        source.isCurrent = false;
    for (SolverAgent& agent : crowd.agents) {
        const std::uint16_t gridIndex = navGridFor(crowd, sim, sim.agents[agent.listIndex]);
        if (std::exchange(agent.navGridIndex, gridIndex) != gridIndex)
            agent.staleness = Staleness::Lost;
    }
    return true;
}

} // namespace waywright::detail::grid
