#pragma once

#include <waywright/base/result.h>
#include <waywright/navmesh/world.h>

#include <filesystem>

namespace waywright::bench {

/// A grid map with the trips to time on it.
struct BenchMap {
    std::string name;
    Map map;
    std::vector<Segment> trips;   ///< Between cell centres; each has a path.
    std::filesystem::path folder; ///< Empty if it was generated.
};

/// The maps in these files and folders, or generated ones if there are none. A map's trips are a sample of its
/// scenario (NAME.map.scen) if it has one, and otherwise drawn at random.
Result<std::vector<BenchMap>> loadBenchMaps(const std::vector<std::string>& paths);

/// The open cells that can be reached from a point.
std::vector<Cell> cellsJoinedTo(const Map& map, Vec2 origin);

/// Between cells that are joined to `origin`. No two share a start or a goal.
std::vector<Segment> crowdTrips(const Map& map, Vec2 origin, std::size_t count);

/// A point that is on no small island.
Vec2 mainlandOf(const BenchMap& subject);

World worldWithTrips(Map map, std::span<const Segment> trips);

/// Each agent walks to and fro between the ends of one of crowdTrips().
Map withPatrols(const BenchMap& subject, std::size_t count);

const BenchMap& namedOrLargest(const std::vector<BenchMap>& maps, std::string_view name);

} // namespace waywright::bench
