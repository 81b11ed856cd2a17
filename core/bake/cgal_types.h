#pragma once

#include <waywright/navmesh/tri_mesh.h>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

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

} // namespace waywright::detail::cgal
