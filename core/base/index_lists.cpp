#include <waywright/base/index_lists.h>
#include <waywright/base/sort.h>

namespace waywright::detail {

IndexLists::IndexLists(std::size_t rows, std::vector<Entry> entries) : starts_(rows + 1) {
    insert(std::move(entries));
}

IndexLists IndexLists::updated(const Renumbering& indices, std::vector<Entry> added, const Renumbering* rows) const {
    IndexLists next;
    next.starts_ = starts_;
    next.indices_.reserve(indices_.size() + added.size());
    next.indices_.assign(indices_.begin(), indices_.end());
    if (!indices.keepsIndices())
        next.renumber(indices.table());
    if (rows) {
        next.starts_ = rows->carry(next.starts_);
        for (auto row = rows->added().rbegin(); row != rows->added().rend(); ++row)
            next.starts_[*row] = next.starts_[*row + 1];
    }
    next.insert(std::move(added));
    return next;
}

void IndexLists::renumber(std::span<const std::uint32_t> newIndices) {
    std::vector<std::uint32_t> dropped;
    std::uint32_t* const first = indices_.data();
    std::uint32_t* kept = first;
    for (const std::uint32_t& index : indices_)
        if (const std::uint32_t renumbered = newIndices[index]; renumbered != Renumbering::gone) [[likely]]
            *kept++ = renumbered;
        else
            dropped.push_back(static_cast<std::uint32_t>(&index - first));
    indices_.resize(kept - first);

    auto end = starts_.end();
    for (auto count = static_cast<std::uint32_t>(dropped.size()); count > 0; --count) {
        const auto beyond = std::upper_bound(starts_.begin(), end, dropped[count - 1]);
        std::for_each(beyond, end, [count](std::uint32_t& start) { start -= count; });
        end = beyond;
    }
}

void IndexLists::insert(std::vector<Entry> entries) {
    sortBy(entries, [](const Entry& entry) { return std::uint64_t{entry.row} << 32U | entry.index; });
    // From the back, so that each index and each start moves once.
    auto end = static_cast<std::uint32_t>(indices_.size());
    auto endOfStarts = starts_.end();
    indices_.resize(indices_.size() + entries.size());
    for (auto count = static_cast<std::uint32_t>(entries.size()); count > 0; --count) {
        const auto [row, index] = entries[count - 1];
        const auto beyond = starts_.begin() + row + 1;
        const auto first = indices_.begin();
        const auto place = std::lower_bound(first + starts_[row], first + std::min(*beyond, end), index);
        std::move_backward(place, first + end, first + end + count);
        place[count - 1] = index;
        end = static_cast<std::uint32_t>(place - first);
        std::for_each(beyond, endOfStarts, [count](std::uint32_t& start) { start += count; });
        endOfStarts = beyond;
    }
}

} // namespace waywright::detail
