#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace waywright::detail {

/// A scratch array that resets in constant time: a slot counts as set only if its generation stamp is current. Its
/// memory is cleared a page at a time, when first written, so that a short search on a large mesh never pays for all of
/// it.
template <class T>
class StampedArray {
public:
    void reset(std::size_t size) {
        if (cells_.size() < size) {
            isCleared_.assign((size + size / 8) / pageSize + 1, {});
            cells_ = std::vector<Cell>(isCleared_.size() * pageSize);
        }
        if (++now_ == 0) {
            std::ranges::fill(isCleared_, Flag{});
            now_ = 1;
        }
    }

    bool has(std::size_t index) const { return isCleared_[index / pageSize].value && cells_[index].slot.stamp == now_; }
    T get(std::size_t index, T otherwise) const { return has(index) ? cells_[index].slot.value : otherwise; }
    void set(std::size_t index, T value) {
        if (!isCleared_[index / pageSize].value) [[unlikely]]
            clearPage(index / pageSize);
        cells_[index].slot = {now_, value};
    }

    T& at(std::size_t index, T initial) {
        if (!has(index))
            set(index, initial);
        return cells_[index].slot.value;
    }

private:
    struct Slot {
        std::uint32_t stamp = 0;
        [[no_unique_address]] T value{};
    };
    union Cell {
        Cell() {} // NOLINT(modernize-use-equals-default): that would not leave the memory untouched.
        Slot slot;
    };
    /// Keeps the vector from packing bits.
    struct Flag {
        bool value = false;
    };
    static constexpr std::size_t pageSize = 128;

    void clearPage(std::size_t page) {
        for (std::size_t index = page * pageSize; index < (page + 1) * pageSize; ++index)
            std::construct_at(&cells_[index].slot);
        isCleared_[page].value = true;
    }

    std::vector<Cell> cells_;
    std::vector<Flag> isCleared_;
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
