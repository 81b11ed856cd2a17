// The parts of PaperSolver that a debugger asks for.

#include "paper/paper_solver.h"

#include <waywright/nav/search_trace.h>

#include <algorithm>

namespace waywright::detail {

bool PaperSolver::runToChoice(Scene& scene, std::size_t agent, std::function<void()> witness) {
    // A turn and a diagonal move take less than this.
    constexpr int mostSteps = 4;
    watched_ = &walkers_[agent];
    witness_ = std::move(witness);
    isAtStandstill_ = false;
    for (int step = 0; watched_ && step < mostSteps; ++step) {
        beginStep(scene);
        endStep(scene);
    }
    return watched_ == nullptr;
}

std::vector<WeighedMove> PaperSolver::weighMoves(const Scene& scene, const Walker& walker) {
    const CrowdSettings& settings = scene.settings;
    const CostGrid& grid = *walker.grid;
    const Cell from = walker.target;
    std::vector<Cell> way;
    scratch_.search.find(grid, from, walker.destination, way, searchOptions(settings));
    const Cell chosen = way.size() > 1 ? way[1] : from;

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
                move.blockedBy = holderOf(scene, cell);
        if (!scratch_.search.find(grid, to, walker.destination, way, searchOptions(settings)))
            move.onward = infinity;
        for (std::size_t index = 1; index < way.size(); ++index)
            move.onward +=
                settings.a * stepCost(grid, way[index - 1], way[index]) + settings.b * density_.at(way[index]);
        moves.push_back(std::move(move));
    }
    std::ranges::stable_sort(moves, {},
                             [](const WeighedMove& move) { return std::pair(move.total(), !move.isChosen); });
    return moves;
}

Decision PaperSolver::explainStep(Scene& scene, std::size_t agent) {
    Decision decision{.remark = "These are for the next cell that it chooses. It takes the cheapest that is free."};
    if (!runToChoice(scene, agent, [&] { decision.moves = weighMoves(scene, walkers_[agent]); }))
        decision.remark = "It has no move to choose.";
    return decision;
}

SearchTrace PaperSolver::traceSearch(Scene& scene, std::size_t agent) {
    SearchTrace trace;
    runToChoice(scene, agent, [&] {
        const Walker& walker = walkers_[agent];
        GridSearchOptions options = searchOptions(scene.settings);
        trace.observe(options, *walker.grid, surface_);
        std::vector<Cell> way;
        scratch_.search.find(*walker.grid, walker.target, walker.destination, way, options);
    });
    return trace;
}

void PaperSolver::tally(MemoryTally& memory) const {
    memory.add(walkers_, excluded_, obstacles_, covered_);
    memory.own += density_.values().size_bytes();
    for (const Walker& walker : walkers_)
        memory.add(walker.path);
}

} // namespace waywright::detail
