#include "paper_solver.h"

#include <waywright/base/sort.h>

namespace waywright::detail {

Decision PaperSolver::explainStep(SimState& sim, std::size_t agentIndex) {
    if (agents_[agentIndex].isSteppingOut)
        return {.remark = "A wall was placed on it, so it steps out."};
    Decision decision{.remark = "These are for the next cell that it chooses. It takes the cheapest that is free."};
    if (!runToChoice(sim, agentIndex, [&] { decision.moves = describeMoves(sim, agents_[agentIndex]); }))
        decision.remark = "It has no move to choose.";
    return decision;
}

SearchTrace PaperSolver::traceSearch(SimState& sim, std::size_t agentIndex) {
    SearchTrace trace;
    runToChoice(sim, agentIndex, [&] {
        const PaperAgent& agent = agents_[agentIndex];
        GridSearchOptions options = searchOptions(sim.settings);
        trace.observe(options, *agent.grid, surface_);
        std::vector<Cell> path;
        scratch().search.find(*agent.grid, agent.target, agent.destination, path, options);
    });
    return trace;
}

bool PaperSolver::runToChoice(SimState& sim, std::size_t agentIndex, std::function<void()> observer) {
    // A turn and a diagonal move take less than this.
    constexpr int maxSteps = 4;
    watched_ = &agents_[agentIndex];
    observer_ = std::move(observer);
    isAtStandstill_ = false;
    for (int step = 0; watched_ && step < maxSteps; ++step) {
        computeStep(sim);
        commitStep(sim);
    }
    return watched_ == nullptr;
}

std::vector<WeighedMove> PaperSolver::describeMoves(const SimState& sim, const PaperAgent& agent) {
    const CrowdSettings& settings = sim.settings;
    const CostGrid& grid = *agent.grid;
    const Cell from = agent.target;
    std::vector<Cell> path;
    scratch().search.find(grid, from, agent.destination, path, searchOptions(settings));
    const Cell chosen = path.size() > 1 ? path[1] : from;

    std::vector<WeighedMove> moves;
    for (int place = 0; place < 9; ++place) {
        const Cell to{from.x + place % 3 - 1, from.y + place / 3 - 1};
        const std::array passed{to, Cell{to.x, from.y}, Cell{from.x, to.y}};
        const bool isDiagonal = to.x != from.x && to.y != from.y;
        if ((to == from && chosen != from) || (isDiagonal && settings.moves == GridMoves::Four) ||
            !grid.allowsMove(from, to))
            continue;
        WeighedMove move{.name = nameOfMove(from, to), .to = locationOf(to), .isChosen = to == chosen};
        if (to != from) {
            move.distance = settings.a * stepCost(grid, from, to);
            move.density = settings.b * density_.at(to);
        }
        for (const Cell cell : passed)
            if (move.blockedBy.empty() && excluded_[grid.indexOf(cell)])
                move.blockedBy = holderOf(sim, cell);
        if (!scratch().search.find(grid, to, agent.destination, path, searchOptions(settings)))
            move.onward = infinity;
        for (std::size_t index = 1; index < path.size(); ++index)
            move.onward +=
                settings.a * stepCost(grid, path[index - 1], path[index]) + settings.b * density_.at(path[index]);
        moves.push_back(std::move(move));
    }
    stableSortBy(moves, [](const WeighedMove& move) { return std::pair(move.total(), !move.isChosen); });
    return moves;
}

} // namespace waywright::detail
