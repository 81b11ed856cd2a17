#pragma once

#include "query/query_context.h"

#include <waywright/base/min_heap.h>
#include <waywright/navmesh/cost_field.h>

namespace waywright::bench {

/// The peer of the two-level planner: plain A* over all triangles and portals, from the middle of one edge to the
/// middle of the next as Detour does. It uses the same meshes, point location, locks and heap. It tests a width only
/// by an edge's length and does not straighten its path, which both favour it.
class FlatSearch {
public:
    FlatSearch(const World& world, const std::string& agentType);

    /// The cost along the chain of midpoints, or infinity.
    double route(const PathQuery& query);

private:
    struct Link {
        detail::EndpointId entry;
        std::uint32_t node; ///< The triangle at the far side.
    };
    struct Node {
        SurfaceIndex surface;
        detail::TriangleId triangle;
        std::vector<Link> links;
    };
    struct Label {
        double cost = infinity;
        Vec2 at;
        bool isClosed = false;
    };

    std::uint32_t nodeAt(const Location& location);
    void reach(std::uint32_t node, Vec2 at, double cost);
    void expand(std::uint32_t node, const Label& label);

    World world_;
    detail::QueryContext context_;
    std::vector<detail::CostField> fields_;
    std::vector<std::uint32_t> firstNodeOf_; ///< By surface.
    std::vector<Node> nodes_;
    double cheapest_ = 1;
    Vec2 goal_;
    detail::StampedArray<Label> labels_;
    detail::MinHeap open_;
    detail::FloodFill flood_;
};

} // namespace waywright::bench
