#include "edits/palette.h"

#include "edits/references.h"
#include "edits/stamps.h"

#include <waywright/map/terrain_edits.h>

#include <numeric>

namespace waywright::editor {
namespace {

/// Replaces a terrain id in a source's import rules and guesses.
void replaceInRules(Source& source, const std::string& from, const std::string& to) {
    const auto change = [&](auto& decision) { decision.terrain = decision.terrain == from ? to : decision.terrain; };
    std::ranges::for_each(source.rules, change);
    std::ranges::for_each(source.guesses, change);
}

void replaceSourceTerrain(Map& map, const std::string& from, const std::string& to) {
    editEach(map.sources, [&](Source& source) {
        replaceInRules(source, from, to);
        if (source.fill == from)
            source.fill = to;
        if (source.last)
            std::ranges::replace(source.last->terrains, from, to);
    });
}

/// Replaces an agent type in the import rules and guesses of all sources. `to` is empty for the default type.
void replaceSourceType(Map& map, const std::string& from, const std::string& to) {
    editEach(map.sources, [&](Source& source) {
        for (const std::string kind : {"@agent", "@spawner"})
            replaceInRules(source, (kind + ":").append(from), to.empty() ? kind : (kind + ":").append(to));
    });
}

/// Sets, adds or removes the ModeCost or ModeSpeed of a mode.
template <class Entry>
void setEntry(std::vector<Entry>& entries, const std::string& mode, std::optional<double> value) {
    const auto known = std::ranges::find(entries, mode, &Entry::mode);
    if (known == entries.end() && value)
        entries.push_back({mode, *value});
    else if (value)
        *known = {mode, *value};
    else if (known != entries.end())
        entries.erase(known);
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
    type.id = IdAllocator(map).claim(type.id);
    map.agentTypes.push_back(std::move(type));
    return map;
}

Result<Map> removeTerrain(Map map, std::size_t terrain) {
    if (map.terrains.size() == 1)
        return Error{{}, {}, "a map needs at least one terrain"};
    const std::string id = map.terrains[terrain].id;
    std::vector<TerrainIndex> numbers(map.terrains.size() - 1);
    std::iota(numbers.begin(), numbers.end(), 0);
    map.terrains.erase(map.terrains.begin() + static_cast<std::ptrdiff_t>(terrain));
    numbers.insert(numbers.begin() + static_cast<std::ptrdiff_t>(terrain), erasedTerrain(map));
    editEach(map.surfaces,
             [&](Surface& surface) { changeTerrains(surface, [&](TerrainIndex old) { return numbers[old]; }); });
    replaceSourceTerrain(map, id, map.terrains[numbers[terrain]].id);
    return map;
}

Result<Map> removeAgentType(Map map, std::size_t type) {
    if (map.agentTypes.size() == 1)
        return Error{{}, {}, "a map needs at least one agent type"};
    replaceSourceType(map, map.agentTypes[type].id, {});
    map.agentTypes.erase(map.agentTypes.begin() + static_cast<std::ptrdiff_t>(type));
    dropDanglingReferences(map);
    return map;
}

Map renameTerrain(Map map, std::size_t terrain, const std::string& id) {
    const std::string old = std::exchange(map.terrains[terrain].id, id);
    if (old == map.slopeTerrain)
        map.slopeTerrain = id;
    replaceSourceTerrain(map, old, id);
    return map;
}

Map renameAgentType(Map map, std::size_t type, const std::string& id) {
    const std::string old = map.agentTypes[type].id;
    replaceSourceType(map, old, id);
    editEach(map.exports, [&](ExportTarget& target) {
        if (target.agentType == old)
            target.agentType = id;
    });
    return renameEntities(std::move(map), {{old, id}});
}

Map makeDefaultType(Map map, std::size_t type) {
    const auto keepType = [&](auto& agent) {
        if (type != 0 && agent.type.empty())
            agent.type = map.agentTypes.front().id;
    };
    editEach(map.agents, keepType);
    editEach(map.spawners, keepType);
    const auto chosen = map.agentTypes.begin() + static_cast<std::ptrdiff_t>(type);
    std::rotate(map.agentTypes.begin(), chosen, chosen + 1);
    return map;
}

void setCost(Terrain& terrain, const std::string& mode, std::optional<double> cost) {
    setEntry(terrain.costs, mode, cost);
    if (!cost)
        setSpeed(terrain, mode, std::nullopt);
}

void setSpeed(Terrain& terrain, const std::string& mode, std::optional<double> share) {
    setEntry(terrain.speeds, mode, share);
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
    for (const Terrain& terrain : map.terrains)
        for (const ModeSpeed& entry : terrain.speeds)
            add(entry.mode);
    return modes;
}

} // namespace waywright::editor
