#pragma once

#include <waywright/c/common.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct ww_world ww_world;

/// A map point p is at origin + scale * p in the file that the map was imported from. Both are x, y and height.
typedef struct ww_frame {
    double origin[3];
    double scale[3];
} ww_frame;

// Worlds, which are loaded from baked .wwnav files

WW_API ww_world* ww_world_load(const char* file);
WW_API ww_world* ww_world_from_bytes(const void* bytes, size_t size);
WW_API void ww_world_free(ww_world* world);
/// Moves an object, in its parent's coordinates. `rotation` is in degrees. It fails for a solid object.
WW_API int32_t ww_world_set_pose(ww_world* world, const char* object, ww_point position, double rotation,
                                 double elevation);
/// Sets the agent types and agents that may not use the portal.
WW_API int32_t ww_world_set_locks(ww_world* world, const char* portal, const char* const* ids, size_t count);
/// Resolves a place to its surface and position there (`local`), and to x, y and height in the world (`in_world`, three
/// doubles). Either output may be null. It fails if the place is off the map.
WW_API int32_t ww_world_locate(const ww_world* world, const ww_place* place, double time, ww_place* local,
                               double* in_world);

/// Gets the conversion from the map's coordinates, which all other calls use. It is the identity with no source file.
WW_API int32_t ww_world_frame(const ww_world* world, ww_frame* frame);
/// These two convert between world coordinates and pixels on the source's art, which may be isometric.
WW_API int32_t ww_world_to_screen(const ww_world* world, ww_point point, ww_point* pixels);
WW_API int32_t ww_world_from_screen(const ww_world* world, ww_point pixels, ww_point* point);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
