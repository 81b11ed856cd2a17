#include <waywright/geometry/portable_math.h>
#include <waywright/geometry/transform.h>

#include <numbers>

namespace waywright {

Transform::Transform(const Pose& pose) : origin_(pose.position), elevation_(pose.elevation) {
    // Whole quarter turns are taken out first, so that they are exact.
    const double degrees = std::fmod(pose.rotation, 360.0);
    const double quarters = std::rint(degrees / 90);
    const double rest = (degrees - 90 * quarters) * std::numbers::pi / 180;
    xAxis_ = {detail::cosine(rest), detail::sine(rest)};
    for (int turn = 0; turn < (quarters < 0 ? quarters + 4 : quarters); ++turn)
        xAxis_ = perpendicular(xAxis_);
}

Polygon Transform::apply(std::span<const Vec2> points) const {
    Polygon moved;
    moved.reserve(points.size());
    for (const Vec2 point : points)
        moved.push_back(apply(point));
    return moved;
}

Transform Transform::inverse() const {
    Transform back;
    back.origin_ = unapply({});
    back.xAxis_ = {xAxis_.x, -xAxis_.y};
    back.elevation_ = -elevation_;
    return back;
}

Transform Transform::operator*(const Transform& inner) const {
    Transform both;
    both.origin_ = apply(inner.origin_);
    both.xAxis_ = rotate(inner.xAxis_);
    both.elevation_ = elevation_ + inner.elevation_;
    return both;
}

} // namespace waywright
