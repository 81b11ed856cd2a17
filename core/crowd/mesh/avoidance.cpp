#include "mesh/avoidance.h"

#include <algorithm>

namespace waywright::detail::walking {

Vec2 tangentTo(Vec2 offset, double reach, double hand) {
    const double side = std::sqrt(std::max(0.0, squaredLength(offset) - reach * reach));
    return normalized(offset * side + perpendicular(offset) * (hand * reach));
}

SpeedLimit avoid(const Encounter& other, Vec2 velocity, double horizon, double share) {
    const Vec2 closing = velocity - other.velocity;
    const auto limitAt = [&](Vec2 toward, double mostClosing) {
        return SpeedLimit{toward, dot(toward, velocity) + share * (mostClosing - dot(toward, closing))};
    };
    if (squaredLength(other.offset) <= other.reach * other.reach)
        return limitAt(normalized(other.offset), 0);
    // The closing velocities that collide in time form a cone with a rounded tip. Leave it by the nearest border.
    const Vec2 toTip = other.offset / horizon - closing;
    const double ahead = dot(toTip, other.offset);
    if (ahead > 0 && ahead * ahead > other.reach * other.reach * squaredLength(toTip)) {
        const Vec2 toward = normalized(toTip);
        return limitAt(toward, (dot(toward, other.offset) - other.reach) / horizon);
    }
    const double hand = cross(other.offset, closing) >= 0 ? 1 : -1;
    return limitAt(perpendicular(tangentTo(other.offset, other.reach, hand)) * -hand, 0);
}

Vec2 nearestAllowed(Vec2 wish, double speed, std::span<const SpeedLimit> limits) {
    const double slack = 1e-12 * speed;
    Vec2 best = squaredLength(wish) > speed * speed ? normalized(wish) * speed : wish;
    for (std::size_t index = 0; index < limits.size(); ++index) {
        const auto [toward, most] = limits[index];
        if (dot(toward, best) <= most + slack)
            continue;
        // The answer now lies on this limit's border, within the stretch that the earlier ones leave.
        const Vec2 along = perpendicular(toward);
        double high = std::sqrt(std::max(0.0, speed * speed - most * most));
        double low = -high;
        for (const SpeedLimit& earlier : limits.first(index)) {
            const double rate = dot(earlier.toward, along);
            const double spare = earlier.most + slack - most * dot(earlier.toward, toward);
            if (rate > 0)
                high = std::min(high, spare / rate);
            else if (rate < 0)
                low = std::max(low, spare / rate);
        }
        if (low > high)
            return {};
        best = toward * most + along * std::clamp(dot(wish, along), low, high);
    }
    return best;
}

} // namespace waywright::detail::walking
