#pragma once

#include "pooled.h"

#include <unordered_map>
#include <unordered_set>

namespace waywright::detail {

struct IntegerHash {
    template <class Integer>
    std::size_t operator()(Integer key) const noexcept {
        return static_cast<std::size_t>(key);
    }
};

/// These two have integers for keys. They are only for looking up: their order differs between standard libraries.
template <class Key, class Value>
using PooledHashMap =
    std::unordered_map<Key, Value, IntegerHash, std::equal_to<>, PoolAllocator<std::pair<const Key, Value>>>;
template <class Key>
using PooledHashSet = std::unordered_set<Key, IntegerHash, std::equal_to<>, PoolAllocator<Key>>;

} // namespace waywright::detail
