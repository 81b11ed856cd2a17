#pragma once

#include <waywright/geometry/polygon.h>

namespace waywright {

/// The position and orientation of a surface, in its parent's coordinates.
struct Pose {
    Vec2 position;
    double rotation = 0;  ///< Degrees, turning +x toward +y.
    double elevation = 0; ///< The height above the parent, in map units.

    bool operator==(const Pose&) const = default;
};

/// A rigid transform: a rotation about the origin, then a translation in the plane and in height.
class Transform {
public:
    Transform() = default;
    /// The result is exact for multiples of 90 degrees, so that a rotated lot still touches its neighbours.
    explicit Transform(const Pose& pose);

    Vec2 rotate(Vec2 v) const { return xAxis_ * v.x + perpendicular(xAxis_) * v.y; }
    Vec2 apply(Vec2 p) const { return origin_ + rotate(p); }
    Vec3 apply(Vec2 p, double height) const {
        const Vec2 moved = apply(p);
        return {moved.x, moved.y, height + elevation_};
    }
    Polygon apply(std::span<const Vec2> points) const;
    Vec2 unapply(Vec2 p) const { return {dot(p - origin_, xAxis_), cross(xAxis_, p - origin_)}; }

    Vec2 origin() const { return origin_; }
    Vec2 xAxis() const { return xAxis_; }
    double elevation() const { return elevation_; }

    Transform inverse() const;
    /// Composes two transforms. The result applies `inner` first.
    Transform operator*(const Transform& inner) const;
    bool operator==(const Transform&) const = default;

private:
    Vec2 origin_;
    Vec2 xAxis_{1, 0};
    double elevation_ = 0;
};

} // namespace waywright
