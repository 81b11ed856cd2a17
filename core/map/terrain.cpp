#include <waywright/geometry/box.h>
#include <waywright/map/terrain.h>

namespace waywright {

const ModeCost* Terrain::cheapest(std::span<const std::string> modes) const {
    const ModeCost* best = nullptr;
    for (const ModeCost& entry : costs)
        if ((!best || entry.cost < best->cost) && std::ranges::find(modes, entry.mode) != modes.end())
            best = &entry;
    return best;
}

double Terrain::costFor(std::span<const std::string> modes) const {
    const ModeCost* best = cheapest(modes);
    return best ? best->cost : infinity;
}

// Saved maps that list no terrains or agent types rely on these values, so they never change.

std::vector<Terrain> detail::makeBuiltInTerrains() {
    return {
        {"ground", ".", {{"walk", 1}}},
        {"wall", "#", {}},
        {"footpath", ":", {{"walk", 0.7}, {"bike", 0.5}}},
        {"street", "=", {{"walk", 0.8}, {"bike", 0.4}, {"drive", 0.3}}},
        {"highway", "H", {{"bike", 0.6}, {"drive", 0.15}}},
        {"shallow-water", "-", {{"wade", 2}, {"swim", 2.5}}},
        {"deep-water", "~", {{"swim", 3}, {"sail", 1}}},
        {"slope", "^", {{"climb", 6}}},
    };
}

std::vector<AgentType> detail::makeBuiltInAgentTypes() {
    return {
        {"pedestrian", 0.3, 1.4, {"walk"}}, {"cyclist", 0.4, 4.5, {"bike", "walk"}},
        {"car", 0.9, 10, {"drive"}},        {"swimmer", 0.3, 1.4, {"walk", "wade", "swim"}},
        {"boat", 1.2, 4, {"sail"}},         {"climber", 0.3, 1.2, {"walk", "climb"}},
    };
}

const std::vector<Terrain>& builtInTerrains() {
    static const std::vector<Terrain> terrains = detail::makeBuiltInTerrains();
    return terrains;
}

const std::vector<AgentType>& builtInAgentTypes() {
    static const std::vector<AgentType> types = detail::makeBuiltInAgentTypes();
    return types;
}

} // namespace waywright
