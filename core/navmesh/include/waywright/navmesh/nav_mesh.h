#pragma once

#include <waywright/base/lazy.h>
#include <waywright/navmesh/connectivity_index.h>
#include <waywright/navmesh/region_labels.h>

#include <bit>
#include <cassert>

namespace waywright::detail {

/// A corridor with a direction of travel: twice the corridor's id, plus one if it is entered at its second end.
using DirectedCorridor = std::uint32_t;

/// A wall corner that a shortest path through a corridor may bend around, and the side of the path that it is on.
struct WallCorner {
    std::uint32_t bits = 0;

    static WallCorner make(VertexId vertex, bool onRight) { return {vertex * 2 + static_cast<std::uint32_t>(onRight)}; }
    VertexId vertex() const { return bits / 2; }
    bool onRight() const { return (bits & 1U) != 0; }
};

/// A directed corridor's wall corners, in the order of travel, as a range of NavMesh::wallCorners. The first `leading`
/// corners are followed by `shared` corners, which every shortest path bends around, and then by the rest.
struct CornerRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t leading = 0;
    std::uint32_t shared = 0;

    /// The room that it takes. There are only a few sizes, so that a run that a repair frees is soon reused.
    std::uint32_t capacity() const { return count <= 16 ? (count + 1) / 2 * 2 : std::bit_ceil(count); }
};

/// A TRA* corridor: a chain of zero or more level 2 triangles between two junctions, or a ring of them.
struct Corridor {
    /// The sides of the two junctions through which it is entered. A ring has a side of one of its triangles, then
    /// `none`.
    std::array<Edge, 2> ends{none, none};
    double squaredChoke = 0;       ///< The squared length of its narrowest edge, `chokeEdge`.
    std::array<CornerRun, 2> runs; ///< One for each direction of travel.
    Edge chokeEdge = none;
    float length = 0; ///< A lower bound on the length of a path through it.

    bool isUsed() const { return ends[0] != none; }
    bool isRing() const { return ends[1] == none; }
};

/// The corridors that leave a level 3 triangle, one through each side.
using Junction = std::array<DirectedCorridor, 3>;

/// A surface's wall mesh with its TRA* abstraction (Demyen and Buro's Triangulation Reduction A*).
///
/// It is a constrained Delaunay triangulation whose only constraints are walls. Every narrow gap between walls is an
/// edge, so an agent can go wherever the edges are at least as long as its diameter. One mesh therefore serves every
/// radius.
class NavMesh : public TriMesh {
public:
    PagedArray<Corridor> corridors;
    PagedArray<Junction> junctions;
    PagedArray<WallCorner> wallCorners;
    /// The radii that the agent types had at the last repair. It is empty if there has been none.
    std::vector<double> typeRadii;
    /// A repaired mesh may have these for `typeRadii` and for 0. They only spare regionOf() the index.
    std::vector<RegionLabels> regions;

    /// Returns the squared length of the shortest edge that an agent can pass. It is never zero, so that nothing passes
    /// between walls that touch.
    double squaredWidthFor(double radius) const {
        const double width = std::max(2 * radius - tolerance, tolerance);
        return width * width;
    }

    /// Returns the side by which a level 2 triangle is left.
    Edge onward(Edge entry) const {
        assert(triangles[triangleOf(entry)].level == 2);
        const TriangleId triangle = triangleOf(entry);
        return edgeAt(triangle, std::countr_zero(triangles[triangle].links & ~bitOf(entry)));
    }

    /// Returns the triangle's first linked side. At level 1 that leads toward the root, and is `none` at the root of a
    /// tree that joins no corridor.
    Edge firstLink(TriangleId triangle) const {
        const unsigned links = triangles[triangle].links;
        return links == 0 ? none : edgeAt(triangle, std::countr_zero(links));
    }

    /// The index cannot be repaired locally. A repair drops it, and the first query that needs it builds it again.
    const ConnectivityIndex& connectivity() const {
        return connectivity_.get([this] { return std::make_shared<ConnectivityIndex>(*this); });
    }
    const ConnectivityIndex* connectivityIfBuilt() const { return connectivity_.ifBuilt(); }

    /// Returns an id that a walkable triangle shares with all that an agent of this radius can reach from it. It may
    /// differ from the id in connectivity().
    std::uint32_t regionOf(TriangleId triangle, double radius) const {
        if (const RegionLabels* const labels = labelsFor(radius))
            return labels->regionOf(triangle);
        if (const std::uint32_t bit = typeRadii.empty() ? 0 : bitOfRadius(radius); (missedRadii_ & bit) != bit)
            missedRadii_ |= bit;
        return connectivity().regionOf(triangle, squaredWidthFor(radius));
    }
    /// Whether a search should call regionOf() to save work: after a repair, that is cheap only for the radii that
    /// repairs can label. The answer decides Path::steps, so it must not depend on what earlier queries have built.
    bool knowsRegions(double radius) const {
        return typeRadii.empty() || std::ranges::find(typeRadii, radius) != typeRadii.end();
    }
    /// Whether regionOf() has had to use the index for this radius, which must be 0 or among `typeRadii`.
    bool hasMissedLabelsFor(double radius) const { return (missedRadii_ & bitOfRadius(radius)) != 0; }
    const RegionLabels* labelsFor(double radius) const {
        for (const RegionLabels& labels : regions)
            if (labels.squaredWidth() == squaredWidthFor(radius))
                return &labels;
        return nullptr;
    }

    /// Turns this outdated copy into the successor of `newer`, by copying only the pages that differ.
    void catchUpWith(const NavMesh& newer) {
        TriMesh::catchUpWith(newer);
        corridors.catchUpWith(newer.corridors);
        junctions.catchUpWith(newer.junctions);
        wallCorners.catchUpWith(newer.wallCorners);
        typeRadii = newer.typeRadii;
        missedRadii_ = 0;
        regions.resize(newer.regions.size());
        for (std::size_t index = 0; index < regions.size(); ++index)
            regions[index].catchUpWith(newer.regions[index]);
        connectivity_.reset();
    }

    std::size_t bytes() const {
        std::size_t total =
            TriMesh::bytes() + corridors.bytes() + junctions.bytes() + wallCorners.bytes() + connectivity().bytes();
        for (const RegionLabels& labels : regions)
            total += labels.bytes();
        return total;
    }

private:
    friend class MeshCodec;

    std::uint32_t bitOfRadius(double radius) const {
        const auto found = std::ranges::find(typeRadii, radius);
        return radius == 0 ? 1U : found == typeRadii.end() ? 0U : 2U << (found - typeRadii.begin()) % 31;
    }

    Lazy<ConnectivityIndex> connectivity_;
    mutable std::atomic<std::uint32_t> missedRadii_ = 0;
};

} // namespace waywright::detail
