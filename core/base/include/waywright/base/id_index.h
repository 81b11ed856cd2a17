#pragma once

#include <waywright/base/index_lists.h>

#include <string>

namespace waywright::detail {

/// Maps the ids of a list's items to their indices. It is a hash table whose buckets are IndexLists.
class IdIndex {
public:
    IdIndex() = default;
    template <class List>
    explicit IdIndex(const List& list) {
        for (const auto& item : list)
            ids_.push_back(item.id);
        rehash();
    }

    /// Returns the index of a later version of the list.
    template <class List>
    IdIndex updated(const Renumbering& change, const List& list) const {
        return {*this, change, change.carry(ids_, [&](std::uint32_t index) { return list[index].id; })};
    }

    std::optional<std::uint32_t> find(std::string_view id) const;
    /// The id must exist.
    std::uint32_t at(std::string_view id) const { return *find(id); }

private:
    IdIndex(const IdIndex& earlier, const Renumbering& change, SharedList<std::string> ids);

    void rehash();
    /// Sets an item's tag, and returns its entry for a table of this many buckets.
    IndexLists::Entry hashItem(std::uint32_t index, std::size_t buckets);

    SharedList<std::string> ids_;
    std::vector<std::uint8_t> tags_; ///< Eight more bits of each id's hash, which save comparing most strings.
    IndexLists buckets_{1};          ///< Their number is a power of two.
};

} // namespace waywright::detail
