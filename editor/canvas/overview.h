#pragma once

#include "picture/camera.h"

#include <waywright/draw/posed_map.h>

#include <QImage>

namespace waywright::editor {

/// Returns the camera that fits a whole map in an image of this size.
Camera fittingCamera(const draw::PosedMap& posedMap, QSize size);
/// Renders the terrain of a whole map on a transparent background. `size` is in logical pixels.
QImage overviewOf(const std::shared_ptr<const draw::PosedMap>& posedMap, QSize size, double pixelRatio);

} // namespace waywright::editor
