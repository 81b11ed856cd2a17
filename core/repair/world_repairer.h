#pragma once

#include "mesh_repairer.h"

#include <waywright/navmesh/surface_changes.h>

#include <map>

namespace waywright::detail {

/// A WorldData::SurfaceBaker.
std::shared_ptr<const BakedSurface> buildWithOwnTriangulator(const WorldData& world, SurfaceIndex surface,
                                                             const TerrainSet& usable);

/// Makes each next snapshot of an EditableWorld.
class WorldRepairer {
public:
    /// With `buildsAll`, every terrain set always has its meshes. Otherwise only those that exist are kept up.
    explicit WorldRepairer(bool buildsAll) : buildsAll_(buildsAll) {}

    /// `world` is a copy of `before` with an edited map. After the first call, `before` must be the last one's result.
    void update(const WorldData& before, WorldData& world, std::span<const SurfaceIndex> posed);
    /// Returns the index of a shape, in a surface of the latest snapshot.
    std::optional<std::size_t> findShape(const Surface& surface, std::string_view id);

    std::uint64_t rebuildCount() const { return rebuildCount_; }

private:
    struct SurfaceCache {
        IdIndex shapeSlots; ///< May be stale, so findShape() verifies it.
        std::optional<BoxIndex> shapes;
        std::size_t shapesExpected = 0;
        std::vector<std::unique_ptr<MeshRepairer>> repairers; ///< Indexed by terrain set.
    };

    WorldData extended(const WorldData& before, const Map& map) const;
    void buildMeshes(const WorldData& world, SurfaceIndex surface, const SurfaceData* earlier, SurfaceData& data) const;
    void repairMeshes(const WorldData& world, const SurfaceChange& change, const SurfaceData& earlier,
                      SurfaceData& data);

    bool buildsAll_;
    std::uint64_t rebuildCount_ = 0;
    std::map<std::string, SurfaceCache, std::less<>> caches_; ///< By surface id.
};

// edit_rules.cpp
/// Checks an edit. Design faults that the map already had are ignored.
Result<> checkEdit(const WorldData& before, const Map& after);

// self_crossing.cpp
/// Whether the polygon's edges cross each other. Those that only touch or overlap do not count. The corners must be
/// within the map's limits.
bool crossesItself(std::span<const Vec2> polygon);

} // namespace waywright::detail
