#include <waywright/base/sort.h>
#include <waywright/navmesh/feet.h>

#include <tuple>

namespace waywright::detail {
namespace {

/// Whether the corner at the edge's tail is convex, and is the point of both its walls that is nearest to `target`.
bool jutsToward(const TriMesh& mesh, Edge fromCorner, Vec2 target) {
    Edge leaving = fromCorner;
    while (mesh.isOpen(leaving))
        if (leaving = nextEdge(mesh.twin(leaving)); leaving == fromCorner)
            return false;
    Edge arriving = previousEdge(fromCorner);
    while (mesh.isOpen(arriving))
        arriving = previousEdge(mesh.twin(arriving));
    const auto [corner, after] = mesh.segment(leaving);
    const Vec2 back = normalized(mesh.vertices[mesh.tail(arriving)] - corner);
    const Vec2 forth = normalized(after - corner);
    const Vec2 out = normalized(target - corner);
    constexpr double flat = 1e-7;
    // At the free end of a wall of zero thickness, both walls point in the same direction.
    const bool juts = cross(back, forth) > flat || dot(back, forth) > 0;
    return juts && dot(back, out) <= flat && dot(forth, out) <= flat;
}

/// Follows the perpendicular from the corner opposite `base` through the mesh. It gives up once the line can no longer
/// end at a wall with no vertex inside the circle that has the gap as its diameter.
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

} // namespace

std::vector<Foot> missingFeet(const TriMesh& mesh, std::span<const TriangleId> triangles) {
    std::vector<Foot> feet;
    std::vector<Vec2> passed;
    for (const TriangleId triangle : triangles)
        for (const Edge base : edgesOf(triangle))
            if (const auto foot = findFoot(mesh, base, passed))
                feet.push_back(*foot);
    sortBy(feet, [](const Foot& foot) { return std::tuple(foot.wall, foot.fraction, foot.owner); });
    return feet;
}

} // namespace waywright::detail
