#pragma once

#include <waywright/navmesh/welded_mesh.h>
#include <waywright/navmesh/world_layout.h>

namespace waywright::detail {

struct WorldData;
struct AreaCosts;

/// A world with a chosen set of seams welded, for agents that may use one set of terrains.
class WeldedWorld {
public:
    /// The portals must be seams at that time. The world's baked surfaces must outlive this object.
    WeldedWorld(const WorldData& world, const AreaCosts& areaCosts, std::span<const std::uint32_t> portals,
                double time);

    /// Returns null for a surface that none of the seams touches.
    const WeldedMesh* weldedMeshOf(SurfaceIndex surface) const { return weldedMeshOf_[surface]; }
    /// Returns null for a portal that is not welded. A seam that fitJoint() refuses stays an ordinary portal.
    const SeamJoint* jointOf(std::uint32_t portal) const { return jointOf_[portal]; }
    /// Returns the joints for which SeamJoint::forks() is true.
    std::span<const SeamJoint* const> forks() const { return forks_; }
    /// Returns the world's layout, with the endpoints of each welded mesh moved to its root and those of welded seams
    /// left out.
    const WorldLayout& layout() const { return layout_; }
    /// These two are what it was made from.
    std::span<const std::uint32_t> portals() const { return portals_; }
    std::uint32_t terrainSet() const { return terrainSet_; }
    std::size_t bytes() const;

private:
    std::vector<std::uint32_t> portals_;
    std::uint32_t terrainSet_;
    std::vector<std::shared_ptr<const WeldedMesh>> weldedMeshes_;
    std::vector<const WeldedMesh*> weldedMeshOf_;
    std::vector<const SeamJoint*> jointOf_;
    std::vector<const SeamJoint*> forks_;
    WorldLayout layout_;
};

} // namespace waywright::detail
