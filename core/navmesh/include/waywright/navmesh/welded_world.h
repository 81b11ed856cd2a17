#pragma once

#include <waywright/navmesh/welded_mesh.h>
#include <waywright/navmesh/world_layout.h>

#include <deque>

namespace waywright::detail {

struct WorldData;
struct AreaCosts;

/// A world with some of its seams welded, for agents that may use one set of terrains.
class WeldedWorld {
public:
    /// The portals must be seams at that time. It holds on to the world's grounds, which must outlive it.
    WeldedWorld(const WorldData& world, const AreaCosts& areaCosts, std::span<const std::uint32_t> portals,
                double time);

    const std::deque<WeldedMesh>& weldedMeshes() const { return weldedMeshes_; }
    /// Null for a surface that none of the seams leads to.
    const WeldedMesh* weldedMeshOf(SurfaceIndex surface) const { return weldedMeshOf_[surface]; }
    /// Null for a portal that is not welded. A seam is not if its ground cannot run on; it stays an ordinary portal.
    const SeamJoint* jointOf(std::uint32_t portal) const { return jointOf_[portal]; }
    /// The joints at which ground goes on past the seam.
    std::span<const SeamJoint* const> forks() const { return forks_; }
    /// The world's, with the stations of each sheet on its root, and none for welded seams.
    const WorldLayout& layout() const { return layout_; }
    std::size_t bytes() const;

private:
    std::deque<WeldedMesh> weldedMeshes_;
    std::vector<const WeldedMesh*> weldedMeshOf_;
    std::vector<const SeamJoint*> jointOf_;
    std::vector<const SeamJoint*> forks_;
    WorldLayout layout_;
};

} // namespace waywright::detail
