#pragma once

#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// What a surface cuts out of its parent, in the parent's coordinates.
inline Polygon cutOf(const Surface& child) {
    return Transform(child.pose).apply(child.border());
}

/// How one surface of a later snapshot differs from the earlier surface with its id.
struct SurfaceChange {
    SurfaceIndex after = 0;
    bool isWhole = false;                  ///< It is new, or all its ground may differ.
    std::vector<Box> boxes;                ///< Otherwise, the ground differs only in these.
    std::vector<std::uint32_t> shapeSlots; ///< The positions in its list of shapes that hold something else.
    /// The polygons of those boxes that are a shape's bounds, by position in `boxes`.
    std::vector<std::pair<std::size_t, const Polygon*>> outlines;
    bool cutsDiffer = false;
    bool isOnlySmallObstacles = true; ///< Nothing but footprints came, went or moved.
};

/// The surfaces whose ground differs, by their position in `after`. It needs only the maps, layouts and tariffs, and
/// takes time in step with the difference.
std::vector<SurfaceChange> compareSurfaces(const WorldData& before, const WorldData& after);

} // namespace waywright::detail
