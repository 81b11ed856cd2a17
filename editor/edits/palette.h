#pragma once

#include "edits/basics.h"

namespace waywright::editor {

// Edits to a map's terrains and agent types. The results are not checked.

/// Each is a copy of `like` under a free id, at the end of its list.
Result<Map> addTerrain(Map map, std::size_t like);
Map addAgentType(Map map, std::size_t like);
/// Its cells and shapes become open ground. The last terrain and the last type cannot go.
Result<Map> removeTerrain(Map map, std::size_t terrain);
/// Its agents take the default type.
Result<Map> removeAgentType(Map map, std::size_t type);
Map renameTerrain(Map map, std::size_t terrain, const std::string& id);
Map renameAgentType(Map map, std::size_t type, const std::string& id);
/// Moves it to the front. Agents of the old default keep that type.
Map makeDefaultType(Map map, std::size_t type);
/// Without a cost, the mode cannot cross the terrain.
void setCost(Terrain& terrain, const std::string& mode, std::optional<double> cost);
/// Every movement mode that a terrain or a type names, in the order in which they first do.
std::vector<std::string> modesOf(const Map& map);

} // namespace waywright::editor
