#include "mesh/velocity_limits.h"

#include <algorithm>
#include <cassert>

namespace waywright::detail::mesh {

Vec2 nearestAllowedVelocity(Vec2 preferred, double speed, std::span<const VelocityLimit> limits) {
    const double slack = 1e-12 * speed;
    Vec2 best = squaredLength(preferred) > speed * speed ? normalized(preferred) * speed : preferred;
    for (std::size_t index = 0; index < limits.size(); ++index) {
        const auto [normal, maxSpeed] = limits[index];
        assert(!(maxSpeed < 0));
        if (dot(normal, best) <= maxSpeed + slack)
            continue;
        // The optimum now lies on this half-plane's border, within the interval that the earlier ones leave.
        const Vec2 along = perpendicular(normal);
        double high = std::sqrt(std::max(0.0, speed * speed - maxSpeed * maxSpeed));
        double low = -high;
        for (const VelocityLimit& earlier : limits.first(index)) {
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

Vec2 slowedToLimits(Vec2 velocity, std::span<const VelocityLimit> limits) {
    for (const auto& [normal, maxSpeed] : limits)
        if (const double along = dot(normal, velocity); along > maxSpeed)
            velocity = velocity * (maxSpeed / along);
    return velocity;
}

} // namespace waywright::detail::mesh
