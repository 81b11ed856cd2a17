#pragma once

#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// Walks a polyline through a mesh, from each triangle to its neighbour. A line that runs along an edge, or through a
/// corner where the mesh overlaps itself, matches more than one sequence of triangles. The walker takes the cheapest.
///
/// It first follows one sequence, which settles nearly every line. It searches them all only if that one meets a wall
/// that another might pass.
class LineWalker {
public:
    /// The part of one segment that lies in one triangle. Consecutive stretches are in the same triangle or in
    /// neighbours.
    struct Stretch {
        std::uint32_t segment; ///< The index of the segment's first point.
        TriangleId triangle;
        double start; ///< `start` and `end` are distances along the segment.
        double end;
        Edge entry; ///< The side by which the line came from the stretch before, or `none` if that is in this triangle.
    };

    /// Returns the line's cost, or infinity if it is blocked. The line must end in `last`, unless that is `none`.
    /// `costs` is indexed by AreaType; without it every triangle costs 1 per unit of length.
    double follow(const TriMesh& mesh, TriangleId first, std::span<const Vec2> points, TriangleId last,
                  const double* costs = nullptr);
    /// Works like follow(), but retries with a larger tolerance, since a search's path can cut a corner by a rounding
    /// error.
    bool followPath(const TriMesh& mesh, TriangleId first, std::span<const Vec2> points, TriangleId last,
                    const double* costs = nullptr);
    /// Returns the stretches of the line just followed, in order. Some may have zero length.
    std::span<const Stretch> stretches() const { return stretches_; }
    /// Lists each point of the line just followed, with its triangle.
    void listMeshPoints(std::span<const Vec2> points, std::vector<MeshPoint>& meshPoints) const;

    /// Returns the end of a straight line with its triangle, which is `none` if the line is blocked.
    MeshPoint walk(const TriMesh& mesh, MeshPoint from, Vec2 to);

private:
    struct Step {
        TriangleId triangle;
        std::uint32_t before;
        std::uint32_t segment;
        double along; ///< The distance along the segment at which it enters the triangle.
        double cost;  ///< The cost so far at that point.
    };
    struct Entry {
        double along;
        double costAtZero; ///< The cost extrapolated back to the segment's start, which makes entries comparable.
    };

    enum class Verdict { Clear, Blocked, Unsure };

    double run(TriangleId first, std::span<const Vec2> points, TriangleId last);
    Verdict trace(TriangleId first, std::span<const Vec2> points, TriangleId last);
    Verdict traceSegment(std::uint32_t segment, const Segment& line, TriangleId& triangle);
    bool takeCheaperSide(Edge along);
    Edge sideToward(TriangleId triangle, TriangleId neighbour) const;
    double search(TriangleId first, std::span<const Vec2> points, TriangleId last);
    void cross(std::uint32_t segment, const Segment& line);
    void offer(const Step& step);
    double weightOf(TriangleId triangle) const { return costs_ ? costs_[mesh_->triangles[triangle].areaType] : 1; }

    const TriMesh* mesh_ = nullptr;
    const double* costs_ = nullptr;
    double slack_ = 0;
    double length_ = 0;       ///< The length of the traced line.
    bool hasTouched_ = false; ///< Whether the traced line has passed through a corner.
    std::vector<Step> steps_;
    std::vector<Step> arrivals_; ///< The ways to reach the segment's end. `before` is the step that got there.
    StampedArray<std::array<Entry, 2>> entries_; ///< The earliest entry into each triangle, and the cheapest.
    std::vector<double> lengths_;
    std::vector<Stretch> stretches_;
};

} // namespace waywright::detail
