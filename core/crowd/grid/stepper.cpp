#include "grid/stepper.h"

#include "cell_agents.h"
#include "grid/gatherings.h"
#include "grid/stepping_out.h"

#include <waywright/base/sort.h>

#include <numbers>
#include <numeric>

namespace waywright::detail::grid {
namespace {

/// Presents the whole crowd, with its scored moves, to PIBT.
class CrowdPibtAgents final : public PibtAgents {
public:
    CrowdPibtAgents(const CrowdState& crowd, std::span<const ScoredMoves> scoredMoves)
        : crowd_(crowd), scoredMoves_(scoredMoves) {}

    Scores scoresOf(AgentIndex agent, AgentIndex instigator) const override {
        const SolverAgent& it = crowd_.agents[agent];
        if (!it.isAtDestination() && (agent == instigator || scoredMoves_[agent].deferredTo == noAgent))
            return scoredMoves_[agent].scores;
        if (const SolverAgent& first = crowd_.agents[instigator]; it.hasSeats && it.isAtDestination() &&
                                                                  first.goalIndex == it.goalIndex &&
                                                                  !crowd_.navGridOf(first).isCovered(first.index))
            return scoreMovingUp(crowd_, it);
        return scoreMoves(crowd_, agent, true).scores;
    }
    float costToGo(AgentIndex agent, CellIndex cell) const override {
        return crowd_.costToGo(crowd_.agents[agent], GridLayout::cellOf(cell));
    }
    Exits exitsOf(AgentIndex agent, CellIndex cell) const override { return navGridOf(agent).exits(cell); }
    const NavGrid& navGridOf(AgentIndex agent) const override { return crowd_.navGridOf(crowd_.agents[agent]); }
    bool maySwap(AgentIndex agent) const override {
        return !crowd_.agents[agent].isYielding && !crowd_.agents[agent].isQueuing;
    }

private:
    const CrowdState& crowd_;
    std::span<const ScoredMoves> scoredMoves_;
};

/// Whether a neighbour has come as near to an unreachable goal as it can.
bool isBesideCutOff(const CrowdState& crowd, const SolverAgent& agent) {
    for (int direction = 0; direction < stay; ++direction)
        if (const AgentIndex other = crowd.occupancy().occupants[GridLayout::step(agent.index, direction)];
            other != noAgent && crowd.agents[other].claim == Claim::Nearest && crowd.agents[other].isAtDestination())
            return true;
    return false;
}

/// Sets what the terrain under an agent's move means for its effort and its mode.
void noteTerrainOfMove(const NavGrid& navGrid, SolverAgent& agent) {
    const NavGrid::CellInfo from = navGrid.at(agent.index);
    agent.mayChangeMode = navGrid.at(GridLayout::step(agent.index, agent.move)).terrain != from.terrain;
    // Nearly all moves are on one level terrain, and those need not fetch the map's own cells.
    if (!agent.mayChangeMode && from.climbs == 0 && from.terrain != noTerrain)
        agent.moveCost = navGrid.terrain().costOf(from.terrain) * (isDiagonal(agent.move) ? std::numbers::sqrt2 : 1);
    else
        agent.moveCost = effortOfMove(navGrid.terrain(), agent.cell, neighbour(agent.cell, agent.move));
}

/// Updates the progress counters of an agent that has its move but is still in its old cell.
void updateProgress(const CrowdState& crowd, SolverAgent& agent, const ScoredMoves& scored) {
    constexpr std::int32_t maxCount = 1 << 30;
    const auto count = [](std::int32_t& steps) { steps = steps + (steps < maxCount ? 1 : 0); };
    count(agent.stepsSinceBest);
    agent.isAdvancing = false;
    if (agent.move == stay && agent.isAtDestination()) {
        agent.waitedSteps = 0;
        // The count falls more slowly than it rises, so agents that keep displacing each other from a cell do stall.
        if (crowd.step % 4 == 0 && agent.stalledSteps > 0)
            --agent.stalledSteps;
        return;
    }
    if (agent.move == stay) {
        count(agent.waitedSteps);
    } else {
        const Cell next = neighbour(agent.cell, agent.move);
        const StampedDensity& density = crowd.occupancy().density;
        agent.enteredDensity = density.at(GridLayout::indexOf(next)) - density.ownShare(agent.move);
        noteTerrainOfMove(crowd.navGridOf(agent), agent);
        agent.heading = agent.move;
        agent.waitedSteps = 0;
        const bool isScored = agent.hasField() && !agent.isAtDestination();
        const float cost = isScored ? scored.onward[agent.move] : crowd.costToGo(agent, next);
        agent.isAdvancing = cost < (isScored ? scored.onward[stay] : crowd.costToGo(agent, agent.cell));
        // The way to a vacancy changes with every step, so it sets no records.
        if (agent.hasField() && !agent.seeksVacancy && cost < agent.bestCost) {
            agent.bestCost = cost;
            agent.bestCell = next;
            agent.stepsSinceBest = agent.stalledSteps = 0;
            agent.isYielding = false;
            agent.nextSearchStep = 0;
            return;
        }
    }
    if (!agent.isQueuing) {
        count(agent.stalledSteps);
        if (!agent.isAdvancing && !agent.isYielding && !agent.seeksVacancy) {
            count(agent.delaySteps);
            FlowFieldScheduler::onDelayed(crowd, agent);
        }
    }
}

} // namespace

PooledVector<AgentIndex> Stepper::step(CrowdState& crowd, ThreadPool& pool) {
    PooledVector<AgentIndex> rebuilt = chooseMoves(crowd, pool);
    applyMoves(crowd, pool);
    return rebuilt;
}

PooledVector<AgentIndex> Stepper::chooseMoves(CrowdState& crowd, ThreadPool& pool) {
    ++crowd.step;
    const PooledVector<AgentIndex> steppingOut = updateWaysOut(crowd, pool);
    PooledVector<AgentIndex> rebuilt = scheduler.refresh(crowd, pool);
    updateGatherings(crowd, scheduler.workshop, pool);
    const PooledVector<AgentIndex> lost = scoreAll(crowd, pool);
    rebuilt.insert(rebuilt.end(), lost.begin(), lost.end());

    reorder(crowd);
    resolveDeadlocks(crowd);
    decide(crowd, steppingOut, pool);
    return rebuilt;
}

void Stepper::addToPriorityOrder(CrowdState& crowd, std::span<const AgentIndex> indices) {
    const std::size_t known = order_.size();
    for (const AgentIndex agentIndex : indices)
        if (!std::exchange(crowd.agents[agentIndex].isInPriorityOrder, true))
            order_.push_back(agentIndex);
    PooledVector<float> stepsLeft(crowd.agents.size());
    for (const AgentIndex agentIndex : indices) {
        const SolverAgent& agent = crowd.agents[agentIndex];
        stepsLeft[agentIndex] = agent.followsSharedField
                                    ? crowd.costToGo(agent, agent.cell) / crowd.navGridOf(agent).cost(agent.index)
                                    : static_cast<float>(agent.routeLeft().size());
    }
    stableSortBy(
        std::span(order_).subspan(known), [&](AgentIndex index) { return stepsLeft[index]; }, Descending());
}

void Stepper::renumber(const Renumbering& renumbering) {
    renumbering.applyTo(order_);
    resolver.renumber(renumbering);
}

void Stepper::reset() {
    scratch_.reset();
    scheduler.workshop.reset();
    resolver.reset();
}

Stepper::Scratch& Stepper::scratchFor(const CrowdState& crowd) const {
    return scratch_.get([&] { return Scratch{Pibt(crowd.layout)}; });
}

PooledVector<AgentIndex> Stepper::scoreAll(CrowdState& crowd, ThreadPool& pool) {
    Scratch& scratch = scratchFor(crowd);
    scratch.cells.resize(crowd.agents.size());
    scratch.scoredMoves.resize(crowd.agents.size());
    scratch.standings.resize(crowd.agents.size());
    const auto score = [&](AgentIndex agentIndex) {
        const SolverAgent& agent = crowd.agents[agentIndex];
        scratch.standings[agentIndex] = {};
        if (agent.isAtDestination())
            return;
        const ScoredMoves& scored = scratch.scoredMoves[agentIndex] = scoreMoves(crowd, agentIndex, false);
        scratch.standings[agentIndex] = {.isUnderWay = true,
                                         .isNew = !agent.isInPriorityOrder,
                                         .isLost = !scored.hasProgress,
                                         .meetsArrived = scored.meetsArrived && !agent.seeksVacancy,
                                         .isAtRim = scored.meetsArrived && agent.seeksVacancy,
                                         .isHeldUp = scored.isQueuing || agent.isQueuing ||
                                                     DeadlockResolver::isStalled(crowd, agent)};
    };
    pool.forEach(crowd.agents.size(), agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
        for (std::size_t agentIndex = first; agentIndex < last; ++agentIndex) {
            if (constexpr std::size_t batch = 32; agentIndex % batch == 0)
                prefetchFor(crowd, std::span(crowd.agents).subspan(agentIndex, std::min(batch, last - agentIndex)));
            scratch.cells[agentIndex] = crowd.agents[agentIndex].index;
            score(static_cast<AgentIndex>(agentIndex));
        }
    });
    PooledVector<AgentIndex> lost;
    for (AgentIndex agentIndex = 0; agentIndex < crowd.size(); ++agentIndex)
        if (scratch.standings[agentIndex].isLost) {
            lost.push_back(agentIndex);
            crowd.agents[agentIndex].staleness = Staleness::Lost;
        }
    scheduler.rebuild(crowd, lost, pool);
    std::ranges::for_each(lost, score);
    return lost;
}

