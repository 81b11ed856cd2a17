#include "query/tracer.h"

#include <waywright/base/text.h>
#include <waywright/map/cost_grid.h>

#include <algorithm>
#include <unordered_map>

namespace waywright::detail {
namespace {

using EventKind = MeshEvent::Kind;

std::string figure(double value) {
    return formatNumber(value, 2);
}

std::vector<Vec2> bendsBetween(const FunnelTree& tree, std::uint32_t first, std::uint32_t last) {
    std::vector points{tree[last].at};
    for (std::uint32_t bend = last; bend != first && tree[bend].parent != bend; bend = tree[bend].parent)
        points.push_back(tree[tree[bend].parent].at);
    std::ranges::reverse(points);
    return points;
}

void takeFunnel(MeshEvent& event, const FunnelTree& tree, const Funnel& funnel) {
    event.way = bendsBetween(tree, 0, funnel.apex);
    event.left = bendsBetween(tree, funnel.apex, funnel.left);
    event.right = bendsBetween(tree, funnel.apex, funnel.right);
}

} // namespace

MeshEvent& Tracer::add(EventKind kind, std::string text, Edge edge) {
    trace_.isCut = trace_.mesh.size() == SearchTrace::maxMeshEvents;
    MeshEvent& event = trace_.isCut ? pastTheLimit_ : trace_.mesh.emplace_back();
    event = {kind, surface_, std::move(text)};
    if (edge != none) {
        event.gate = mesh_->segment(edge);
        event.triangle = mesh_->cornersOf(triangleOf(edge));
    }
    return event;
}

void Tracer::enter(SurfaceIndex surface, const TriMesh& mesh, double radius) {
    surface_ = surface;
    mesh_ = &mesh;
    radius_ = radius;
}

void Tracer::began(Vec2 from, Vec2 to) {
    add(EventKind::Began, "TRA* sets out for a point " + figure(distance(from, to)) + " away.").way = {from, to};
}

void Tracer::remark(std::string_view text) {
    add(EventKind::Remark, std::string(text));
}

void Tracer::climbed(std::span<const Edge> fromStart, std::span<const Edge> fromGoal) {
    for (const Edge exit : fromStart)
        add(EventKind::Climbed, "The start is in a dead end, so it climbs toward the one way out.", exit);
    for (const Edge exit : fromGoal)
        add(EventKind::Climbed, "The goal is in a dead end, so it climbs toward the one way in.", exit);
}

void Tracer::classify(const NavMesh& mesh, TriangleId startRoot, TriangleId goalRoot, bool hasClimbed) {
    const Triangle& start = mesh.triangles[startRoot];
    const Triangle& goal = mesh.triangles[goalRoot];
    if (startRoot == goalRoot)
        remark(hasClimbed
                   ? "Special case: the ends meet in one tree of dead ends, so there is one channel and no search."
                   : "Special case: both ends are in one triangle, so there is no search.");
    else if (start.level <= 1 || goal.level <= 1)
        remark("Special case: one end is in a tree of dead ends that the other is not part of, so there is no way.");
    else if (start.level == 2 && goal.level == 2 && start.node == goal.node)
        remark(mesh.corridors[start.node].isRing()
                   ? "Special case: both ends are on one ring, so the two ways round are compared."
                   : "Special case: both ends are on one corridor. The way along it must beat any way round.");
    else
        remark("No special case holds, so A* runs over the junctions.");
}

void Tracer::queued(Edge entry, double bound) {
    add(EventKind::Queued, "Queues a way that is at least " + figure(bound) + " long.", entry);
}

void Tracer::expanded(Edge entry, const FunnelTree& tree, const Funnel& funnel, double bound) {
    const bool isJunction = mesh_->triangles[triangleOf(entry)].level == 3;
    const double walked = std::min(tree[funnel.left].distance, tree[funnel.right].distance);
    takeFunnel(add(EventKind::Expanded,
                   (isJunction ? "Expands a junction: F " : "Walks on along a corridor: F ") + figure(bound) + " = G " +
                       figure(walked) + " + H " + figure(bound - walked) + ".",
                   entry),
               tree, funnel);
}

void Tracer::outrun(Edge entry) {
    add(EventKind::Outrun, "Drops a way, since another has come down the same corridor sooner.", entry);
}

void Tracer::tooNarrow(Edge edge, std::string_view what) {
    const Segment gate = mesh_->segment(edge);
    add(EventKind::TooNarrow,
        "Too narrow: " + std::string(what) + " is " + figure(distance(gate.a, gate.b)) + " wide, and the agent needs " +
            figure(2 * radius_) + ".",
        edge);
}

void Tracer::spread(const std::array<Vec2, 3>& triangle, double bound) {
    add(EventKind::Spread, "The cost front spreads here. A way through costs about " + figure(bound) + ".").triangle =
        triangle;
}

void Tracer::hopped(std::span<const Vec2> way, double cost, double rest) {
    add(EventKind::Hopped, "Expands a node of the roadmap: F " + figure(cost + rest) + " = G " + figure(cost) +
                               " + H " + figure(rest) + ".")
        .way.assign(way.begin(), way.end());
}

void Tracer::portal(std::string_view id, const Location& exit, double cost) {
    surface_ = exit.surface;
    add(EventKind::Portal, "Tries the portal " + inQuotes(id) + ", and comes out having paid " + figure(cost) + ".")
        .way = {exit.at};
}

void Tracer::reached(double length) {
    add(EventKind::Reached,
        "Has a channel to the goal, about " + figure(length) + " long. The funnel runs through it.");
}

void Tracer::funnel(Edge exit, const FunnelTree& tree, const Funnel& funnel) {
    takeFunnel(
        add(EventKind::Funnel,
            "The funnel passes an edge. The path is settled for the first " + figure(tree[funnel.apex].distance) + ".",
            exit),
        tree, funnel);
}

void Tracer::pulled(std::span<const Vec2> way, std::string_view what, double cost) {
    add(EventKind::Pulled, std::string(what) + " " + figure(cost) + ".").way.assign(way.begin(), way.end());
}

void Tracer::gap(SurfaceIndex surface, const Segment& gap, std::string text) {
    surface_ = surface;
    add(EventKind::TooNarrow, std::move(text)).gate = gap;
}

} // namespace waywright::detail
