#pragma once

#include <waywright/navmesh/line_of_sight.h>

namespace waywright::detail {

struct Crossing {
    Vec2 at;
    double cost; ///< A tight lower bound.
};

/// Finds the cheapest way between two points by way of the border beside a node. Each weight is the cost of the ground
/// on that point's side.
Crossing crossingNear(const RoadmapNode& node, Vec2 from, double fromWeight, Vec2 to, double toWeight);

/// The ways between the roadmap and one end of a query. They are the same in both directions.
class Approaches {
public:
    struct Approach {
        NodeId node;
        /// Close to a border, it matters where between two nodes a path crosses. Such a path is given as one approach
        /// that passes near this node. Otherwise this is `none`.
        NodeId via;
        float cost;
        float slack;      ///< What crossing at a node beside the end may still lose.
        AreaType beyond;  ///< The ground between `via` and `node`.
        float detour = 0; ///< The part of its cost that goes round small obstacles.
    };

    /// Lists the approaches to a point of the sight mesh. A crossing is placed exactly if it could otherwise lose more
    /// than `tolerance`. Returns false if that is too much work.
    bool find(const Roadmap& roadmap, MeshPoint end, MeshPoint other, double range, double tolerance,
              LineOfSight& sight);

    /// Makes a line dearer. `near` is the node nearer to the end, or `none` for the end itself.
    void charge(NodeId near, NodeId far, double cost);

    Vec2 at;
    double weight = 0; ///< The cost of the ground there.
    bool seesOther = false;
    std::vector<Approach> list;
};

} // namespace waywright::detail
