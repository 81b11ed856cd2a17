#include "clearance_refiner.h"

#include <waywright/base/sort.h>
#include <waywright/navmesh/feet.h>
#include <waywright/repair/triangulator.h>

namespace waywright::detail {
namespace {

/// Whether the circle reaches a wall beyond `exit`. It must contain no vertex that is visible from its centre.
bool circleMeetsWallBeyond(const TriMesh& mesh, Edge exit, Vec2 centre, double squaredRadius) {
    const Segment side = mesh.segment(exit);
    if (!facesMiddleOf(side, centre) || squaredDistance(side, centre) >= squaredRadius)
        return false;
    if (!mesh.isOpen(exit) || squaredDistance(mesh.vertices[mesh.apex(mesh.twin(exit))], centre) < squaredRadius)
        return true;
    return circleMeetsWallBeyond(mesh, nextEdge(mesh.twin(exit)), centre, squaredRadius) ||
           circleMeetsWallBeyond(mesh, previousEdge(mesh.twin(exit)), centre, squaredRadius);
}

/// If the edge's tail is a foot, returns the line between its neighbours along the wall. The tail must be on ground.
std::optional<Segment> wallThrough(const TriMesh& mesh, Edge first) {
    std::array<Vec2, 2> ends;
    std::size_t walls = 0;
    Edge spoke = first;
    do {
        const Edge twin = mesh.twin(spoke);
        if (twin == none)
            return std::nullopt;
        if (!mesh.isOpen(spoke) && (mesh.isGround(triangleOf(spoke)) || mesh.isGround(triangleOf(twin)))) {
            if (walls == ends.size())
                return std::nullopt;
            ends[walls++] = mesh.vertices[mesh.head(spoke)];
        }
        spoke = nextEdge(twin);
    } while (spoke != first);
    const Segment wall{ends[0], ends[1]};
    const double straight = mesh.tolerance / 4;
    if (walls < ends.size() || squaredDistance(wall, mesh.vertices[mesh.tail(first)]) > straight * straight)
        return std::nullopt;
    return wall;
}

/// Whether an open edge leads from a foot, at a right angle to its wall, to a corner.
bool facesCorner(const TriMesh& mesh, Edge first, const Segment& wall) {
    const Vec2 along = normalized(wall.b - wall.a);
    Edge spoke = first;
    do {
        const auto [foot, other] = mesh.segment(spoke);
        if (mesh.isOpen(spoke) &&
            std::abs(dot(other - foot, along)) <= 1e-7 * distance(foot, other) + 64 * mesh.tolerance &&
            !wallThrough(mesh, mesh.twin(spoke)))
            return true;
        spoke = nextEdge(mesh.twin(spoke));
    } while (spoke != first);
    return false;
}

} // namespace

std::vector<WallSplit> planFeet(const TriMesh& mesh, std::span<const TriangleId> triangles) {
    std::vector<Foot> feet = missingFeet(mesh, triangles);
    // A cliff gets feet from both sides, and they must split it in one order.
    const auto isBehind = [&](const Foot& foot) { return !borderAlong(mesh, foot.wall); };
    if (std::ranges::any_of(feet, isBehind)) {
        for (Foot& foot : feet)
            if (isBehind(foot))
                foot = {mesh.twin(foot.wall), 1 - foot.fraction, foot.at, foot.owner};
        sortBy(feet, [](const Foot& foot) { return std::tuple(foot.wall, foot.fraction, foot.owner); });
    }
    std::vector<WallSplit> splits;
    for (const Foot& foot : feet) {
        if (!splits.empty() && splits.back().edge == foot.wall &&
            distance(splits.back().at, foot.at) < 64 * mesh.tolerance)
            continue;
        const bool isCliff = mesh.isCliff(foot.wall);
        const Border wall{mesh.tail(foot.wall), mesh.head(foot.wall), isCliff ? AreaType{1} : blocked, 1, isCliff};
        splits.push_back({wall, foot.wall, foot.at});
    }
    return splits;
}

std::vector<WallSplit> planFeet(const TriMesh& mesh) {
    std::vector<TriangleId> ground;
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        if (mesh.isGround(triangle))
            ground.push_back(triangle);
    return planFeet(mesh, ground);
}

std::vector<Edge> findStaleFeet(const TriMesh& mesh, std::span<const TriangleId> triangles, VisitedSet& seen) {
    std::vector<Edge> stale;
    seen.reset(mesh.vertices.size());
    for (const TriangleId triangle : triangles)
        for (const Edge edge : edgesOf(triangle))
            if (mesh.isGround(triangle) && seen.add(mesh.tail(edge)))
                if (const auto wall = wallThrough(mesh, edge); wall && !facesCorner(mesh, edge, *wall))
                    stale.push_back(edge);
    return stale;
}

std::vector<TriangleId> findTrianglesToRefine(const TriMesh& mesh, std::span<const TriangleId> fresh,
                                              FloodFill& flood) {
    std::vector<TriangleId> affected;
    flood.begin(mesh.triangles.size());
    for (const TriangleId triangle : fresh)
        if (mesh.isGround(triangle))
            flood.add(triangle);
    while (!flood.done()) {
        affected.push_back(flood.take());
        // A foot lies in the circumcircle of every triangle that its perpendicular crosses.
        for (const Edge edge : edgesOf(affected.back())) {
            if (!mesh.isOpen(edge) || flood.hasSeen(mesh.across(edge)))
                continue;
            const auto [a, b, c] = mesh.cornersOf(mesh.across(edge));
            const Vec2 toCentre =
                perpendicular((b - a) * squaredLength(c - a) - (c - a) * squaredLength(b - a)) / (2 * orient(a, b, c));
            if (circleMeetsWallBeyond(mesh, mesh.twin(edge), a + toCentre, squaredLength(toCentre) * (1 - 1e-12)))
                flood.add(mesh.across(edge));
        }
    }
    return affected;
}

} // namespace waywright::detail
