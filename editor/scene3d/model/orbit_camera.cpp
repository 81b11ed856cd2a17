#include "scene3d/model/orbit_camera.h"

namespace waywright::editor {
namespace {

constexpr double fieldOfView = 32;    ///< Degrees across the screen's shorter side.
constexpr double nearestShare = 0.02; ///< The near plane's distance, as a fraction of the orbit radius.
constexpr double farthestDrag = 8;    ///< The farthest that a drag reaches, in orbit radii.

void setRow(Projection& matrix, std::size_t row, Vec3 axis, double shift) {
    const std::array values{axis.x, axis.y, axis.z, shift};
    for (std::size_t column = 0; column < values.size(); ++column)
        matrix[4 * row + column] = static_cast<float>(values[column]);
}

} // namespace

double OrbitCamera::focus() const {
    return std::min(screen.x, screen.y) / 2 / std::tan(fieldOfView / 2 * degree);
}

Vec3 OrbitCamera::toView(Vec3 point) const {
    const Vec3 offset = point - target;
    return {dot(offset, right_), dot(offset, up_), dot(offset, forward_) + range};
}

std::optional<Vec2> OrbitCamera::toScreen(Vec3 point) const {
    const Vec3 seen = toView(point);
    if (seen.z < range * nearestShare)
        return std::nullopt;
    return screen / 2 + Vec2{seen.x, -seen.y} * (focus() / seen.z);
}

Ray OrbitCamera::rayAt(Vec2 position) const {
    const Vec2 offset = position - screen / 2;
    return {eye(), normalized(forward_ * focus() + right_ * offset.x - up_ * offset.y)};
}

double OrbitCamera::pixelAt(Vec3 point) const {
    return std::max(toView(point).z, range * nearestShare) / focus();
}

bool OrbitCamera::sees(const Volume& volume) const {
    const Vec2 spread = screen / (2 * focus());
    std::array<bool, 4> within{};
    for (const Vec3 corner : volume.corners()) {
        const Vec3 seen = toView(corner);
        within = {within[0] || seen.x <= seen.z * spread.x, within[1] || -seen.x <= seen.z * spread.x,
                  within[2] || seen.y <= seen.z * spread.y, within[3] || -seen.y <= seen.z * spread.y};
    }
    return within[0] && within[1] && within[2] && within[3];
}

draw::Viewport OrbitCamera::viewportOver(const Volume& volume) const {
    const double limit = 4 * (distance(eye(), volume.centre()) + length(volume.box.size()));
    Box seen;
    for (const Vec2 corner : cornersOf({{0, 0}, screen})) {
        const Ray ray = rayAt(corner);
        seen.add(ray.onLevel(volume.low, limit).xy());
        seen.add(ray.origin.z > volume.high ? ray.onLevel(volume.high, limit).xy() : ray.origin.xy());
    }
    const double pixel = pixelAt(target);
    const Box near = volume.box.grown(100 * pixel);
    return {{near.clamp(seen.min), near.clamp(seen.max)}, pixel};
}

Projection OrbitCamera::projection(const Volume& volume) const {
    const double near = range * nearestShare;
    double far = 2 * range;
    for (const Vec3 corner : volume.corners())
        far = std::max(far, 1.5 * toView(corner).z);
    const double depth = (far + near) / (far - near);
    Projection matrix;
    const auto set = [&](std::size_t row, Vec3 axis, double shift) {
        setRow(matrix, row, axis, shift - dot(axis, eye()));
    };
    set(0, right_ * (2 * focus() / screen.x), 0);
    set(1, up_ * (2 * focus() / screen.y), 0);
    set(2, forward_ * depth, -near * (1 + depth));
    set(3, forward_, 0);
    return matrix;
}

void OrbitCamera::turnBy(double yaw, double pitch) {
    yaw_ = std::remainder(yaw_ + yaw, 360);
    pitch_ = std::clamp(pitch_ + pitch, lowestPitch, highestPitch);
    const Vec2 ahead = -perpendicular(directionOf(yaw_));
    const Vec2 tilt = directionOf(pitch_);
    right_ = raised(directionOf(yaw_), 0);
    forward_ = raised(ahead * tilt.x, -tilt.y);
    up_ = raised(ahead * tilt.y, tilt.x);
}

void OrbitCamera::zoomAt(Vec3 point, double factor) {
    target = lerp(point, target, 1 / factor);
    range /= factor;
}

void OrbitCamera::drag(Vec3 point, Vec2 position) {
    target = target + point - rayAt(position).onLevel(point.z, farthestDrag * range);
}

void OrbitCamera::fit(const Volume& volume) {
    constexpr double margin = 14;
    const Vec2 spread = Vec2{std::max(1.0, screen.x / 2 - margin), std::max(1.0, screen.y / 2 - margin)} / focus();
    target = volume.centre();
    range = 0;
    // Solve for the eye position at which opposite planes of the frustum both touch the volume.
    Box reach;
    for (const Vec3 corner : volume.corners()) {
        const Vec3 seen = toView(corner);
        reach.min = {std::min(reach.min.x, seen.x + seen.z * spread.x),
                     std::min(reach.min.y, seen.y + seen.z * spread.y)};
        reach.max = {std::max(reach.max.x, seen.x - seen.z * spread.x),
                     std::max(reach.max.y, seen.y - seen.z * spread.y)};
    }
    range = std::max({reach.size().x / (2 * spread.x), reach.size().y / (2 * spread.y), 1e-6});
    target = target + right_ * reach.centre().x + up_ * reach.centre().y;
}

} // namespace waywright::editor
