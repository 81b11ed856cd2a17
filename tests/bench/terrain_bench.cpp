#include "measure.h"
#include "oracles/random_maps.h"
#include "suites.h"
#include "support/detour_file.h"
#include "support/results.h"
#include "support/scratch_folder.h"

#include <waywright/bake/bake.h>
#include <waywright/exports/export.h>
#include <waywright/formats/map_file.h>
#include <waywright/nav/navigator.h>

#include <DetourNavMeshQuery.h>
#include <nlohmann/json.hpp>

namespace waywright::bench {
namespace {

/// Detour on our export of a map, with the area costs of its sidecar file.
class ExportedRouter {
public:
    ExportedRouter(const Map& map, const std::string& agentType)
        : polygons_(maxCorners), corners_(3 * polygons_.size()), areas_(maxCorners) {
        const ScratchFolder folder;
        ExportTarget target{folder / "map.navmesh"};
        target.agentType = agentType;
        requireSuccess(exportMap(map, target));
        loadDetourFile(folder.read("map.navmesh"), mesh_);
        query_.init(&mesh_, 65535);
        const nlohmann::json sidecar = nlohmann::json::parse(folder.read("map.navmesh.json"));
        costFactor_ = sidecar["costFactor"].get<double>();
        for (const auto& area : sidecar["areas"])
            filter_.setAreaCost(area["area"].get<int>(), area["cost"].get<float>());
    }

