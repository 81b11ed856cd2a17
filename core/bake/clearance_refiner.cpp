#include "clearance_refiner.h"

#include <waywright/navmesh/feet.h>

#include <cassert>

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

} // namespace

bool ClearanceRefiner::addFeet(const TriMesh& mesh, std::span<const TriangleId> triangles,
                               Triangulation& triangulation) {
    std::vector<Foot> feet = missingFeet(mesh, triangles);
    // A cliff gets feet from both sides, and they must split it in one order.
    const auto isBehind = [&](const Foot& foot) { return !borderAlong(mesh, foot.wall); };
    if (std::ranges::any_of(feet, isBehind)) {
        for (Foot& foot : feet)
            if (isBehind(foot))
                foot = {mesh.twin(foot.wall), 1 - foot.fraction, foot.at, foot.owner};
        std::ranges::sort(feet, {}, [](const Foot& foot) { return std::tuple(foot.wall, foot.fraction, foot.owner); });
    }
    const Foot* last = nullptr;
    VertexId tail = none;
    for (const Foot& foot : feet) {
        if (!last || last->wall != foot.wall)
            tail = mesh.tail(foot.wall);
        else if (distance(last->at, foot.at) < 64 * mesh.tolerance)
            continue;
        last = &foot;
        const bool isCliff = mesh.isCliff(foot.wall);
        tail = triangulation.splitBorder({tail, mesh.head(foot.wall), isCliff ? AreaType{1} : blocked, 1, isCliff},
                                         foot.at);
        if (tail >= ownerOf_.size())
            ownerOf_.resize(tail + 1, none);
        ownerOf_[tail] = foot.owner;
        feetOf_.emplace(foot.owner, tail);
    }
    return !feet.empty();
}

std::vector<TriangleId> ClearanceRefiner::affectedBy(const TriMesh& mesh, std::span<const TriangleId> fresh) {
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

std::vector<VertexId> ClearanceRefiner::release(std::span<const VertexId> vertices) {
    for (const VertexId vertex : vertices) {
        if (vertex >= ownerOf_.size() || ownerOf_[vertex] == none)
            continue;
        const auto [first, last] = feetOf_.equal_range(std::exchange(ownerOf_[vertex], none));
        assert(first != last);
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
