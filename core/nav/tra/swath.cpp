#include "tra/swath.h"

namespace waywright::detail {
namespace {

/// The disc fits at both ends, so a wall can only be in its way if a corner lies in the swath. The recursion needs no
/// visited set, since it stops at the first such corner and so never surrounds one.
bool holdsCornerBeyond(const TriMesh& mesh, const Swath& swath, Edge side, Vec2 tail, Vec2 head) {
    if (!mesh.isOpen(side) || !swath.passes(tail, head))
        return false;
    const Edge entry = mesh.twin(side);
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
    std::array<Vec2, 3> corners = mesh.cornersOf(from.triangle);
    for (Vec2& corner : corners)
        if (corner = swath.local(corner);
            swath.holds(corner) || squaredLength(corner) < swath.radius * swath.radius / 2)
            return false;
    // The line leaves by the side that runs from a corner on its left to one on its right.
    Edge exit = none;
    for (const Edge edge : edgesOf(from.triangle))
        if (corners[sideOf(edge)].y <= 0 && corners[sideAfter(edge)].y > 0)
            exit = edge;
    const bool startsAlongSide = exit == none;
    for (const Edge edge : edgesOf(from.triangle))
        if (startsAlongSide && corners[sideOf(edge)].y < 0 && corners[sideAfter(edge)].y == 0)
            exit = edge;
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
