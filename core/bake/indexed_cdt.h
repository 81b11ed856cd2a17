#pragma once

#include "cgal_types.h"

#include <waywright/geometry/polygon.h>

#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/property_map.h>
#include <CGAL/spatial_sort.h>

#include <numeric>

namespace waywright::detail::cgal {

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
