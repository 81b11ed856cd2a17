#pragma once

#include "scene3d/model/space.h"

#include <waywright/draw/draw_list.h>

namespace waywright::editor {

/// A perspective camera that looks at a target from a distance. Screen positions are logical pixels from the top left.
class OrbitCamera {
public:
    static constexpr double lowestPitch = 8;
    static constexpr double highestPitch = 90;

    Vec2 screen{800, 600};
    Vec3 target;
    double range = 50; ///< From the eye to the target.

    /// Degrees clockwise from looking toward -y, which is up in the 2D view.
    double yaw() const { return yaw_; }
    /// Degrees below the horizon.
    double pitch() const { return pitch_; }
    Vec3 eye() const { return target - forward_ * range; }
    Vec3 forward() const { return forward_; }

    /// Nothing for a point behind the eye.
    std::optional<Vec2> toScreen(Vec3 point) const;
    Ray rayAt(Vec2 position) const;
    /// The length that one pixel covers there.
    double pixelAt(Vec3 point) const;
    /// Never false of a volume that is in view.
    bool sees(const Volume& volume) const;
    /// The part of the volume's box that may be in view, with the pixel at the target.
    draw::Viewport viewportOver(const Volume& volume) const;
    /// With depths that reach to the far side of the volume.
    Projection projection(const Volume& volume) const;

    void turnBy(double yaw, double pitch);
    /// Moves toward a point, which keeps its place on the screen.
    void zoomAt(Vec3 point, double factor);
    /// Moves level until a point is at this place on the screen.
    void drag(Vec3 point, Vec2 position);
    /// Comes as near as it can with all of the volume in view, and centres it.
    void fit(const Volume& volume);

    OrbitCamera() { turnBy(0, 0); }
    bool operator==(const OrbitCamera&) const = default;

private:
    /// To the right, up and ahead of the eye.
    Vec3 toView(Vec3 point) const;
    /// The distance from the eye, in pixels, at which the screen stands.
    double focus() const;

    double yaw_ = -14;
    double pitch_ = 48;
    Vec3 right_;
    Vec3 up_;
    Vec3 forward_;
};

/// The way to the sun.
inline const Vec3 sunward = normalized(Vec3{-0.56, 0.30, 0.77});

} // namespace waywright::editor
