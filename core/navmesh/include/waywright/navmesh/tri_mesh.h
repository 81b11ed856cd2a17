#pragma once

#include <waywright/base/paged_array.h>
#include <waywright/base/stamped_array.h>
#include <waywright/geometry/bins.h>
#include <waywright/geometry/segment.h>

#include <array>

namespace waywright::detail {

using VertexId = std::uint32_t;
using TriangleId = std::uint32_t;
/// A half-edge: one side of one triangle. Side i runs from corner i to the next, with the triangle on its right. An
/// agent that leaves through it has the edge's tail on its left and its head on its right.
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
/// These two look the answer up in a table of two bits for each side, since a branch would be unpredictable.
constexpr unsigned sideAfter(Edge edge) {
    return 0b00'10'01U >> (2 * sideOf(edge)) & 3U;
}
constexpr unsigned sideBefore(Edge edge) {
    return 0b01'00'10U >> (2 * sideOf(edge)) & 3U;
}
constexpr Edge nextEdge(Edge edge) {
    return edgeAt(triangleOf(edge), sideAfter(edge));
}
constexpr Edge previousEdge(Edge edge) {
    return edgeAt(triangleOf(edge), sideBefore(edge));
}
constexpr std::array<Edge, 3> edgesOf(TriangleId triangle) {
    return {triangle * 4, triangle * 4 + 1, triangle * 4 + 2};
}

/// A triangle's area type. In a terrain mesh it is the TerrainIndex plus one.
using AreaType = std::uint8_t;
inline constexpr AreaType blocked = 0;

struct Triangle {
    std::array<VertexId, 3> corners{none, none, none};
    std::array<Edge, 3> twins{none, none, none}; ///< The neighbours' half-edges along each side.
    std::uint32_t node = none; ///< The index of its corridor at level 2, or of its junction at level 3.
    AreaType areaType = blocked;
    std::uint8_t open = 0;  ///< A bit for each side that can be crossed: both triangles are walkable, with no cliff.
    std::uint8_t level = 0; ///< Its TRA* level: 0 island, 1 dead end, 2 corridor, 3 junction.
    /// A bit for the side toward the root at level 1, and for each side that leads to level 2 or 3 above that.
    std::uint8_t links = 0;
};

/// A point and the walkable triangle that contains it, like a position with its dtPolyRef in Detour. It converts to
/// false if the point is not on the mesh.
struct MeshPoint {
    Vec2 at;
    TriangleId triangle = none;

    explicit operator bool() const { return triangle != none; }
    bool operator==(const MeshPoint&) const = default;
};

/// A triangulation of a surface and a margin around it. Blocked triangles are kept, so that point location can walk to
/// any point. A repair may leave unused slots, which are blocked and have no corners.
class TriMesh {
public:
    Box bounds;            ///< The bounds of the surface's grid.
    double tolerance = 0;  ///< Lengths that differ by less than this count as equal.
    double edgeBias = 0;   ///< HeightField::edgeBias(), which decides the side of a point exactly on a cliff.
    bool isWelded = false; ///< True for the meshes of a WeldedMesh.
    PagedArray<Vec2> vertices;
    PagedArray<Triangle> triangles;

    VertexId tail(Edge edge) const { return triangles[triangleOf(edge)].corners[sideOf(edge)]; }
    VertexId head(Edge edge) const { return triangles[triangleOf(edge)].corners[sideAfter(edge)]; }
    /// Returns the corner opposite the edge.
    VertexId apex(Edge edge) const { return triangles[triangleOf(edge)].corners[sideBefore(edge)]; }
    Edge twin(Edge edge) const { return triangles[triangleOf(edge)].twins[sideOf(edge)]; }
    TriangleId across(Edge edge) const { return triangleOf(twin(edge)); }
    bool isOpen(Edge edge) const { return (triangles[triangleOf(edge)].open & bitOf(edge)) != 0; }
    bool isGround(TriangleId triangle) const { return triangles[triangle].areaType != blocked; }
    /// Whether it may have walls of zero thickness: cliffs, or borders between welded surfaces.
    bool mayHaveThinWalls() const { return edgeBias != 0 || isWelded; }
    /// Whether the edge is a wall with walkable ground on both sides.
    bool isCliff(Edge edge) const { return !isOpen(edge) && isGround(triangleOf(edge)) && isGround(across(edge)); }
    Segment segment(Edge edge) const { return {pointOf(tail(edge)), pointOf(head(edge))}; }
    double squaredWidth(Edge edge) const { return squaredDistance(vertices[tail(edge)], vertices[head(edge)]); }

    std::array<Vec2, 3> cornersOf(TriangleId triangle) const {
        const auto& [a, b, c] = triangles[triangle].corners;
        return {pointOf(a), pointOf(b), pointOf(c)};
    }

    Vec2 centroidOf(TriangleId triangle) const {
        const auto [a, b, c] = cornersOf(triangle);
        return (a + b + c) / 3;
    }
    /// Returns the point of the triangle that is nearest to p.
    Vec2 nearestIn(TriangleId triangle, Vec2 p) const;
    /// Returns the triangle, walkable or not, that contains p. A point outside `bounds` is clamped to them.
    TriangleId locate(Vec2 p) const;
    /// Finds the walkable triangle under p, even if p lies exactly on a wall.
    MeshPoint meshPointAt(Vec2 p, FloodFill& flood) const;
    /// Returns the point, nudged by less than the tolerance if meshPointAt() could find it on the other side of a
    /// cliff.
    Vec2 ownSideOf(MeshPoint meshPoint) const;

    /// Visits every triangle, walkable or not, that overlaps the box.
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

    /// Builds the grid of starting triangles for jump-and-walk point location.
    void buildLocator();
    /// Updates that grid after a repair. `fresh` must cover the area of every triangle that was removed.
    void repairLocator(std::span<const TriangleId> fresh);
    /// Turns this outdated copy into the successor of `newer`, by copying only the pages that differ.
    void catchUpWith(const TriMesh& newer);
    std::size_t bytes() const { return vertices.bytes() + triangles.bytes() + hints_.bytes(); }

private:
    friend class MeshCodec;

    /// Copies x and y separately, because GCC would move a whole Vec2 through the stack.
    Vec2 pointOf(VertexId vertex) const { return {vertices[vertex].x, vertices[vertex].y}; }
    TriangleId walk(TriangleId from, Vec2 p) const;

    Bins bins_;
    std::uint32_t binsWanted_ = 0; ///< What `bins_` was made with.
    PagedArray<TriangleId> hints_; ///< The triangle under the centre of each bin, or one near it.
    TriangleId anyTriangle_ = 0;
};

} // namespace waywright::detail
