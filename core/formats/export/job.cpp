#include "export/job.h"

#include <waywright/base/text.h>

namespace waywright::exports {

void Job::reportLoss(const std::string& what, Vec3 place) {
    report.losses.push_back({"At " + placeText(place) + ", " + what + ".", place});
}

std::string placeText(Vec3 place) {
    return "(" + formatNumber(place.x, 2) + ", " + formatNumber(place.y, 2) + ", " + formatNumber(place.z, 2) + ")";
}

std::string listOfIds(const std::vector<std::string>& ids) {
    constexpr std::size_t maxListed = 4;
    std::string text;
    for (std::size_t index = 0; index < std::min(ids.size(), maxListed); ++index)
        text += (index > 0 ? ", " : "") + inQuotes(ids[index]);
    return ids.size() > maxListed ? text + " and " + std::to_string(ids.size() - maxListed) + " more" : text;
}

void noteMeshLimits(Job& job, bool holdsCosts) {
    job.note("The mesh is for " + inQuotes(job.type().id) + " alone, and keeps its radius of " +
             formatNumber(job.type().radius) + " from walls.");
    noteOmissions(job, holdsCosts);
}

void noteOmissions(Job& job, bool holdsCosts) {
    const Map& map = job.map();
    std::vector<std::string> moving;
    for (const Surface& surface : map.surfaces)
        if (surface.moves())
            moving.push_back(surface.id);
    if (!moving.empty())
        job.note("Motion is left out, and these stand as at time 0: " + listOfIds(moving) + ".");
    const auto isUneven = [&](TerrainIndex terrain) {
        const double cost = map.terrains[terrain].costFor(job.type().modes);
        return cost != 1 && cost < infinity;
    };
    if (!holdsCosts && std::ranges::any_of(job.world.data().terrainsUsed, isUneven))
        job.note("Terrain costs are left out.");
    if (!map.agents.empty() || !map.spawners.empty() || !map.obstacles.empty())
        job.note("Agents, spawners and obstacles are left out.");
    if (const Frame& frame = job.transform.frame(); frameOf(map) == frame && frame != Frame{})
        job.note("It lands on the map's source: a unit becomes " + formatNumber(frame.scale.x) + " by " +
                 formatNumber(frame.scale.y) + ", and the radius " +
                 (job.transform.isUniform() ? "" : "is stretched, to at least ") +
                 formatNumber(job.type().radius * job.transform.minScale()) + ".");
}

detail::TriangleId reachRegionOf(const Job& job, SurfaceIndex surface, detail::TriangleId triangle) {
    const detail::NavMesh& walls = *job.baked(surface).mesh;
    return walls.regionOf(triangle, job.type().radius);
}

} // namespace waywright::exports
