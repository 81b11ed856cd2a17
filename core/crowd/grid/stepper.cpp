#include "stepper.h"

namespace waywright::detail::grid {
namespace {

class ThrongMovers final : public Movers {
public:
    ThrongMovers(const Throng& throng, std::span<const Weighing> weighings) : throng_(throng), weighings_(weighings) {}

    Scores scoresOf(AgentIndex agent, bool isPushed) const override {
        const bool isWeighed =
            !throng_.walkers[agent].isHome() && !(isPushed && weighings_[agent].deferredTo != nobody);
        return isWeighed ? weighings_[agent].scores : weigh(throng_, agent, true).scores;
    }
    float costOn(AgentIndex agent, Index cell) const override {
        return throng_.costOnFrom(throng_.walkers[agent], throng_.lattice.cellOf(cell));
    }
    Exits exitsOf(AgentIndex agent, Index cell) const override { return groundOf(agent).exits(cell); }
    const Ground& groundOf(AgentIndex agent) const override { return throng_.groundOf(throng_.walkers[agent]); }
    bool maySwap(AgentIndex agent) const override {
        return !throng_.walkers[agent].isYielding && !throng_.walkers[agent].isQueuing;
    }

private:
    const Throng& throng_;
    std::span<const Weighing> weighings_;
};

/// Whether a neighbour has come as near to an unreachable goal as it will.
bool isBesideCutOff(const Throng& throng, const Walker& walker) {
    for (int direction = 0; direction < stay; ++direction)
        if (const AgentIndex other = throng.presence().occupants[throng.lattice.step(walker.index, direction)];
            other != nobody && throng.walkers[other].claim == Claim::Nearest && throng.walkers[other].isHome())
            return true;
    return false;
}

/// Keeps the score for a walker that has its move but is still in its old cell.
void scoreMove(const Throng& throng, Walker& walker, const Weighing& weighing) {
    constexpr std::int32_t longest = 1 << 30;
    const auto count = [](std::int32_t& steps) { steps = steps + (steps < longest ? 1 : 0); };
    count(walker.sinceRecord);
    walker.isAdvancing = false;
    if (walker.move == stay && walker.isHome()) {
        walker.waited = 0;
        // Rest wipes out less than absence adds, so agents that take turns at one spot are found out.
        if (throng.step % 4 == 0 && walker.stalled > 0)
            --walker.stalled;
        return;
    }
    if (walker.move == stay) {
        count(walker.waited);
    } else {
        const Cell next = beside(walker.cell, walker.move);
        const StampField& density = throng.presence().density;
        walker.enteredDensity = density.at(next) - density.ownShare(walker.move);
        walker.heading = walker.move;
        walker.waited = 0;
        const bool isWeighed = walker.guide && !walker.isHome();
        const float cost = isWeighed ? weighing.onward[walker.move] : throng.costOnFrom(walker, next);
        walker.isAdvancing = cost < (isWeighed ? weighing.onward[stay] : throng.costOnFrom(walker, walker.cell));
        if (walker.guide && cost < walker.record) {
            walker.record = cost;
            walker.recordCell = next;
            walker.sinceRecord = walker.stalled = 0;
            walker.isYielding = false;
            walker.searchAt = 0;
            return;
        }
    }
    if (!walker.isQueuing) {
        count(walker.stalled);
        if (!walker.isAdvancing && !walker.isYielding)
            count(walker.delay);
    }
}

} // namespace

std::vector<AgentIndex> Stepper::step(Throng& throng, ThreadPool& pool) {
    std::vector<AgentIndex> guided = chooseMoves(throng, pool);
    carryOut(throng, pool);
    return guided;
}

std::vector<AgentIndex> Stepper::chooseMoves(Throng& throng, ThreadPool& pool) {
    ++throng.step;
    std::vector<AgentIndex> guided = guidance.refresh(throng, pool);
    const std::vector<AgentIndex> lost = weighAll(throng, pool);
    guidance.guide(throng, lost, pool);
    for (const AgentIndex agent : lost)
        scratchFor(throng).weighings[agent] = weigh(throng, agent, false);
    guided.insert(guided.end(), lost.begin(), lost.end());

    reorder(throng);
    untangle(throng);
    decide(throng);
    return guided;
}

AgentIndex Stepper::blockerOf(const Throng& throng, AgentIndex agent) const {
    const Scratch& scratch = scratchFor(throng);
    const AgentIndex deferredTo = scratch.weighings[agent].deferredTo;
    return deferredTo != nobody ? deferredTo : scratch.pibt.blockerOf(agent);
}

void Stepper::enlist(Throng& throng, std::span<const AgentIndex> agents) {
    const std::size_t known = order_.size();
    for (const AgentIndex agent : agents)
        if (!std::exchange(throng.walkers[agent].isListed, true))
            order_.push_back(agent);
    std::stable_sort(order_.begin() + static_cast<std::ptrdiff_t>(known), order_.end(),
                     [&](AgentIndex one, AgentIndex other) {
                         return throng.walkers[one].routeLeft().size() > throng.walkers[other].routeLeft().size();
                     });
}

void Stepper::remove(AgentIndex agent) {
    std::erase(order_, agent);
    for (AgentIndex& other : order_)
        other -= other > agent ? 1 : 0;
    untangler.remove(agent);
}

void Stepper::reset() {
    scratch_.forget();
    untangler.reset();
}

Stepper::Scratch& Stepper::scratchFor(const Throng& throng) const {
    return scratch_.get([&] { return Scratch{Pibt(throng.lattice)}; });
}

std::vector<AgentIndex> Stepper::weighAll(Throng& throng, ThreadPool& pool) const {
    Scratch& scratch = scratchFor(throng);
    scratch.cells.resize(throng.walkers.size());
    scratch.weighings.resize(throng.walkers.size());
    pool.forEach(throng.walkers.size(), agentsInPiece, [&](std::size_t first, std::size_t last, std::size_t) {
        for (std::size_t agent = first; agent < last; ++agent) {
            if (constexpr std::size_t batch = 32; agent % batch == 0)
                prefetchFor(throng, std::span(throng.walkers).subspan(agent, std::min(batch, last - agent)));
            scratch.cells[agent] = throng.walkers[agent].index;
            scratch.weighings[agent] = throng.walkers[agent].isHome()
                                           ? Weighing{.hasHeadway = true}
                                           : weigh(throng, static_cast<AgentIndex>(agent), false);
        }
    });
    std::vector<AgentIndex> lost;
    for (AgentIndex agent = 0; agent < throng.size(); ++agent)
        if (!scratch.weighings[agent].hasHeadway)
            lost.push_back(agent);
    return lost;
}

void Stepper::reorder(Throng& throng) {
    std::erase_if(order_, [&](AgentIndex agent) {
        Walker& walker = throng.walkers[agent];
        walker.isListed = !walker.isHome();
        return !walker.isListed;
    });
    const std::vector<Weighing>& weighings = scratchFor(throng).weighings;
    for (AgentIndex agent = 0; agent < throng.size(); ++agent) {
        Walker& walker = throng.walkers[agent];
        walker.isQueuing = weighings[agent].isQueuing;
        if (!walker.isHome() && !std::exchange(walker.isListed, true))
            order_.push_back(agent);
    }
}

void Stepper::untangle(Throng& throng) {
    std::vector<AgentIndex> stalled;
    for (const AgentIndex agent : order_) {
        Walker& walker = throng.walkers[agent];
        const bool isStalled = Untangler::isStalled(throng, walker);
        if (walker.claim == Claim::Nearest && (isStalled || walker.isQueuing) && isBesideCutOff(throng, walker))
            walker.isResigned = true;
        // One with no goal to seek does not insist on its old place.
        if (!walker.seeksGoal() && (isStalled || walker.isQueuing))
            throng.settle(walker);
        else if (isStalled)
            stalled.push_back(agent);
    }
    untangler.search(throng, stalled);
}

void Stepper::decide(Throng& throng) {
    Scratch& scratch = scratchFor(throng);
    const ThrongMovers movers(throng, scratch.weighings);
    scratch.pibt.begin(movers, scratch.cells, throng.presence().occupants);
    untangler.direct(throng, scratch.pibt);
    std::vector<AgentIndex> deferring;
    for (const AgentIndex agent : order_)
        if (!movers.maySwap(agent))
            deferring.push_back(agent);
        else if (!throng.walkers[agent].isHome())
            scratch.pibt.decide(agent);
    for (const AgentIndex agent : deferring)
        scratch.pibt.decide(agent);
}

void Stepper::carryOut(Throng& throng, ThreadPool& pool) const {
    constexpr int stepsToStand = 2;
    constexpr int stepsBetweenTrims = 8;
    const Scratch& scratch = scratchFor(throng);
    pool.forEach(throng.walkers.size(), agentsInPiece, [&](std::size_t first, std::size_t last, std::size_t) {
        for (std::size_t agent = first; agent < last; ++agent) {
            throng.walkers[agent].move = static_cast<std::uint8_t>(scratch.pibt.moveOf(static_cast<AgentIndex>(agent)));
            scoreMove(throng, throng.walkers[agent], scratch.weighings[agent]);
        }
    });
    for (AgentIndex agent = 0; agent < throng.size(); ++agent) {
        Walker& walker = throng.walkers[agent];
        if (walker.move != stay) {
            throng.shift(agent, walker.move);
            if ((throng.step + agent) % stepsBetweenTrims == 0 || walker.isHome())
                throng.trimRoute(walker);
        }
        throng.setStanding(walker, walker.isHome() || walker.waited >= stepsToStand);
    }
}

} // namespace waywright::detail::grid
