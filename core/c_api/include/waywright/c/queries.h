#pragma once

#include <waywright/c/world.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct ww_navigator ww_navigator;
typedef struct ww_path ww_path;
typedef struct ww_reach ww_reach;

/// The query filter: an agent's or agent type's id (null for the default), and a radius if `has_radius` is set.
typedef struct ww_traveller {
    const char* agent;
    double radius;
    int32_t has_radius;
} ww_traveller;

/// Overrides the cost of a terrain, like dtQueryFilter::setAreaCost(). It cannot open a terrain to the agent.
typedef struct ww_terrain_cost {
    const char* terrain;
    double cost; ///< Per unit of length, above 0 and at most 1e9. INFINITY makes the terrain a wall.
} ww_terrain_cost;

/// A cost penalty for entering a circle. It steers the search, and is left out of the path's cost.
typedef struct ww_toll {
    const char* surface; ///< Null for the world surface.
    ww_point at;
    double radius;
    double cost;
} ww_toll;

enum { WW_MODE_FAST, WW_MODE_SHORTEST, WW_MODE_GRID, WW_MODE_EXISTS };
enum { WW_PATH_FOUND, WW_PATH_PARTIAL, WW_PATH_UNREACHABLE, WW_PATH_INVALID };

/// A path query. Zero is the default of every field except `size`, so start from a zeroed struct.
///
/// Later versions add fields only at the end. The library takes the fields that an older program lacks as zero. It
/// accepts the larger struct of a newer program too, unless that sets a field which the library does not know.
typedef struct ww_query {
    size_t size; ///< Set it to sizeof(ww_query), so that later versions can add fields.
    ww_place from;
    ww_place to;
    ww_traveller who;
    int32_t mode;             ///< One of WW_MODE_*.
    int32_t wait_for_portals; ///< Treats a portal as open if an object's motion will open it.
    double snap;              ///< How far the start may be moved if the agent does not fit there.
    double time;              ///< The time at which moving objects are posed.
    double corridor_width;    ///< The maximum width of the corridor, or 0 for no corridor.
    const char* const* lock;  ///< Ids of portals, lots and objects to close for this query only.
    size_t lock_count;
    const ww_terrain_cost* costs; ///< They apply after any that ww_navigator_set_costs() gave.
    size_t cost_count;
    const ww_toll* tolls;
    size_t toll_count;
    /// If there are `goals` or a `goal_tag`, `to` is ignored, and the path leads to the goal that is cheapest to reach.
    const ww_place* goals;
    size_t goal_count;
    const char* goal_tag; ///< Adds each marker with this tag to the goals.
} ww_query;

/// The part of a path between two portals (off-mesh links), in its surface's coordinates.
typedef struct ww_leg {
    const char* surface;
    const ww_point* points;
    const double* heights; ///< One for each point, above the surface's elevation.
    size_t point_count;
    const ww_point* left; ///< The corridor. left[i] and right[i] are the ends of a cross-section.
    const ww_point* right;
    size_t section_count;
    const char* portal; ///< The portal taken at the leg's end. Empty on the last leg.
    const char* animation;
} ww_leg;

/// A point of a leg from which the agent moves in one mode, such as "walk" or "swim".
typedef struct ww_mode_change {
    const char* mode;
    ww_point at;
    double distance; ///< From the start of the leg.
} ww_mode_change;

/// Why a path is partial or invalid.
typedef struct ww_reason {
    const char* kind; ///< The name that JSON output uses, such as "too-narrow".
    const char* message;
    const char* portal;
    ww_place place;
    double max_radius; ///< For "too-narrow", the largest radius that reaches the goal.
} ww_reason;

/// A convex piece of the ground that an agent's centre can reach, in its surface's coordinates.
typedef struct ww_reached_area {
    const char* surface;
    const ww_point* corners;
    const double* costs; ///< The cost of reaching each corner.
    size_t corner_count;
} ww_reached_area;

/// One of a query's goals, and the cost of reaching it.
typedef struct ww_goal {
    size_t index;       ///< An index into the query's `goals`, unless `marker` is set.
    const char* marker; ///< The id of the marker, if `goal_tag` supplied the goal. Otherwise empty.
    double cost;
} ww_goal;

/// Where ww_slide() leaves an agent.
typedef struct ww_slide_end {
    ww_place place;  ///< Its position on its surface. Start the next slide from here.
    double world[3]; ///< Its x, y and height in the world.
    ww_point normal; ///< Points away from the wall that stopped it, in world coordinates. Zero if none did.
    int32_t blocked; ///< Whether it ends short of the target.
    int32_t fits;    ///< 0 if the agent has no room at or near the start, where it then stays.
} ww_slide_end;

