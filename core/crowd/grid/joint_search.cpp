#include "joint_search.h"

#include <waywright/base/sort.h>

#include <numeric>

namespace waywright::detail::grid {
namespace {

std::uint64_t hashOf(std::span<const CellIndex> configuration) {
    std::uint64_t hash = 0;
    for (const CellIndex cell : configuration)
        hash = (std::rotl(hash, 23) ^ static_cast<std::uint64_t>(cell)) * 0x9e3779b97f4a7c15U;
    return hash >> 16U;
}

/// Moves the members that have yet to arrive to the front, so that those longest away have the highest priority.
void prioritiseUnarrived(std::span<std::uint16_t> order, const Deadlock& deadlock,
                         std::span<const CellIndex> configuration) {
    auto front = order.begin();
    for (auto place = order.begin(); place != order.end(); ++place)
        if (const Deadlock::Member& member = deadlock.members()[*place];
            member.mustArrive && configuration[*place] != member.target)
            std::rotate(front++, place, place + 1);
}

/// A long search is rare, so its memory is freed.
template <class T>
void clearAfterSearch(PooledVector<T>& list) {
    constexpr std::size_t maxKeptBytes = 1 << 20;
    list.clear();
    if (list.capacity() * sizeof(T) > maxKeptBytes)
        list.shrink_to_fit();
}

} // namespace

JointSearch::JointSearch(const GridLayout& layout)
    : pibt_(layout), occupants_(layout, noAgent), localIndices_(layout) {}

JointSearch::Outcome JointSearch::solve(const Deadlock& deadlock, std::int64_t maxWork) {
    deadlock_ = &deadlock;
    size_ = deadlock.members().size();
    random_ = Random(deadlock.crowd().seed ^ static_cast<std::uint64_t>(deadlock.crowd().step));
    for (int local = 0; local < std::ssize(deadlock.cells()); ++local)
        localIndices_.edit(deadlock.cells()[local]) = local;
    next_.clear();
    for (const Deadlock::Member& member : deadlock.members())
        next_.push_back(member.start);
    table_.assign(256, -1);

    Outcome outcome;
    bool isFound = false;
    for (PooledVector<int> stack{nodeAfter(-1)}; outcome.work < maxWork;) {
        if (stack.empty()) {
            outcome.isImpossible = !isFound;
            break;
        }
        const int node = stack.back();
        if (!isFound && isSolved(node)) {
            isFound = true;
            // Searching on for a while finds shorter solutions.
            maxWork = std::min(maxWork, 2 * outcome.work + 10000);
        }
        if (nodes_[node].fixed > std::ssize(deadlock.members())) {
            stack.pop_back();
            continue;
        }
        outcome.work += std::ssize(deadlock.members()) + 2;
        if (!propose(node))
            continue;
        const int reached = nodeAfter(node);
        if (reached == node)
            continue;
        if (std::exchange(nodes_[reached].lastFrom, node) != node)
            edges_.emplace_back(node, reached);
        if (nodes_[reached].fixed <= std::ssize(deadlock.members()))
            stack.push_back(reached);
    }
    if (isFound)
        outcome.configurations = shortestKnownPath();
    clearAfterSearch(nodes_);
    clearAfterSearch(cells_);
    clearAfterSearch(orders_);
    clearAfterSearch(table_);
    clearAfterSearch(edges_);
    return outcome;
}

Scores JointSearch::scoresOf(AgentIndex member, AgentIndex /*instigator*/) const {
    const CellIndex cell = now_[member];
    const std::uint64_t noise = random_.next();
    Scores scores;
    scores.fill(unreached);
    // Scores are spread out, so that PIBT's penalties for blocking moves only break ties.
    constexpr float spread = 4;
    const auto scoreOf = [&](CellIndex to) { return maySwap(member) ? spread * costToGo(member, to) : 0; };
    scores[stay] = scoreOf(cell);
    forEachExit(exitsOf(member, cell), [&](int direction) {
        scores[direction] = scoreOf(GridLayout::step(cell, direction)) + lengthOf(direction) / 2 +
                            static_cast<float>(noise >> (8 * direction) & 0xffU) / 256;
    });
    return scores;
}

float JointSearch::costToGo(AgentIndex member, CellIndex cell) const {
    return deadlock_->stepsToTarget(member, localIndices_[cell]);
}

Exits JointSearch::exitsOf(AgentIndex member, CellIndex cell) const {
    return deadlock_->exitsOf(member, localIndices_[cell]);
}

bool JointSearch::isSolved(int node) const {
    return std::ranges::equal(
        deadlock_->members(), configurationOf(node),
        [](const Deadlock::Member& member, CellIndex cell) { return !member.mustArrive || cell == member.target; });
}

bool JointSearch::propose(int node) {
    now_.assign(configurationOf(node).begin(), configurationOf(node).end());
    for (std::size_t member = 0; member < size_; ++member)
        occupants_.edit(now_[member]) = static_cast<AgentIndex>(member);
    pibt_.begin(*this, now_, occupants_);
    const bool isLegal =
        forceCombination(node) && std::ranges::all_of(orderOf(node), [&](int member) { return pibt_.decide(member); });
    for (std::size_t member = 0; member < size_; ++member) {
        occupants_.edit(now_[member]) = noAgent;
        next_[member] = GridLayout::step(now_[member], pibt_.moveOf(static_cast<AgentIndex>(member)));
    }
    return isLegal;
}

bool JointSearch::forceCombination(int node) {
    Node& tried = nodes_[node];
    // The combination is a number with a digit for each fixed member.
    std::uint64_t digits = tried.combination++;
    std::uint64_t shuffle = tried.hash;
    std::uint64_t combinations = 1;
    bool isLegal = true;
    for (const int member : orderOf(node).first(tried.fixed)) {
        Exits moves = exitsOf(member, now_[member]) | 1U << stay;
        const unsigned count = std::popcount(moves);
        for (std::uint64_t skipped = (digits + shuffle) % count; skipped > 0; --skipped)
            moves &= moves - 1;
        isLegal = isLegal && pibt_.force(member, std::countr_zero(moves));
        digits /= count;
        shuffle /= count;
        combinations *= count;
    }
    if (tried.combination == combinations) {
        tried.combination = 0;
        ++tried.fixed;
    }
    return isLegal;
}

int JointSearch::nodeAfter(int parent) {
    const std::uint64_t hash = hashOf(next_);
    int& slot = slotFor(hash, next_);
    if (slot >= 0)
        return slot;
    const int node = slot = static_cast<int>(nodes_.size());
    nodes_.push_back({hash});
    cells_.insert(cells_.end(), next_.begin(), next_.end());
    orders_.resize(cells_.size());
    const auto order = std::span(orders_).last(size_);
    if (parent < 0)
        std::iota(order.begin(), order.end(), 0);
    else
        std::ranges::copy(orderOf(parent), order.begin());
    prioritiseUnarrived(order, *deadlock_, next_);

    if (2 * nodes_.size() > table_.size()) {
        table_.assign(4 * table_.size(), -1);
        for (int known = 0; known <= node; ++known)
            slotFor(nodes_[known].hash, configurationOf(known)) = known;
    }
    return node;
}

int& JointSearch::slotFor(std::uint64_t hash, std::span<const CellIndex> configuration) {
    for (std::size_t local = hash;; ++local) {
        int& slot = table_[local & (table_.size() - 1)];
        if (slot < 0 || (nodes_[slot].hash == hash && std::ranges::equal(configurationOf(slot), configuration)))
            return slot;
    }
}

Configurations JointSearch::shortestKnownPath() const {
    auto edges = edges_;
    detail::sort(edges);
    PooledVector<int> parents(nodes_.size(), -1);
    PooledVector<int> reached{0};
    parents[0] = 0;
    std::size_t done = 0;
    for (; !isSolved(reached[done]); ++done) {
        const int node = reached[done];
        for (auto edge = std::ranges::lower_bound(edges, std::pair{node, 0});
             edge != edges.end() && edge->first == node; ++edge)
            if (parents[edge->second] < 0) {
                parents[edge->second] = node;
                reached.push_back(edge->second);
            }
    }
    Configurations configurations;
    for (int node = reached[done];; node = parents[node]) {
        configurations.emplace_back(configurationOf(node).begin(), configurationOf(node).end());
        if (node == 0)
            break;
    }
    std::ranges::reverse(configurations);
    return configurations;
}

} // namespace waywright::detail::grid
