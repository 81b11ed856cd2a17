#pragma once

#include <waywright/c/common.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

// What a game can lend the library: its memory and its threads. Each function is passed `user`, and must not throw.

typedef struct ww_allocator {
    void* user;
    /// Returns memory that is aligned as malloc's is. Any thread may call it. If it returns null, the program aborts.
    void* (*allocate)(void* user, size_t size);
    void (*release)(void* user, void* memory);
} ww_allocator;

/// Takes all of the library's memory from this allocator, which it copies, or from malloc if it is null. It fails while
/// any of the library's objects exists. No other thread may be in the library meanwhile.
WW_API int32_t ww_set_allocator(const ww_allocator* allocator);

/// The game's job system, for a planner or a crowd to use instead of starting threads. They copy this struct, but
/// `user` must outlive them. No result depends on which worker runs what.
typedef struct ww_job_system {
    void* user;
    /// How many jobs can run at once, counting the caller of `parallel_for` if it helps. From 1 to 1,024.
    size_t workers;
    /// Calls `body(argument, index, worker)` once for each index below `count`, and returns when all have returned.
    /// `worker` must be below `workers`, and must differ between those calls of one loop that run at the same time.
    /// If it is null, loops run on the calling thread.
    void (*parallel_for)(void* user, size_t count, void (*body)(void* argument, size_t index, size_t worker),
                         void* argument);
    /// Arranges for `job(argument)` to be called exactly once, on any thread, and returns 1 without waiting for it.
    /// If it returns 0 or is null, a planner searches inside ww_planner_update().
    int32_t (*run_in_background)(void* user, void (*job)(void* argument), void* argument);
} ww_job_system;

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
