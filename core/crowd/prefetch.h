#pragma once

namespace waywright::detail {

/// Asks the processor to load memory that will soon be read. Any address is safe.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
    asm volatile(""); // Without this, GCC drops calls to functions that only prefetch.
#endif
}

} // namespace waywright::detail
