#include "job.h"

#include <waywright/base/text.h>

#include "world/world_data.h"

namespace waywright::exports {

std::string listOfIds(const std::vector<std::string>& ids) {
    constexpr std::size_t most = 4;
    std::string text;
    for (std::size_t index = 0; index < std::min(ids.size(), most); ++index)
        text += (index > 0 ? ", " : "") + inQuotes(ids[index]);
    return ids.size() > most ? text + " and " + std::to_string(ids.size() - most) + " more" : text;
}

void noteMeshLimits(Job& job, bool holdsCosts) {

    job.notes.push_back("The mesh is for " + inQuotes(job.type().id) + " alone, and keeps its radius of " +
                        formatNumber(job.type().radius) + " from walls.");
    noteLeftOutOfMesh(job, holdsCosts);
}

void noteLeftOutOfMesh(Job& job, bool holdsCosts) {
    const Map& map = job.map();
    std::vector<std::string> moving;
    for (const Surface& surface : map.surfaces)
        if (surface.moves())
            moving.push_back(surface.id);
    if (!moving.empty())
        job.notes.push_back("Motion is left out, and these stand as at time 0: " + listOfIds(moving) + ".");
    const auto isUneven = [&](TerrainIndex terrain) {
        const double cost = map.terrains[terrain].costFor(job.type().modes);
        return cost != 1 && cost < infinity;
    };
    if (!holdsCosts && std::ranges::any_of(job.world.data().terrainsUsed, isUneven))
        job.notes.emplace_back("Terrain costs are left out.");
    if (!map.agents.empty() || !map.spawners.empty() || !map.obstacles.empty())
        job.notes.emplace_back("Agents, spawners and obstacles are left out.");
}

} // namespace waywright::exports
