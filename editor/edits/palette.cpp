#include "edits/palette.h"

#include "edits/references.h"
#include "edits/stamps.h"

#include <waywright/map/terrain_edits.h>

#include <numeric>

namespace waywright::editor {
namespace {

void retype(Map& map, const std::string& from, const std::string& to) {
    const auto change = [&](auto& walker) { walker.type = walker.type == from ? to : walker.type; };
    editEach(map.agents, change);
    editEach(map.spawners, change);
}

} // namespace

Result<Map> addTerrain(Map map, std::size_t like) {
    Terrain terrain = map.terrains[like];
    for (int number = 2; indexOfId(map.terrains, terrain.id); ++number)
        terrain.id = map.terrains[like].id + "-" + std::to_string(number);
    if (const auto merged = mergeTerrains(map.terrains, {terrain}); !merged)
        return merged.error();
    return map;
}

Map addAgentType(Map map, std::size_t like) {
    AgentType type = map.agentTypes[like];
    type.id = IdSource(map).claim(type.id);
    map.agentTypes.push_back(std::move(type));
    return map;
}

Result<Map> removeTerrain(Map map, std::size_t terrain) {
    if (map.terrains.size() == 1)
        return Error{{}, {}, "a map needs at least one terrain"};
    std::vector<TerrainIndex> numbers(map.terrains.size() - 1);
    std::iota(numbers.begin(), numbers.end(), 0);
    map.terrains.erase(map.terrains.begin() + static_cast<std::ptrdiff_t>(terrain));
    numbers.insert(numbers.begin() + static_cast<std::ptrdiff_t>(terrain), erasedTerrain(map));
    editEach(map.surfaces,
             [&](Surface& surface) { changeTerrains(surface, [&](TerrainIndex old) { return numbers[old]; }); });
    return map;
}

Result<Map> removeAgentType(Map map, std::size_t type) {
    if (map.agentTypes.size() == 1)
        return Error{{}, {}, "a map needs at least one agent type"};
    map.agentTypes.erase(map.agentTypes.begin() + static_cast<std::ptrdiff_t>(type));
    dropDanglingReferences(map);
    return map;
}

Map renameTerrain(Map map, std::size_t terrain, const std::string& id) {
    if (std::exchange(map.terrains[terrain].id, id) == map.slopeTerrain)
        map.slopeTerrain = id;
    return map;
}

Map renameAgentType(Map map, std::size_t type, const std::string& id) {
    const std::string old = std::exchange(map.agentTypes[type].id, id);
    retype(map, old, id);
    editEach(map.checks, [&](Check& check) { check.agent = check.agent == old ? id : check.agent; });
    editEach(map.portals, [&](Portal& portal) { std::ranges::replace(portal.lockedFor, old, id); });
    return map;
}

Map makeDefaultType(Map map, std::size_t type) {
    if (type != 0)
        retype(map, "", map.agentTypes.front().id);
    const auto chosen = map.agentTypes.begin() + static_cast<std::ptrdiff_t>(type);
    std::rotate(map.agentTypes.begin(), chosen, chosen + 1);
    return map;
}

void setCost(Terrain& terrain, const std::string& mode, std::optional<double> cost) {
    const auto known = std::ranges::find(terrain.costs, mode, &ModeCost::mode);
    if (known == terrain.costs.end() && cost)
        terrain.costs.push_back({mode, *cost});
    else if (cost)
        known->cost = *cost;
    else if (known != terrain.costs.end())
        terrain.costs.erase(known);
}

std::vector<std::string> modesOf(const Map& map) {
    std::vector<std::string> modes;
    const auto add = [&](const std::string& mode) {
        if (std::ranges::find(modes, mode) == modes.end())
            modes.push_back(mode);
    };
    for (const Terrain& terrain : map.terrains)
        for (const ModeCost& entry : terrain.costs)
            add(entry.mode);
    for (const AgentType& type : map.agentTypes)
        std::ranges::for_each(type.modes, add);
    return modes;
}

} // namespace waywright::editor
