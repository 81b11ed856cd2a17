#pragma once

#include <waywright/geometry/vec2.h>
#include <waywright/map/terrain.h>

#include <optional>

namespace waywright {

/// A position as an author writes it.
struct Place {
    /// The surface whose coordinates `at` is in. If empty, `at` is in world coordinates: at ground level, or with
    /// `z` on the highest surface at or below that height.
    std::string surface;
    Vec2 at;
    std::optional<double> z;
    UnknownFields unknown;

    static Place inWorld(Vec2 point) { return {{}, point}; }
    bool operator==(const Place&) const = default;
};

struct Agent {
    std::string id;
    std::string type; ///< Empty for the default type.
    Place start;
    std::optional<Place> goal;
    UnknownFields unknown;

    bool operator==(const Agent&) const = default;
};

} // namespace waywright
