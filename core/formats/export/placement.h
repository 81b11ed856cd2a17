#pragma once

#include <waywright/map/frame.h>

#include <array>

namespace waywright::exports {

/// As engines have it: with y up, and the map's y along z.
using Point = std::array<float, 3>;

inline Point yUp(Vec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.z), static_cast<float>(point.y)};
}

inline Vec3 fromYUp(const Point& point) {
    return {point[0], point[2], point[1]};
}

/// Takes the map's coordinates to those of an exported file, with the axes still in the map's order.
class Placement {
public:
    Placement() = default;
    explicit Placement(const Frame& frame, bool isOnScreen = false)
        : frame_(frame), plan_((isOnScreen ? frame.toScreen : Affine{}) * frame.plan()) {}

    const Frame& frame() const { return frame_; }
    const Affine& plan() const { return plan_; }

    Vec3 operator()(Vec3 point) const {
        const Vec2 at = plan_(point.xy());
        return {at.x, at.y, frame_(point).z};
    }
    Point pointOf(Vec3 point) const { return yUp((*this)(point)); }

    /// What a length in plan is multiplied by on average. It serves for a cost.
    double meanScale() const { return std::sqrt(cross(plan_.xAxis, plan_.yAxis)); }
    /// The same along the direction that grows least. It serves for a radius, which must fit every way.
    double leastScale() const {
        const Vec2 x = plan_.xAxis;
        const Vec2 y = plan_.yAxis;
        return (std::hypot(x.x + y.y, x.y - y.x) - std::hypot(x.x - y.y, x.y + y.x)) / 2;
    }
    double heightScale() const { return frame_.scale.z; }
    bool isEven() const { return meanScale() - leastScale() < 1e-9 * meanScale(); }

private:
    Frame frame_;
    Affine plan_;
};

} // namespace waywright::exports
