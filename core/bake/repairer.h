#pragma once

#include "bake_input.h"
#include "pinches.h"

#include <waywright/navmesh/surface_changes.h>
#include <waywright/navmesh/tra_abstraction.h>

namespace waywright::detail {

/// Builds one BakedSurface, and if it is kept, mends that as the map changes.
class Repairer {
public:
    explicit Repairer(const TerrainSet& usable) : usable_(usable) {}

    BakedSurface build(const WorldData& world, SurfaceIndex surface);
    /// Follows one change to the ground that this last gave. Nothing if that takes a new build by a new Repairer.
    std::optional<BakedSurface> repair(const WorldData& world, const SurfaceChange& change);

private:
    /// The versions of a mesh. One that no snapshot holds any more catches up and becomes the next.
    template <class Mesh>
    struct Versions {
        std::unique_ptr<Triangulation> triangulation;
        std::vector<std::shared_ptr<Mesh>> pool; ///< The latest last.

        Mesh& start(const BakeInput& source, const Outline& outline);
        Mesh& next();
    };

    BakeInput sourceOf(const WorldData& world, SurfaceIndex surface) const {
        return {world.map, world.map.surfaces[surface], shapes_, cuts_, usable_};
    }
    bool repairWindow(const BakeInput& source, const Box& box, MeshPatch& patch);
    BakedSurface current() const;

    TerrainSet usable_;
    BoxIndex shapes_;
    std::vector<Cut> cuts_;
    Versions<NavMesh> walls_;
    Versions<TriMesh> borders_;
    std::array<std::int64_t, 256> trianglesOf_{}; ///< By material; only whether each is zero, without a terrain mesh.
    Pinches pinches_;
    TraAbstraction abstraction_;
    FloodFill flood_;
};

} // namespace waywright::detail
