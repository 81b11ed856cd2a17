#include "navigator_handle.h"

using namespace waywright;
using namespace waywright::c_api;

int32_t ww_begin_path(ww_navigator* navigator, const ww_world* world, const ww_query* query) {
    WW_GIVEN(navigator, world);
    NavigatorHandle& handle = navigatorOf(navigator);
    ww_cancel_path(navigator);
    WW_TRY(handle.read(query));
    WW_TRY(handle.navigator.beginPath(worldOf(world), handle.query, handle.slicedPath));
    handle.hasBegunPath = true;
    return 1;
}

int32_t ww_continue_path(ww_navigator* navigator, int64_t budget, const ww_path** path) {
    WW_GIVEN(path);
    *path = nullptr;
    WW_GIVEN(navigator);
    NavigatorHandle& handle = navigatorOf(navigator);
    WW_CHECK(handle.hasBegunPath, "no search has begun");
    if (handle.navigator.continuePath(budget))
        *path = toC(handle.slicedPath);
    return 1;
}

void ww_cancel_path(ww_navigator* navigator) {
    if (!navigator)
        return;
    navigatorOf(navigator).navigator.cancelPath();
    navigatorOf(navigator).hasBegunPath = false;
}
