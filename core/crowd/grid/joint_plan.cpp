#include "grid/joint_plan.h"

namespace waywright::detail::grid {
namespace {

/// Keeps a member in a cell that it would leave and return to before any other member needs it.
void dropExcursions(Configurations& configurations) {
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
        PooledHashMap<CellIndex, std::pair<std::size_t, std::size_t>> lastVisits; // The member and the step.
        for (std::size_t step = 0; step < configurations.size(); ++step)
            for (std::size_t member = 0; member < configurations[step].size(); ++member) {
                const CellIndex cell = configurations[step][member];
                auto& [visitor, when] = lastVisits.try_emplace(cell, member, step).first->second;
                // An excursion that was dropped earlier may have included that visit.
                if (visitor == member && configurations[when][member] == cell)
                    for (std::size_t away = when + 1; away < step; ++away)
                        hasChanged = std::exchange(configurations[away][member], cell) != cell || hasChanged;
                visitor = member;
                when = step;
            }
    }
    configurations.erase(std::unique(configurations.begin(), configurations.end()), configurations.end());
}

} // namespace

JointPlan::JointPlan(const Deadlock& deadlock, Configurations configurations)
    : lead_(deadlock.members().front().agentIndex) {
    dropExcursions(configurations);
    Configurations ofMovers(configurations.size());
    for (std::size_t member = 0; member < deadlock.members().size(); ++member) {
        const auto isAtStart = [&](const auto& configuration) {
            return configuration[member] == configurations.front()[member];
        };
        if (std::ranges::all_of(configurations, isAtStart))
            continue;
        for (std::size_t step = 0; step < configurations.size(); ++step)
            ofMovers[step].push_back(configurations[step][member]);
        agents_.push_back(deadlock.members()[member].agentIndex);
    }
    setScript(std::move(ofMovers));
}

void JointPlan::setScript(Configurations configurations) {
    PooledMap<CellIndex, Use> uses;
    for (std::size_t step = 0; step < configurations.size(); ++step)
        for (std::size_t member = 0; member < agents_.size(); ++member)
            uses[configurations[step][member]] = {configurations[step][member], step, member};
    Script script{std::move(configurations)};
    for (const auto& [cell, use] : uses)
        script.uses.push_back(use);
    script_ = makePooled<Script>(std::move(script));
}

bool JointPlan::isPossible(const CrowdState& crowd) const {
    const CellArray<AgentIndex>& occupants = crowd.occupancy().occupants;
    for (std::size_t member = 0; member < agents_.size(); ++member) {
        const SolverAgent& agent = crowd.agents[agents_[member]];
        const Exits moves = crowd.navGridOf(agent).exits(agent.index) | 1U << stay;
        if (agent.presence == Presence::HasLeft || agent.index != script_->configurations[done_][member] ||
            (moves >> nextMove(member) & 1U) == 0)
            return false;
    }
    return std::ranges::all_of(script_->uses, [&](const Use& use) {
        const AgentIndex occupant = occupants[use.cell];
        return use.lastStep <= done_ || occupant == noAgent || std::ranges::find(agents_, occupant) != agents_.end();
    });
}

bool JointPlan::overlaps(const Deadlock& deadlock) const {
    return std::ranges::any_of(script_->uses,
                               [&](const Use& use) { return use.lastStep >= done_ && deadlock.contains(use.cell); });
}

void JointPlan::followPath(AgentIndex agentIndex, FunctionRef<bool(Cell)> visit) const {
    const auto member = std::ranges::find(agents_, agentIndex) - agents_.begin();
    for (const auto& configuration : std::span(script_->configurations).subspan(done_))
        if (!visit(GridLayout::cellOf(configuration[member])))
            return;
}

void JointPlan::force(Pibt& pibt) const {
    for (std::size_t member = 0; member < agents_.size(); ++member)
        pibt.force(agents_[member], nextMove(member));
}

void JointPlan::advance(Pibt& pibt) {
    ++done_;
    for (const Use& use : script_->uses)
        if (use.lastStep > done_)
            pibt.reserve(use.cell, agents_[use.member]);
}

bool JointPlan::renumber(const Renumbering& renumbering) {
    const std::size_t members = agents_.size();
    lead_ = renumbering(lead_);
    renumbering.applyTo(agents_);
    return lead_ != noAgent && agents_.size() == members;
}

int JointPlan::nextMove(std::size_t member) const {
    assert(!isOver());
    return directionBetween(GridLayout::cellOf(script_->configurations[done_][member]),
                            GridLayout::cellOf(script_->configurations[done_ + 1][member]));
}

} // namespace waywright::detail::grid
