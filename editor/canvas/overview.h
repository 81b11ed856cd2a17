#pragma once

#include "picture/camera.h"

#include <waywright/draw/posed_map.h>

#include <QImage>

namespace waywright::editor {

/// The camera that fits a whole map in a picture of this size.
Camera cameraOverAll(const draw::PosedMap& posedMap, QSize size);
/// The terrain of a whole map, on a clear background. `size` is in logical pixels.
QImage overviewOf(const std::shared_ptr<const draw::PosedMap>& posedMap, QSize size, double pixelRatio);

} // namespace waywright::editor