    /// Returns the path's cost in the map's units, or infinity. With `measure` off, any path gives 0.
    double route(Vec3 start, Vec3 goal, bool measure) {
        const auto pointOf = [](Vec3 point) {
            return std::array{static_cast<float>(point.x), static_cast<float>(point.z), static_cast<float>(point.y)};
        };
        constexpr std::array extents{0.1F, 0.5F, 0.1F};
        const std::array from = pointOf(start);
        const std::array to = pointOf(goal);
        dtPolyRef first = 0;
        dtPolyRef last = 0;
        int polygonCount = 0;
        int cornerCount = 0;
        query_.findNearestPoly(from.data(), extents.data(), &filter_, &first, nullptr);
        query_.findNearestPoly(to.data(), extents.data(), &filter_, &last, nullptr);
        query_.findPath(first, last, from.data(), to.data(), &filter_, polygons_.data(), &polygonCount, maxCorners);
        if (polygonCount == 0 || polygons_[polygonCount - 1] != last)
            return infinity;
        query_.findStraightPath(from.data(), to.data(), polygons_.data(), polygonCount, corners_.data(), nullptr,
                                measure ? areas_.data() : nullptr, &cornerCount, maxCorners,
                                measure ? DT_STRAIGHTPATH_ALL_CROSSINGS : 0);
        double cost = 0;
        for (int corner = 0; measure && corner + 1 < cornerCount; ++corner) {
            const float* const at = &corners_[std::size_t{3} * corner];
            unsigned char area = 0;
            mesh_.getPolyArea(areas_[corner], &area);
            const bool isLink = mesh_.getOffMeshConnectionByRef(areas_[corner]) != nullptr;
            cost += filter_.getAreaCost(area) * std::hypot(at[3] - at[0], isLink ? at[4] - at[1] : 0, at[5] - at[2]);
        }
        return cost / costFactor_;
    }

private:
    static constexpr int maxCorners = 4096;

    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    double costFactor_ = 1;
    std::vector<dtPolyRef> polygons_;
    std::vector<float> corners_;
    std::vector<dtPolyRef> areas_; ///< The polygon that the path enters at each corner.
};

void raceOnExport(const Map& map, const std::string& agentType) {
    constexpr std::size_t tripCount = 1000;
    const World world = bake(map);
    ExportedRouter detour(map, agentType);
    Navigator navigator;
    Path path;
    Random random(5);
    const Box bounds = map.world().gridBounds();
    const auto anyPlace = [&] {
        return Place::inWorld({random.between(0, bounds.max.x), random.between(0, bounds.max.y)});
    };
    std::vector<PathQuery> queries;
    std::vector<std::array<Vec3, 2>> trips;
    std::vector<double> ourCosts;
    std::vector<double> theirCosts;
    while (queries.size() < tripCount) {
        const PathQuery query{anyPlace(), anyPlace(), {agentType}};
        if (!navigator.findPath(world, query, path) || path.status != PathStatus::Found)
            continue;
        const std::array trip{world.toWorld(world.locate(query.from).value()),
                              world.toWorld(world.locate(query.to).value())};
        if (const double theirs = detour.route(trip[0], trip[1], true); theirs < infinity) {
            queries.push_back(query);
            trips.push_back(trip);
            ourCosts.push_back(path.cost);
            theirCosts.push_back(theirs);
        }
    }
    const std::vector<double> seconds = race({[&] {
                                                  for (const PathQuery& query : queries)
                                                      requireSuccess(navigator.findPath(world, query, path));
                                              },
                                              [&] {
                                                  for (const auto& [from, to] : trips)
                                                      detour.route(from, to, false);
                                              }});
    printRow({agentType, rounded(1e6 * seconds[0] / tripCount), rounded(1e6 * seconds[1] / tripCount),
              times(seconds[1] / seconds[0]), rounded(meanOf(ourCosts)), rounded(meanOf(theirCosts))});
}

/// Four terrains and walls in blobs, with trips from one side of the map to the other.
void raceOnBlobs(int blobCells, const std::array<double, 3>& costs) {
    constexpr int size = 1024;
    constexpr std::size_t tripCount = 6;
    Map map = Map::blank(size, size);
    constexpr std::array<TerrainIndex, 3> painted{oracle::Footpath, oracle::Street, oracle::ShallowWater};
    for (std::size_t index = 0; index < painted.size(); ++index)
        map.terrains[painted[index]].costs = {{"walk", costs[index]}};
    map.agentTypes.resize(1);
    Random random(3);
    oracle::paintBlobs(
        map.editWorld(), random, blobCells,
        std::array<TerrainIndex, 6>{oracle::Wall, painted[0], oracle::Ground, oracle::Ground, painted[1], painted[2]});
    const double start = threadSeconds();
    const World world = bake(map);
    const double baking = threadSeconds() - start;

    Navigator navigator;
    Path path;
    std::vector<PathQuery> queries;
    const auto placeNear = [&](int x) {
        return Place::inWorld(centreOf({x + random.below(100), random.below(size)}, 1));
    };
    while (queries.size() < tripCount)
        if (const PathQuery query{placeNear(0), placeNear(size - 100), {}, PathMode::Exists};
            navigator.findPath(world, query, path) && path.status == PathStatus::Found)
            queries.push_back(query);
    std::array<double, 2> totals{};
    const auto runIn = [&](PathMode mode, double& total) {
        return [&, mode] {
            total = 0;
            for (PathQuery query : queries) {
                query.mode = mode;
                requireSuccess(navigator.findPath(world, query, path));
                total += path.cost;
            }
        };
    };
    const std::vector<double> seconds = race({runIn(PathMode::Fast, totals[0]), runIn(PathMode::Grid, totals[1])});
    printRow({std::to_string(blobCells), rounded(costs[0]) + " to " + rounded(costs[2]), rounded(1e3 * baking),
              rounded(1e3 * seconds[0] / tripCount), rounded(1e3 * seconds[1] / tripCount),
              times(seconds[1] / seconds[0]), fixed(totals[1] / totals[0], 3)});
}

void runTerrain(const std::vector<BenchMap>&) {
    printHead("harbour-town, beside Detour with area costs on our export",
              {"Agent", "Waywright, µs", "Detour, µs", "Speed over it", "Our mean cost", "Detour's mean cost"});
    const Map harbour = valueOf(loadMap(WAYWRIGHT_SOURCE_DIR "/maps/harbour-town.wwmap")).map;
    for (const char* agentType : {"pedestrian", "cyclist"})
        raceOnExport(harbour, agentType);
    printHead("Long trips over 1024 × 1024 painted blobs",
              {"Blob size", "Costs", "Bake, ms", "fast, ms", "grid, ms", "Speed over grid", "Its cost over ours"});
    for (const int blobCells : {32, 12})
        for (const std::array<double, 3>& costs : {std::array{0.5, 2.0, 3.0}, std::array{0.05, 10.0, 1000.0}})
            raceOnBlobs(blobCells, costs);
}

const Suite terrainSuite("terrain", "queries over terrains of different costs, beside Detour and the grid mode",
                         runTerrain);

} // namespace
} // namespace waywright::bench
