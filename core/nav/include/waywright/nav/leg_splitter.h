#pragma once

#include <waywright/navmesh/mesh_points.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// A part of a path that lies on one surface. Its points are in the coordinates of the mesh, which may be welded.
struct LegPart {
    SurfaceIndex surface = 0;
    std::vector<Vec2> points;
    MeshPoint from; ///< `from` and `to` are in the wall mesh.
    MeshPoint to;
    const SeamJoint* joint = nullptr; ///< The seam at which it ends, if any.
    double gap = 0;                   ///< The distance across that seam to the next part.

    /// Whether it enters its seam at the portal's `to` end.
    bool isBackward() const { return joint && joint->surfaces[1] == surface; }
};

/// Splits a polyline on a welded mesh wherever it crosses a seam.
class LegSplitter {
public:
    /// An end that lies on a seam counts as being on the surface given for it. The result is valid until the next call.
    std::span<const LegPart> split(const BakedSurface& baked, const AreaCosts& areaCosts, const MeshLocation& from,
                                   std::span<const Vec2> points, const MeshLocation& to);

private:
    TriangleId terrainTriangleOn(const WeldedMesh& weldedMesh, const MeshLocation& end);
    LegPart& addPart(SurfaceIndex surface, MeshPoint from);
    void crossTo(const WeldedMesh& weldedMesh, MeshPoint leaving, MeshPoint entering, double gap);

    LegPart& last() { return parts_[count_ - 1]; }

    std::vector<LegPart> parts_; ///< The first `count_` are in use. The rest are kept for their memory.
    std::size_t count_ = 0;
    std::vector<LineWalker::Stretch> stretches_;
    LineWalker lineWalker_;
    FloodFill flood_;
};

} // namespace waywright::detail
