#pragma once

#include <waywright/map/cost_grid.h>
#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/endpoint_table.h>
#include <waywright/navmesh/landmarks.h>
#include <waywright/navmesh/world.h>
#include <waywright/navmesh/world_layout.h>

namespace waywright::detail {

/// What a set of movement modes pays on each terrain.
struct AreaCosts {
    std::vector<std::string> modes;
    std::array<double, 256> costs{}; ///< By AreaType; infinity where it may not go.
    std::uint32_t terrainSet = 0;    ///< Its place in CostTable::terrainSets.
};

/// The tariffs of a map's agent types, then one with every movement mode.
struct CostTable {
    explicit CostTable(const Map& map);

    const AreaCosts& ofEveryMode() const { return byType.back(); }

    std::vector<AreaCosts> byType;
    std::vector<TerrainSet> terrainSets; ///< The distinct sets of terrains that they may use.
};

/// What is derived from one surface. Snapshots share it for as long as the surface stays the same.
struct SurfaceData {
    explicit SurfaceData(const CostTable& costTable)
        : bakes(costTable.terrainSets.size()), costGrids(costTable.byType.size()) {}

    std::vector<Lazy<BakedSurface>> bakes; ///< By footing.
    std::vector<Lazy<CostGrid>> costGrids;
    EndpointCache endpoints;
};

class Seams;

struct WorldData {
    /// Supplied by the bake library, so that this one needs no triangulator.
    using SurfaceBaker = std::shared_ptr<const BakedSurface> (*)(const WorldData&, SurfaceIndex, const TerrainSet&);

    Map map;
    std::shared_ptr<const WorldLayout> layout;
    std::shared_ptr<const CostTable> costTable;
    std::shared_ptr<const IdIndex> agentIds;
    SharedList<std::shared_ptr<const SurfaceData>> surfaces;
    SurfaceBaker bakeSurface = nullptr;
    /// By footing, the world surface without its footprints. Only a world that cannot bake holds them.
    std::vector<std::shared_ptr<const BakedSurface>> landmarkBakes;
    std::vector<TerrainIndex> terrainsUsed; ///< At least those that lie anywhere on the map.
    /// By agent type. A change to the layout, or to more of the world surface than its footprints, leaves none.
    std::shared_ptr<const std::vector<Lazy<Landmarks>>> landmarks;
    /// Snapshots share them until the layout, a portal's kind, or the ground beside a seam changes.
    std::shared_ptr<const Lazy<Seams>> lazySeams;

    /// With no surfaces' data yet.
    static std::shared_ptr<WorldData> of(const Map& map);

    /// Each is built when it is next needed.
    void renewLandmarks();
    void renewSeams();

    const Seams& seams() const;

    const BakedSurface& baked(SurfaceIndex surface, const AreaCosts& areaCosts) const {
        return surfaces[surface]->bakes[areaCosts.terrainSet].get(
            [&] { return bakeSurface(*this, surface, costTable->terrainSets[areaCosts.terrainSet]); });
    }
};

} // namespace waywright::detail
