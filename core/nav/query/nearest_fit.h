#pragma once

#include "mesh/nav_mesh.h"
#include "support/min_heap.h"

namespace waywright::detail {

/// Finds the position nearest to a target at which a disc fits.
class NearestFit {
public:
    /// Within `limit` of the target. If `regions` is not empty, only in those regions of the mesh's Reach.
    Spot find(const NavMesh& mesh, Vec2 target, double radius, double limit, std::span<const TriangleId> regions = {});

private:
    /// A wall moved inward by the radius: the disc's centre may touch this line.
    struct Rail {
        Vec2 through;
        Vec2 along;
    };

    void searchTriangle(TriangleId triangle);
    void gatherWalls(TriangleId triangle);
    void offer(Vec2 point, TriangleId triangle);

    const NavMesh* mesh_ = nullptr;
    Vec2 target_;
    double radius_ = 0;
    double limit_ = 0;
    Spot best_;

    MinHeap open_;
    Marks seen_;
    Flood flood_;
    std::vector<Segment> walls_;
    std::vector<Rail> rails_;
    std::vector<Vec2> corners_;
};

} // namespace waywright::detail
