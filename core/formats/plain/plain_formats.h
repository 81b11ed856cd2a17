#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/cost_grid.h>

#include <filesystem>

/// The formats that hold one grid and little else.
namespace waywright::formats {

std::string writeTextGrid(const Map& map, Notes& notes);

Map readMovingAiMap(std::string_view text, Notes& warnings);
std::string writeMovingAiMap(const Map& map, Notes& notes);

/// The map that a scenario names, with the scenario's agents.
Map openScenario(const std::filesystem::path& path, Notes& warnings);
std::string writeScenario(const Map& map, const std::filesystem::path& path, Notes& notes);

/// The world as the default agent type meets it, in cells alone.
CostGrid defaultRaster(const Map& map);
/// Notes what a plain grid leaves out. `keptTerrains` are the ids that it can tell apart.
void noteGridLosses(const Map& map, std::initializer_list<std::string_view> keptTerrains, Notes& notes);
/// Notes all but the world's cells and shapes, and what is `kept`, as left out.
void noteLeftOut(const Map& map, std::initializer_list<std::string_view> kept, Notes& notes);

TerrainIndex builtInTerrain(std::string_view id);

} // namespace waywright::formats
