#pragma once

#include <waywright/geometry/polygon.h>
#include <waywright/navmesh/tri_mesh.h>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/property_map.h>
#include <CGAL/spatial_sort.h>

#include <numeric>

namespace waywright::detail::cgal {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Point = Kernel::Point_2;

/// Whether the values are integers small enough for the in-circle test to be exact in doubles.
template <class... Differences>
bool areSmallIntegers(Differences... values) {
    return ((std::abs(values) <= 4096 && static_cast<double>(static_cast<int>(values)) == values) && ...);
}

/// Adds a fast in-circle test. Grid corners are often cocircular, which sends CGAL to slow exact arithmetic.
struct Traits : Kernel {
    // NOLINTBEGIN(readability-identifier-naming)
    struct Side_of_oriented_circle_2 {
        using result_type = CGAL::Oriented_side;

        result_type operator()(const Point& a, const Point& b, const Point& c, const Point& p) const {
            if (!areSmallIntegers(a.x(), a.y(), b.x(), b.y(), c.x(), c.y(), p.x(), p.y()))
                return Kernel().side_of_oriented_circle_2_object()(a, b, c, p);
            const Vec2 u{a.x() - p.x(), a.y() - p.y()};
            const Vec2 v{b.x() - p.x(), b.y() - p.y()};
            const Vec2 w{c.x() - p.x(), c.y() - p.y()};
            return CGAL::sign(squaredLength(u) * cross(v, w) + squaredLength(v) * cross(w, u) +
                              squaredLength(w) * cross(u, v));
        }
    };
    Side_of_oriented_circle_2 side_of_oriented_circle_2_object() const { return {}; }
    // NOLINTEND(readability-identifier-naming)
};

struct VertexInfo {
    VertexId id = none;
};

struct FaceInfo {
    TriangleId id = none;
    std::uint32_t visit = 0;
    AreaType areaType = blocked;
};

using Cdt = CGAL::Constrained_Delaunay_triangulation_2<
    Traits,
    CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_with_info_2<VertexInfo, Traits>,
                                         CGAL::Triangulation_face_base_with_info_2<
                                             FaceInfo, Traits, CGAL::Constrained_triangulation_face_base_2<Traits>>>,
    CGAL::Exact_predicates_tag>;
using Face = Cdt::Face_handle;
using Vertex = Cdt::Vertex_handle;

/// CGAL numbers a face's edges by the opposite corner, while TriMesh numbers them by the corner that they start at.
constexpr int edgeOfSide(unsigned side) {
    return static_cast<int>((side + 2) % 3);
}
constexpr unsigned sideOfEdge(int edge) {
    return static_cast<unsigned>(edge + 1) % 3;
}

inline Vec2 pointOf(Vertex vertex) {
    return {vertex->point().x(), vertex->point().y()};
}

/// A constrained Delaunay triangulation (CDT) whose vertices can be looked up by VertexId.
struct IndexedCdt {
    Cdt cdt;
    std::vector<Vertex> vertices;
    std::uint32_t visit = 0; ///< The stamp of the current traversal. A face with this FaceInfo::visit has been visited.

    void insertPoints(const Box& frame, std::span<const Vec2> positions) {
        std::vector<Point> points;
        for (const Vec2 position : positions)
            points.emplace_back(position.x, position.y);
        std::vector<std::size_t> order(points.size());
        std::iota(order.begin(), order.end(), 0);
        using SortTraits = CGAL::Spatial_sort_traits_adapter_2<Kernel, CGAL::Pointer_property_map<Point>::type>;
        CGAL::spatial_sort(order.begin(), order.end(), SortTraits(CGAL::make_property_map(points)));

        for (const Vec2 corner : cornersOf(frame))
            cdt.insert({corner.x, corner.y});
        vertices.resize(points.size());
        Face hint;
        for (const std::size_t index : order) {
            vertices[index] = cdt.insert(points[index], hint);
            vertices[index]->info().id = static_cast<VertexId>(index);
            hint = vertices[index]->face();
        }
    }

    /// Numbers the frame's corners, and any vertex that CGAL added where constraints crossed.
    void assignMissingIds() {
        for (const Vertex vertex : cdt.finite_vertex_handles())
            if (vertex->info().id == none) {
                vertex->info().id = static_cast<VertexId>(vertices.size());
                vertices.push_back(vertex);
            }
    }

    /// Flood fill: visits the unvisited faces that can be reached from `seed` without crossing a constraint.
    template <class Visit>
    void fillRegion(Face seed, std::vector<Face>& stack, Visit each) {
        if (seed->info().visit == visit)
            return;
        seed->info().visit = visit;
        for (stack.assign(1, seed); !stack.empty();) {
            const Face face = stack.back();
            stack.pop_back();
            each(face);
            for (int edge = 0; edge < 3; ++edge)
                if (const Face next = face->neighbor(edge);
                    !face->is_constrained(edge) && next->info().visit != visit && !cdt.is_infinite(next)) {
                    next->info().visit = visit;
                    stack.push_back(next);
                }
        }
    }
};

} // namespace waywright::detail::cgal
