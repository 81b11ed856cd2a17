#include <waywright/draw/goals.h>
#include <waywright/draw/markers.h>

#include <unordered_set>

namespace waywright::draw {

std::optional<Vec2> GoalFinder::goalOf(const Agent& agent) {
    if (agent.goalArea.empty())
        return agent.goal ? std::optional(posedMap_.toWorld(*agent.goal)) : std::nullopt;
    const SharedList<Marker>& markers = posedMap_.map().markers;
    const auto [entry, isNew] = areas_.try_emplace(agent.goalArea);
    Polygon& area = entry->second;
    if (const auto index = isNew ? indexOfId(markers, agent.goalArea) : std::nullopt)
        area = pointsOf(posedMap_, markers[*index]);
    if (area.size() < 3)
        return area.empty() ? std::nullopt : std::optional(area.front());
    const Vec2 start = posedMap_.toWorld(agent.start);
    return contains(area, start) ? start : nearestOnBorder(area, start);
}

void drawGoalAreas(Layer& layer, const PosedMap& posedMap, double pixel) {
    const Map& map = posedMap.map();
    std::unordered_set<std::string_view> ids;
    const auto collect = [&](const auto& actors) {
        for (const auto& actor : actors)
            if (!actor.goalArea.empty())
                ids.insert(actor.goalArea);
    };
    collect(map.agents);
    collect(map.spawners);
    if (ids.empty())
        return;
    for (const Marker& marker : map.markers) {
        if (!ids.contains(marker.id) || !posedMap.isExposed(marker.place))
            continue;
        const Stroke stroke{colors::green, 2.5, true};
        if (marker.area.empty())
            layer.items.emplace_back(Discs{{}, stroke, 12 * pixel, pointsOf(posedMap, marker)});
        else
            layer.items.emplace_back(Area{colors::green.withOpacity(0.15), stroke, pointsOf(posedMap, marker)});
    }
}

} // namespace waywright::draw
