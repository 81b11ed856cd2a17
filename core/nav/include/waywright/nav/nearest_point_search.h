#pragma once

#include <waywright/base/min_heap.h>
#include <waywright/navmesh/mesh_points.h>

namespace waywright::detail {

/// Finds the position nearest to a target at which a disc fits.
class NearestPointSearch {
public:
    /// On the target's surface, which the ground is or is part of, and within `limit`. If `regions` is not empty, only
    /// in those regions of the mesh's ConnectivityIndex.
    MeshPoint find(const BakedSurface& baked, const Location& target, double radius, double limit,
                   std::span<const TriangleId> regions = {});

private:
    /// A wall moved inward by the radius: the disc's centre may touch this line.
    struct Rail {
        Vec2 through;
        Vec2 along;
    };

    bool isWanted(TriangleId triangle) const;
    void searchTriangle(TriangleId triangle);
    void gatherWalls(TriangleId triangle);
    void offer(Vec2 point, TriangleId triangle);

    const NavMesh* mesh_ = nullptr;
    const WeldedMesh* weldedMesh_ = nullptr;
    /// The mesh whose triangles are searched. In a sheet only those of the terrain mesh keep to one surface.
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
    std::vector<Rail> rails_;
    std::vector<Vec2> corners_;
};

} // namespace waywright::detail
