#pragma once

#include <waywright/c/contents.h>

// Edits to a world. Each repairs the navmeshes of every agent type locally, and queries see the change at once. An edit
// that fails changes nothing. A null `surface` or `parent` means the world surface.

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// A piece of ground with its own grid and coordinates. Paint it and add shapes to it once it is added.
typedef struct ww_surface {
    const char* id;
    const char* parent;
    int32_t kind;      ///< A WW_SURFACE_ value. A lot is cut out of its parent, and an object can move.
    int32_t solid;     ///< Whether an object is cut out of its parent.
    ww_point position; ///< Of the grid's corner, in the parent's coordinates.
    double rotation;   ///< Degrees.
    double elevation;
    int32_t columns;
    int32_t rows;
    double cell_size;        ///< 0 means 1.
    const char* terrain;     ///< Of all its cells. Null means the map's first terrain.
    const float* heights;    ///< Null if it is flat, or else `columns` times `rows` heights, row by row.
    const ww_point* outline; ///< Clips the ground, unless it has no corners. That of a lot must be convex.
    size_t outline_count;
} ww_surface;

/// A line segment on a surface, in that surface's coordinates. For a point, make `a` and `b` equal.
typedef struct ww_portal_end {
    const char* surface;
    ww_point a;
    ww_point b;
} ww_portal_end;

/// An off-mesh link. One whose ends lie together, with no cost or duration, joins two surfaces edge to edge.
typedef struct ww_portal {
    const char* id;
    int32_t kind; ///< A WW_PORTAL_ value.
    int32_t one_way;
    ww_portal_end from;
    ww_portal_end to;
    const char* animation;
    double width;    ///< The largest agent diameter that can pass. 0 means any.
    double max_gap;  ///< With `has_max_gap`, it is open only while its ends are at most this far apart.
    double duration; ///< With `has_duration`, the seconds that it takes to pass.
    double cost;     ///< Without `has_cost`, a teleport is free and any other portal costs its length.
    int32_t has_max_gap;
    int32_t has_duration;
    int32_t has_cost;
} ww_portal;

/// Adds a polygon in the surface's coordinates. With a terrain such as "wall", it is a carving obstacle. Its edges may
/// touch each other, but not cross.
WW_API int32_t ww_world_add_shape(ww_world* world, const char* surface, const char* id, const char* terrain,
                                  const ww_point* corners, size_t count);
WW_API int32_t ww_world_move_shape(ww_world* world, const char* surface, const char* id, const ww_point* corners,
                                   size_t count);
WW_API int32_t ww_world_remove_shape(ww_world* world, const char* surface, const char* id);
/// Paints the cells from (`left`, `top`) up to, but not including, (`right`, `bottom`).
WW_API int32_t ww_world_paint(ww_world* world, const char* surface, int32_t left, int32_t top, int32_t right,
                              int32_t bottom, const char* terrain);

/// Adds a lot, floor or object together with the portals that lead to it.
WW_API int32_t ww_world_add_surface(ww_world* world, const ww_surface* surface, const ww_portal* portals,
                                    size_t portal_count);
/// Places a copy of the lot, floor or object `id` of `source`, which may be `world` itself, with its children, portals
/// and markers. Returns the copy's id, which has a number if `id` is taken. `rotation` is in degrees.
WW_API const char* ww_world_place_copy(ww_world* world, const ww_world* source, const char* id, const char* parent,
                                       ww_point position, double rotation, double elevation);
/// Also removes the surface's descendants, and the portals and markers on any of them.
WW_API int32_t ww_world_remove_surface(ww_world* world, const char* id);

WW_API int32_t ww_world_add_portal(ww_world* world, const ww_portal* portal);
WW_API int32_t ww_world_remove_portal(ww_world* world, const char* id);
/// Sets the portals that an agent, or every agent of a type, may use even while they are locked for it.
WW_API int32_t ww_world_set_keys(ww_world* world, const char* holder, const char* const* portals, size_t count);

/// Adds an agent type with these movement modes, such as "walk". It can take as long as a bake.
WW_API int32_t ww_world_add_agent_type(ww_world* world, const char* id, double radius, double speed,
                                       const char* const* modes, size_t mode_count);
/// Registers the id of an agent that the game made, so that queries, locks and keys can name it. A null type is the
/// default one. No crowd spawns it; a crowd's agent with this id and type obeys its locks and keys.
WW_API int32_t ww_world_add_agent(ww_world* world, const char* id, const char* type);
/// Forgets an id that ww_world_add_agent() registered, with its locks and keys.
WW_API int32_t ww_world_remove_agent(ww_world* world, const char* id);

/// Call this after a batch of edits other than to small obstacles. It takes about as long as a bake, and makes searches
/// over terrains of different costs as fast as they were before the edits.
WW_API int32_t ww_world_settle(ww_world* world);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
