#pragma once

#include <waywright/base/shared_list.h>
#include <waywright/base/sort.h>

#include <optional>

namespace waywright::detail {

/// How one version of a list of items with ids differs from an earlier one. Items that merely shifted are left out.
struct ListChange {
    struct Item {
        std::uint32_t after;
        std::optional<std::uint32_t> before; ///< Unset if the item is new.
    };

    /// An item that changed places with others may count as both removed and new. Takes time in proportion to the
    /// difference.
    template <class T>
    ListChange(const SharedList<T>& before, const SharedList<T>& after) : countBefore(before.size()) {
        const auto narrow = [](std::size_t index) { return static_cast<std::uint32_t>(index); };
        before.forEachGap(after, [&](ListGap gap) {
            auto [first, end, newFirst, newEnd] = gap;
            while (first < end && newFirst < newEnd && before[first].id == after[newFirst].id)
                written.push_back({narrow(newFirst++), narrow(first++)});
            while (first < end && newFirst < newEnd && before[end - 1].id == after[newEnd - 1].id)
                --end, --newEnd;
            while (first < end)
                removed.push_back(narrow(first++));
            while (newFirst < newEnd)
                written.push_back({narrow(newFirst++), std::nullopt});
            while (end < gap.end)
                written.push_back({narrow(newEnd++), narrow(end++)});
        });
    }

    /// Counts each edited item as removed and new, unless `keeps(before, after)` accepts its indices.
    template <class Keeps>
    void replaceUnless(Keeps keeps) {
        for (Item& item : written)
            if (item.before && !keeps(*item.before, item.after)) {
                removed.push_back(*item.before);
                item.before.reset();
            }
        detail::sort(removed);
    }

    /// Returns the indices of the new items, in ascending order.
    std::vector<std::uint32_t> added() const {
        std::vector<std::uint32_t> indices;
        for (const Item& item : written)
            if (!item.before)
                indices.push_back(item.after);
        return indices;
    }

    std::size_t countBefore;
    std::vector<std::uint32_t> removed; ///< Indices in the earlier list, in ascending order.
    std::vector<Item> written;          ///< The new and the edited items, in ascending order.
};

} // namespace waywright::detail
