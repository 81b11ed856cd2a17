#pragma once

#include "picture/camera.h"

#include <waywright/draw/stage.h>

#include <QImage>

namespace waywright::editor {

/// The camera that fits a whole map in a picture of this size.
Camera cameraOverAll(const draw::Stage& stage, QSize size);
/// The terrain of a whole map, on a clear background. `size` is in logical pixels.
QImage overviewOf(const std::shared_ptr<const draw::Stage>& stage, QSize size, double pixelRatio);

} // namespace waywright::editor
