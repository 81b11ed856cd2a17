#pragma once

#include <waywright/base/paged_array.h>
#include <waywright/base/stamped_array.h>
#include <waywright/geometry/bins.h>
#include <waywright/geometry/segment.h>

#include <array>

namespace waywright::detail {

using VertexId = std::uint32_t;
using TriangleId = std::uint32_t;
/// One side of one triangle. Side i runs from corner i to the next, with the triangle on its right, so an agent that
/// leaves through it has the edge's tail on its left and its head on its right.
using Edge = std::uint32_t;
inline constexpr std::uint32_t none = 0xffffffff;

constexpr Edge edgeAt(TriangleId triangle, unsigned side) {
    return triangle * 4 + side;
}
constexpr TriangleId triangleOf(Edge edge) {
    return edge / 4;
}
constexpr unsigned sideOf(Edge edge) {
    return edge % 4;
}
constexpr unsigned bitOf(Edge edge) {
    return 1U << sideOf(edge);
}
constexpr Edge nextEdge(Edge edge) {
    return sideOf(edge) == 2 ? edge - 2 : edge + 1;
}
constexpr Edge previousEdge(Edge edge) {
    return sideOf(edge) == 0 ? edge + 2 : edge - 1;
}
constexpr std::array<Edge, 3> edgesOf(TriangleId triangle) {
    return {triangle * 4, triangle * 4 + 1, triangle * 4 + 2};
}

/// What a triangle is made of. In a terrain mesh it is the terrain's index plus one.
using AreaType = std::uint8_t;
inline constexpr AreaType blocked = 0;

struct Triangle {
    std::array<VertexId, 3> corners{none, none, none};
    std::array<Edge, 3> twins{none, none, none};
    std::uint32_t node = none; ///< At level 2 its corridor, at level 3 its junction.
    AreaType areaType = blocked;
    std::uint8_t open = 0; ///< A bit for each side with open ground on both hands, unless it is a cliff.
    std::uint8_t level = 0;
    std::uint8_t links = 0; ///< At level 1 the side toward the root; above, the sides that lead to level 2 or 3.
};

/// A point with an open triangle that holds it.
struct MeshPoint {
    Vec2 at;
    TriangleId triangle = none;

    explicit operator bool() const { return triangle != none; }
};

/// A triangulation of a surface and a margin round it, blocked ground included so that any point can be walked to.
/// A repair may leave slots unused; those are blocked and have no corners.
class TriMesh {
public:
    Box bounds;            ///< Of the surface's grid.
    double tolerance = 0;  ///< Lengths that differ by less are equal.
    double edgeBias = 0;   ///< The surface's HeightField::edgeBias(), which says what side of a cliff a point is on.
    bool isWelded = false; ///< It is a WeldedMesh's.
    PagedArray<Vec2> vertices;
    PagedArray<Triangle> triangles;

    VertexId tail(Edge edge) const { return triangles[triangleOf(edge)].corners[sideOf(edge)]; }
    VertexId head(Edge edge) const { return tail(nextEdge(edge)); }
    /// The corner that faces the edge.
    VertexId apex(Edge edge) const { return tail(previousEdge(edge)); }
    Edge twin(Edge edge) const { return triangles[triangleOf(edge)].twins[sideOf(edge)]; }
    TriangleId across(Edge edge) const { return triangleOf(twin(edge)); }
    bool isOpen(Edge edge) const { return (triangles[triangleOf(edge)].open & bitOf(edge)) != 0; }
    bool isGround(TriangleId triangle) const { return triangles[triangle].areaType != blocked; }
    /// Whether it may have walls of no thickness: cliffs, or the borders between welded surfaces.
    bool mayHaveThinWalls() const { return edgeBias != 0 || isWelded; }
    /// A wall of no thickness, with ground on both hands.
    bool isCliff(Edge edge) const { return !isOpen(edge) && isGround(triangleOf(edge)) && isGround(across(edge)); }
    Segment segment(Edge edge) const { return {vertices[tail(edge)], vertices[head(edge)]}; }
    double squaredWidth(Edge edge) const { return squaredDistance(vertices[tail(edge)], vertices[head(edge)]); }

    std::array<Vec2, 3> cornersOf(TriangleId triangle) const {
        const auto& [a, b, c] = triangles[triangle].corners;
        return {vertices[a], vertices[b], vertices[c]};
    }

    Vec2 centroidOf(TriangleId triangle) const {
        const auto [a, b, c] = cornersOf(triangle);
        return (a + b + c) / 3;
    }
    /// The point of the triangle nearest to p.
    Vec2 nearestIn(TriangleId triangle, Vec2 p) const;
    /// The triangle, open or not, that holds the point of `bounds` nearest to p.
    TriangleId locate(Vec2 p) const;
    /// Finds open ground under p, even if p is on its border.
    MeshPoint meshPointAt(Vec2 p, FloodFill& flood) const;
    /// The spot's point, moved by less than the tolerance if meshPointAt() might find it on the other side of a cliff.
    Vec2 ownSideOf(MeshPoint meshPoint) const;

    /// Visits every triangle, open or not, that reaches into the box.
    template <class Visit>
    void forEachIn(const Box& box, FloodFill& flood, Visit visit) const {
        if (!box.overlaps(bounds))
            return;
        for (flood.begin(triangles.size(), locate(box.clamp(bounds.centre()))); !flood.done();) {
            const TriangleId triangle = flood.take();
            visit(triangle);
            for (const Edge edge : edgesOf(triangle))
                if (twin(edge) != none && !flood.hasSeen(across(edge)) && clip(segment(edge), box))
                    flood.add(across(edge));
        }
    }

    void buildLocator();
    /// Re-aims the locator after a repair. `fresh` must cover the ground of every triangle that was removed.
    void repairLocator(std::span<const TriangleId> fresh);
    void succeed(const TriMesh& newer);
    std::size_t bytes() const { return vertices.bytes() + triangles.bytes() + hints_.bytes(); }

private:
    friend class MeshCodec;

    TriangleId walk(TriangleId from, Vec2 p) const;

    Bins bins_;
    PagedArray<TriangleId> hints_; ///< The triangle under the centre of each bin, or one near it.
    TriangleId anyTriangle_ = 0;
};

} // namespace waywright::detail
