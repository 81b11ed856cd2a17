#include "archive.h"
#include "arrival_cells.h"
#include "cell_agents.h"
#include "paper_solver.h"

namespace waywright::detail {
namespace {

void transferPossibleCell(Archive& archive, Cell& cell) {
    archive(cell.x, cell.y);
    archive.require(isPossibleCell(cell), "a cell is out of range");
}

void transferMotion(Archive& archive, PaperMotion& motion, Cell cell) {
    constexpr double maxCellsAway = 8;
    archive(motion.at, motion.heading);
    archive.require(distance(motion.at, centreOf(cell, 1)) < maxCellsAway &&
                        std::abs(squaredLength(motion.heading) - 1) < 1e-3,
                    "an agent's pose is out of range");
}

/// Transfers what computeStep() has worked out and commitStep() has yet to report.
void transferStepUnderWay(Archive& archive, PaperAgent& agent) {
    for (PaperMotion& sample : agent.samples)
        transferMotion(archive, sample, agent.cell);
    Effort& effort = agent.effort;
    archive(effort.movingSteps, effort.waitingSteps, effort.replans, effort.length, effort.distanceCost,
            effort.densityCost);
    for (const std::int64_t count : {effort.movingSteps, effort.waitingSteps, effort.replans})
        archive.require(count >= 0 && count <= PaperMotion::ticksPerStep, "an agent's effort is out of range");
    archive.require(std::isfinite(effort.length + effort.distanceCost + effort.densityCost),
                    "an agent's effort is out of range");
}

void transferPaperAgent(Archive& archive, PaperAgent& agent, bool isUnderWay) {
    const auto transferCell = [&](Cell& cell) { transferPossibleCell(archive, cell); };
    for (Cell* cell : {&agent.cell, &agent.target, &agent.destination})
        transferCell(*cell);
    archive.list(agent.path, transferCell);
    transferMotion(archive, agent.motion, agent.cell);
    auto state = static_cast<unsigned>(agent.stateAtDestination);
    archive(state, agent.targetDensity, agent.waited, agent.mayFinish, agent.isSteppingOut, agent.hasChangedMode);
    archive.require(state <= static_cast<unsigned>(AgentState::Arrived) && std::isfinite(agent.targetDensity) &&
                        agent.waited >= 0 && agent.waited <= stuckAfterSteps,
                    "an agent's state is out of range");
    archive.shared(agent.arrivalCells, [&] {
        PooledVector<Cell> cells = agent.arrivalCells ? *agent.arrivalCells : PooledVector<Cell>();
        archive.list(cells, transferCell);
        if (archive.isReading() &&
            archive.require(std::ranges::is_sorted(cells, isBeforeInRows), "a goal's cells are out of order"))
            agent.arrivalCells = makePooled<PooledVector<Cell>>(std::move(cells));
    });
    archive.shared(agent.freshWalls, [&] {
        FreshWalls walls = agent.freshWalls ? *agent.freshWalls : FreshWalls();
        walls.transferWith(archive, *agent.grid);
        if (archive.isReading())
            agent.freshWalls = std::make_shared<FreshWalls>(std::move(walls));
    });
    if (isUnderWay)
        transferStepUnderWay(archive, agent);
    if (!archive.isReading() || !archive.ok())
        return;
    agent.stateAtDestination = static_cast<AgentState>(state);
    const bool isNeighbour =
        std::abs(agent.target.x - agent.cell.x) <= 1 && std::abs(agent.target.y - agent.cell.y) <= 1;
    archive.require(!agent.isStepping() || (isNeighbour && agent.mayMove(agent.cell, agent.target)),
                    "an agent's move is not allowed");
}

} // namespace

void PaperSolver::transferState(Archive& archive, SimState& sim) {
    for (std::size_t agentIndex = 0; agentIndex < sim.agents.size() && archive.ok(); ++agentIndex) {
        if (archive.isReading())
            agents_.push_back({.grid = &sim.costGridOf(sim.agents[agentIndex])});
        PaperAgent& agent = agents_[agentIndex];
        transferPaperAgent(archive, agent, sim.fraction > 0);
        if (!archive.isReading() || !archive.ok())
            continue;
        archive.require(!agentOn(sim, agent.cell, &agent) && !agentOn(sim, agent.target, &agent),
                        "two agents share a cell");
        setOccupied(agent, true);
    }
    archive(random_, isAtStandstill_);
}

} // namespace waywright::detail
