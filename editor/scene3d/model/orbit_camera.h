#pragma once

#include "scene3d/model/math3d.h"

#include <waywright/draw/draw_list.h>

#include <QMatrix4x4>

namespace waywright::editor {

/// A perspective camera that orbits a target. Screen positions are in logical pixels from the top left.
class OrbitCamera {
public:
    static constexpr double minPitchDegrees = 8;
    static constexpr double maxPitchDegrees = 90;

    Vec2 screen{800, 600};
    Vec3 target;
    double orbitRadius = 50; ///< The distance from the eye to the target.

    /// Degrees clockwise from looking toward -y, which is up in the 2D view.
    double yaw() const { return yaw_; }
    /// Degrees below the horizon.
    double pitch() const { return pitch_; }
    Vec3 eye() const { return target - forward_ * orbitRadius; }

    /// Projects a point. Returns nothing if it is behind the near plane.
    std::optional<Vec2> toScreen(Vec3 point) const;
    Ray rayAt(Vec2 position) const;
    /// Returns the world length that one pixel covers at a point.
    double pixelAt(Vec3 point) const;
    /// A conservative frustum test: it may accept a volume that is out of view, but never rejects a visible one.
    bool intersectsFrustum(const BoundingVolume& volume) const;
    /// Returns the part of the volume's 2D box that may be visible, with the pixel size at the target.
    draw::Viewport viewportOver(const BoundingVolume& volume) const;
    /// Returns the view-projection matrix for OpenGL's clip space. Its far plane lies beyond the volume.
    QMatrix4x4 projection(const BoundingVolume& volume) const;

    void turnBy(double yaw, double pitch);
    /// Moves toward a point, which keeps its place on the screen.
    void zoomAt(Vec3 point, double factor);
    /// Pans horizontally until `point` appears at this screen position.
    void drag(Vec3 point, Vec2 position);
    /// Centres the volume, and moves as close as possible with all of it in view.
    void fit(const BoundingVolume& volume);

    OrbitCamera() { turnBy(0, 0); }
    bool operator==(const OrbitCamera&) const = default;

private:
    /// Converts to view space, where x is right, y is up and z is ahead of the eye.
    Vec3 toView(Vec3 point) const;
    /// Returns the focal length in pixels.
    double focalLength() const;

    double yaw_ = -14;
    double pitch_ = 48;
    Vec3 right_;
    Vec3 up_;
    Vec3 forward_;
};

/// The unit vector toward the sun.
inline const Vec3 sunDirection = normalized(Vec3{-0.56, 0.30, 0.77});

} // namespace waywright::editor