// Queries. A navigator holds scratch memory, like dtNavMeshQuery: use one per thread. A null `who` is the default type.

WW_API ww_navigator* ww_navigator_new(void);
WW_API void ww_navigator_free(ww_navigator* navigator);
/// Overrides terrain costs in all later queries of this navigator. It copies the list, and an empty one clears them.
/// An unknown terrain or a bad cost makes those queries fail.
WW_API int32_t ww_navigator_set_costs(ww_navigator* navigator, const ww_terrain_cost* costs, size_t count);
/// Finds a path. A partial path is not a failure. The result is valid until this navigator finds another path.
WW_API const ww_path* ww_find_path(ww_navigator* navigator, const ww_world* world, const ww_query* query);
/// Finds a path away from a threat at the query's `to`, for at most `max_cost`. The result is valid as long.
WW_API const ww_path* ww_find_flee_path(ww_navigator* navigator, const ww_world* world, const ww_query* query,
                                        double max_cost);
/// Finds the ground, and those of the query's goals, that the agent can reach for at most `max_cost`. It ignores the
/// query's `to`. The result is valid until this navigator's next ww_find_reach().
WW_API const ww_reach* ww_find_reach(ww_navigator* navigator, const ww_world* world, const ww_query* query,
                                     double max_cost);
/// Finds the nearest point on the place's surface at which the agent fits. Fails if none is within `max_distance`.
WW_API int32_t ww_nearest_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                                const ww_place* place, double max_distance, ww_point* point);
/// Sweeps the agent's disc toward a point of the same surface. `fraction` is 1 if nothing is hit. `normal` may be null.
WW_API int32_t ww_raycast(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                          ww_point to, double* fraction, ww_point* normal);
/// Moves the agent's disc toward `to`, along any wall in its way and across seams, like Detour's moveAlongSurface().
/// `to` may be off the map, and its `z` is ignored.
WW_API int32_t ww_slide(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        const ww_place* to, double time, ww_slide_end* end);
WW_API int32_t ww_nearest_wall(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                               const ww_place* from, ww_point* point);
/// Picks a random point that the agent can reach without a portal. Fails if the agent does not fit at `from`.
WW_API int32_t ww_random_point(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                               const ww_place* from, uint64_t seed, double max_distance, ww_point* point);

WW_API int32_t ww_path_status(const ww_path* path);
/// The 2D length. Like the cost, it ignores heights.
WW_API double ww_path_length(const ww_path* path);
/// The 3D length, which follows the legs' heights.
WW_API double ww_path_ground_length(const ww_path* path);
WW_API double ww_path_cost(const ww_path* path);
WW_API size_t ww_path_leg_count(const ww_path* path);
WW_API int32_t ww_path_leg(const ww_path* path, size_t index, ww_leg* leg);
/// Writes up to `capacity` of a leg's movement modes, of which the first is at its start. Returns how many there are.
WW_API size_t ww_path_modes(const ww_path* path, size_t leg, ww_mode_change* modes, size_t capacity);
/// Writes up to `capacity` of the points of all legs, in the engine's frame, and returns how many there are. `legs`,
/// which may be null, gets the index of each point's leg: a portal lies wherever that changes. It fails if the world no
/// longer has one of the path's surfaces.
WW_API size_t ww_path_points(const ww_path* path, const ww_world* world, double time, ww_vec3* points, int32_t* legs,
                             size_t capacity);
/// Fails unless the path is partial or invalid.
WW_API int32_t ww_path_reason(const ww_path* path, ww_reason* reason);
/// For a query with `goals` or a `goal_tag`, gets the goal that the path leads to or toward. Fails if it is invalid.
WW_API int32_t ww_path_goal(const ww_path* path, ww_goal* goal);

/// WW_PATH_FOUND, or WW_PATH_INVALID if the agent cannot start.
WW_API int32_t ww_reach_status(const ww_reach* reach);
/// Fails unless the status is invalid.
WW_API int32_t ww_reach_reason(const ww_reach* reach, ww_reason* reason);
WW_API size_t ww_reach_area_count(const ww_reach* reach);
WW_API int32_t ww_reach_area(const ww_reach* reach, size_t index, ww_reached_area* area);
/// The cheapest goal comes first.
WW_API size_t ww_reach_goal_count(const ww_reach* reach);
WW_API int32_t ww_reach_goal(const ww_reach* reach, size_t index, ww_goal* goal);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
