#include "pinches.h"

namespace waywright::detail {
namespace {

struct Foot {
    Edge wall;
    double fraction;
    Vec2 at;
    VertexId owner;
};

bool facesMiddleOf(const Segment& side, Vec2 corner) {
    return dot(corner - side.a, side.b - side.a) > 0 && dot(corner - side.b, side.a - side.b) > 0;
}

/// Whether the corner at the edge's tail juts out, and is the nearest point of both its walls to `target`.
bool jutsToward(const TriMesh& mesh, Edge fromCorner, Vec2 target) {
    Edge leaving = fromCorner;
    while (mesh.isOpen(leaving))
        leaving = nextEdge(mesh.twin(leaving));
    Edge arriving = previousEdge(fromCorner);
    while (mesh.isOpen(arriving))
        arriving = previousEdge(mesh.twin(arriving));
    const auto [corner, after] = mesh.segment(leaving);
    const Vec2 back = normalized(mesh.vertices[mesh.tail(arriving)] - corner);
    const Vec2 forth = normalized(after - corner);
    const Vec2 out = normalized(target - corner);
    constexpr double flat = 1e-7;
    return cross(back, forth) > flat && dot(back, out) <= flat && dot(forth, out) <= flat;
}

/// Follows the perpendicular from the corner facing `base` through the mesh, for as long as it can still end in a
/// pinch.
std::optional<Foot> findFoot(const TriMesh& mesh, Edge base, std::vector<Vec2>& passed) {
    const Vec2 corner = mesh.vertices[mesh.apex(base)];
    if (!facesMiddleOf(mesh.segment(base), corner))
        return std::nullopt;
    passed.clear();
    Edge exit = base;
    while (mesh.isOpen(exit)) {
        const Edge entry = mesh.twin(exit);
        const auto leadsOn = [&](Edge edge) {
            const Segment side = mesh.segment(edge);
            return facesMiddleOf(side, corner) && orient(side.a, side.b, corner) > 0;
        };
        passed.insert(passed.end(), {mesh.segment(exit).a, mesh.segment(exit).b});
        exit = leadsOn(nextEdge(entry)) ? nextEdge(entry) : previousEdge(entry);
        if (!leadsOn(exit))
            return std::nullopt;
    }
    const Segment wall = mesh.segment(exit);
    const double fraction = nearestFraction(wall, corner);
    Vec2 at = wall.at(fraction);
    if (wall.a.x == wall.b.x)
        at.y = corner.y;
    else if (wall.a.y == wall.b.y)
        at.x = corner.x;
    // A foot this near the wall's end would change the gap's width by less than the tolerance.
    const double gap = distance(corner, at);
    const double needless = std::max(std::sqrt(gap * mesh.tolerance), 64 * mesh.tolerance);
    const auto isInCircle = [&](Vec2 point) { return dot(corner - point, at - point) < -gap * mesh.tolerance; };
    if (std::min(distance(at, wall.a), distance(at, wall.b)) < needless || std::ranges::any_of(passed, isInCircle) ||
        !jutsToward(mesh, previousEdge(base), at))
        return std::nullopt;
    return Foot{exit, fraction, at, mesh.apex(base)};
}

/// The circle must hold no vertex that its centre can see.
bool circleMeetsWallBeyond(const TriMesh& mesh, Edge exit, Vec2 centre, double squaredRadius) {
    const Segment side = mesh.segment(exit);
    if (!facesMiddleOf(side, centre) || squaredDistance(side, centre) >= squaredRadius)
        return false;
    if (!mesh.isOpen(exit) || squaredDistance(mesh.vertices[mesh.apex(mesh.twin(exit))], centre) < squaredRadius)
        return true;
    return circleMeetsWallBeyond(mesh, nextEdge(mesh.twin(exit)), centre, squaredRadius) ||
           circleMeetsWallBeyond(mesh, previousEdge(mesh.twin(exit)), centre, squaredRadius);
}

} // namespace

bool Pinches::addFeet(const TriMesh& mesh, std::span<const TriangleId> triangles, Triangulation& triangulation) {
    std::vector<Foot> feet;
    std::vector<Vec2> passed;
    for (const TriangleId triangle : triangles)
        for (const Edge base : edgesOf(triangle))
            if (const auto foot = findFoot(mesh, base, passed))
                feet.push_back(*foot);
    std::ranges::sort(feet, {}, [](const Foot& foot) { return std::tuple(foot.wall, foot.fraction, foot.owner); });

    const Foot* last = nullptr;
    VertexId tail = none;
    for (const Foot& foot : feet) {
        if (!last || last->wall != foot.wall)
            tail = mesh.tail(foot.wall);
        else if (distance(last->at, foot.at) < 64 * mesh.tolerance)
            continue;
        last = &foot;
        tail = triangulation.splitBorder({tail, mesh.head(foot.wall), blocked, 1}, foot.at);
        if (tail >= ownerOf_.size())
            ownerOf_.resize(tail + 1, none);
        ownerOf_[tail] = foot.owner;
        feetOf_.emplace(foot.owner, tail);
    }
    return !feet.empty();
}

std::vector<TriangleId> Pinches::affectedBy(const TriMesh& mesh, std::span<const TriangleId> fresh) {
    std::vector<TriangleId> affected;
    flood_.begin(mesh.triangles.size());
    for (const TriangleId triangle : fresh)
        if (mesh.isGround(triangle))
            flood_.add(triangle);
    while (!flood_.done()) {
        affected.push_back(flood_.take());
        // A foot lies in the circumcircle of every triangle that its perpendicular crosses.
        for (const Edge edge : edgesOf(affected.back())) {
            if (!mesh.isOpen(edge) || flood_.hasSeen(mesh.across(edge)))
                continue;
            const auto [a, b, c] = mesh.cornersOf(mesh.across(edge));
            const Vec2 toCentre =
                perpendicular((b - a) * squaredLength(c - a) - (c - a) * squaredLength(b - a)) / (2 * orient(a, b, c));
            if (circleMeetsWallBeyond(mesh, mesh.twin(edge), a + toCentre, squaredLength(toCentre) * (1 - 1e-12)))
                flood_.add(mesh.across(edge));
        }
    }
    return affected;
}

std::vector<VertexId> Pinches::release(std::span<const VertexId> vertices) {
    for (const VertexId vertex : vertices) {
        if (vertex >= ownerOf_.size() || ownerOf_[vertex] == none)
            continue;
        const auto [first, last] = feetOf_.equal_range(std::exchange(ownerOf_[vertex], none));
        feetOf_.erase(std::find_if(first, last, [&](const auto& entry) { return entry.second == vertex; }));
    }
    std::vector<VertexId> orphans;
    for (const VertexId vertex : vertices)
        for (auto [entry, last] = feetOf_.equal_range(vertex); entry != last; entry = feetOf_.erase(entry)) {
            orphans.push_back(entry->second);
            ownerOf_[entry->second] = none;
        }
    return orphans;
}

} // namespace waywright::detail
