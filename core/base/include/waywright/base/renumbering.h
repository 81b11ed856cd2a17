#pragma once

#include <waywright/base/list_change.h>

#include <span>

namespace waywright::detail {

/// Where the items of a list go when some are removed and others inserted. Those that are kept stay in order.
class Renumbering {
public:
    static constexpr std::uint32_t gone = 0xffffffff;
    /// Consecutive items that are kept.
    struct Run {
        std::uint32_t before;
        std::uint32_t after;
        std::uint32_t count;
    };

    /// `removed` holds old indices and `added` new ones, both in ascending order.
    Renumbering(std::size_t countBefore, std::vector<std::uint32_t> removed, std::vector<std::uint32_t> added);
    explicit Renumbering(const ListChange& change) : Renumbering(change.countBefore, change.removed, change.added()) {}

    std::span<const std::uint32_t> removed() const { return removed_; }
    std::span<const std::uint32_t> added() const { return added_; }
    std::span<const Run> runs() const { return runs_; }
    std::size_t countAfter() const { return countBefore_ - removed_.size() + added_.size(); }
    bool empty() const { return removed_.empty() && added_.empty(); }
    /// Whether items were only appended, so that every old index is still right.
    bool keepsIndices() const { return newIndices_.empty(); }
    /// Whether any item that is kept has a new index.
    bool shifts() const {
        return std::ranges::any_of(runs_, [](const Run& run) { return run.after != run.before; });
    }
    /// Returns an item's new index, or `gone`.
    std::uint32_t operator()(std::uint32_t before) const { return keepsIndices() ? before : newIndices_[before]; }
    /// The same as a table, which is empty if keepsIndices().
    std::span<const std::uint32_t> table() const { return newIndices_; }

    /// Moves the values of an array that runs parallel to the list. New items get a default value. Any values past the
    /// end of the list stay at the end.
    template <class T>
    std::vector<T> carry(const std::vector<T>& before) const {
        std::vector<T> after;
        after.reserve(countAfter() + before.size() - countBefore_);
        for (const Run& run : runs_) {
            after.resize(run.after);
            after.insert(after.end(), before.begin() + run.before, before.begin() + run.before + run.count);
        }
        after.resize(countAfter());
        after.insert(after.end(), before.begin() + countBefore_, before.end());
        return after;
    }

    /// The same for a SharedList, whose new items are `make(index)`.
    template <class T, class Make>
    SharedList<T> carry(SharedList<T> list, Make make) const {
        for (auto index = removed_.rbegin(); index != removed_.rend(); ++index)
            list.erase(*index);
        for (const std::uint32_t index : added_)
            list.insert(index, make(index));
        return list;
    }

    /// Updates an ascending set of indices. A new item joins it if `belongs(index)`.
    template <class Belongs>
    std::vector<std::uint32_t> updateSet(std::span<const std::uint32_t> before, Belongs belongs) const {
        std::vector<std::uint32_t> after;
        for (const std::uint32_t index : before)
            if ((*this)(index) != gone)
                after.push_back((*this)(index));
        const auto kept = std::ssize(after);
        std::copy_if(added_.begin(), added_.end(), std::back_inserter(after), belongs);
        std::inplace_merge(after.begin(), after.begin() + kept, after.end());
        return after;
    }

private:
    std::size_t countBefore_;
    std::vector<std::uint32_t> removed_;
    std::vector<std::uint32_t> added_;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> newIndices_;
};

} // namespace waywright::detail
