#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// Each standard library leaves equal items in an order of its own. These sorts give one order everywhere, and compile
// much faster. They take any contiguous range.

namespace waywright::detail {

struct Ascending {
    template <class T>
    bool operator()(const T& one, const T& other) const {
        return one < other;
    }
};

struct Descending {
    template <class T>
    bool operator()(const T& one, const T& other) const {
        return other < one;
    }
};

/// Compares items by a key, which is a function or a pointer to a data member.
template <class Key, class Less>
struct ByKey {
    template <class T>
    bool operator()(const T& one, const T& other) const {
        if constexpr (std::is_member_object_pointer_v<Key>)
            return less(one.*key, other.*key);
        else
            return less(key(one), key(other));
    }

    Key key;
    Less less;
};

/// Up to this many items, insertion is the fastest sort.
inline constexpr std::ptrdiff_t insertionSortLimit = 20;

template <class T, class Less>
void insertionSort(T* first, T* last, const Less& less) {
    for (T* next = first; next != last; ++next) {
        T item = std::move(*next);
        T* hole = next;
        for (; hole != first && less(item, hole[-1]); --hole)
            *hole = std::move(hole[-1]);
        *hole = std::move(item);
    }
}

template <class T, class Less>
void quickSort(T* first, T* last, const Less& less) {
    for (std::uint64_t noise = 0; last - first > insertionSortLimit;) {
        // The pivot is the median of one item from each third. Their places vary, so that no pattern is always unlucky.
        const std::ptrdiff_t third = (last - first) / 3;
        noise = (noise + static_cast<std::uint64_t>(last - first)) * 0x9e3779b97f4a7c15U;
        T* const a = first + static_cast<std::ptrdiff_t>((noise >> 32U) * static_cast<std::uint64_t>(third) >> 32U);
        T* const b = a + third;
        T* const c = b + third;
        const bool rises = less(*a, *b);
        T* const median = rises == less(*b, *c) ? b : rises == less(*a, *c) ? c : a;
        std::swap(*first, *median);
        T* low = first;
        T* high = last;
        for (;;) {
            while (++low < high && less(*low, *first)) {
            }
            while (--high != first && less(*first, *high)) {
            }
            if (low >= high)
                break;
            std::swap(*low, *high);
        }
        std::swap(*first, *high);
        // Recursing into the smaller part bounds the depth.
        const bool isLowSmaller = high - first < last - high;
        quickSort(isLowSmaller ? first : high + 1, isLowSmaller ? high : last, less);
        if (isLowSmaller)
            first = high + 1;
        else
            last = high;
    }
    insertionSort(first, last, less);
}

template <class T, class Less>
void mergeSort(T* first, T* last, const Less& less, std::vector<T>& scratch) {
    if (last - first <= insertionSortLimit)
        return insertionSort(first, last, less);
    T* const middle = first + (last - first) / 2;
    mergeSort(first, middle, less, scratch);
    mergeSort(middle, last, less, scratch);
    if (!less(*middle, middle[-1]))
        return;
    scratch.assign(first, middle);
    T* high = middle;
    for (T& item : scratch) {
        while (high != last && less(*high, item))
            *first++ = std::move(*high++);
        *first++ = std::move(item);
    }
}

template <class Range, class Less = Ascending>
void sort(Range&& items, Less less = {}) {
    quickSort(items.data(), items.data() + items.size(), less);
}

template <class Range, class Key, class Less = Ascending>
void sortBy(Range&& items, Key key, Less less = {}) {
    quickSort(items.data(), items.data() + items.size(), ByKey<Key, Less>{key, less});
}

/// Keeps items with equal keys in order. It allocates nothing once `scratch` can hold half of them.
template <class Range, class Key, class Less, class T>
void stableSortBy(Range&& items, Key key, Less less, std::vector<T>& scratch) {
    mergeSort(items.data(), items.data() + items.size(), ByKey<Key, Less>{key, less}, scratch);
}

/// Allocates only for more than `insertionSortLimit` items.
template <class Range, class Key, class Less = Ascending>
void stableSortBy(Range&& items, Key key, Less less = {}) {
    std::vector<std::remove_reference_t<decltype(*items.data())>> scratch;
    stableSortBy(items, key, less, scratch);
}

} // namespace waywright::detail
