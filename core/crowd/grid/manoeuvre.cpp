#include "manoeuvre.h"

#include <map>

namespace waywright::detail::grid {
namespace {

/// Keeps a member in a cell that it would leave and come back to before anyone else needs it.
void dropExcursions(Formations& formations) {
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
        std::unordered_map<Index, std::pair<std::size_t, std::size_t>> lastVisits; // By which member, and when.
        for (std::size_t step = 0; step < formations.size(); ++step)
            for (std::size_t member = 0; member < formations[step].size(); ++member) {
                const Index cell = formations[step][member];
                auto& [visitor, when] = lastVisits.try_emplace(cell, member, step).first->second;
                // An excursion dropped earlier may have taken that visit with it.
                if (visitor == member && formations[when][member] == cell)
                    for (std::size_t away = when + 1; away < step; ++away)
                        hasChanged = std::exchange(formations[away][member], cell) != cell || hasChanged;
                visitor = member;
                when = step;
            }
    }
    formations.erase(std::unique(formations.begin(), formations.end()), formations.end());
}

} // namespace

Manoeuvre::Manoeuvre(const Knot& knot, Formations formations) : lead_(knot.members().front().agent) {
    dropExcursions(formations);
    Script script{Formations(formations.size())};
    std::map<Index, Use> uses;
    for (std::size_t member = 0; member < knot.members().size(); ++member) {
        const auto isAtStart = [&](const auto& formation) { return formation[member] == formations.front()[member]; };
        if (std::ranges::all_of(formations, isAtStart))
            continue;
        for (std::size_t step = 0; step < formations.size(); ++step) {
            const Index cell = formations[step][member];
            script.formations[step].push_back(cell);
            if (Use& use = uses[cell]; step >= use.lastStep)
                use = {cell, step, agents_.size()};
        }
        agents_.push_back(knot.members()[member].agent);
    }
    for (const auto& [cell, use] : uses)
        script.uses.push_back(use);
    script_ = std::make_shared<const Script>(std::move(script));
}

bool Manoeuvre::isPossible(const Throng& throng) const {
    const std::vector<AgentIndex>& occupants = throng.presence().occupants;
    for (std::size_t member = 0; member < agents_.size(); ++member) {
        const Walker& walker = throng.walkers[agents_[member]];
        const Exits moves = throng.groundOf(walker).exits(walker.index) | 1U << stay;
        if (walker.index != script_->formations[done_][member] || (moves >> nextMove(throng.lattice, member) & 1U) == 0)
            return false;
    }
    return std::ranges::all_of(script_->uses, [&](const Use& use) {
        const AgentIndex occupant = occupants[use.cell];
        return use.lastStep <= done_ || occupant == nobody || std::ranges::find(agents_, occupant) != agents_.end();
    });
}

bool Manoeuvre::overlaps(const Knot& knot) const {
    return std::ranges::any_of(script_->uses,
                               [&](const Use& use) { return use.lastStep >= done_ && knot.contains(use.cell); });
}

std::vector<Index> Manoeuvre::wayOf(AgentIndex agent) const {
    std::vector<Index> way;
    if (const auto member = std::ranges::find(agents_, agent); member != agents_.end())
        for (const auto& formation : std::span(script_->formations).subspan(done_))
            way.push_back(formation[member - agents_.begin()]);
    return way;
}

void Manoeuvre::force(const Throng& throng, Pibt& pibt) const {
    for (std::size_t member = 0; member < agents_.size(); ++member)
        pibt.force(agents_[member], nextMove(throng.lattice, member));
}

void Manoeuvre::advance(Pibt& pibt) {
    ++done_;
    for (const Use& use : script_->uses)
        if (use.lastStep > done_)
            pibt.reserve(use.cell, agents_[use.member]);
}

bool Manoeuvre::survivesRemoval(AgentIndex agent) {
    if (agent == lead_ || std::ranges::find(agents_, agent) != agents_.end())
        return false;
    lead_ -= lead_ > agent ? 1 : 0;
    for (AgentIndex& member : agents_)
        member -= member > agent ? 1 : 0;
    return true;
}

int Manoeuvre::nextMove(const Lattice& lattice, std::size_t member) const {
    return directionBetween(lattice.cellOf(script_->formations[done_][member]),
                            lattice.cellOf(script_->formations[done_ + 1][member]));
}

} // namespace waywright::detail::grid
