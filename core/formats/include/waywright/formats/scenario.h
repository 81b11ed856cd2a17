#pragma once

#include <waywright/formats/files.h>
#include <waywright/map/map.h>

namespace waywright {

/// One line of a Moving AI scenario.
struct ScenarioTask {
    std::size_t line = 0;
    int mapWidth = 0;
    int mapHeight = 0;
    Cell start;
    Cell goal;
    double optimalLength = 0;
};

/// A Moving AI benchmark scenario (.scen), which lists pairs of start and goal cells on one map.
struct Scenario {
    std::filesystem::path file;
    std::string mapName; ///< The map's name, exactly as the file has it.
    std::vector<ScenarioTask> tasks;
};

Result<Scenario> loadScenario(const std::filesystem::path& path);

/// Replaces the map's agents with one for each of the first `count` tasks, or for all, on cell centres. It fails
/// without changing the map if there are too few tasks, or if one is for another size of map or lies off it.
Result<> applyScenario(Map& map, const Scenario& scenario, std::optional<std::size_t> count = std::nullopt);

} // namespace waywright
