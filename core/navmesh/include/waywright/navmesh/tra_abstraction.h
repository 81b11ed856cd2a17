#pragma once

#include <waywright/geometry/funnel.h>
#include <waywright/navmesh/nav_mesh.h>

#include <unordered_map>

namespace waywright::detail {

/// What one or more repairs did to a flat mesh. A later one may remove what an earlier one added.
struct MeshPatch {
    std::vector<Triangle> removed; ///< As they were.
    std::vector<TriangleId> added;
};

/// Keeps a mesh's TRA* levels, junctions and corridors. A full build is the repair of a mesh that is all new.
class TraAbstraction {
public:
    void repair(NavMesh& mesh, const MeshPatch& patch);

private:
    void release(const Triangle& triangle);
    void releaseCorridor(std::uint32_t corridor);
    void reopen(TriangleId triangle);
    void peel();
    void traceFrom(TriangleId triangle);
    void trace(Edge first);
    void storeWallCorners(Corridor& corridor);
    CornerRun storeRun(bool backward);

    NavMesh* mesh_ = nullptr;
    std::vector<std::uint32_t> freeCorridors_;
    std::vector<std::uint32_t> freeJunctions_;
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> freeCornerRuns_; ///< By room.

    VisitedSet isReopened_;
    std::vector<TriangleId> reopened_;
    FunnelTree tree_;
    std::vector<WallCorner> corners_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint8_t> onStrings_; ///< For each corner, a bit for each of the two strings that touches it.
};

} // namespace waywright::detail
