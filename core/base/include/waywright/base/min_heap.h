#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

namespace waywright::detail {

/// A binary min-heap of indices by key. Unlike std::priority_queue, it keeps its memory when cleared.
class MinHeap {
public:
    struct Entry {
        double key;
        std::uint32_t index;
    };

    void clear() { entries_.clear(); }
    bool empty() const { return entries_.empty(); }
    const Entry& top() const {
        assert(!empty());
        return entries_.front();
    }

    void push(double key, std::uint32_t index) {
        entries_.emplace_back();
        raise(entries_.size() - 1, {key, index});
    }

    Entry pop() {
        assert(!empty());
        const Entry first = entries_.front();
        const Entry last = entries_.back();
        const std::size_t count = entries_.size() - 1;
        // Sinking the hole to the bottom and raising `last` from there avoids an unpredictable branch at each level.
        std::size_t hole = 0;
        for (std::size_t child = 1; child < count; child = 2 * hole + 1) {
            child += static_cast<std::size_t>(entries_[child + 1].key < entries_[child].key && child + 1 < count);
            entries_[hole] = entries_[child];
            hole = child;
        }
        raise(hole, last);
        entries_.pop_back();
        return first;
    }

private:
    void raise(std::size_t hole, Entry entry) {
        for (; hole > 0 && entry.key <= entries_[(hole - 1) / 2].key; hole = (hole - 1) / 2)
            entries_[hole] = entries_[(hole - 1) / 2];
        entries_[hole] = entry;
    }

    std::vector<Entry> entries_;
};

} // namespace waywright::detail
