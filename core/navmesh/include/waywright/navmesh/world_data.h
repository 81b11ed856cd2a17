#pragma once

#include <waywright/base/lazy_by_key.h>
#include <waywright/base/result.h>
#include <waywright/map/cost_grid.h>
#include <waywright/navmesh/baked_surface.h>
#include <waywright/navmesh/endpoint_table.h>
#include <waywright/navmesh/landmarks.h>
#include <waywright/navmesh/weld_cache.h>
#include <waywright/navmesh/world.h>
#include <waywright/navmesh/world_layout.h>

#include <cassert>

namespace waywright::detail {

/// The terrains that a query removes from the meshes of a terrain set. The meshes derived for it live as long as it
/// does.
struct Exclusion {
    std::uint32_t terrainSet = 0;
    TerrainSet terrains;

    bool operator==(const Exclusion&) const = default;
};

/// The cost of each area type for one set of movement modes, like the area costs of Detour's dtQueryFilter.
struct AreaCosts {
    std::vector<std::string> modes;
    std::array<double, 256> costs{}; ///< Per unit of length, indexed by AreaType; infinity where it is impassable.
    std::uint32_t terrainSet = 0;    ///< An index into CostTable::terrainSets.
    /// Null unless a query excludes some of that set. Together with `terrainSet`, this pointer identifies the meshes.
    std::shared_ptr<const Exclusion> exclusion;
    std::uint64_t id = 0; ///< Never reused, unlike an address, so caches can be keyed by it.
};

/// The area costs of each of a map's agent types. One more entry at the end allows every movement mode.
struct CostTable {
    explicit CostTable(const Map& map);

    const AreaCosts& ofEveryMode() const { return byType.back(); }
    /// Returns an agent type's area costs with other numbers, none of which may open a terrain. The most recently used
    /// are kept, so that queries with equal costs share their caches.
    std::shared_ptr<const AreaCosts> overridden(std::size_t type, const std::array<double, 256>& costs) const;

    std::vector<AreaCosts> byType;
    std::vector<TerrainSet> terrainSets; ///< The distinct sets of passable terrains. Each needs its own meshes.

private:
    mutable std::mutex mutex_;
    mutable std::vector<std::shared_ptr<const AreaCosts>> overrides_; ///< The most recently used is last.
    mutable std::vector<std::shared_ptr<const Exclusion>> exclusions_;
};

/// Everything derived from one surface. Snapshots share it until the surface changes.
struct SurfaceData {
    explicit SurfaceData(const CostTable& costTable)
        : bakes(costTable.terrainSets.size()), costGrids(costTable.byType.size()) {}

    /// Returns `source`, which is one of `bakes`, with the excluded terrains turned into walls.
    const BakedSurface& without(const BakedSurface& source, const std::shared_ptr<const Exclusion>& exclusion) const;

    /// Returns a terrain set's meshes, unless they are not built yet or are those of an earlier set.
    const BakedSurface* ownBake(std::size_t terrainSet) const;

    std::vector<Lazy<BakedSurface>> bakes; ///< Indexed by terrain set. One may point to an earlier one.
    std::vector<Lazy<CostGrid>> costGrids;
    LazyByKey<AreaCosts, CostGrid> overriddenGrids;
    EndpointCache endpoints;
    WeldCache welds;

private:
    LazyByKey<Exclusion, BakedSurface> exclusionBakes_;
};

class Seams;
class WeldedWorld;

/// What a World holds: the map, and the navigation data derived from it.
struct WorldData {
    /// Builds the meshes that are not there yet: with CGAL after a bake, and with our own triangulator after an edit.
    using SurfaceBaker = std::shared_ptr<const BakedSurface> (*)(const WorldData&, SurfaceIndex, const TerrainSet&);

    Map map;
    std::shared_ptr<const WorldLayout> layout;
    std::shared_ptr<const CostTable> costTable;
    std::shared_ptr<const IdIndex> agentIds;
    SharedList<std::shared_ptr<const SurfaceData>> surfaces;
    SurfaceBaker bakeSurface = nullptr;
    std::vector<TerrainIndex> terrainsUsed; ///< Includes every terrain that occurs on the map.
    /// Indexed by agent type. Null after a change to the layout or to the world surface, small obstacles apart.
    std::shared_ptr<const std::vector<Lazy<Landmarks>>> landmarks;
    /// Snapshots share these until the layout, a portal's kind or a surface with a seam changes.
    std::shared_ptr<const Lazy<Seams>> lazySeams;

    /// Returns the data of a map with `surfaces` still empty.
    static std::shared_ptr<WorldData> of(const Map& map);

    /// Gives the verdict of checkChange(map, after), sooner.
    Result<> checkChangeTo(const Map& after) const;

    /// These two discard the old data. It is built again on first use.
    void renewLandmarks();
    void renewSeams();

    /// Returns null while the landmarks are out of date. Agent types with the same radius and costs share theirs.
    const Landmarks* landmarksOf(std::size_t type) const;
    /// Returns the first agent type whose radius and costs on this map are those of `type`.
    std::size_t firstAlike(std::size_t type) const;
    /// Builds the landmarks of each agent type that has its navmesh, so that no query has to.
    void buildLandmarksAhead() const;

    const Seams& seams() const;
    /// Welds the seams that an agent type may cross, apart from those that can move. Returns null if there are none.
    std::shared_ptr<const WeldedWorld> weldFixedSeams(std::size_t agentType) const;
    /// Welds the seams that the default agent type may cross, so that its first query need not. It does nothing if a
    /// seam can move, since the query's time then decides which are welded.
    void weldAhead() const;

    /// Whether two sets agree on every terrain that the map uses.
    bool givesSameMeshes(const TerrainSet& one, const TerrainSet& other) const {
        return std::ranges::all_of(terrainsUsed, [&](TerrainIndex terrain) { return one[terrain] == other[terrain]; });
    }

    const BakedSurface& baked(SurfaceIndex surface, const AreaCosts& areaCosts) const {
        assert(surface < surfaces.size() && areaCosts.terrainSet < surfaces[surface]->bakes.size());
        const BakedSurface& whole = surfaces[surface]->bakes[areaCosts.terrainSet].get(
            [&] { return bakeOrShare(surface, areaCosts.terrainSet); });
        return areaCosts.exclusion ? surfaces[surface]->without(whole, areaCosts.exclusion) : whole;
    }
    std::shared_ptr<const BakedSurface> bakeOrShare(SurfaceIndex surface, std::uint32_t terrainSet) const;
};

} // namespace waywright::detail
