#pragma once

#include <waywright/base/min_heap.h>
#include <waywright/base/paged_array.h>

namespace waywright::detail {

/// The unused slots of an array. The lowest is always taken first, so the ids that a repair gives out follow from the
/// mesh alone, and not from the order in which earlier repairs freed them.
class FreeSlots {
public:
    void add(std::uint32_t slot) { slots_.push(slot, slot); }

    template <class T>
    std::uint32_t take(PagedArray<T>& array) {
        return slots_.empty() ? array.grow() : slots_.pop().index;
    }

private:
    MinHeap slots_;
};

} // namespace waywright::detail
