#pragma once

#include <waywright/geometry/affine.h>
#include <waywright/map/map.h>

namespace waywright {

/// Converts map coordinates to those of the file that the map was imported from: origin + scale * p on each axis.
struct Frame {
    Vec3 origin;
    Vec3 scale{1, 1, 1};
    /// Converts the file's x and y to screen pixels. It is the identity unless the map is isometric.
    Affine toScreen;

    Vec3 operator()(Vec3 point) const {
        return {origin.x + scale.x * point.x, origin.y + scale.y * point.y, origin.z + scale.z * point.z};
    }
    /// Converts a point from the file's coordinates back to the map's.
    Vec3 toMap(Vec3 point) const {
        return {(point.x - origin.x) / scale.x, (point.y - origin.y) / scale.y, (point.z - origin.z) / scale.z};
    }
    /// The 2D part of the conversion. `toScreen * plan()` converts map coordinates to screen pixels.
    Affine plan() const { return {origin.xy(), {scale.x, 0}, {0, scale.y}}; }

    bool operator==(const Frame&) const = default;
};

/// Whether the frame's numbers are finite, and it neither flattens nor mirrors the map.
bool isSound(const Frame& frame);

/// Returns nothing if the map has no source with units of its own. A grid of numbers, for example, has none.
std::optional<Frame> frameOf(const Map& map);

} // namespace waywright
