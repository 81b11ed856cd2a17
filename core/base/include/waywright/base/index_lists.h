#pragma once

#include <waywright/base/renumbering.h>

namespace waywright::detail {

/// Rows of ascending indices into some list, packed into one array (compressed sparse rows). It is immutable. Making
/// the next version takes a few quick passes over that array, and allocates nothing for each row.
class IndexLists {
public:
    struct Entry {
        std::uint32_t row;
        std::uint32_t index;
    };

    explicit IndexLists(std::size_t rows = 0, std::vector<Entry> entries = {});

    std::size_t rows() const { return starts_.size() - 1; }
    std::span<const std::uint32_t> operator[](std::size_t row) const {
        return {indices_.data() + starts_[row], indices_.data() + starts_[row + 1]};
    }

    /// Renumbers the indices, drops those that are gone, and adds entries. With `rows`, the rows are renumbered too,
    /// and every index in a removed row must be gone.
    IndexLists updated(const Renumbering& indices, std::vector<Entry> added, const Renumbering* rows = nullptr) const;

private:
    void renumber(std::span<const std::uint32_t> newIndices);
    void insert(std::vector<Entry> entries);

    std::vector<std::uint32_t> starts_; ///< Has one more at the end.
    std::vector<std::uint32_t> indices_;
};

} // namespace waywright::detail
