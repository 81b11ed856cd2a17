#pragma once

#include <waywright/base/lazy.h>
#include <waywright/navmesh/connectivity_index.h>

#include <bit>

namespace waywright::detail {

/// A corridor with a direction: twice its id, plus one if travelled from its second end.
using DirectedCorridor = std::uint32_t;

/// A wall corner that a taut path through a corridor may bend round, and the hand that it is on.
struct WallCorner {
    std::uint32_t bits = 0;

    static WallCorner make(VertexId vertex, bool onRight) { return {vertex * 2 + static_cast<std::uint32_t>(onRight)}; }
    VertexId vertex() const { return bits / 2; }
    bool onRight() const { return (bits & 1U) != 0; }
};

/// The posts of a lane in the order that they are met: `leading` ones, then `shared` ones that every taut path bends
/// round, then the rest.
struct CornerRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t leading = 0;
    std::uint32_t shared = 0;
};

/// A chain of level 2 triangles, perhaps of none, between two junctions; or a ring of them.
struct Corridor {
    /// The junctions' sides through which it is entered. A ring has one side of one of its triangles, then `none`.
    std::array<Edge, 2> ends{none, none};
    double squaredChoke = 0;
    std::array<CornerRun, 2> runs; ///< For travel from each end.
    Edge chokeEdge = none;
    float length = 0; ///< A lower bound.

    bool isUsed() const { return ends[0] != none; }
    bool isRing() const { return ends[1] == none; }
};

/// The lanes that leave a level 3 triangle, by side.
using Junction = std::array<DirectedCorridor, 3>;

/// The open ground of one surface with its TRA* abstraction. Walls are its only constraints, and every pinch between
/// walls is an edge, so a disc can get wherever edges at least as long as its diameter lead.
class NavMesh : public TriMesh {
public:
    PagedArray<Corridor> corridors;
    PagedArray<Junction> junctions;
    PagedArray<WallCorner> wallCorners;

    /// The square of the shortest edge that a disc passes. Never zero: nothing passes between walls that touch.
    double squaredWidthFor(double radius) const {
        const double width = std::max(2 * radius - tolerance, tolerance);
        return width * width;
    }

    /// The way on through a level 2 triangle.
    Edge onward(Edge entry) const {
        const TriangleId triangle = triangleOf(entry);
        return edgeAt(triangle, std::countr_zero(triangles[triangle].links & ~bitOf(entry)));
    }

    /// The first of a triangle's links: at level 1 the side toward its root, or `none` at the top of a lone tree.
    Edge firstLink(TriangleId triangle) const {
        const unsigned links = triangles[triangle].links;
        return links == 0 ? none : edgeAt(triangle, std::countr_zero(links));
    }

    /// A repair drops this index, which cannot be mended locally; the first query that needs it builds it again.
    const ConnectivityIndex& connectivity() const {
        return connectivity_.get([this] { return std::make_shared<ConnectivityIndex>(*this); });
    }
    const ConnectivityIndex* connectivityIfBuilt() const { return connectivity_.ifBuilt(); }

    void succeed(const NavMesh& newer) {
        TriMesh::succeed(newer);
        corridors.succeed(newer.corridors);
        junctions.succeed(newer.junctions);
        wallCorners.succeed(newer.wallCorners);
        connectivity_.reset();
    }

    std::size_t bytes() const {
        return TriMesh::bytes() + corridors.bytes() + junctions.bytes() + wallCorners.bytes() + connectivity().bytes();
    }

private:
    friend class MeshCodec;

    Lazy<ConnectivityIndex> connectivity_;
};

} // namespace waywright::detail
