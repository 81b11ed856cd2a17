#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace waywright::detail {

/// Adds up the memory of a run. Blocks that copies of the run may share are listed separately.
struct MemoryTally {
    /// The bytes that the allocator adds to each block.
    static constexpr std::size_t overhead = 16;

    template <class T>
    static std::size_t bytesOf(const std::vector<T>& list) {
        return list.capacity() == 0 ? 0 : list.capacity() * sizeof(T) + overhead;
    }

    template <class... Lists>
    void add(const Lists&... lists) {
        own += (bytesOf(lists) + ...);
    }

    std::size_t own = 0;
    std::vector<std::pair<const void*, std::size_t>> shared; ///< Each block's address and size.
};

} // namespace waywright::detail
