#pragma once

#include <waywright/c/crowd.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct ww_save ww_save;

/// Saves the world's edits and the running crowd, which may be null. The bytes load on every platform.
WW_API ww_save* ww_save_new(const ww_world* world, const ww_crowd* crowd);
WW_API const void* ww_save_bytes(const ww_save* save);
WW_API size_t ww_save_size(const ww_save* save);
WW_API void ww_save_free(ww_save* save);

/// Replaces the world's edits and the crowd with the saved ones, which run on exactly as they did after the save. The
/// world must come from the same .wwnav file. The crowd keeps only its threads and its job system. If `crowd` is null,
/// the saved crowd is left out. A damaged save is an error that changes nothing.
WW_API int32_t ww_save_load(const void* bytes, size_t size, ww_world* world, ww_crowd* crowd);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,readability-identifier-naming)
