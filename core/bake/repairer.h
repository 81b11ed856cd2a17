#pragma once

#include "bake_input.h"
#include "clearance_refiner.h"
#include "region_labeller.h"

#include <waywright/navmesh/surface_changes.h>
#include <waywright/navmesh/tra_abstraction.h>

namespace waywright::detail {

/// Builds one BakedSurface. If it is kept, it can then repair that surface locally after each edit.
class Repairer {
public:
    explicit Repairer(const TerrainSet& usable) : usable_(usable) {}

    BakedSurface build(const WorldData& world, SurfaceIndex surface);
    /// Applies a change to the latest result. Returns nothing if a full build by a new Repairer is needed instead.
    std::optional<BakedSurface> repair(const WorldData& world, const SurfaceChange& change);

private:
    /// A pool of versions of one mesh. A version that no snapshot holds any more is updated and reused as the next.
    template <class Mesh>
    struct Versions {
        std::unique_ptr<Triangulation> triangulation;
        std::vector<std::shared_ptr<Mesh>> pool; ///< The latest version is last.

        Mesh& start(const BakeInput& input, const Outline& outline);
        Mesh& next();
    };

    BakeInput inputOf(const WorldData& world, SurfaceIndex surface, std::span<const Cut> cuts) const {
        return {world.map, world.map.surfaces[surface], shapes_, cuts, usable_};
    }
    bool repairWindow(const BakeInput& input, const Box& box, MeshPatch& patch);
    void updateRegions(const WorldData& world, NavMesh& mesh, const MeshPatch& patch);
    BakedSurface current() const;

    TerrainSet usable_;
    BoxIndex shapes_;
    Versions<NavMesh> walls_;   ///< The navmesh, whose only constraints are walls and cliffs.
    Versions<TriMesh> borders_; ///< The terrain mesh, which exists only if there are several area types.
    /// The number of triangles of each area type. Without a terrain mesh, it only tells which types are present.
    std::array<std::int64_t, 256> triangleCounts_{};
    ClearanceRefiner refiner_;
    TraAbstraction abstraction_;
    RegionLabeller labeller_;
    FloodFill flood_;
};

} // namespace waywright::detail
