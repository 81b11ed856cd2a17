#include <waywright/geometry/polygon.h>
#include <waywright/nav/navigator.h>
#include <waywright/survey/agent_story.h>

namespace waywright {

Path wayOf(const Crowd& crowd, std::size_t agent) {
    const Map& map = crowd.world().map();
    Path path{.status = PathStatus::Found};
    for (const auto& [surface, at] : crowd.plannedPath(agent)) {
        if (path.legs.empty() || path.legs.back().surface != map.surfaces[surface].id)
            path.legs.grow().surface = map.surfaces[surface].id;
        path.legs.back().points.push_back(at);
    }
    thread_local Navigator navigator;
    const CrowdAgent& who = crowd.agents()[agent];
    for (Leg& leg : path.legs) {
        path.length += leg.length = polylineLength(leg.points);
        leg.heights.resize(leg.points.size());
        // A leg that cannot be measured is shown without its corridor.
        static_cast<void>(navigator.measureCorridor(
            crowd.world(), {who.type}, std::max(8 * who.radius, 2 * map.world().cellSize), leg, crowd.seconds()));
    }
    return path;
}

} // namespace waywright
