#include "scene3d/scene_view.h"

namespace waywright::editor {

SceneView::SceneView(OpenMap&, ToolBox&, const Dispatcher&) {
    setObjectName("sceneView");
    setMinimumSize(200, 200);
}

} // namespace waywright::editor
