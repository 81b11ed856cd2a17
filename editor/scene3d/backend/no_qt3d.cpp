#include "scene3d/scene_window.h"

namespace waywright::editor {

Result<std::unique_ptr<SceneWindow>> SceneWindow::create() {
    return Error{.cause = "this build was made without Qt3D.\nTo get the view, install Qt3D (qt6-3d-dev on Debian),\n"
                          "then configure and build Waywright again"};
}

} // namespace waywright::editor
