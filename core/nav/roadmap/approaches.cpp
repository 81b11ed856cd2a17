#include "roadmap/approaches.h"

namespace waywright::detail {
namespace {

/// The cost by way of a point on a border, and its slope along the border.
struct Tangent {
    double along;
    double cost;
    double slope;

    double meets(const Tangent& other) const {
        return (other.cost - cost + slope * along - other.slope * other.along) / (slope - other.slope);
    }
    double at(double place) const { return cost + slope * (place - along); }
};

} // namespace

/// The cost is convex along a piece, so its tangents on the two sides of the minimum meet below it.
Crossing crossingNear(const RoadmapNode& node, Vec2 from, double fromWeight, Vec2 to, double toWeight) {
    const auto measure = [&](Vec2 point, Vec2& gradient) {
        const std::array runs{distance(from, point) + 1e-30, distance(to, point) + 1e-30};
        gradient = (point - from) * (fromWeight / runs[0]) + (point - to) * (toWeight / runs[1]);
        return fromWeight * runs[0] + toWeight * runs[1];
    };
    Vec2 atNode;
    const double whole = measure(node.at, atNode);
    Crossing best{node.at, whole};
    for (const RoadmapNode::Piece& piece : node.pieces) {
        const Tangent near{0, whole, dot(atNode, piece.step())};
        if (near.slope >= 0)
            continue;
        const auto tangentAt = [&](double along) {
            Vec2 gradient;
            const double cost = measure(node.at + piece.step() * along, gradient);
            return Tangent{along, cost, dot(gradient, piece.step())};
        };
        // The other half of the piece belongs to the next node.
        const Tangent far = tangentAt(0.5);
        const Tangent middle = far.slope > 0 ? tangentAt(near.meets(far)) : far;
        const double cost = far.slope > 0 ? middle.at(middle.meets(middle.slope > 0 ? near : far)) : far.cost;
        if (cost < best.cost)
            best = {node.at + piece.step() * middle.along, cost};
    }
    return best;
}

bool Approaches::find(const Roadmap& roadmap, MeshPoint end, MeshPoint other, double range, double tolerance,
                      LineOfSight& sight) {
    at = end.at;
    weight = roadmap.costs[roadmap.sight.mesh.triangles[end.triangle].areaType];
    seesOther = false;
    list.clear();
    sight.seen.clear();
    sight.steps = 0;
    sight.maxSteps = 8 * (roadmap.nodes.size() + roadmap.sight.faces.size());
    if (!sight.look(roadmap, {.origin = at, .range = range / weight, .target = other}, end.triangle))
        return false;
    for (const auto& [id, line] : sight.seen) {
        if (id == none) {
            seesOther = true;
            continue;
        }
        const RoadmapNode& node = roadmap.nodes[id];
        const double run = length(line);
        if (node.kind == RoadmapNode::Kind::Corner && node.isRedundant(line, run, weight, roadmap.spacing))
            continue;
        const double loss = weight * node.sagOf(line, run);
        if (loss <= tolerance || !node.isOnStraight()) {
            list.push_back({id, none, static_cast<float>(weight * run - loss), 0, blocked});
            continue;
        }
        list.push_back({id, none, static_cast<float>(weight * run), static_cast<float>(loss), blocked});
        for (const Roadmap::Arc& arc : roadmap.arcsOf(id)) {
            const double beyond = roadmap.costs[arc.areaType];
            if (beyond == weight && !arc.isAlongBorder)
                continue;
            const double cost = crossingNear(node, at, weight, roadmap.nodes[arc.to].at, beyond).cost;
            const double discount = beyond * distance(node.at, roadmap.nodes[arc.to].at) - arc.cost;
            list.push_back({arc.to, id, static_cast<float>(cost - discount), static_cast<float>(loss),
                            static_cast<AreaType>(arc.areaType)});
        }
    }
    return true;
}

void Approaches::charge(NodeId near, NodeId far, double cost) {
    for (Approach& approach : list)
        if ((approach.via == near && approach.node == far) || (near == none && approach.via == far)) {
            approach.cost += static_cast<float>(cost);
            approach.detour += static_cast<float>(cost);
        }
}

} // namespace waywright::detail
