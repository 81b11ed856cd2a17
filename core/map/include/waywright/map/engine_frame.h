#pragma once

#include <waywright/base/result.h>
#include <waywright/map/frame.h>

namespace waywright {

enum class Axes : std::uint8_t {
    Map,           ///< The map's own x, y and height.
    YUp,           ///< Godot 3D, glTF and Detour: y is up, and the map's y runs along z.
    YUpLeftHanded, ///< Unity 3D: the same with x negated, as Unity imports a model.
    Screen,        ///< Godot 2D: pixels on the screen, with y down. z is the height.
    ScreenYUp,     ///< Unity 2D: the same with y negated.
};

/// Converts between the map's world coordinates and a game engine's. The default changes nothing.
class EngineFrame {
public:
    /// With no `scale`, points land where an export lands them: on the map's `source`, or else at 1 unit (32 pixels on
    /// the screen) per map unit. Axes::Map ignores the source. A `scale` is the engine's units per map unit.
    static Result<EngineFrame> of(const Frame& source, Axes axes, std::optional<double> scale = {});

    Axes axes() const { return axes_; }
    bool is2d() const { return axes_ == Axes::Screen || axes_ == Axes::ScreenYUp; }

    Vec3 toEngine(Vec3 point) const { return arranged(plan_(point.xy()), zOrigin_ + zScale_ * point.z); }
    Vec3 toMap(Vec3 point) const;
    /// These two convert a horizontal velocity or offset. They scale it too.
    Vec3 directionToEngine(Vec2 direction) const { return arranged(plan_.along(direction), 0); }
    Vec2 directionToMap(Vec3 direction) const { return inverse_.along(unarranged(direction).xy()); }
    /// Converts a wall's normal to a unit vector that is still square to the wall.
    Vec3 normalToEngine(Vec2 normal) const {
        return arranged(normalized(-perpendicular(plan_.along(perpendicular(normal)))), 0);
    }
    /// These two convert a radius, a speed or a distance. If the frame stretches the map, the least factor applies.
    double lengthToEngine(double length) const { return length * scale_; }
    double lengthToMap(double length) const { return length / scale_; }

    /// The place on the highest ground at or below a point. In 2D, a z of 0 means the ground level.
    Place placeAt(Vec3 point) const;

    bool operator==(const EngineFrame&) const = default;

private:
    Vec3 arranged(Vec2 at, double height) const;
    Vec3 unarranged(Vec3 point) const;

    Axes axes_ = Axes::Map;
    Affine plan_;
    Affine inverse_;
    double zOrigin_ = 0;
    double zScale_ = 1;
    double scale_ = 1;
};

} // namespace waywright