void Stepper::reorder(CrowdState& crowd) {
    Scratch& scratch = scratchFor(crowd);
    std::erase_if(order_, [&](AgentIndex agentIndex) {
        if (scratch.standings[agentIndex].isUnderWay)
            return false;
        crowd.agents[agentIndex].isInPriorityOrder = crowd.agents[agentIndex].isQueuing = false;
        return true;
    });
    for (AgentIndex agentIndex = 0; agentIndex < crowd.size(); ++agentIndex) {
        const Standing standing = scratch.standings[agentIndex];
        SolverAgent& agent = crowd.agents[agentIndex];
        if (standing.isHeldUp)
            agent.isQueuing = scratch.scoredMoves[agentIndex].isQueuing;
        if (standing.meetsArrived)
            beginGathering(crowd, agent.goalIndex);
        if (standing.isNew) {
            agent.isInPriorityOrder = true;
            order_.push_back(agentIndex);
        }
    }
    const auto priorityOf = [&](AgentIndex agentIndex) { return crowd.agents[agentIndex].priority; };
    if (!hasPriorities_)
        return;
    scratch.sorting.reserve(crowd.agents.capacity());
    if (!std::ranges::is_sorted(order_, std::greater(), priorityOf))
        stableSortBy(order_, priorityOf, Descending(), scratch.sorting);
}

