#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Follows a polyline from triangle to triangle. A line along a border, along a wall with no thickness, or through a
/// corner round which the mesh overlaps itself can be followed in more ways than one; this finds the cheapest.
class LineWalker {
public:
    /// The part of one segment that lies in one triangle. Each triangle is the same as the last, or borders it.
    struct Stretch {
        std::uint32_t segment; ///< From this point to the next.
        TriangleId triangle;
        double start; ///< As distances along the segment.
        double end;
    };

    /// Returns the cost, or infinity if the line is blocked. It must end in `last`, unless that is `none`. `costs` is
    /// by AreaType; without it all ground costs 1.
    double follow(const TriMesh& mesh, TriangleId first, std::span<const Vec2> points, TriangleId last,
                  const double* costs = nullptr);
    /// The same for a line that a search has found, which may cut a corner by a rounding error.
    bool followPath(const TriMesh& mesh, TriangleId first, std::span<const Vec2> points, TriangleId last,
                    const double* costs = nullptr);
    /// Of the line just followed, in order. Some have no length.
    std::span<const Stretch> stretches();
    /// Each point of the line just followed, with its triangle.
    void listMeshPoints(std::span<const Vec2> points, std::vector<MeshPoint>& meshPoints);

    /// Where a straight line ends, if it is not blocked.
    MeshPoint walk(const TriMesh& mesh, MeshPoint from, Vec2 to);

private:
    struct Step {
        TriangleId triangle;
        std::uint32_t before;
        std::uint32_t segment;
        double along; ///< Where it enters the triangle.
        double cost;  ///< Up to there.
    };
    struct Entry {
        double along;
        double costAtZero; ///< What the cost would be at the segment's start, were it all this triangle's ground.
    };

    double run(TriangleId first, std::span<const Vec2> points, TriangleId last);
    void cross(std::uint32_t segment, const Segment& line);
    void offer(const Step& step);
    double weightOf(TriangleId triangle) const { return costs_ ? costs_[mesh_->triangles[triangle].areaType] : 1; }

    const TriMesh* mesh_ = nullptr;
    const double* costs_ = nullptr;
    double slack_ = 0;
    std::vector<Step> steps_;
    std::vector<Step> arrivals_; ///< At the end of the segment; `before` is the step that got there.
    Step end_{};
    StampedArray<Entry> entries_;
    std::vector<double> lengths_;
    std::vector<Stretch> stretches_;
};

} // namespace waywright::detail
