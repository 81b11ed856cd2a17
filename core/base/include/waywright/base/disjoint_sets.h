#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace waywright::detail {

/// Union-find with path halving. The representative of a set is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::uint32_t find(std::uint32_t item) {
        while (parents_[item] != item)
            item = parents_[item] = parents_[parents_[item]];
        return item;
    }

    /// Merges the two sets. Returns false if they were already one.
    bool join(std::uint32_t one, std::uint32_t other) {
        one = find(one);
        other = find(other);
        parents_[std::max(one, other)] = std::min(one, other);
        return one != other;
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace waywright::detail
