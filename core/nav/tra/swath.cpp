#include "tra/swath.h"

#include <waywright/navmesh/mesh_ray.h>

namespace waywright::detail {
namespace {

bool holdsCornerFrom(const TriMesh& mesh, const Swath& swath, Edge entry, Vec2 tail, Vec2 head);

inline bool holdsCornerBeyond(const TriMesh& mesh, const Swath& swath, Edge side, Vec2 tail, Vec2 head) {
    return mesh.isOpen(side) && swath.passes(tail, head) && holdsCornerFrom(mesh, swath, mesh.twin(side), tail, head);
}

/// The disc fits at both ends, so a wall can only be in its way if a corner lies in the swath. The recursion needs no
/// visited set, since it stops at the first such corner and so never surrounds one.
bool holdsCornerFrom(const TriMesh& mesh, const Swath& swath, Edge entry, Vec2 tail, Vec2 head) {
    const Vec2 apex = swath.local(mesh.vertices[mesh.apex(entry)]);
    return swath.holds(apex) || holdsCornerBeyond(mesh, swath, nextEdge(entry), tail, apex) ||
           holdsCornerBeyond(mesh, swath, previousEdge(entry), apex, head);
}

} // namespace

bool isInSight(const TriMesh& mesh, MeshPoint from, MeshPoint to, double radius) {
    const double run = distance(from.at, to.at);
    if (run <= mesh.tolerance || (radius == 0 && from.triangle == to.triangle))
        return from.triangle == to.triangle;
    const Swath swath{from.at, (to.at - from.at) / run, run, std::max(radius - mesh.tolerance, 4 * mesh.tolerance)};
    const auto [a, b, c] = mesh.cornersOf(from.triangle);
    const std::array corners{swath.local(a), swath.local(b), swath.local(c)};
    const auto isInTheWay = [&](Vec2 corner) {
        return swath.holds(corner) || (radius == 0 && length(corner) < swath.radius);
    };
    if (isInTheWay(corners[0]) || isInTheWay(corners[1]) || isInTheWay(corners[2]))
        return false;
    Edge exit = exitOfLine(from.triangle, {corners[0].y, corners[1].y, corners[2].y});
    if (exit == none)
        return false;
    Vec2 left = corners[sideOf(exit)];
    Vec2 right = corners[sideAfter(exit)];
    const Vec2 behind = corners[sideBefore(exit)];
    if (holdsCornerBeyond(mesh, swath, nextEdge(exit), right, behind) ||
        holdsCornerBeyond(mesh, swath, previousEdge(exit), behind, left))
        return false;

    while (triangleOf(exit) != to.triangle) {
        if (!mesh.isOpen(exit))
            return false;
        const Edge entry = mesh.twin(exit);
        const Vec2 apex = swath.local(mesh.vertices[mesh.apex(entry)]);
        if (swath.holds(apex))
            return false;
        const bool isOnRight = apex.y > 0;
        if (isOnRight ? holdsCornerBeyond(mesh, swath, previousEdge(entry), apex, right)
                      : holdsCornerBeyond(mesh, swath, nextEdge(entry), left, apex))
            return false;
        (isOnRight ? right : left) = apex;
        exit = isOnRight ? nextEdge(entry) : previousEdge(entry);
    }
    return !holdsCornerBeyond(mesh, swath, exit, left, right);
}

} // namespace waywright::detail
