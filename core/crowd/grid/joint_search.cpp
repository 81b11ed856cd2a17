#include "joint_search.h"

#include <numeric>

namespace waywright::detail::grid {
namespace {

std::uint64_t hashOf(std::span<const Index> formation) {
    std::uint64_t hash = 0;
    for (const Index cell : formation)
        hash = (std::rotl(hash, 23) ^ static_cast<std::uint64_t>(cell)) * 0x9e3779b97f4a7c15U;
    return hash >> 16U;
}

/// Moves those that are not yet where they must be to the front, so that the longest away come first.
void putLatecomersFirst(std::span<std::uint16_t> order, const Knot& knot, std::span<const Index> formation) {
    std::stable_partition(order.begin(), order.end(), [&](int member) {
        return knot.members()[member].mustArrive && formation[member] != knot.members()[member].target;
    });
}

} // namespace

JointSearch::JointSearch(const Lattice& lattice)
    : lattice_(lattice), pibt_(lattice), occupants_(lattice.size(), nobody), places_(lattice.size()) {}

JointSearch::Outcome JointSearch::solve(const Knot& knot, std::int64_t mostWork) {
    knot_ = &knot;
    size_ = knot.members().size();
    random_ = Random(knot.throng().seed ^ static_cast<std::uint64_t>(knot.throng().step));
    for (int place = 0; place < std::ssize(knot.cells()); ++place)
        places_[knot.cells()[place]] = place;
    next_.clear();
    for (const Knot::Member& member : knot.members())
        next_.push_back(member.start);
    table_.assign(256, -1);

    Outcome outcome;
    bool isFound = false;
    for (std::vector<int> stack{nodeAfter(-1)}; outcome.work < mostWork;) {
        if (stack.empty()) {
            outcome.isImpossible = !isFound;
            break;
        }
        const int node = stack.back();
        if (!isFound && isSolved(node)) {
            isFound = true;
            // Searching on for a while turns up short cuts.
            mostWork = std::min(mostWork, 2 * outcome.work + 10000);
        }
        if (nodes_[node].fixed > std::ssize(knot.members())) {
            stack.pop_back();
            continue;
        }
        outcome.work += std::ssize(knot.members()) + 2;
        if (!propose(node))
            continue;
        const int reached = nodeAfter(node);
        if (reached == node)
            continue;
        if (std::exchange(nodes_[reached].lastFrom, node) != node)
            edges_.emplace_back(node, reached);
        if (nodes_[reached].fixed <= std::ssize(knot.members()))
            stack.push_back(reached);
    }
    if (isFound)
        outcome.formations = shortestKnownWay();
    // A long search is rare, so its memory is given back.
    nodes_ = std::vector<Node>();
    cells_ = std::vector<Index>();
    orders_ = std::vector<std::uint16_t>();
    table_ = std::vector<int>();
    edges_ = std::vector<std::pair<int, int>>();
    return outcome;
}

Scores JointSearch::scoresOf(AgentIndex member, bool /*isPushed*/) const {
    const Index cell = now_[member];
    const std::uint64_t chance = random_.next();
    Scores scores;
    scores.fill(unreached);
    // Scores are a few apart, so that the manners of making way only settle ties.
    constexpr float spread = 4;
    const auto scoreOf = [&](Index to) { return maySwap(member) ? spread * costOn(member, to) : 0; };
    scores[stay] = scoreOf(cell);
    forEachExit(exitsOf(member, cell), [&](int direction) {
        scores[direction] = scoreOf(lattice_.step(cell, direction)) + lengthOf(direction) / 2 +
                            static_cast<float>(chance >> (8 * direction) & 0xffU) / 256;
    });
    return scores;
}

float JointSearch::costOn(AgentIndex member, Index cell) const {
    return knot_->stepsToTarget(member, places_[cell]);
}

Exits JointSearch::exitsOf(AgentIndex member, Index cell) const {
    return knot_->exitsOf(member, places_[cell]);
}

bool JointSearch::isSolved(int node) const {
    return std::ranges::equal(knot_->members(), formationOf(node), [](const Knot::Member& member, Index cell) {
        return !member.mustArrive || cell == member.target;
    });
}

bool JointSearch::propose(int node) {
    now_.assign(formationOf(node).begin(), formationOf(node).end());
    for (std::size_t member = 0; member < size_; ++member)
        occupants_[now_[member]] = static_cast<AgentIndex>(member);
    pibt_.begin(*this, now_, occupants_);
    const bool isLegal =
        forceCombination(node) && std::ranges::all_of(orderOf(node), [&](int member) { return pibt_.decide(member); });
    for (std::size_t member = 0; member < size_; ++member) {
        occupants_[now_[member]] = nobody;
        next_[member] = lattice_.step(now_[member], pibt_.moveOf(static_cast<AgentIndex>(member)));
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
    putLatecomersFirst(order, *knot_, next_);

    if (2 * nodes_.size() > table_.size()) {
        table_.assign(4 * table_.size(), -1);
        for (int known = 0; known <= node; ++known)
            slotFor(nodes_[known].hash, formationOf(known)) = known;
    }
    return node;
}

int& JointSearch::slotFor(std::uint64_t hash, std::span<const Index> formation) {
    for (std::size_t place = hash;; ++place) {
        int& slot = table_[place & (table_.size() - 1)];
        if (slot < 0 || (nodes_[slot].hash == hash && std::ranges::equal(formationOf(slot), formation)))
            return slot;
    }
}

Formations JointSearch::shortestKnownWay() const {
    auto edges = edges_;
    std::ranges::sort(edges);
    std::vector<int> parents(nodes_.size(), -1);
    std::vector<int> reached{0};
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
    Formations formations;
    for (int node = reached[done];; node = parents[node]) {
        formations.emplace_back(formationOf(node).begin(), formationOf(node).end());
        if (node == 0)
            break;
    }
    std::ranges::reverse(formations);
    return formations;
}

} // namespace waywright::detail::grid
