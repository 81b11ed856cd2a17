#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <filesystem>

namespace waywright::bench {

/// A grid map with the trips to time on it.
struct BenchMap {
    std::string name;
    Map map;
    std::vector<Segment> trips;   ///< Between cell centres; each has a way.
    std::filesystem::path folder; ///< Empty if it was generated.
};

/// The maps in these files and folders, or generated ones if there are none. A map's trips are a sample of its
/// scenario (NAME.map.scen) if it has one, and otherwise drawn at random.
Result<std::vector<BenchMap>> loadBenchMaps(const std::vector<std::string>& paths);

} // namespace waywright::bench