void Stepper::resolveDeadlocks(CrowdState& crowd) {
    PooledVector<AgentIndex> stalled;
    const std::vector<Standing>& standings = scratchFor(crowd).standings;
    for (const AgentIndex agentIndex : order_) {
        if (!standings[agentIndex].isHeldUp)
            continue;
        SolverAgent& agent = crowd.agents[agentIndex];
        const bool isStalled = DeadlockResolver::isStalled(crowd, agent);
        if (agent.claim == Claim::Nearest && (isStalled || agent.isQueuing) && isBesideCutOff(crowd, agent))
            agent.hasGivenUp = true;
        // An agent with no goal to seek gives up returning to its old cell.
        if (!agent.seeksGoal() && (isStalled || agent.isQueuing))
            crowd.settle(agent);
        else if (isStalled)
            stalled.push_back(agentIndex);
    }
    resolver.search(crowd, stalled);
}

void Stepper::decide(CrowdState& crowd, std::span<const AgentIndex> steppingOut, ThreadPool& pool) {
    Scratch& scratch = scratchFor(crowd);
    const CrowdPibtAgents pibtAgents(crowd, scratch.scoredMoves);
    scratch.pibt.begin(pibtAgents, scratch.cells, crowd.occupancy().occupants);
    resolver.forceMoves(crowd, scratch.pibt);
    for (const AgentIndex agentIndex : steppingOut)
        if (!crowd.agents[agentIndex].isAtDestination())
            scratch.pibt.decide(agentIndex);
    // Priority would not hold across the border between two bands.
    if (constexpr int maxRowsPushed = 32; order_.size() > maxUnbandedAgents && !hasPriorities_) {
        // Making a gathering move up may take a chain of pushes that is longer than a band allows.
        for (const AgentIndex agentIndex : order_)
            if (scratch.standings[agentIndex].isAtRim && pibtAgents.maySwap(agentIndex))
                scratch.pibt.decide(agentIndex);
        scratch.bands.split(order_, scratch.cells, maxRowsPushed, crowd.step);
    } else {
        scratch.bands.keepWhole(order_);
    }
    scratch.bands.forEach(pool, [&](std::size_t, const Bands::Band& band) {
        PooledVector<AgentIndex> deferring;
        for (std::size_t place = 0; place < band.agents.size(); ++place) {
            if (constexpr std::size_t ahead = 8; place + ahead < band.agents.size()) {
                const AgentIndex later = band.agents[place + ahead];
                prefetch(&crowd.agents[later]);
                prefetch(&scratch.scoredMoves[later].scores);
                prefetch(&scratch.scoredMoves[later].deferredTo);
                scratch.pibt.prefetchAround(scratch.cells[later], *crowd.navGrids.front());
            }
            if (const AgentIndex agentIndex = band.agents[place]; !pibtAgents.maySwap(agentIndex))
                deferring.push_back(agentIndex);
            else if (!crowd.agents[agentIndex].isAtDestination())
                scratch.pibt.decideWithin(agentIndex, band.first, band.end);
        }
        for (const AgentIndex agentIndex : deferring)
            scratch.pibt.decideWithin(agentIndex, band.first, band.end);
    });
}

