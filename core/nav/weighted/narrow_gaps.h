#pragma once

#include <waywright/navmesh/mesh_points.h>

namespace waywright::detail {

/// The gaps between walls that are too narrow for a disc, as barriers across the triangles of a terrain mesh.
class NarrowGaps {
public:
    /// The ground must have a terrain mesh.
    void begin(const BakedSurface& baked, double radius);

    /// The part of a segment in the triangle that no barrier parts from `from`, if there is any.
    std::optional<Segment> inReach(TriangleId triangle, Vec2 from, Segment segment);

private:
    std::span<const Segment> barriersIn(TriangleId triangle);

    const BakedSurface* baked_ = nullptr;
    const NavMesh* walls_ = nullptr;
    const TriMesh* terrain_ = nullptr;
    double squaredWidth_ = 0;
    std::vector<Segment> barriers_;
    StampedArray<std::pair<std::uint32_t, std::uint32_t>> found_; ///< Each triangle's first barrier, and how many.
    FloodFill flood_;
    LineWalker lineWalker_;
};

/// Whether the corner at the edge's tail touches a wall.
bool startsAtWall(const TriMesh& mesh, Edge edge);

} // namespace waywright::detail
