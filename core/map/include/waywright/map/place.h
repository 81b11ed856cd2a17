#pragma once

#include <waywright/geometry/vec2.h>

#include <optional>
#include <string>

namespace waywright {

/// A position, either in the coordinates of a surface that it names by id, or in world coordinates.
struct Place {
    /// The surface whose coordinates `at` is in. If empty, `at` is in world coordinates: at ground level, or with
    /// `z` on the highest surface at or below that height.
    std::string surface;
    Vec2 at;
    std::optional<double> z; ///< A world height, used only when `surface` is empty.

    static Place inWorld(Vec2 point) { return {{}, point}; }
    bool operator==(const Place&) const = default;
};

} // namespace waywright
