#include "untangler.h"

namespace waywright::detail::grid {
namespace {

constexpr int stepsToStall = 12;
/// While others nearby set records, a stalled agent is only in a slow queue, unless it has been for this long.
constexpr int longStall = 256;
constexpr std::int64_t workPerStep = 20000;
/// Each level doubles the size of the knot and the work allowed.
constexpr int topLevel = 10;
/// An agent whose search fails at this level stops pushing.
constexpr int yieldingLevel = 3;
constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

Knot knotAt(const Throng& throng, AgentIndex agent, int level) {
    return {throng, agent, std::size_t{24} << level, std::size_t{24} << std::min(level, 3)};
}

bool isFlowing(const Throng& throng, const Knot& knot) {
    return std::ranges::any_of(knot.members(), [&](const Knot::Member& member) {
        return throng.walkers[member.agent].sinceRecord < stepsToStall / 2;
    });
}

} // namespace

bool Untangler::isStalled(const Throng& throng, const Walker& walker) {
    return walker.stalled >= stepsToStall && throng.step >= walker.searchAt && !walker.isAdvancing &&
           !walker.isHome() && !walker.isQueuing && walker.guide;
}

void Untangler::search(Throng& throng, std::span<const AgentIndex> stalled) {
    constexpr std::size_t mostLooks = 8;
    if (std::exchange(hasHope_, false))
        for (Walker& walker : throng.walkers)
            if (walker.searchAt == never)
                walker.searchAt = throng.step + (std::int64_t{2} << walker.searchLevel);
    debt_ = std::max<std::int64_t>(debt_ - workPerStep, 0);
    for (const AgentIndex agent : stalled.first(std::min(stalled.size(), mostLooks))) {
        if (debt_ >= workPerStep)
            return;
        Walker& walker = throng.walkers[agent];
        walker.searchAt = throng.step + stepsToStall;
        if (walker.stalled >> walker.searchLevel >= longStall || !isFlowing(throng, knotAt(throng, agent, 0)))
            searchFor(throng, agent);
    }
}

void Untangler::searchFor(Throng& throng, AgentIndex agent) {
    Walker& walker = throng.walkers[agent];
    JointSearch& search = search_.get([&] { return JointSearch(throng.lattice); });
    for (;;) {
        const int level = walker.searchLevel;
        Knot knot = knotAt(throng, agent, level);
        debt_ += std::ssize(knot.cells());
        if (std::ranges::any_of(manoeuvres_, [&](const Manoeuvre& other) { return other.overlaps(knot); }))
            return;
        knot.setTargets();
        JointSearch::Outcome outcome = search.solve(knot, std::int64_t{8000} << level);
        debt_ += outcome.work + std::ssize(knot.cells()) * std::ssize(knot.members()) / 8;
        walker.searchLevel = std::min(level + 1, topLevel);
        if (!outcome.formations.empty()) {
            manoeuvres_.emplace_back(knot, std::move(outcome.formations));
            walker.isYielding = false;
            walker.stalled = 0;
            return;
        }
        if (outcome.isImpossible && knot.isClosed()) {
            walker.isYielding = true;
            walker.searchLevel = level;
            walker.searchAt = never;
            return;
        }
        if (debt_ >= workPerStep || level == topLevel) {
            walker.isYielding = level >= yieldingLevel;
            walker.searchAt = throng.step + (std::int64_t{2} << level);
            return;
        }
    }
}

void Untangler::direct(Throng& throng, Pibt& pibt) {
    std::erase_if(manoeuvres_, [&](const Manoeuvre& manoeuvre) {
        if (!manoeuvre.isOver())
            return !manoeuvre.isPossible(throng);
        // One with no goal stays where it was put, since going back could undo it all.
        for (const AgentIndex agent : manoeuvre.agents())
            if (Walker& walker = throng.walkers[agent]; !walker.hasGoal)
                throng.settle(walker);
        return true;
    });
    for (const Manoeuvre& manoeuvre : manoeuvres_) {
        manoeuvre.force(throng, pibt);
        for (const AgentIndex agent : manoeuvre.agents())
            throng.walkers[agent].stalled = 0;
    }
    for (Manoeuvre& manoeuvre : manoeuvres_)
        manoeuvre.advance(pibt);
}

void Untangler::forgetLead(AgentIndex agent) {
    std::erase_if(manoeuvres_, [&](const Manoeuvre& manoeuvre) { return manoeuvre.lead() == agent; });
}

void Untangler::remove(AgentIndex agent) {
    std::vector<Manoeuvre> kept;
    for (Manoeuvre& manoeuvre : manoeuvres_)
        if (manoeuvre.survivesRemoval(agent))
            kept.push_back(std::move(manoeuvre));
    manoeuvres_ = std::move(kept);
}

void Untangler::reset() {
    manoeuvres_.clear();
    search_.forget();
}

std::vector<Index> Untangler::wayOf(AgentIndex agent) const {
    for (const Manoeuvre& manoeuvre : manoeuvres_)
        if (std::vector<Index> way = manoeuvre.wayOf(agent); !way.empty())
            return way;
    return {};
}

} // namespace waywright::detail::grid
