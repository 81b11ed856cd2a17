#include "mesh/slot_search.h"

#include <waywright/base/sort.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace waywright::detail::mesh {
namespace {

constexpr std::uint32_t nobody = 0xffffffff;
constexpr std::uint32_t undecidedSlot = 0xfffffffe;

/// An agent, and the slot that it must go to.
using FixedMove = std::pair<std::uint32_t, std::uint32_t>;

/// Makes the next configuration by priority inheritance with backtracking. An agent that cannot pass another in a
/// passage backs off to a junction and draws the other after it.
class StepMaker {
public:
    StepMaker(std::span<const SlotTask> tasks, Random random)
        : tasks_(tasks), random_(random), occupants_(tasks.front().links->size(), nobody), takers_(occupants_) {
        for (const SlotTask& task : tasks) {
            PooledVector<std::uint32_t>& steps =
                stepsToGo_.emplace_back(occupants_.size(), task.target == offSlots ? 0 : nobody);
            PooledVector<std::uint32_t> reached(task.target == offSlots ? 0 : 1, task.target);
            for (std::size_t next = 0; next < reached.size(); ++next) {
                steps[task.target] = 0;
                for (const std::uint32_t slot : (*task.links)[reached[next]])
                    if (steps[slot] == nobody) {
                        steps[slot] = steps[reached[next]] + 1;
                        reached.push_back(slot);
                    }
            }
            // A target that it cannot reach is no concern of this search.
            if (steps[task.start] == nobody)
                std::ranges::fill(steps, 0);
        }
    }

    std::uint32_t stepsToGo(std::uint32_t agent, std::uint32_t slot) const {
        return slot == offSlots ? 0 : stepsToGo_[agent][slot];
    }

    PooledVector<std::uint32_t> optionsOf(std::uint32_t agent, std::uint32_t slot) {
        if (isGone(agent, slot))
            return {offSlots};
        PooledVector<std::uint32_t> options = (*tasks_[agent].links)[slot];
        for (std::size_t index = options.size(); index > 1; --index)
            std::swap(options[index - 1], options[random_.below(static_cast<int>(index))]);
        options.insert(options.begin(), slot);
        return options;
    }

    /// Returns an empty configuration if the fixed moves allow none.
    Configuration step(const Configuration& from, std::span<const std::uint32_t> order,
                       std::span<const FixedMove> fixed) {
        from_ = &from;
        to_.assign(from.size(), undecidedSlot);
        for (std::uint32_t agent = 0; agent < from.size(); ++agent)
            if (isGone(agent, from[agent]))
                to_[agent] = offSlots;
            else
                occupants_[from[agent]] = agent;
        const auto fixes = [&](const FixedMove& move) {
            return move.second == offSlots || take(move.first, move.second);
        };
        const auto decides = [&](std::uint32_t agent) { return to_[agent] != undecidedSlot || choose(agent); };
        const bool isMade = std::ranges::all_of(fixed, fixes) && std::ranges::all_of(order, decides);
        for (std::uint32_t agent = 0; agent < from.size(); ++agent)
            for (const std::uint32_t slot : {from[agent], to_[agent]})
                if (slot < occupants_.size())
                    occupants_[slot] = takers_[slot] = nobody;
        return isMade ? to_ : Configuration();
    }

private:
    bool isGone(std::uint32_t agent, std::uint32_t slot) const {
        return slot == offSlots || (tasks_[agent].leaves && slot == tasks_[agent].target);
    }

    bool take(std::uint32_t agent, std::uint32_t slot) {
        if (takers_[slot] != nobody)
            return false;
        // Agents in a ring would each wait for the next to leave.
        for (std::uint32_t ahead = occupants_[slot];
             ahead != nobody && ahead != agent && to_[ahead] != undecidedSlot;) {
            if (to_[ahead] == (*from_)[agent])
                return false;
            ahead = occupants_[to_[ahead]];
        }
        takers_[to_[agent] = slot] = agent;
        return true;
    }

    bool choose(std::uint32_t agent) {
        const std::uint32_t here = (*from_)[agent];
        PooledVector<std::uint32_t> options = optionsOf(agent, here);
        stableSortBy(options, [&](std::uint32_t slot) {
            return std::pair(stepsToGo(agent, slot), slot != here && occupants_[slot] != nobody);
        });
        const std::uint32_t partner = swapPartner(agent, options.front());
        if (partner != nobody)
            std::ranges::reverse(options);
        for (const std::uint32_t slot : options) {
            const std::uint32_t occupant = occupants_[slot];
            if (!take(agent, slot) ||
                (occupant != nobody && occupant != agent && to_[occupant] == undecidedSlot && !choose(occupant)))
                continue;
            if (partner != nobody && slot == options.front() && to_[partner] == undecidedSlot &&
                std::ranges::count((*tasks_[partner].links)[(*from_)[partner]], here) > 0)
                take(partner, here);
            return true;
        }
        takers_[to_[agent] = here] = agent;
        return false;
    }

    /// Counts the ways on from `ahead`. If there is just one, it moves both slots along it.
    int followPassage(std::uint32_t agent, std::uint32_t& behind, std::uint32_t& ahead) const {
        const SlotLinks& links = *tasks_[agent].links;
        int ways = 0;
        std::uint32_t next = ahead;
        for (const std::uint32_t slot : links[ahead]) {
            const std::uint32_t occupant = occupants_[slot];
            const bool isFilled = links[slot].size() == 1 && occupant != nobody && stepsToGo(occupant, slot) == 0;
            if (slot != behind && !isFilled) {
                ++ways;
                next = slot;
            }
        }
        if (ways == 1)
            behind = std::exchange(ahead, next);
        return ways;
    }