void Stepper::applyMoves(CrowdState& crowd, ThreadPool& pool) const {
    constexpr int stepsToStand = 2;
    constexpr int stepsBetweenTrims = 8;
    Scratch& scratch = scratchFor(crowd);
    pool.forEach(crowd.agents.size(), agentsPerChunk, [&](std::size_t first, std::size_t last, std::size_t) {
        for (auto agentIndex = static_cast<AgentIndex>(first); std::cmp_less(agentIndex, last); ++agentIndex) {
            SolverAgent& agent = crowd.agents[agentIndex];
            const ScoredMoves& scored = scratch.scoredMoves[agentIndex];
            agent.move = static_cast<std::uint8_t>(scratch.pibt.moveOf(agentIndex));
            if (agent.move == stay && !agent.isAtDestination())
                agent.blocker = scored.deferredTo != noAgent ? scored.deferredTo : scratch.pibt.blockerOf(agentIndex);
            updateProgress(crowd, agent, scored);
            agent.seeksVacancy = false;
        }
    });
    crowd.vacancyFields.clear();

    if (scratch.everyone.size() != crowd.agents.size()) {
        scratch.everyone.resize(crowd.agents.size());
        std::iota(scratch.everyone.begin(), scratch.everyone.end(), 0);
    }
    if (order_.size() > maxUnbandedAgents)
        scratch.bands.split(scratch.everyone, scratch.cells, std::max(crowd.occupancy().density.rowsReached() + 1, 16),
                            crowd.step);
    else
        scratch.bands.keepWhole(scratch.everyone);
    // A route reaches beyond its agent's band.
    PooledVector<PooledVector<AgentIndex>> toTrim(scratch.bands.size());
    scratch.bands.forEach(pool, [&](std::size_t number, const Bands::Band& band) {
        for (const AgentIndex agentIndex : band.agents) {
            SolverAgent& agent = crowd.agents[agentIndex];
            if (agent.move != stay) {
                crowd.shift(agentIndex, agent.move);
                if (agent.hasSeats)
                    crowd.setSeated(agent, crowd.goals[agent.goalIndex].seats(agent.index));
                if (agent.flowField &&
                    ((crowd.step + agent.listIndex) % stepsBetweenTrims == 0 || agent.isAtDestination()))
                    toTrim[number].push_back(agentIndex);
            }
            crowd.setStanding(agent, agent.isAtDestination() || agent.waitedSteps >= stepsToStand);
        }
    });
    for (const PooledVector<AgentIndex>& list : toTrim)
        for (const AgentIndex agentIndex : list)
            crowd.trimRoute(crowd.agents[agentIndex]);
}

} // namespace waywright::detail::grid
