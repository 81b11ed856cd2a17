#pragma once

#include <waywright/draw/draw_list.h>

#include <QPointF>
#include <QRectF>

namespace waywright::editor {

/// Maps the world to a picture's logical pixels.
struct Camera {
    double scale = 16; ///< Pixels for each unit of length.
    Vec2 offset;       ///< Where the world's origin is drawn.

    QPointF toScreen(Vec2 point) const { return {point.x * scale + offset.x, point.y * scale + offset.y}; }
    Vec2 toWorld(QPointF point) const { return (Vec2{point.x(), point.y()} - offset) / scale; }
    draw::Viewport viewport(const QRectF& area) const {
        return {{toWorld(area.topLeft()), toWorld(area.bottomRight())}, 1 / scale};
    }
};

} // namespace waywright::editor
