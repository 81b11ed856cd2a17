#include "grounds.h"

#include "guidance.h"

namespace waywright::detail::grid {
namespace {

Lattice latticeOf(const Scene& scene) {
    const auto& cells = scene.world.map().world().cells;
    return {cells.width(), cells.height()};
}

std::vector<Index> coveredCells(const Lattice& lattice, const Scene& scene) {
    const Map& map = scene.world.map();
    std::vector<Index> covered;
    for (const CrowdObstacle& obstacle : scene.obstacles)
        if (obstacle.isHard() && obstacle.location.surface == map.worldIndex())
            forEachCellUnder(obstacle, map.world(), [&](Cell cell) { covered.push_back(lattice.indexOf(cell)); });
    keepEachOnce(covered);
    return covered;
}

struct Kind {
    const std::vector<std::string>& modes;
    const CostGrid& grid;
};

Kind kindOf(const Scene& scene, const CrowdAgent& agent) {
    const Map& map = scene.world.map();
    const std::size_t type = scene.world.findAgentType(agent.type).value_or(0);
    return {map.agentTypes[type].modes, scene.world.costGrid(map.worldIndex(), type)};
}

} // namespace

std::uint16_t Grounds::groundFor(Throng& throng, const Scene& scene, const CrowdAgent& agent) {
    const Kind kind = kindOf(scene, agent);
    const auto found = std::ranges::find(sources_, kind.modes, &Source::modes);
    const auto ground = static_cast<std::uint16_t>(found - sources_.begin());
    if (found == sources_.end()) {
        sources_.emplace_back();
        throng.grounds.push_back(std::make_shared<Ground>(throng.lattice, moves_));
    }
    if (!sources_[ground].grid) {
        sources_[ground] = {kind.modes, &kind.grid};
        Ground& mended = unshare(throng.grounds[ground]);
        std::vector<int> tiles = mended.setTerrain(kind.grid);
        std::ranges::copy(mended.setCovered(covered_), std::back_inserter(tiles));
        Guidance::noteGround(throng, ground, tiles, true);
    }
    return ground;
}

void Grounds::rebuild(Throng& throng, const Scene& scene) {
    moves_ = scene.settings.moves;
    sources_.clear();
    throng.grounds.clear();
    throng.setLattice(latticeOf(scene));
    covered_ = coveredCells(throng.lattice, scene);
    for (AgentIndex agent = 0; agent < throng.size(); ++agent)
        throng.walkers[agent].ground = groundFor(throng, scene, scene.agents[agent]);
}

bool Grounds::takeMoves(Throng& throng, const Scene& scene) {
    if (moves_ == scene.settings.moves)
        return false;
    rebuild(throng, scene);
    return true;
}

bool Grounds::takeObstacles(Throng& throng, const Scene& scene) {
    std::vector<Index> covered = coveredCells(throng.lattice, scene);
    if (covered == covered_)
        return false;
    covered_ = std::move(covered);
    for (std::size_t ground = 0; ground < sources_.size(); ++ground)
        if (sources_[ground].grid)
            Guidance::noteGround(throng, ground, unshare(throng.grounds[ground]).setCovered(covered_), false);
    return true;
}

bool Grounds::takeWorld(Throng& throng, const Scene& scene) {
    if (throng.lattice != latticeOf(scene)) {
        rebuild(throng, scene);
        return false;
    }
    covered_ = coveredCells(throng.lattice, scene);
    // A ground that nobody is on is mended when it is next asked for.
    for (Source& source : sources_)
        source.grid = nullptr;
    for (AgentIndex agent = 0; agent < throng.size(); ++agent) {
        const std::uint16_t ground = groundFor(throng, scene, scene.agents[agent]);
        if (std::exchange(throng.walkers[agent].ground, ground) != ground)
            throng.walkers[agent].staleness = Staleness::Lost;
    }
    return true;
}

} // namespace waywright::detail::grid
