#pragma once

#include "scene3d/model/landscape.h"
#include "scene3d/model/orbit_camera.h"

namespace waywright::editor {

/// Lays a draw list on the ground, and returns it as the camera sees it, in pixels. Rasters are left out.
draw::DrawList projected(const draw::DrawList& list, const Landscape& landscape, const OrbitCamera& camera);

} // namespace waywright::editor
