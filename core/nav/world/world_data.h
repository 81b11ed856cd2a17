#pragma once

#include "world/ground.h"
#include "world/landmarks.h"
#include "world/layout.h"
#include "world/station_table.h"

#include <waywright/map/cost_grid.h>
#include <waywright/nav/world.h>

namespace waywright::detail {

/// What a set of movement modes pays on each terrain.
struct Tariff {
    std::vector<std::string> modes;
    std::array<double, 256> costs{}; ///< By Material; infinity where it may not go.
    std::uint32_t footing = 0;       ///< Its place in Tariffs::footings.
};

/// The tariffs of a map's agent types, then one with every movement mode.
struct Tariffs {
    explicit Tariffs(const Map& map);

    const Tariff& ofEveryMode() const { return byType.back(); }

    std::vector<Tariff> byType;
    std::vector<TerrainSet> footings; ///< The distinct sets of terrains that they may use.
};

/// What is derived from one surface. Snapshots share it for as long as the surface stays the same.
struct SurfaceData {
    explicit SurfaceData(const Tariffs& tariffs) : grounds(tariffs.footings.size()), costGrids(tariffs.byType.size()) {}

    std::vector<Lazy<Ground>> grounds; ///< By footing.
    std::vector<Lazy<CostGrid>> costGrids;
    StationCache stations;
};

class Seams;

struct WorldData {
    /// Supplied by the bake library, so that this one needs no triangulator.
    using GroundBaker = std::shared_ptr<const Ground> (*)(const WorldData&, SurfaceIndex, const TerrainSet&);

    Map map;
    std::shared_ptr<const Layout> layout;
    std::shared_ptr<const Tariffs> tariffs;
    std::shared_ptr<const IdIndex> agentIds;
    SharedList<std::shared_ptr<const SurfaceData>> surfaces;
    GroundBaker bakeGround = nullptr;
    /// By footing, the world surface without its footprints. Only a world that cannot bake holds them.
    std::vector<std::shared_ptr<const Ground>> bareGrounds;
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

    const Ground& ground(SurfaceIndex surface, const Tariff& tariff) const {
        return surfaces[surface]->grounds[tariff.footing].get(
            [&] { return bakeGround(*this, surface, tariffs->footings[tariff.footing]); });
    }
};

} // namespace waywright::detail
