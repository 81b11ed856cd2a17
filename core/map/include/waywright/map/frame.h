#pragma once

#include <waywright/geometry/affine.h>
#include <waywright/map/map.h>

namespace waywright {

/// Where a map lies in the file that it was imported from: its point p is at origin + scale * p, axis by axis.
struct Frame {
    Vec3 origin;
    Vec3 scale{1, 1, 1};
    /// From the file's x and y to pixels on the screen. They differ only in an isometric map.
    Affine toScreen;

    Vec3 operator()(Vec3 point) const {
        return {origin.x + scale.x * point.x, origin.y + scale.y * point.y, origin.z + scale.z * point.z};
    }
    /// From the file back to the map.
    Vec3 toMap(Vec3 point) const {
        return {(point.x - origin.x) / scale.x, (point.y - origin.y) / scale.y, (point.z - origin.z) / scale.z};
    }
    /// From the map's x and y to the file's. `toScreen * plan()` goes on to the screen.
    Affine plan() const { return {origin.xy(), {scale.x, 0}, {0, scale.y}}; }

    bool operator==(const Frame&) const = default;
};

/// Whether its numbers are finite, and it neither flattens nor mirrors the map.
bool isSound(const Frame& frame);

/// Nothing for a map with no source, or one whose source has no units of its own, such as a grid of numbers.
std::optional<Frame> frameOf(const Map& map);

} // namespace waywright
