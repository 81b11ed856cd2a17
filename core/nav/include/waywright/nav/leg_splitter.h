#pragma once

#include <waywright/navmesh/mesh_points.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// A stretch of a route that lies on one surface, in the coordinates of its ground.
struct LegPart {
    SurfaceIndex surface = 0;
    std::vector<Vec2> points;
    MeshPoint from; ///< In the mesh of walls.
    MeshPoint to;
    const SeamJoint* joint = nullptr; ///< The seam that it ends at, if any.
    double gap = 0;                   ///< How far it is from there to the next part.

    /// Whether it leaves by the `to` end of its seam.
    bool isBackward() const { return joint && joint->surfaces[1] == surface; }
};

/// Splits a line over a BakedSurface where it crosses seams.
class LegSplitter {
public:
    /// An end that lies on a seam counts as being on the surface given for it. The parts hold until the next call.
    std::span<const LegPart> split(const BakedSurface& baked, const AreaCosts& areaCosts, const MeshLocation& from,
                                   std::span<const Vec2> points, const MeshLocation& to);

private:
    TriangleId terrainTriangleOn(const WeldedMesh& weldedMesh, const MeshLocation& end);
    LegPart& addPart(SurfaceIndex surface, MeshPoint from);
    void crossTo(const WeldedMesh& weldedMesh, MeshPoint leaving, MeshPoint entering, double gap);

    LegPart& last() { return parts_[count_ - 1]; }

    std::vector<LegPart> parts_; ///< The first `count_` are in use; the rest keep their memory.
    std::size_t count_ = 0;
    std::vector<LineWalker::Stretch> stretches_;
    LineWalker lineWalker_;
    FloodFill flood_;
};

} // namespace waywright::detail
