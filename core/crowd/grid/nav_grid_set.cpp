#include "grid/nav_grid_set.h"

#include "grid/flow_field_scheduler.h"

namespace waywright::detail::grid {
namespace {

GridLayout layoutOf(const SimState& sim) {
    const auto& cells = sim.world.map().world().cells;
    return {cells.width(), cells.height()};
}

PooledVector<CellIndex> coveredCells(const SimState& sim) {
    const Map& map = sim.world.map();
    PooledVector<CellIndex> covered;
    for (const CrowdObstacle& obstacle : sim.obstacles)
        if (obstacle.isHard() && obstacle.location.surface == map.worldIndex())
            forEachCellUnder(obstacle, map.world(), [&](Cell cell) { covered.push_back(GridLayout::indexOf(cell)); });
    sortUnique(covered);
    return covered;
}

/// The ground that agents had before a change, from which their ways out of walls are found after it.
class EarlierGround {
public:
    explicit EarlierGround(const CrowdState& crowd) {
        for (const auto& navGrid : crowd.navGrids)
            grounds_.push_back({navGrid->terrain(), navGrid->freshWalls()});
        for (const SolverAgent& agent : crowd.agents)
            gridIndices_.push_back(agent.navGridIndex);
    }

    /// Sets the fresh walls of every NavGrid.
    void findWaysOut(CrowdState& crowd, bool isUnderWay) const {
        std::map<std::pair<std::size_t, std::size_t>, std::vector<Cell>> walledIn; // By the new grid and the old.
        for (AgentIndex agentIndex = 0; agentIndex < crowd.size(); ++agentIndex) {
            const SolverAgent& agent = crowd.agents[agentIndex];
            for (const Cell cell : {agent.cell, isUnderWay ? agent.from() : agent.cell})
                if (!crowd.navGridOf(agent).terrain().isOpen(cell))
                    walledIn[{agent.navGridIndex, gridIndices_[agentIndex]}].push_back(cell);
        }
        std::vector<FreshWalls> walls(crowd.navGrids.size());
        for (const auto& [grids, cells] : walledIn)
            walls[grids.first].addRound(cells, grounds_[grids.second].terrain, grounds_[grids.second].freshWalls,
                                        crowd.navGrids[grids.first]->terrain());
        for (std::size_t gridIndex = 0; gridIndex < walls.size(); ++gridIndex)
            if (!walls[gridIndex].empty() || !crowd.navGrids[gridIndex]->freshWalls().empty())
                unshare(crowd.navGrids[gridIndex]).setFreshWalls(std::move(walls[gridIndex]));
    }

private:
    struct Ground {
        CostGrid terrain;
        FreshWalls freshWalls;
    };

    std::vector<Ground> grounds_;
    std::vector<std::uint16_t> gridIndices_; ///< For each agent.
};

} // namespace

const std::vector<std::string>& NavGridSet::modesOf(const SimState& sim, const CrowdAgent& crowdAgent) {
    return sim.world.map().agentTypes[sim.world.findAgentType(crowdAgent.type).value_or(0)].modes;
}

std::uint16_t NavGridSet::navGridFor(CrowdState& crowd, const SimState& sim, const CrowdAgent& crowdAgent) {
    const std::vector<std::string>& modes = modesOf(sim, crowdAgent);
    const auto found = std::ranges::find(sources_, modes, &Source::modes);
    const auto gridIndex = static_cast<std::uint16_t>(found - sources_.begin());
    if (found == sources_.end()) {
        sources_.emplace_back();
        crowd.navGrids.push_back(std::make_shared<NavGrid>(crowd.layout, moves_, sim.costGridOf(crowdAgent)));
    }
    if (!sources_[gridIndex].isCurrent) {
        sources_[gridIndex] = {modes, true};
        NavGrid& navGrid = unshare(crowd.navGrids[gridIndex]);
        PooledVector<int> tiles = navGrid.setTerrain(sim.costGridOf(crowdAgent));
        std::ranges::copy(navGrid.setCovered(covered_), std::back_inserter(tiles));
        FlowFieldScheduler::onTilesChanged(crowd, gridIndex, tiles, true);
    }
    return gridIndex;
}

void NavGridSet::rebuild(CrowdState& crowd, const SimState& sim) {
    const EarlierGround earlier(crowd);
    moves_ = sim.settings.moves;
    sources_.clear();
    crowd.navGrids.clear();
    crowd.setLayout(layoutOf(sim));
    covered_ = coveredCells(sim);
    for (SolverAgent& agent : crowd.agents)
        agent.navGridIndex = navGridFor(crowd, sim, sim.agents[agent.listIndex]);
    earlier.findWaysOut(crowd, sim.fraction > 0);
}

bool NavGridSet::updateMoves(CrowdState& crowd, const SimState& sim) {
    if (moves_ == sim.settings.moves)
        return false;
    rebuild(crowd, sim);
    return true;
}

bool NavGridSet::updateObstacles(CrowdState& crowd, const SimState& sim) {
    PooledVector<CellIndex> covered = coveredCells(sim);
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
    const EarlierGround earlier(crowd);
    covered_ = coveredCells(sim);
    // A NavGrid that no agent uses is repaired when it is next asked for.
    for (Source& source : sources_)
        source.isCurrent = false;
    for (SolverAgent& agent : crowd.agents) {
        const std::uint16_t gridIndex = navGridFor(crowd, sim, sim.agents[agent.listIndex]);
        if (std::exchange(agent.navGridIndex, gridIndex) != gridIndex)
            agent.staleness = Staleness::Lost;
    }
    earlier.findWaysOut(crowd, sim.fraction > 0);
    return true;
}

} // namespace waywright::detail::grid
