#pragma once

#include <waywright/navmesh/welded_mesh.h>

namespace waywright::detail {

struct SurfaceData;
struct WorldData;

/// The most recently used welded meshes whose root is one surface. They outlast edits to the rest of the map.
class WeldCache {
public:
    /// Each member's meshes must be among its SurfaceData::bakes in this world.
    std::shared_ptr<const WeldedMesh> weld(const WorldData& world, std::span<const WeldedMesh::Member> members,
                                           std::vector<SeamJoint> joints) const;

private:
    struct Entry {
        std::vector<WeldedMesh::Member> members;
        std::vector<std::weak_ptr<const SurfaceData>> owners; ///< Of the members' meshes.
        std::shared_ptr<const WeldedMesh> weldedMesh;
    };

    mutable std::mutex mutex_;
    mutable std::vector<Entry> entries_; ///< The most recently used is last.
};

} // namespace waywright::detail
