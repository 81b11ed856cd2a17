#pragma once

#include "picture/camera.h"

#include <QColor>

class QPainter;

namespace waywright::editor {

inline QColor toQt(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}

/// Paints a draw list. It may be called on any thread if the painter is on a QImage.
void paintList(QPainter& painter, const draw::DrawList& list, const Camera& camera);

} // namespace waywright::editor
