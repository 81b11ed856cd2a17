#pragma once

#include "edits/basics.h"

namespace waywright::editor {

// These functions edit a map's terrains and agent types. They do not validate the result.

/// Each appends a copy of the item at index `like`, with a free id.
Result<Map> addTerrain(Map map, std::size_t like);
Map addAgentType(Map map, std::size_t like);
/// Its cells and shapes become erasedTerrain(). Fails for the map's only terrain.
Result<Map> removeTerrain(Map map, std::size_t terrain);
/// Its agents take the default type. Fails for the map's only type.
Result<Map> removeAgentType(Map map, std::size_t type);
Map renameTerrain(Map map, std::size_t terrain, const std::string& id);
Map renameAgentType(Map map, std::size_t type, const std::string& id);
/// Moves the type to the front of the list. Agents of the old default type keep that type.
Map makeDefaultType(Map map, std::size_t type);
/// Sets the cost of a terrain for a movement mode. An empty cost makes it impassable for that mode, and removes
/// the mode's speed.
void setCost(Terrain& terrain, const std::string& mode, std::optional<double> cost);
/// Sets the share of an agent's speed for a movement mode. An empty share restores the default.
void setSpeed(Terrain& terrain, const std::string& mode, std::optional<double> share);
/// Lists the movement modes that the terrains and agent types mention, in order of first appearance.
std::vector<std::string> modesOf(const Map& map);

} // namespace waywright::editor
