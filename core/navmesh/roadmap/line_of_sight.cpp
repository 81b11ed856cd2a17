#include "roadmap/node_placer.h"

#include <waywright/navmesh/line_of_sight.h>

namespace waywright::detail {
namespace {

/// A narrow beam ends where a path by way of the corner that bounds it would be at most this share longer.
constexpr double horizonError = 0.002;
constexpr double widestEndingBeam = 0.12;
constexpr double nearestHorizon = 1.5;
/// In spacings.
constexpr double longestPiece = 1.7;

} // namespace

bool LineOfSight::look(const Roadmap& roadmap, const View& view, TriangleId triangle) {
    const SightMesh& sight = roadmap.sight;
    roadmap_ = &roadmap;
    view_ = view;
    clearance_ = cornerClearanceShare * roadmap.radius;
    const Beam everywhere{};
    offer(everywhere, sight.faces[triangle].inside);
    if (triangle == view.target.triangle)
        offer(everywhere, none, view.target.at - view.origin);
    for (const Edge exit : edgesOf(triangle)) {
        const Segment side = sight.mesh.segment(exit);
        const Segment gate{side.a - view.origin, side.b - view.origin};
        const SightMesh::Vertex& tail = sight.vertices[sight.mesh.tail(exit)];
        if (tail.node != none)
            offer(everywhere, tail.node, gate.a);
        const std::array ahead{dot(view.facing, gate.a), dot(view.facing, gate.b)};
        if (!sight.mesh.isOpen(exit) || std::max(ahead[0], ahead[1]) < 0 ||
            cross(gate.a, gate.b) <= 1e-12 * squaredDistance(gate.a, gate.b))
            continue;
        Beam beam{exit, gate, gate};
        if (std::min(ahead[0], ahead[1]) < 0)
            (ahead[0] < 0 ? beam.rays.a : beam.rays.b) = gate.at(ahead[0] / (ahead[0] - ahead[1]));
        if (tail.isOnWall)
            shade<false>(beam, gate.a);
        if (sight.vertices[sight.mesh.head(exit)].isOnWall)
            shade<true>(beam, gate.b);
        waiting_.push_back(beam);
    }
    while (!waiting_.empty() && steps <= maxSteps) {
        const Beam beam = waiting_.back();
        waiting_.pop_back();
        follow(beam);
    }
    waiting_.clear();
    return steps <= maxSteps;
}

void LineOfSight::follow(Beam beam) {
    const SightMesh& sight = roadmap_->sight;
    const TriMesh& mesh = sight.mesh;
    while (++steps <= maxSteps && std::min(dot(beam.gate.a, beam.horizon), dot(beam.gate.b, beam.horizon)) < 1) {
        if (sight.isBorder(beam.exit))
            return reachBorder(beam);
        if (view_.range < infinity && squaredDistance(beam.gate, Vec2{}) > view_.range * view_.range)
            return;
        const Edge entry = mesh.twin(beam.exit);
        offer(beam, sight.faces[triangleOf(entry)].inside);
        if (triangleOf(entry) == view_.target.triangle)
            offer(beam, none, view_.target.at - view_.origin);
        const Vec2 apex = mesh.vertices[mesh.apex(entry)] - view_.origin;
        const SightMesh::Vertex& vertex = sight.vertices[mesh.apex(entry)];
        if (vertex.node != none)
            offer(beam, vertex.node, apex);
        const bool passesLeft = cross(beam.rays.a, apex) > 0;
        const bool passesRight = cross(apex, beam.rays.b) > 0;
        const bool goesLeft = passesLeft && mesh.isOpen(nextEdge(entry));
        if (passesRight && mesh.isOpen(previousEdge(entry))) {
            Beam& right = goesLeft ? waiting_.emplace_back(beam) : beam;
            right.exit = previousEdge(entry);
            narrow<false>(right, apex, vertex, passesLeft);
        } else if (!goesLeft) {
            return;
        }
        if (goesLeft) {
            beam.exit = nextEdge(entry);
            narrow<true>(beam, apex, vertex, passesRight);
        }
    }
}

/// Makes a corner the end of the beam's gate on one side. It `splits` the beam if it lies inside it.
template <bool OnRight>
void LineOfSight::narrow(Beam& beam, Vec2 corner, const SightMesh::Vertex& vertex, bool splits) const {
    (OnRight ? beam.gate.b : beam.gate.a) = corner;
    if (vertex.isOnWall)
        shade<OnRight>(beam, corner);
    if (!splits)
        return;
    (OnRight ? beam.rays.b : beam.rays.a) = corner;
    const double width = cross(beam.rays.a, beam.rays.b);
    const double depth = dot(beam.rays.a, beam.rays.b);
    if (width > widestEndingBeam * depth || vertex.neighbours[0] == none)
        return;
    // A path can bend here only if the ray goes on past the corner.
    for (const VertexId neighbour : vertex.neighbours)
        if (cross(corner, roadmap_->sight.mesh.vertices[neighbour] - view_.origin) * (OnRight ? 1 : -1) < 0)
            return;
    const double stretch = std::max(1 + width * width / (2 * horizonError * depth * depth), nearestHorizon);
    if (stretch * dot(corner, beam.horizon) < 1)
        beam.horizon = corner * (1 / (stretch * squaredLength(corner)));
}

template <bool OnRight>
void LineOfSight::shade(Beam& beam, Vec2 corner) const {
    const double squared = std::max(squaredLength(corner) - clearance_ * clearance_, 0.0);
    const Vec2 tangent = corner * std::sqrt(squared) + perpendicular(corner) * (OnRight ? -clearance_ : clearance_);
    Shadow& shadow = beam.shadows[OnRight ? 1 : 0];
    if ((OnRight ? cross(tangent, shadow.tangent) : cross(shadow.tangent, tangent)) >= 0)
        shadow = {tangent, squared};
}

bool LineOfSight::isShaded(const Beam& beam, Vec2 line) {
    const auto& [left, right] = beam.shadows;
    return (cross(left.tangent, line) < 0 && squaredLength(line) > left.squaredStart) ||
           (cross(line, right.tangent) < 0 && squaredLength(line) > right.squaredStart);
}

/// Adds the nodes along the beam's gate, apart from those that it meets well beyond the critical angle. A path
/// gets to those more cheaply along the border, unless the border begins there.
void LineOfSight::reachBorder(const Beam& beam) {
    const SightMesh& sight = roadmap_->sight;
    const SightMesh::Face& face = sight.faces[triangleOf(beam.exit)];
    const auto [first, end] = face.onSides[sideOf(beam.exit)];
    if (first == end)
        return;
    // Places are measured in the order of the nodes, from the point of the gate's line that is nearest.
    const Edge twin = sight.mesh.twin(beam.exit);
    const bool isRightward = beam.exit < twin;
    const Vec2 along = normalized(isRightward ? beam.gate.b - beam.gate.a : beam.gate.a - beam.gate.b);
    const double height = cross(beam.gate.a, along);
    if (height == 0)
        return;
    const auto placeOfRay = [&](Vec2 ray) { return height * dot(ray, along) / cross(ray, along); };
    const auto placeOf = [&](NodeId node) { return dot(roadmap_->nodes[node].at - view_.origin, along); };
    const auto weightOf = [&](Edge edge) { return roadmap_->costs[sight.mesh.triangles[triangleOf(edge)].areaType]; };
    const double cosine = (1 - RoadmapNode::slantAllowance) * std::min(weightOf(twin) / weightOf(beam.exit), 1.0);
    const double critical =
        std::abs(height) * cosine / std::sqrt(1 - cosine * cosine) + longestPiece * roadmap_->spacing;
    const double inRange = std::sqrt(std::max(view_.range * view_.range - height * height, 0.0));
    const double widest = (face.cutShort & bitOf(beam.exit)) != 0 ? inRange : std::min(critical, inRange);
    const double rounding = 1e-9 * roadmap_->spacing;
    const double from = std::max(-widest, placeOfRay(isRightward ? beam.rays.a : beam.rays.b) - rounding);
    const double until = std::min(widest, placeOfRay(isRightward ? beam.rays.b : beam.rays.a) + rounding);
    if (!(from < until))
        return;
    const double pitch = roadmap_->spacing / std::max(std::abs(along.x), std::abs(along.y));
    NodeId node = first + static_cast<NodeId>(std::clamp((from - placeOf(first)) / pitch, 0.0, end - first - 1.0));
    while (node > first && placeOf(node - 1) >= from)
        --node;
    for (; node < end; ++node, ++steps) {
        const Vec2 line = roadmap_->nodes[node].at - view_.origin;
        if (dot(line, along) > until)
            break;
        if (dot(line, along) >= from && !isShaded(beam, line) &&
            (std::abs(dot(line, along)) <= critical || roadmap_->nodes[node].pieces.size() < 2))
            seen.push_back({node, line});
    }
}

void LineOfSight::offer(const Beam& beam, NodeId node, Vec2 line) {
    const double squared = squaredLength(line);
    // Rounding must not hide a node that lies exactly on the line between two beams.
    if (std::min(cross(beam.rays.a, line), cross(line, beam.rays.b)) >= -1e-12 * squared && !isShaded(beam, line) &&
        dot(view_.facing, line) >= 0 && squared <= view_.range * view_.range)
        seen.push_back({node, line});
}

void LineOfSight::offer(const Beam& beam, SightMesh::Run run) {
    steps += run.end - run.first;
    for (NodeId node = run.first; node < run.end; ++node)
        offer(beam, node, roadmap_->nodes[node].at - view_.origin);
}

} // namespace waywright::detail
