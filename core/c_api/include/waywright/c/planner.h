#pragma once

#include <waywright/c/host.h>
#include <waywright/c/queries.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

// A sliced search spreads one of a navigator's path queries over several frames, with no thread.

/// Starts a sliced search on the world as it is now, and cancels any earlier one. Other queries may run meanwhile.
WW_API int32_t ww_begin_path(ww_navigator* navigator, const ww_world* world, const ww_query* query);
/// Searches for about `budget` steps. Sets `path` to null if there is more to do, and otherwise to the result, which is
/// valid until the next ww_begin_path().
WW_API int32_t ww_continue_path(ww_navigator* navigator, int64_t budget, const ww_path** path);
WW_API void ww_cancel_path(ww_navigator* navigator);

typedef struct ww_planner ww_planner;

// A planner finds paths in the background. With 0 threads, it starts none, and searches only in ww_planner_update(),
// deterministically.

WW_API ww_planner* ww_planner_new(const ww_world* world, int32_t threads);
/// Makes a planner that starts no thread, and searches in up to `max_jobs` of the game's background jobs at once.
WW_API ww_planner* ww_planner_new_with_jobs(const ww_world* world, const ww_job_system* jobs, int32_t max_jobs);
WW_API void ww_planner_free(ww_planner* planner);
/// Queues a query and returns its ticket. Higher priorities start first.
WW_API uint64_t ww_planner_submit(ww_planner* planner, const ww_query* query, int32_t priority);
/// Runs a ticket's query again, from a new start unless `from` is null.
WW_API int32_t ww_planner_replan(ww_planner* planner, uint64_t ticket, const ww_place* from, double time);
/// Stops the search and frees the ticket. Also call it when a finished path is no longer needed.
WW_API void ww_planner_cancel(ww_planner* planner, uint64_t ticket);
/// Delivers the paths that are ready. With no threads, it first searches for `budget` steps.
WW_API int32_t ww_planner_update(ww_planner* planner, int64_t budget);
/// Sets `path` to the ticket's latest path, or to null if there is none yet. `is_stale`, which may be null, says
/// whether a change to the world has affected that path. It fails if the query failed.
WW_API int32_t ww_planner_poll(const ww_planner* planner, uint64_t ticket, const ww_path** path, int32_t* is_stale);
/// Gives the planner the world's current state. Call it after each change to the world.
WW_API int32_t ww_planner_set_world(ww_planner* planner, const ww_world* world);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
