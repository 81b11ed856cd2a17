#pragma once

#include <waywright/geometry/segment.h>

namespace waywright {

/// The points p for which dot(normal, p) <= offset. The normal has unit length.
struct HalfPlane {
    Vec2 normal;
    double offset = 0;

    static HalfPlane behind(Vec2 point, Vec2 normal) { return {normal, dot(normal, point)}; }
    static HalfPlane rightOf(const Segment& line) {
        return behind(line.a, -perpendicular(normalized(line.b - line.a)));
    }
    double signedDistance(Vec2 point) const { return dot(normal, point) - offset; }
};

} // namespace waywright
