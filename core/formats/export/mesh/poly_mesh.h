#pragma once

#include "export/mesh/half_edge_mesh.h"

#include <waywright/geometry/box_index.h>

namespace waywright::exports {

using PolyId = std::uint32_t;

/// A convex polygon of one terrain on one surface, wound from +x toward +y. It may have collinear corners.
struct Poly {
    std::uint32_t first = 0; ///< An index into the mesh's `corners` and `neighbours`.
    std::uint32_t count = 0;
    Label label;
};

/// The poly mesh: where an agent's centre may go, in world coordinates at time 0. Covered polys are not exported.
struct PolyMesh {
    std::vector<Vec3> vertices;
    std::vector<Poly> polys;
    std::vector<VertexId> corners;
    std::vector<PolyId> neighbours; ///< The poly across the edge that starts at each corner, or `none`.

    PolyId size() const { return static_cast<PolyId>(polys.size()); }
    bool isExported(PolyId poly) const { return poly != none && !polys[poly].label.isCovered; }
    SurfaceIndex surfaceOf(PolyId poly) const { return polys[poly].label.surface; }
    std::span<const VertexId> cornersOf(PolyId poly) const {
        return std::span(corners).subspan(polys[poly].first, polys[poly].count);
    }
    std::span<const PolyId> neighboursOf(PolyId poly) const {
        return std::span(neighbours).subspan(polys[poly].first, polys[poly].count);
    }
    std::array<VertexId, 2> endsOf(PolyId poly, std::size_t side) const {
        return {cornersOf(poly)[side], cornersOf(poly)[side + 1 == polys[poly].count ? 0 : side + 1]};
    }
    Segment edge(PolyId poly, std::size_t side) const {
        const auto [tail, head] = endsOf(poly, side);
        return {vertices[tail].xy(), vertices[head].xy()};
    }

    /// Calls `visit(poly, side, neighbour)` for each edge that two polys share, once from each.
    template <class Visit>
    void forEachSharedEdge(Visit visit) const {
        for (PolyId poly = 0; poly < size(); ++poly)
            for (std::uint32_t side = 0; side < polys[poly].count; ++side)
                if (const PolyId other = neighbours[polys[poly].first + side]; other != none)
                    visit(poly, side, other);
    }

    Vec3 centreOf(PolyId poly) const;
    double areaOf(PolyId poly) const;
    Vec2 nearestIn(PolyId poly, Vec2 point) const;
    /// Gives a point its height on the triangle fan around the poly's first corner.
    Vec3 withHeight(PolyId poly, Vec2 point) const;
};

PolyMesh toPolyMesh(const HalfEdgeMesh& mesh, std::span<const double> heights);

/// Finds polys by position. The mesh must outlive it.
class PolyFinder {
public:
    explicit PolyFinder(const PolyMesh& mesh) : mesh_(mesh) {}

    /// The surface's horizontally nearest poly, or `none` if there is none within `range`.
    PolyId nearestOn(SurfaceIndex surface, Vec2 point, double range);
    /// The exported poly of another surface that lies on a covered one, or `none`.
    PolyId coverOf(PolyId covered, double range);
    /// The polys whose bounding boxes are horizontally within `range`, in ascending order.
    std::vector<PolyId> near(Vec2 point, double range);

private:
    const PolyMesh& mesh_;
    std::optional<detail::BoxIndex> index_;
};

/// The exported polys of one surface and terrain, with their own vertex list.
struct Region {
    SurfaceIndex surface = 0;
    TerrainIndex terrain = 0;
    std::vector<PolyId> polys;
    std::vector<VertexId> vertices;     ///< Indices into the mesh's vertices.
    std::vector<std::uint32_t> corners; ///< The corners of each poly in turn, as indices into `vertices`.
};

/// Returns the regions sorted by surface, then by terrain.
std::vector<Region> regionsOf(const PolyMesh& mesh);

} // namespace waywright::exports
