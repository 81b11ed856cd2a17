#pragma once

#include "bake_input.h"
#include "region_labeller.h"
#include "splice.h"

namespace waywright::detail {

/// Repairs the meshes of one surface for one terrain set. The result depends only on the old meshes and the edit. What
/// it keeps between repairs makes the next one quick, provided that it starts from the last result.
class MeshRepairer {
public:
    /// An edit to one surface.
    struct Job {
        const WorldData& world; ///< After the edit.
        SurfaceIndex surface;
        const BoxIndex& shapes;
        std::span<const Box> boxes; ///< From boxesToRepair().
    };

    /// Clips the changed boxes to the surface, and merges those whose repair windows might overlap. Returns nothing if
    /// they cover so much that building anew is quicker.
    static std::optional<std::vector<Box>> boxesToRepair(const Surface& surface, std::span<const Box> changed);

    /// Returns null if the meshes must be built anew. This object must then be discarded.
    std::shared_ptr<const BakedSurface> repair(const Job& job, std::uint32_t terrainSet, const BakedSurface& old);

private:
    /// Successive versions of one mesh. One that no snapshot holds any more is brought up to date and used again.
    template <class Mesh>
    struct Versions {
        std::shared_ptr<const Mesh> latest;
        Mesh* writable = nullptr; ///< `latest`, once the current repair has made that a version of its own.
        std::vector<std::shared_ptr<Mesh>> pool; ///< Descends from one mesh, with the newest last.
        MeshEditor editor;

        void startFrom(const std::shared_ptr<const Mesh>& mesh);
        /// Makes `writable`. Returns false if the mesh is unfit to edit.
        bool open();
    };

    bool repairWindow(const Job& job, const TerrainSet& usable, Box box);
    bool startTerrainMesh();
    bool spliceWalls();
    bool spliceTerrain();
    template <class Edit>
    bool editWalls(Edit edit);
    bool refineClearance();
    void updateRegions(const WorldData& world, std::uint32_t terrainSet);

    Versions<NavMesh> walls_;
    Versions<TriMesh> borders_; ///< The terrain mesh, which exists only if there have been several terrains.
    std::vector<TerrainIndex> terrains_;
    AreaTypeCounts triangleCounts_{}; ///< Of the terrain mesh, once it has been opened.
    MeshPatch patch_;                 ///< Of the wall mesh, in the current repair.
    MeshPatch terrainPatch_;
    Splice splice_;
    TraAbstraction abstraction_;
    RegionLabeller labeller_;
    std::vector<double> missedRadii_; ///< Those that queries have wanted labels for.
    FloodFill flood_;
    VisitedSet seen_;
};

} // namespace waywright::detail
