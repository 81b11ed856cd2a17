#pragma once

#include <waywright/draw/draw_list.h>
#include <waywright/geometry/transform.h>

#include <QPointF>
#include <QRectF>
#include <QTransform>

namespace waywright::editor {

/// Maps world coordinates to the logical pixels of a 2D view or image.
struct Camera {
    double scale = 16; ///< Pixels per world unit.
    Vec2 offset;       ///< The position of the world's origin, in pixels.

    QPointF toScreen(Vec2 point) const { return {point.x * scale + offset.x, point.y * scale + offset.y}; }
    /// Returns the mapping from a surface's own coordinates to pixels.
    QTransform transformFor(const Transform& surfaceToWorld) const {
        const Vec2 axis = surfaceToWorld.xAxis() * scale;
        const QPointF origin = toScreen(surfaceToWorld.origin());
        return {axis.x, axis.y, -axis.y, axis.x, origin.x(), origin.y()};
    }
    Vec2 toWorld(QPointF point) const { return (Vec2{point.x(), point.y()} - offset) / scale; }
    draw::Viewport viewport(const QRectF& area) const {
        return {{toWorld(area.topLeft()), toWorld(area.bottomRight())}, 1 / scale};
    }
};

} // namespace waywright::editor
