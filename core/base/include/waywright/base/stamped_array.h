#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace waywright::detail {

/// A scratch array that resets in constant time: a slot counts as set only if its generation stamp is current.
template <class T>
class StampedArray {
public:
    void reset(std::size_t size) {
        if (slots_.size() < size)
            slots_.resize(size + size / 8);
        if (++now_ == 0) {
            std::ranges::fill(slots_, Slot{});
            now_ = 1;
        }
    }

    bool has(std::size_t index) const { return slots_[index].stamp == now_; }
    T get(std::size_t index, T otherwise) const { return has(index) ? slots_[index].value : otherwise; }
    void set(std::size_t index, T value) { slots_[index] = {now_, value}; }

    T& at(std::size_t index, T initial) {
        if (!has(index))
            set(index, initial);
        return slots_[index].value;
    }

private:
    struct Slot {
        std::uint32_t stamp = 0;
        [[no_unique_address]] T value{};
    };

    std::vector<Slot> slots_;
    std::uint32_t now_ = 0;
};

/// A set of indices that empties in constant time.
class VisitedSet {
public:
    void reset(std::size_t size) { marks_.reset(size); }
    bool has(std::size_t index) const { return marks_.has(index); }

    /// Returns false if the index was already in the set.
    bool add(std::size_t index) {
        const bool isNew = !has(index);
        marks_.set(index, {});
        return isNew;
    }

private:
    struct Nothing {};
    StampedArray<Nothing> marks_;
};

/// The work list of a depth-first flood fill. take() returns each added index once, the latest first.
class FloodFill {
public:
    void begin(std::size_t size) {
        seen_.reset(size);
        waiting_.clear();
    }
    void begin(std::size_t size, std::uint32_t seed) {
        begin(size);
        add(seed);
    }

    void add(std::uint32_t index) {
        if (seen_.add(index))
            waiting_.push_back(index);
    }
    bool hasSeen(std::uint32_t index) const { return seen_.has(index); }
    bool done() const { return waiting_.empty(); }

    std::uint32_t take() {
        const std::uint32_t index = waiting_.back();
        waiting_.pop_back();
        return index;
    }

private:
    VisitedSet seen_;
    std::vector<std::uint32_t> waiting_;
};

} // namespace waywright::detail
