#include "guidance.h"

namespace waywright::detail::grid {
namespace {

/// The guides of a batch are made side by side, and see the traffic of the batches before.
constexpr std::size_t batchSize = 8;
/// Within this many cells of a change, an agent takes note at once.
constexpr int nearCells = 16;

void mark(Walker& walker, Staleness staleness) {
    walker.staleness = std::max(walker.staleness, staleness);
}

struct Advice {
    Index destination = Lattice::outside;
    std::shared_ptr<const Guide> guide;
};

Claim claimOf(const Throng& throng, const Walker& walker) {
    if (!walker.hasGoal)
        return Claim::Idle;
    const bool isGoal = walker.destination != Lattice::outside && !walker.isGoalElsewhere &&
                        walker.destination == throng.lattice.indexOrOutside(walker.goal);
    return isGoal && throng.groundOf(walker).isOpen(walker.destination) ? Claim::Goal : Claim::Nearest;
}

void take(Throng& throng, Walker& walker, Advice advice) {
    throng.setDestination(walker, advice.destination);
    walker.claim = claimOf(throng, walker);
    walker.staleness = Staleness::Fresh;
    walker.guidedAt = throng.step;
    walker.delay = 0;
    if (!advice.guide)
        return;
    throng.giveGuide(walker, std::move(advice.guide));
    // The old record still stands, or an agent could go to and fro for ever and seem to make headway.
    walker.record = std::min(walker.guide->at(walker.recordCell), walker.guide->at(walker.cell));
}

} // namespace

int Guidance::tilesEach(AgentIndex agents) {
    constexpr int tilesInAll = (320 << 20) / (tileCells * sizeof(float));
    return std::clamp(tilesInAll / std::max(agents, 1), 24, 256);
}

void Guidance::guide(Throng& throng, std::span<const AgentIndex> agents, ThreadPool& pool) {
    std::vector<Workshop>& workshops = workshops_.get([] { return std::vector<Workshop>(); });
    workshops.resize(pool.workers());
    const auto advise = [&](const Walker& walker, Workshop& workshop) -> Advice {
        const Ground& ground = throng.groundOf(walker);
        if (!ground.isOpen(walker.index))
            return {ground.stepsToOpen(walker.index) == unreached ? walker.index : Lattice::outside};
        if (!walker.seeksGoal() && (walker.isHome() || !ground.isOpen(walker.destination)))
            return {walker.index};
        const Cell goal = walker.seeksGoal() ? walker.goal : throng.lattice.cellOf(walker.destination);
        const Band& band = workshop.search.find(throng, walker, goal, tilesEach(throng.size()));
        return {throng.lattice.indexOf(band.destination), workshop.maker.make(throng, walker, band)};
    };

    // A great crowd's batches are larger, so that the threads meet less often.
    const std::size_t most = std::max(batchSize, agents.size() / 128);
    for (std::vector<Advice> advice; !agents.empty(); agents = agents.subspan(advice.size())) {
        advice.assign(std::min(most, agents.size()), {});
        for (const AgentIndex agent : agents.first(advice.size())) {
            throng.dropGuide(throng.walkers[agent]);
            throng.setStanding(throng.walkers[agent], false);
        }
        pool.forEach(advice.size(), 1, [&](std::size_t first, std::size_t last, std::size_t worker) {
            for (std::size_t item = first; item < last; ++item)
                advice[item] = advise(throng.walkers[agents[item]], workshops[worker]);
        });
        for (std::size_t item = 0; item < advice.size(); ++item) {
            Walker& walker = throng.walkers[agents[item]];
            take(throng, walker, std::move(advice[item]));
            throng.setStanding(walker, walker.isHome());
        }
    }
}

std::vector<AgentIndex> Guidance::refresh(Throng& throng, ThreadPool& pool) {
    constexpr int patience = 6;
    for (Walker& walker : throng.walkers)
        if (walker.delay >> std::min(walker.detours, 20) >= patience && throng.densityWeight > 0)
            mark(walker, Staleness::Delayed);
    // Detours are rationed, so that a jam does not slow the steps down.
    savedTiles_ = std::min(savedTiles_ + 8 + std::min(throng.size() / 8, 256), 512);
    std::vector<AgentIndex> guided = react(throng, pool);
    urgentTiles_ = urgentTilesInStep;
    return guided;
}

std::vector<AgentIndex> Guidance::react(Throng& throng, ThreadPool& pool) {
    std::vector<AgentIndex> stale;
    for (AgentIndex agent = 0; agent < throng.size(); ++agent) {
        const Walker& walker = throng.walkers[agent];
        if (walker.staleness >= (walker.isHome() ? Staleness::Touched : Staleness::Delayed))
            stale.push_back(agent);
    }
    const auto isLessPressing = [&](AgentIndex one, AgentIndex other) {
        const Walker& first = throng.walkers[one];
        const Walker& second = throng.walkers[other];
        return std::tuple(first.staleness, second.guidedAt, other) < std::tuple(second.staleness, first.guidedAt, one);
    };
    std::vector<AgentIndex> chosen;
    std::ranges::make_heap(stale, isLessPressing);
    for (; !stale.empty(); stale.pop_back()) {
        std::ranges::pop_heap(stale, isLessPressing);
        Walker& walker = throng.walkers[stale.back()];
        int& allowance = walker.staleness == Staleness::Delayed ? savedTiles_ : urgentTiles_;
        if (allowance <= 0 && walker.staleness != Staleness::Lost)
            break;
        allowance -= walker.guide ? walker.guide->tileCount() : 1;
        walker.detours += walker.staleness == Staleness::Delayed ? 1 : 0;
        chosen.push_back(stale.back());
    }
    guide(throng, chosen, pool);
    return chosen;
}

void Guidance::noteCosts(Throng& throng) {
    for (Walker& walker : throng.walkers)
        mark(walker, Staleness::Distant);
}

void Guidance::noteGround(Throng& throng, std::size_t ground, std::span<const int> tiles, bool isLasting) {
    if (tiles.empty())
        return;
    // After a change this wide, it is quicker to take every guide as touched than to look.
    const bool isWide = tiles.size() > 256;
    std::vector<Cell> centres;
    for (const int tile : isWide ? tiles.first(0) : tiles)
        centres.push_back(
            {throng.lattice.cornerOf(tile).x + tileSide / 2, throng.lattice.cornerOf(tile).y + tileSide / 2});
    for (Walker& walker : throng.walkers) {
        if (walker.ground != ground || (walker.isHome() && walker.claim != Claim::Nearest))
            continue;
        walker.isResigned = false;
        if (isWide || walker.claim == Claim::Nearest)
            mark(walker, Staleness::Touched);
        if (isLasting)
            mark(walker, Staleness::Distant);
        for (const Cell centre : centres)
            if (stepsApart(centre, walker.cell) <= nearCells)
                mark(walker, Staleness::Near);
            else if (walker.guide && walker.guide->covers(centre))
                mark(walker, Staleness::Touched);
    }
}

void Guidance::noteSoftObstacle(Throng& throng, Vec2 obstacle) {
    if (throng.densityWeight == 0 || throng.reach == 0)
        return;
    const Cell centre = cellAt(obstacle, 1);
    for (Walker& walker : throng.walkers) {
        if (walker.isHome() || !walker.guide)
            continue;
        if (stepsApart(centre, walker.cell) <= throng.reach + nearCells)
            mark(walker, Staleness::Near);
        else if (throng.lattice.contains(centre) && walker.guide->at(centre) < walker.guide->at(walker.cell))
            mark(walker, Staleness::Distant);
    }
}

} // namespace waywright::detail::grid
