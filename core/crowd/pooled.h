#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace waywright::detail {

/// These two recycle the small blocks of all crowds, so that a steady frame asks the game's allocator for nothing. The
/// pool gives its memory back when the last block is freed. They are thread-safe.
void* allocatePooled(std::size_t bytes);
void freePooled(void* block, std::size_t bytes);

template <class T>
struct PoolAllocator {
    using value_type = T;

    PoolAllocator() = default;
    template <class Other>
    PoolAllocator(const PoolAllocator<Other>& /*other*/) {}

    // NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers.
    T* allocate(std::size_t count) {
        static_assert(alignof(T) <= alignof(double));
        return static_cast<T*>(allocatePooled(count * sizeof(T)));
    }
    void deallocate(T* items, std::size_t count) { freePooled(items, count * sizeof(T)); }
    // NOLINTEND(bugprone-sizeof-expression)

    bool operator==(const PoolAllocator&) const = default;
};

template <class T>
using PooledVector = std::vector<T, PoolAllocator<T>>;
using PooledString = std::basic_string<char, std::char_traits<char>, PoolAllocator<char>>;
template <class Key, class Value>
using PooledMap = std::map<Key, Value, std::less<>, PoolAllocator<std::pair<const Key, Value>>>;

template <class T, class... Arguments>
std::shared_ptr<T> makePooled(Arguments&&... arguments) {
    return std::allocate_shared<T>(PoolAllocator<T>(), std::forward<Arguments>(arguments)...);
}

} // namespace waywright::detail
