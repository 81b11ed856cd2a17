#pragma once

#include <waywright/geometry/polygon.h>

namespace waywright {

/// A 2D affine map. Unlike a Transform, it may scale, shear and mirror.
struct Affine {
    Vec2 origin;
    Vec2 xAxis{1, 0};
    Vec2 yAxis{0, 1};

    static Affine scaling(double x, double y) { return {{}, {x, 0}, {0, y}}; }

    Vec2 along(Vec2 v) const { return xAxis * v.x + yAxis * v.y; }
    Vec2 operator()(Vec2 p) const { return origin + along(p); }

    Polygon operator()(Polygon polygon) const {
        for (Vec2& point : polygon)
            point = (*this)(point);
        return polygon;
    }

    /// Composes two maps. The result applies `inner` first.
    Affine operator*(const Affine& inner) const {
        return {(*this)(inner.origin), along(inner.xAxis), along(inner.yAxis)};
    }

    Affine inverse() const {
        const double area = cross(xAxis, yAxis);
        const Affine linear{{}, Vec2{yAxis.y, -xAxis.y} / area, Vec2{-yAxis.x, xAxis.x} / area};
        return linear * Affine{-origin};
    }

    bool operator==(const Affine&) const = default;
};

} // namespace waywright
