#pragma once

#include "scene3d/model/orbit_camera.h"
#include "scene3d/model/scene_model.h"

namespace waywright::editor {

/// Drapes a draw list over the ground and projects it to screen pixels. Rasters are left out.
draw::DrawList projected(const draw::DrawList& list, const SceneModel& sceneModel, const OrbitCamera& camera);

} // namespace waywright::editor
