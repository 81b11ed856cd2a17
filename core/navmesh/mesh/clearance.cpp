#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/mesh_ray.h>

#include <cassert>

namespace waywright::detail {
namespace {

/// Shrinks a circle until no wall cuts it. The recursion needs no visited set: to reach a triangle twice the circle
/// would have to contain a vertex, and it shrinks to exclude every vertex.
struct ShrinkingCircle {
    const TriMesh& mesh;
    Vec2 centre;
    double squaredRadius;
    Vec2 nearest;

    void exclude(Vec2 point) {
        if (const double squared = squaredDistance(point, centre); squared < squaredRadius) {
            squaredRadius = squared;
            nearest = point;
        }
    }

    /// The side's two ends must be excluded already.
    void reachOver(Edge exit, Vec2 tail, Vec2 head) {
        const double height = orient(tail, head, centre);
        const double size = squaredDistance(tail, head);
        if (height * height >= squaredRadius * size)
            return;
        const double along = dot(centre - tail, head - tail);
        if (along > 0 && along < size)
            mesh.isOpen(exit) ? enter(mesh.twin(exit), tail, head) : exclude(lerp(tail, head, along / size));
    }

    void enter(Edge entry, Vec2 left, Vec2 right) {
        const Vec2 apex = mesh.vertices[mesh.apex(entry)];
        exclude(apex);
        reachOver(nextEdge(entry), left, apex);
        reachOver(previousEdge(entry), apex, right);
    }
};

/// Shortens `travel` to where the disc hits the wall. Sliding along a wall, within the tolerance, is not a hit.
void stopAtWall(const Segment& wall, const Segment& line, double radius, double tolerance, CastResult& travel) {
    const Vec2 step = line.b - line.a;
    if (squaredDistance(wall, line) >= (radius - tolerance) * (radius - tolerance))
        return;
    const auto offer = [&](double fraction, Vec2 normal) {
        if (fraction < travel.fraction)
            travel = {std::max(fraction, 0.0), normal};
    };
    const Vec2 inward = normalized(perpendicular(wall.b - wall.a));
    const double height = dot(line.a - wall.a, inward);
    if (const double closing = -dot(step, inward); closing > 0 && height > 0) {
        const double fraction = (height - radius) / closing;
        if (const double along = nearestFraction(wall, line.at(std::max(fraction, 0.0))); along > 0 && along < 1)
            offer(fraction, inward);
    }
    for (const Vec2 corner : {wall.a, wall.b}) {
        const double ahead = dot(corner - line.a, step);
        const double aside = cross(corner - line.a, step);
        if (const double room = radius * radius * squaredLength(step) - aside * aside; ahead > 0 && room > 0) {
            const double fraction = (ahead - std::sqrt(room)) / squaredLength(step);
            offer(fraction, normalized(line.at(fraction) - corner));
        }
    }
}

} // namespace

NearestWall nearestWall(const TriMesh& mesh, MeshPoint from, double limit) {
    assert(from);
    ShrinkingCircle circle{mesh, from.at, limit * limit, from.at};
    const auto [a, b, c] = mesh.cornersOf(from.triangle);
    circle.exclude(a);
    circle.exclude(b);
    circle.exclude(c);
    circle.reachOver(edgeAt(from.triangle, 0), a, b);
    circle.reachOver(edgeAt(from.triangle, 1), b, c);
    circle.reachOver(edgeAt(from.triangle, 2), c, a);
    return {circle.squaredRadius < limit * limit ? std::sqrt(circle.squaredRadius) : limit, circle.nearest};
}

MeshPoint pushedClear(const TriMesh& mesh, MeshPoint from, double radius, LineWalker& lineWalker) {
    constexpr int maxPushes = 4;
    for (int push = 0; from && push <= maxPushes; ++push) {
        const NearestWall wall = nearestWall(mesh, from, radius);
        if (wall.distance >= radius - mesh.tolerance)
            return from;
        // A point on a wall has no direction from it.
        const Vec2 to = wall.distance > 1000 * mesh.tolerance ? wall.at + (from.at - wall.at) * (radius / wall.distance)
                                                              : lerp(from.at, mesh.centroidOf(from.triangle), 1e-3);
        from = lineWalker.walk(mesh, from, to);
    }
    return {};
}

CastResult castPoint(const TriMesh& mesh, MeshPoint from, Vec2 to, FloodFill& flood) {
    const double slack = mesh.tolerance;
    const MeshRay line(mesh, from.at, to, slack);
    if (line.run() <= slack)
        return {1, {}, from.triangle};
    double reached = 0;
    Edge wall = none;
    for (flood.begin(mesh.triangles.size(), from.triangle); !flood.done();) {
        const TriangleId triangle = flood.take();
        line.forEachSideMet(triangle, [&](Edge edge, double, double last) {
            if (mesh.isOpen(edge) && last >= -slack)
                flood.add(mesh.across(edge));
            else if (!mesh.isOpen(edge) && last >= reached - slack &&
                     cross(line.heading(), mesh.segment(edge).b - mesh.segment(edge).a) > slack)
                wall = edge;
            reached = std::max(reached, last);
        });
        if (reached >= line.run() - slack)
            return {1, {}, triangle};
    }
    const Vec2 normal = wall == none ? -line.heading() : perpendicular(mesh.segment(wall).b - mesh.segment(wall).a);
    return {reached / line.run(), normalized(normal)};
}

CastResult castDisc(const TriMesh& mesh, MeshPoint from, Vec2 to, double radius, FloodFill& flood) {
    if (radius <= 2 * mesh.tolerance)
        return castPoint(mesh, from, to, flood);
    const Segment line{from.at, to};
    CastResult travel;
    for (flood.begin(mesh.triangles.size(), from.triangle); !flood.done();)
        for (const Edge edge : edgesOf(flood.take())) {
            if (!mesh.isOpen(edge))
                stopAtWall(mesh.segment(edge), line, radius, mesh.tolerance, travel);
            else if (!flood.hasSeen(mesh.across(edge)) &&
                     squaredDistance(mesh.segment(edge), {from.at, line.at(travel.fraction)}) <
                         (radius - mesh.tolerance) * (radius - mesh.tolerance))
                flood.add(mesh.across(edge));
        }
    return travel;
}

} // namespace waywright::detail
