#pragma once

#include <waywright/base/min_heap.h>
#include <waywright/navmesh/mesh_points.h>

namespace waywright::detail {

/// Finds the position nearest to a target at which a disc fits, by a best-first search outward from the target.
class NearestPointSearch {
public:
    /// Searches the target's surface, up to `limit` away. If `regions` is not empty, it searches only those regions of
    /// the mesh's ConnectivityIndex, which must be sorted.
    MeshPoint find(const BakedSurface& baked, const Location& target, double radius, double limit,
                   std::span<const TriangleId> regions = {});

private:
    /// A wall offset by the radius. The disc's centre may touch this line.
    struct OffsetWall {
        Vec2 through;
        Vec2 along;
    };

    bool isWanted(TriangleId triangle) const;
    void searchTriangle(TriangleId triangle);
    bool isTooNearWalls(TriangleId triangle);
    void gatherWalls(TriangleId triangle);
    void offer(Vec2 point, TriangleId triangle);

    const NavMesh* mesh_ = nullptr;
    const WeldedMesh* weldedMesh_ = nullptr;
    /// The mesh whose triangles are searched. When welded this is the terrain mesh, whose triangles each keep to one
    /// surface.
    const TriMesh* searched_ = nullptr;
    std::span<const TriangleId> regions_;
    Vec2 target_;
    double radius_ = 0;
    double limit_ = 0;
    MeshPoint best_;

    MinHeap open_;
    VisitedSet seen_;
    FloodFill flood_;
    LineWalker lineWalker_;
    std::vector<Segment> walls_;
    std::vector<OffsetWall> offsetWalls_;
    std::vector<Vec2> corners_;
};

} // namespace waywright::detail
