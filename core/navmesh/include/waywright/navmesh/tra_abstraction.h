#pragma once

#include <waywright/geometry/funnel.h>
#include <waywright/navmesh/free_slots.h>
#include <waywright/navmesh/nav_mesh.h>

#include <unordered_map>

namespace waywright::detail {

/// The triangles that one or more repairs removed from a mesh and added to it. A later repair may remove a triangle
/// that an earlier one added.
struct MeshPatch {
    std::vector<Triangle> removed; ///< Copies from before their removal.
    std::vector<TriangleId> added;
};

/// Builds and updates a mesh's TRA* levels, junctions and corridors. A full build is a repair in which every triangle
/// was added.
class TraAbstraction {
public:
    /// Finds the unused slots of a mesh whose last repair was not this object's.
    void adopt(const NavMesh& mesh);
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
    FreeSlots freeCorridors_;
    FreeSlots freeJunctions_;
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> freeCornerRuns_; ///< Indexed by capacity.

    VisitedSet isReopened_;
    std::vector<TriangleId> reopened_;
    FunnelTree tree_;
    std::vector<WallCorner> corners_;
    std::vector<std::uint32_t> order_;
    /// For each corner, a bit for each of the two taut paths that touches it.
    std::vector<std::uint8_t> onStrings_;
};

} // namespace waywright::detail
