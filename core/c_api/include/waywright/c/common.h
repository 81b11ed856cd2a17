#pragma once

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(waywright_c_EXPORTS)
#define WW_API __declspec(dllexport)
#elif defined(_WIN32)
#define WW_API __declspec(dllimport)
#elif defined(__GNUC__)
#define WW_API __attribute__((visibility("default")))
#else
#define WW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ww_point {
    double x;
    double y;
} ww_point;

/// A position or a direction in the engine's frame.
typedef struct ww_vec3 {
    double x;
    double y;
    double z;
} ww_vec3;

/// A position. With a `surface` id, `at` is in that surface's coordinates. Without one, it is in world coordinates: at
/// ground level or, if `has_z` is set, on the highest surface at or below `z` plus the map's step height.
typedef struct ww_place {
    const char* surface;
    ww_point at;
    double z;
    int32_t has_z;
} ww_place;

WW_API const char* ww_version(void);
/// Returns the message of the last call that failed on this thread.
WW_API const char* ww_last_error(void);
/// Empties that message. Call it before a function for which 0 is also an answer, to tell whether it failed.
WW_API void ww_clear_error(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
