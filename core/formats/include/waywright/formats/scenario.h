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

struct Scenario {
    std::filesystem::path file;
    std::string mapName; ///< As the file writes it.
    std::vector<ScenarioTask> tasks;
};

Result<Scenario> loadScenario(const std::filesystem::path& path);

/// Replaces the map's agents with the scenario's first `count`, or all, on cell centres. Fails, leaving the map alone,
/// if there are too few, or if one is for a map of another size or lies off it. saveMap() writes scenarios.
Result<> applyScenario(Map& map, const Scenario& scenario, std::optional<std::size_t> count = std::nullopt);

} // namespace waywright
