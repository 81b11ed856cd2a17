#pragma once

#include <waywright/map/frame.h>

#include <array>

namespace waywright::exports {

/// A point in an engine's axes: y is up, and the map's y runs along z.
using Point = std::array<float, 3>;

inline Point yUp(Vec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.z), static_cast<float>(point.y)};
}

inline Vec3 fromYUp(const Point& point) {
    return {point[0], point[2], point[1]};
}

/// Transforms world coordinates to those of an exported file. Only pointOf() also changes the axes to y-up.
class OutputTransform {
public:
    explicit OutputTransform(const Frame& frame, bool isOnScreen = false)
        : frame_(frame), plan_((isOnScreen ? frame.toScreen : Affine{}) * frame.plan()) {}

    const Frame& frame() const { return frame_; }
    const Affine& plan() const { return plan_; }

    Vec3 operator()(Vec3 point) const {
        const Vec2 at = plan_(point.xy());
        return {at.x, at.y, frame_(point).z};
    }
    Point pointOf(Vec3 point) const { return yUp((*this)(point)); }

    /// The mean horizontal scale factor, which applies to costs.
    double meanScale() const { return std::sqrt(cross(plan_.xAxis, plan_.yAxis)); }
    /// The smallest horizontal scale factor. It applies to a radius, which must fit in every direction.
    double minScale() const {
        const Vec2 x = plan_.xAxis;
        const Vec2 y = plan_.yAxis;
        return (std::hypot(x.x + y.y, x.y - y.x) - std::hypot(x.x - y.y, x.y + y.x)) / 2;
    }
    double heightScale() const { return frame_.scale.z; }
    bool isUniform() const { return meanScale() - minScale() < 1e-9 * meanScale(); }

private:
    Frame frame_;
    Affine plan_;
};

} // namespace waywright::exports
