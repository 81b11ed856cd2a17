#pragma once

#include <waywright/formats/text_tools.h>
#include <waywright/map/cost_grid.h>

/// What the writers share whose formats hold little more than one grid.
namespace waywright::formats {

/// Rasterises the world into the cell costs of the default agent type.
CostGrid defaultRaster(const Map& map);
/// Adds notes on what a plain grid loses. `keptTerrains` are the ids that the format can tell apart.
void noteGridLosses(const Map& map, std::initializer_list<std::string_view> keptTerrains, Notes& notes);
/// Adds a note that lists what the map has besides the world's cells and shapes, except what `kept` names.
void noteLeftOut(const Map& map, std::initializer_list<std::string_view> kept, Notes& notes);

TerrainIndex builtInTerrain(std::string_view id);

} // namespace waywright::formats
