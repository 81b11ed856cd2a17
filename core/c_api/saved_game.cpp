#include "crowd_handle.h"

#include <waywright/runtime/saved_game.h>

using namespace waywright;
using namespace waywright::c_api;

struct ww_save { // NOLINT(readability-identifier-naming): the C API names it.
    std::string bytes;
};

ww_save* ww_save_new(const ww_world* world, const ww_crowd* crowd) {
    WW_GIVEN(world);
    WW_LET(bytes, saveGame(gameOf(world), crowd ? &crowd->own : nullptr));
    return new ww_save{std::move(bytes)};
}

const void* ww_save_bytes(const ww_save* save) {
    WW_GIVEN(save);
    return save->bytes.data();
}

size_t ww_save_size(const ww_save* save) {
    WW_GIVEN(save);
    return save->bytes.size();
}

void ww_save_free(ww_save* save) {
    delete save;
}

int32_t ww_save_load(const void* bytes, size_t size, ww_world* world, ww_crowd* crowd) {
    WW_GIVEN(world);
    WW_CHECK(bytes || size == 0, "the bytes is null");
    WW_TRY(loadGame({static_cast<const char*>(bytes), size}, gameOf(world), crowd ? &crowd->own : nullptr));
    if (crowd)
        crowd->frame = engineFrameOf(world);
    return 1;
}
