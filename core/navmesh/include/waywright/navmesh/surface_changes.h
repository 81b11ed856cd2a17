#pragma once

#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// Returns the polygon that a surface cuts out of its parent, in the parent's coordinates.
inline Polygon cutOf(const Surface& child) {
    return Transform(child.pose).apply(child.border());
}

/// The dirty region of one surface between two snapshots: its SurfaceDiff, plus the cut-outs of its children.
struct SurfaceChange {
    SurfaceIndex after = 0;                ///< The surface's index in the later snapshot.
    bool isWhole = false;                  ///< It is new, or any part of it may differ.
    std::vector<Box> boxes;                ///< Unless `isWhole`, it differs only inside these.
    std::vector<std::uint32_t> shapeSlots; ///< As in SurfaceDiff.
    /// For each of `boxes` that bounds a shape, its index and the shape's polygon.
    std::vector<std::pair<std::size_t, const Polygon*>> outlines;
    bool cutsDiffer = false;
    bool isOnlySmallObstacles = true; ///< Only shapes that landmarks ignore have changed.
};

/// Returns the surfaces whose walkable ground differs, in the order of `after`. It reads no mesh, and takes time in
/// proportion to the difference.
std::vector<SurfaceChange> compareSurfaces(const WorldData& before, const WorldData& after);

} // namespace waywright::detail