    /// Whether pushing the other on would only end with the two the wrong way round.
    bool mustSwap(std::uint32_t pusher, std::uint32_t pushed, std::uint32_t behind, std::uint32_t ahead) const {
        while (stepsToGo(pusher, ahead) < stepsToGo(pusher, behind)) {
            const int ways = followPassage(pusher, behind, ahead);
            if (ways > 1)
                return false;
            if (ways == 0)
                break;
        }
        const bool staysThere = stepsToGo(pusher, behind) == 0 && !tasks_[pusher].leaves;
        if (stepsToGo(pusher, ahead) < stepsToGo(pusher, behind))
            return stepsToGo(pushed, behind) <= stepsToGo(pushed, ahead);
        return staysThere && stepsToGo(pushed, behind) < stepsToGo(pushed, ahead);
    }

    bool hasJunction(std::uint32_t agent, std::uint32_t behind, std::uint32_t ahead) const {
        int ways = 1;
        for (std::size_t steps = 0; ways == 1 && steps < occupants_.size(); ++steps)
            ways = followPassage(agent, behind, ahead);
        return ways > 1;
    }

    /// The agent that this one must lead out of a passage before it can go to `wanted`, if any.
    std::uint32_t swapPartner(std::uint32_t agent, std::uint32_t wanted) const {
        const std::uint32_t here = (*from_)[agent];
        if (wanted == here)
            return nobody;
        const std::uint32_t ahead = occupants_[wanted];
        if (ahead != nobody && to_[ahead] == undecidedSlot && mustSwap(agent, ahead, here, wanted) &&
            hasJunction(agent, wanted, here))
            return ahead;
        // At the junction it steps aside, so that the one that it has led out can go in first.
        for (const std::uint32_t slot : (*tasks_[agent].links)[here])
            if (const std::uint32_t other = occupants_[slot];
                other != nobody && slot != wanted && stepsToGo(other, wanted) < stepsToGo(other, here) &&
                mustSwap(other, agent, here, wanted) && hasJunction(agent, wanted, here))
                return other;
        return nobody;
    }

    std::span<const SlotTask> tasks_;
    Random random_;
    PooledVector<PooledVector<std::uint32_t>> stepsToGo_; ///< By agent, then slot.
    PooledVector<std::uint32_t> occupants_;
    PooledVector<std::uint32_t> takers_;
    const Configuration* from_ = nullptr;
    Configuration to_;
};

/// A configuration that the search has reached. Its successors are made one at a time, by fixing more and more moves.
struct SearchNode {
    const Configuration* slots = nullptr;
    const SearchNode* parent = nullptr;
    PooledVector<double> priorities;
    PooledVector<std::uint32_t> order;
    PooledVector<PooledVector<FixedMove>> choices{{}};
    std::size_t tried = 0;
};

} // namespace

PooledVector<Configuration> searchSlots(std::span<const SlotTask> tasks, std::size_t maxSteps, Random random) {
    StepMaker maker(tasks, Random(random.next()));
    PooledMap<Configuration, SearchNode> nodes;
    const auto reach = [&](const Configuration& slots, const SearchNode* parent) {
        const auto [entry, isNew] = nodes.try_emplace(slots);
        SearchNode& node = entry->second;
        if (!isNew)
            return &node;
        node.slots = &entry->first;
        node.parent = parent;
        // An agent gains priority with each step that it is away from its target.
        for (std::uint32_t agent = 0; agent < slots.size(); ++agent) {
            const double before = parent ? parent->priorities[agent] : random.unit();
            node.priorities.push_back(maker.stepsToGo(agent, slots[agent]) > 0 ? before + 1
                                                                               : before - static_cast<int>(before));
            node.order.push_back(agent);
        }
        sortBy(node.order, [&](std::uint32_t agent) { return std::pair(-node.priorities[agent], agent); });
        return &node;
    };
    Configuration starts;
    std::ranges::transform(tasks, std::back_inserter(starts), &SlotTask::start);
    PooledVector<SearchNode*> open{reach(starts, nullptr)};
    for (std::size_t steps = 0; !open.empty() && steps < maxSteps; ++steps) {
        SearchNode& node = *open.back();
        if (node.priorities[node.order.front()] < 1) {
            PooledVector<Configuration> plan;
            for (const SearchNode* step = &node; step; step = step->parent)
                plan.push_back(*step->slots);
            std::ranges::reverse(plan);
            return plan;
        }
        if (node.tried == node.choices.size()) {
            open.pop_back();
            continue;
        }
        const PooledVector<FixedMove> fixed = std::move(node.choices[node.tried++]);
        if (fixed.size() < tasks.size()) {
            const std::uint32_t agent = node.order[fixed.size()];
            for (const std::uint32_t slot : maker.optionsOf(agent, (*node.slots)[agent]))
                node.choices.emplace_back(fixed).emplace_back(agent, slot);
        }
        if (const Configuration next = maker.step(*node.slots, node.order, fixed); !next.empty())
            if (SearchNode* const reached = reach(next, &node); reached != &node)
                open.push_back(reached);
    }
    return {};
}

} // namespace waywright::detail::mesh
