#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/cost_grid.h>

#include <filesystem>

/// The formats that hold little more than one grid, and what their writers share.
namespace waywright::formats {

std::string writeTextGrid(const Map& map, Notes& notes);

Map readMovingAiMap(std::string_view text, Notes& warnings);
std::string writeMovingAiMap(const Map& map, Notes& notes);

/// Loads the map that a scenario names, and gives it the scenario's agents.
Map openScenario(const std::filesystem::path& path, Notes& warnings);
std::string writeScenario(const Map& map, const std::filesystem::path& path, Notes& notes);

/// Rasterises the world into the cell costs of the default agent type.
CostGrid defaultRaster(const Map& map);
/// Adds notes on what a plain grid loses. `keptTerrains` are the ids that the format can tell apart.
void noteGridLosses(const Map& map, std::initializer_list<std::string_view> keptTerrains, Notes& notes);
/// Adds a note that lists what the map has besides the world's cells and shapes, except what `kept` names.
void noteLeftOut(const Map& map, std::initializer_list<std::string_view> kept, Notes& notes);

TerrainIndex builtInTerrain(std::string_view id);

} // namespace waywright::formats
