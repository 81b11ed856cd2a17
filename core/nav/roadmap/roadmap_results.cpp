// Reads paths from a RoadmapSearch that has spread.

#include "roadmap/roadmap_search.h"

#include <waywright/navmesh/clearance.h>

namespace waywright::detail {
namespace {

/// Whether a path keeps close to the line between its ends, and is little longer.
bool isSlightDetour(std::span<const Vec2> points, double spacing) {
    const Segment line{points.front(), points.back()};
    return polylineLength(points) <= 1.03 * distance(line.a, line.b) + 0.6 * spacing &&
           std::ranges::all_of(points, [&](Vec2 point) { return distance(line, point) <= 1.5 * spacing; });
}

} // namespace

/// Lists the path's ends and nodes in `stops_`.
void RoadmapSearch::listStops(const Arrival& arrival) {
    stops_.clear();
    const auto stopAt = [&](NodeId node, double weight) { stops_.push_back({node, roadmap_->nodes[node].at, weight}); };
    if (arrival.target >= firstGoal) {
        const Goal* const goal = std::ranges::find(goals_, arrival.target - firstGoal, &Goal::index);
        stops_.push_back({firstGoalAsNode + static_cast<NodeId>(goal - goals_.begin()), goal->approaches.at,
                          goal->approaches.weight});
        if (arrival.last != none)
            if (const Approaches::Approach& last = goal->approaches.list[exits_[arrival.last].approach];
                last.via != none)
                stopAt(last.via, roadmap_->costs[last.beyond]);
    }
    std::uint32_t next = arrival.bend;
    if (next >= firstApproach)
        stopAt(fromStart_.list[next - firstApproach].node, 0);
    while (next < firstSource) {
        const NodeId node = std::exchange(next, states_.get(next, {}).parent);
        stopAt(node, next >= firstApproach
                         ? 0
                         : weightBetween(next < firstSource ? next : sources_[next - firstSource].node, node));
    }
    if (next >= firstApproach) {
        if (const Approaches::Approach& first = fromStart_.list[next - firstApproach]; first.via != none) {
            stops_.back().weight = roadmap_->costs[first.beyond];
            stopAt(first.via, 0);
        }
        stops_.back().weight = fromStart_.weight;
    }
    if (const NodeId source = next >= firstApproach ? startAsNode : sources_[next - firstSource].node;
        source == startAsNode)
        stops_.push_back({startAsNode, fromStart_.at, 0});
    else
        stopAt(source, 0);
    std::ranges::reverse(stops_);
}

double RoadmapSearch::weightBetween(NodeId from, NodeId to) const {
    const std::span arcs = roadmap_->arcsOf(from);
    return roadmap_->costs[std::ranges::find_if(arcs, [&](const Roadmap::Arc& arc) { return arc.to == to; })->areaType];
}

/// Returns the stretch of border along which a crossing may be relaxed. It has no length if the stop is no crossing.
Segment RoadmapSearch::borderAt(std::size_t stop) const {
    const auto& [id, at, weight] = stops_[stop];
    const Stop& next = stops_[stop + 1];
    const std::span pieces = roadmap_->nodes[id].pieces;
    if (pieces.empty() || pieces.size() > 2)
        return {};
    const RoadmapNode::Piece first = pieces[0];
    const RoadmapNode::Piece second = pieces.size() == 2 ? pieces[1] : RoadmapNode::Piece{};
    if (pieces.size() == 1 || roadmap_->nodes[id].isOnStraight())
        return {at + first.step(), at + second.step()};
    if (weight == next.weight)
        return {};
    const std::array ends{stops_[stop - 1].at - at, next.at - at};
    const Vec2 pull = normalized(ends[0]) * weight + normalized(ends[1]) * next.weight;
    const bool isFirst = dot(pull, first.step()) * second.length > dot(pull, second.step()) * first.length;
    const Vec2 taken = (isFirst ? first : second).step();
    const Vec2 other = (isFirst ? second : first).step();
    // At a bend of the border, the path must go on crossing that one piece, and must not come to cross the other.
    const auto sideOf = [](Vec2 piece, Vec2 end) {
        const double side = cross(piece, end);
        return side * side > 1e-10 * squaredLength(piece) * squaredLength(end) ? side : 0;
    };
    const Vec2 inner = ends[sideOf(taken, ends[0]) * cross(taken, other) > 0 ? 0 : 1];
    if (sideOf(taken, ends[0]) * sideOf(taken, ends[1]) >= 0 || sideOf(other, inner) * cross(other, taken) <= 0)
        return {};
    return {at, at + taken};
}

/// Whether a path can leave out a stop between two others, and stay on ground of the same cost.
bool RoadmapSearch::isSlack(const Stop& before, const Stop& stop, const Stop& after) {
    const RoadmapNode& node = roadmap_->nodes[stop.node];
    const SightMesh& sight = roadmap_->sight;
    if (stop.weight != after.weight || node.kind != RoadmapNode::Kind::Border)
        return false;
    // Where a border ends or turns, the stop keeps a relaxed crossing from pulling the path off it.
    if (distance(Segment{before.at, after.at}, stop.at) <= 1000 * sight.mesh.tolerance)
        return node.isOnStraight();
    const std::array line{lerp(before.at, after.at, 1e-6), lerp(before.at, after.at, 1 - 1e-6)};
    const TriangleId first =
        sight.locate(line[0], before.node < startAsNode ? roadmap_->nodes[before.node].surface : node.surface);
    const double cost = lineWalker_.follow(sight.mesh, first, line, none, roadmap_->costs.data());
    return cost <= (1 + 1e-6) * stop.weight * distance(line[0], line[1]);
}

/// The roadmap has no long lines that nearly follow a border, so its paths turn more often than they need to.
void RoadmapSearch::pullStops() {
    std::size_t kept = 1;
    for (std::size_t index = 1; index < stops_.size(); ++index) {
        while (kept > 1 && isSlack(stops_[kept - 2], stops_[kept - 1], stops_[index]))
            --kept;
        stops_[kept++] = stops_[index];
    }
    stops_.resize(kept);
}

std::uint32_t RoadmapSearch::trace(const Arrival& arrival, std::vector<Waypoint>& waypoints) {
    listStops(arrival);
    pullStops();
    waypoints.assign(1, {stops_.front().at});
    for (std::size_t index = 1; index + 1 < stops_.size(); ++index) {
        const RoadmapNode& node = roadmap_->nodes[stops_[index].node];
        waypoints.push_back({node.at, node.kind != RoadmapNode::Kind::Border, borderAt(index), stops_[index].weight,
                             false, node.surface});
    }
    waypoints.push_back({.at = stops_.back().at, .weight = stops_.back().weight});
    // Newton's method is slow to move a crossing that is close to an end.
    for (const std::size_t index : {std::size_t{1}, waypoints.size() - 2})
        if (waypoints.size() > 2 && waypoints[index].canSlide() && roadmap_->nodes[stops_[index].node].isOnStraight())
            waypoints[index].at =
                crossingNear(roadmap_->nodes[stops_[index].node], waypoints[index - 1].at, waypoints[index].weight,
                             waypoints[index + 1].at, waypoints[index + 1].weight)
                    .at;
    return sources_[arrival.source].origin;
}

/// Returns the point of the real wall mesh at which the disc can stand for a stop, if there is one close by.
MeshPoint RoadmapSearch::placeOf(const Stop& stop) {
    if (stop.node >= startAsNode)
        return stop.node == startAsNode ? start_ : goals_[stop.node - firstGoalAsNode].inWalls;
    const SurfaceIndex surface = roadmap_->nodes[stop.node].surface;
    const NavMesh& mesh = context_->mesh(context_->layout().world);
    const MeshPoint given = context_->meshPointOver(context_->layout().world, surface, stop.at);
    const MeshPoint clear = pushedClear(mesh, given, context_->radius(), lineWalker_);
    return distance(clear.at, stop.at) <= context_->radius() / 4 ? clear : MeshPoint{};
}

/// Whether a line is about the last that the roadmap has to the border at its end, before they slant too much.
bool RoadmapSearch::isOutermost(const Stop& from, const Stop& to, double weight) const {
    if (to.node >= startAsNode)
        return false;
    const RoadmapNode& node = roadmap_->nodes[to.node];
    return std::ranges::any_of(node.pieces, [&](const RoadmapNode::Piece& piece) {
        const Vec2 line = to.at - from.at - piece.step() * 2;
        return !node.isOnStraight() || node.isRedundant(line, length(line), weight, roadmap_->spacing);
    });
}

Task<std::uint32_t> RoadmapSearch::chargeDetours(const Arrival& arrival, double& charged) {
    listStops(arrival);
    const NavMesh& mesh = context_->meshToSearch(context_->layout().world);
    for (std::size_t index = 1; index < stops_.size(); ++index) {
        Detour detour{stops_[index - 1].node, stops_[index].node, 0};
        if (std::ranges::any_of(
                detours_, [&](const Detour& known) { return known.from == detour.from && known.to == detour.to; }))
            continue;
        // Whatever ground the way round is on, a path that keeps to this ground is no shorter.
        if (const std::array ends{placeOf(stops_[index - 1]), placeOf(stops_[index])}; ends[0] && ends[1]) {
            points_.assign(1, ends[0].at);
            const TraStar::Outcome outcome =
                co_await traStar_.route(mesh, ends[0], ends[1], context_->radius(), {}, context_->meter, points_);
            // An outermost arc stands for the lines beyond it, and one of those may pass a large obstacle for much
            // less.
            if ((outcome.found && isSlightDetour(points_, roadmap_->spacing)) ||
                !(isOutermost(stops_[index - 1], stops_[index], stops_[index].weight) ||
                  isOutermost(stops_[index], stops_[index - 1], stops_[index].weight)))
                detour.cost = !outcome.found
                                  ? infinity
                                  : stops_[index].weight * (polylineLength(points_) - distance(ends[0].at, ends[1].at));
        }
        charged += detour.cost;
        charge(detour);
    }
    co_return sources_[arrival.source].origin;
}

void RoadmapSearch::charge(const Detour& detour) {
    detours_.push_back(detour);
    if (detour.cost == 0)
        return;
    fromStart_.charge(detour.from == startAsNode ? none : detour.from, detour.to, detour.cost);
    for (std::uint32_t goal = 0; goal < goals_.size(); ++goal)
        goals_[goal].approaches.charge(detour.to == firstGoalAsNode + goal ? none : detour.to, detour.from,
                                       detour.cost);
}

} // namespace waywright::detail
