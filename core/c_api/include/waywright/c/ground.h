#pragma once

#include <waywright/c/queries.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// The ground at one position, as an agent finds it.
typedef struct ww_ground {
    ww_place place;      ///< The position on its surface, for the start or the goal of a query.
    ww_vec3 point;       ///< The same position, at the height of the ground.
    const char* terrain; ///< Empty where the agent may not go.
    double cost;         ///< Per unit of length. INFINITY where the agent may not go.
    int32_t fits;        ///< Whether the agent's whole disc is clear of walls.
} ww_ground;

/// Where ww_sweep() stops.
typedef struct ww_hit {
    ww_place place;  ///< The agent's centre, on the surface that it has reached.
    ww_vec3 point;   ///< The same position, at the height of the ground.
    ww_vec3 normal;  ///< A unit vector away from the wall. Zero if none was hit, or if the agent did not fit at first.
    double fraction; ///< How much of the line was travelled, from 0 to 1.
    double cost;     ///< The terrain cost of that much.
    int32_t blocked;
} ww_hit;

/// A piece of wall. The ground is on the right of the way from `a` to `b`, seen from above.
typedef struct ww_wall {
    ww_vec3 a;
    ww_vec3 b;
} ww_wall;

typedef struct ww_triangle {
    ww_vec3 corners[3]; ///< Clockwise, seen from above.
    int32_t terrain;    ///< An index for ww_world_terrain().
    int32_t walls;      ///< Bit i is set if the edge from corner i to the next is a wall, a cliff or a seam.
} ww_triangle;

// Queries that answer in the engine's frame. One that fills an array writes up to `capacity` items, and returns how
// many there are.

/// Describes the ground at a place. It fails if the place is off the map.
WW_API int32_t ww_ground_at(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                            const ww_place* place, double time, ww_ground* ground);
/// Finds where the agent fits nearest to a point, on any surface, like Detour's findNearestPoly(). The point may be off
/// the map. It fails if there is no such ground within `max_distance` map units, measured in 3D.
WW_API int32_t ww_nearest_ground(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, ww_vec3 point,
                                 double max_distance, double time, ww_ground* ground);
/// Picks where the agent fits on any surface, uniformly by area. It fails if it finds no room.
WW_API int32_t ww_random_ground(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, uint64_t seed,
                                double time, ww_ground* ground);
/// Sweeps the agent's disc in a straight line, across seams. `to` may be off the map, and its `z` is ignored.
WW_API int32_t ww_sweep(ww_navigator* navigator, const ww_world* world, const ww_traveller* who, const ww_place* from,
                        const ww_place* to, double time, ww_hit* hit);
/// Lists the walls round the ground that is connected to a place within `range` map units. Their ends have the heights
/// of the place's surface.
WW_API size_t ww_walls_near(ww_navigator* navigator, const ww_world* world, const ww_traveller* who,
                            const ww_place* place, double range, double time, ww_wall* walls, size_t capacity);
/// Lists the triangles of a surface that an agent or agent type may use. A null `surface` means all of them. `box` is
/// null, or two opposite corners in the engine's frame, of which the heights are ignored: the list then has at least
/// the triangles that overlap it. On hills, triangles are split to follow the ground.
WW_API size_t ww_world_triangles(const ww_world* world, const char* surface, const char* agent, const ww_vec3* box,
                                 double time, ww_triangle* triangles, size_t capacity);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
