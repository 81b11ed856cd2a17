#include <waywright/geometry/portable_math.h>
#include <waywright/map/surface.h>

namespace waywright {
namespace {

Pose poseOfKey(const MotionKey& key, const Pose& rest) {
    return {key.position.value_or(rest.position), key.rotation.value_or(rest.rotation),
            key.elevation.value_or(rest.elevation)};
}

} // namespace

Polygon Surface::border() const {
    return outline.empty() ? cornersOf(gridBounds()) : outline;
}

bool Surface::covers(Vec2 point) const {
    // Points reach here through transforms, whose rounding must not push a border point outside.
    constexpr double slack = 1e-9;
    if (!gridBounds().grown(slack).contains(point))
        return false;
    return outline.empty() || contains(outline, point) || distance(nearestOnBorder(outline, point), point) <= slack;
}

Pose Surface::poseAt(double time) const {
    if (!moves())
        return pose;
    const double period = motion.keys.back().time;
    if (motion.loop && period > 0)
        time -= period * std::floor(time / period);
    const auto next = std::ranges::upper_bound(motion.keys, time, {}, &MotionKey::time);
    if (next == motion.keys.begin())
        return poseOfKey(*next, pose);
    const MotionKey& previous = *std::prev(next);
    const Pose from = poseOfKey(previous, pose);
    if (next == motion.keys.end())
        return from;
    const Pose to = poseOfKey(*next, pose);
    const double t = (time - previous.time) / (next->time - previous.time);
    return {lerp(from.position, to.position, t), detail::interpolate(from.rotation, to.rotation, t),
            detail::interpolate(from.elevation, to.elevation, t)};
}

} // namespace waywright
