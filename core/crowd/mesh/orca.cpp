#include "mesh/orca.h"

#include <algorithm>
#include <cassert>

namespace waywright::detail::mesh {

Vec2 tangentTo(Vec2 offset, double reach, double side) {
    const double legLength = std::sqrt(std::max(0.0, squaredLength(offset) - reach * reach));
    return normalized(offset * legLength + perpendicular(offset) * (side * reach));
}

OrcaHalfPlane orcaHalfPlane(const OrcaNeighbour& other, Vec2 velocity, double horizon, double share) {
    const Vec2 closing = velocity - other.velocity;
    const auto planeAt = [&](Vec2 normal, double maxClosing) {
        return OrcaHalfPlane{normal, dot(normal, velocity) + share * (maxClosing - dot(normal, closing))};
    };
    if (squaredLength(other.offset) <= other.reach * other.reach)
        return planeAt(normalized(other.offset), 0);
    // The velocity obstacle is a cone with a rounded tip. The half-plane touches it at the nearest border.
    const Vec2 toTip = other.offset / horizon - closing;
    const double ahead = dot(toTip, other.offset);
    if (ahead > 0 && ahead * ahead > other.reach * other.reach * squaredLength(toTip)) {
        const Vec2 normal = normalized(toTip);
        return planeAt(normal, (dot(normal, other.offset) - other.reach) / horizon);
    }
    const double side = cross(other.offset, closing) >= 0 ? 1 : -1;
    return planeAt(perpendicular(tangentTo(other.offset, other.reach, side)) * -side, 0);
}

Vec2 nearestAllowedVelocity(Vec2 preferred, double speed, std::span<const OrcaHalfPlane> planes) {
    const double slack = 1e-12 * speed;
    Vec2 best = squaredLength(preferred) > speed * speed ? normalized(preferred) * speed : preferred;
    for (std::size_t index = 0; index < planes.size(); ++index) {
        const auto [normal, maxSpeed] = planes[index];
        assert(!(maxSpeed < 0));
        if (dot(normal, best) <= maxSpeed + slack)
            continue;
        // The optimum now lies on this half-plane's border, within the interval that the earlier ones leave.
        const Vec2 along = perpendicular(normal);
        double high = std::sqrt(std::max(0.0, speed * speed - maxSpeed * maxSpeed));
        double low = -high;
        for (const OrcaHalfPlane& earlier : planes.first(index)) {
            const double rate = dot(earlier.normal, along);
            const double spare = earlier.maxSpeed + slack - maxSpeed * dot(earlier.normal, normal);
            if (rate > 0)
                high = std::min(high, spare / rate);
            else if (rate < 0)
                low = std::max(low, spare / rate);
        }
        if (low > high)
            return {};
        best = normal * maxSpeed + along * std::clamp(dot(preferred, along), low, high);
    }
    return best;
}

} // namespace waywright::detail::mesh
