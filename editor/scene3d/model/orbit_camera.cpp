#include "scene3d/model/orbit_camera.h"

namespace waywright::editor {
namespace {

constexpr double fieldOfViewDegrees = 32;  ///< Degrees across the screen's shorter side.
constexpr double nearPlaneFraction = 0.02; ///< The near plane's distance, as a fraction of the orbit radius.
constexpr double maxDragRadii = 8;         ///< The farthest that a drag reaches, in orbit radii.

} // namespace

double OrbitCamera::focalLength() const {
    return std::min(screen.x, screen.y) / 2 / std::tan(fieldOfViewDegrees / 2 * radiansPerDegree);
}

Vec3 OrbitCamera::toView(Vec3 point) const {
    const Vec3 offset = point - target;
    return {dot(offset, right_), dot(offset, up_), dot(offset, forward_) + orbitRadius};
}

std::optional<Vec2> OrbitCamera::toScreen(Vec3 point) const {
    const Vec3 seen = toView(point);
    if (seen.z < orbitRadius * nearPlaneFraction)
        return std::nullopt;
    return screen / 2 + Vec2{seen.x, -seen.y} * (focalLength() / seen.z);
}

Ray OrbitCamera::rayAt(Vec2 position) const {
    const Vec2 offset = position - screen / 2;
    return {eye(), normalized(forward_ * focalLength() + right_ * offset.x - up_ * offset.y)};
}

double OrbitCamera::pixelAt(Vec3 point) const {
    return std::max(toView(point).z, orbitRadius * nearPlaneFraction) / focalLength();
}

bool OrbitCamera::intersectsFrustum(const BoundingVolume& volume) const {
    const Vec2 spread = screen / (2 * focalLength());
    std::array<bool, 4> within{};
    for (const Vec3 corner : volume.corners()) {
        const Vec3 seen = toView(corner);
        within = {within[0] || seen.x <= seen.z * spread.x, within[1] || -seen.x <= seen.z * spread.x,
                  within[2] || seen.y <= seen.z * spread.y, within[3] || -seen.y <= seen.z * spread.y};
    }
    return within[0] && within[1] && within[2] && within[3];
}

draw::Viewport OrbitCamera::viewportOver(const BoundingVolume& volume) const {
    const double limit = 4 * (distance(eye(), volume.centre()) + length(volume.box.size()));
    Box seen;
    for (const Vec2 corner : cornersOf({{0, 0}, screen})) {
        const Ray ray = rayAt(corner);
        seen.add(ray.atHeight(volume.low, limit).xy());
        seen.add(ray.origin.z > volume.high ? ray.atHeight(volume.high, limit).xy() : ray.origin.xy());
    }
    const double pixel = pixelAt(target);
    const Box nearLimit = volume.box.grown(100 * pixel);
    return {{nearLimit.clamp(seen.min), nearLimit.clamp(seen.max)}, pixel};
}

QMatrix4x4 OrbitCamera::projection(const BoundingVolume& volume) const {
    const double nearLimit = orbitRadius * nearPlaneFraction;
    double farLimit = 2 * orbitRadius;
    for (const Vec3 corner : volume.corners())
        farLimit = std::max(farLimit, 1.5 * toView(corner).z);
    const double depth = (farLimit + nearLimit) / (farLimit - nearLimit);
    QMatrix4x4 matrix;
    const auto set = [&](int row, Vec3 axis, double shift) {
        matrix.setRow(row, {toQVector(axis), static_cast<float>(shift - dot(axis, eye()))});
    };
    set(0, right_ * (2 * focalLength() / screen.x), 0);
    set(1, up_ * (2 * focalLength() / screen.y), 0);
    set(2, forward_ * depth, -nearLimit * (1 + depth));
    set(3, forward_, 0);
    return matrix;
}

void OrbitCamera::turnBy(double yaw, double pitch) {
    yaw_ = std::remainder(yaw_ + yaw, 360);
    pitch_ = std::clamp(pitch_ + pitch, minPitchDegrees, maxPitchDegrees);
    const Vec2 ahead = -perpendicular(directionOf(yaw_));
    const Vec2 tilt = directionOf(pitch_);
    right_ = withHeight(directionOf(yaw_), 0);
    forward_ = withHeight(ahead * tilt.x, -tilt.y);
    up_ = withHeight(ahead * tilt.y, tilt.x);
}

void OrbitCamera::zoomAt(Vec3 point, double factor) {
    target = lerp(point, target, 1 / factor);
    orbitRadius /= factor;
}

void OrbitCamera::drag(Vec3 point, Vec2 position) {
    target = target + point - rayAt(position).atHeight(point.z, maxDragRadii * orbitRadius);
}

void OrbitCamera::fit(const BoundingVolume& volume) {
    constexpr double margin = 14;
    const Vec2 spread =
        Vec2{std::max(1.0, screen.x / 2 - margin), std::max(1.0, screen.y / 2 - margin)} / focalLength();
    target = volume.centre();
    orbitRadius = 0;
    // Solve for the eye position at which opposite planes of the frustum both touch the volume.
    Box extent;
    for (const Vec3 corner : volume.corners()) {
        const Vec3 seen = toView(corner);
        extent.min = {std::min(extent.min.x, seen.x + seen.z * spread.x),
                      std::min(extent.min.y, seen.y + seen.z * spread.y)};
        extent.max = {std::max(extent.max.x, seen.x - seen.z * spread.x),
                      std::max(extent.max.y, seen.y - seen.z * spread.y)};
    }
    orbitRadius = std::max({extent.size().x / (2 * spread.x), extent.size().y / (2 * spread.y), 1e-6});
    target = target + right_ * extent.centre().x + up_ * extent.centre().y;
}

} // namespace waywright::editor
