#pragma once

#include <waywright/navmesh/mesh_points.h>

namespace waywright::detail {

/// Finds the gaps between walls that are too narrow for a disc. They are edges of the wall mesh, and act as barriers
/// across the triangles of the terrain mesh.
class NarrowGaps {
public:
    /// The surface must have a terrain mesh.
    void begin(const BakedSurface& baked, double radius);

    /// Returns the part of a segment in the triangle that no barrier separates from `from`, if any.
    std::optional<Segment> inReach(TriangleId triangle, Vec2 from, Segment segment);

private:
    std::span<const Segment> barriersIn(TriangleId triangle);

    const BakedSurface* baked_ = nullptr;
    const NavMesh* walls_ = nullptr;
    const TriMesh* terrain_ = nullptr;
    double squaredWidth_ = 0;
    std::vector<Segment> barriers_;
    StampedArray<std::pair<std::uint32_t, std::uint32_t>> found_; ///< Each triangle's range of `barriers_`.
    FloodFill flood_;
    LineWalker lineWalker_;
};

/// Whether the vertex at the edge's tail touches a wall.
bool startsAtWall(const TriMesh& mesh, Edge edge);

} // namespace waywright::detail
