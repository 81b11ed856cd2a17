#include <waywright/map/ids.h>

namespace waywright {

void dropLooseEnds(Map& map) {
    const Map before = map;
    std::unordered_set<std::string_view> ids;
    const auto addIds = [&](const auto& list) {
        for (const auto& thing : list)
            ids.insert(thing.id);
    };
    addIds(before.agentTypes);
    addIds(before.agents);
    addIds(before.runtimeAgents);
    addIds(before.obstacles);
    const auto isGone = [&](const std::string& id) { return !ids.contains(id); };

    for (std::size_t index = 0; index < map.portals.size(); ++index)
        for (const auto list : {&Portal::lockedFor, &Portal::keyHolders})
            if (std::ranges::any_of(map.portals[index].*list, isGone))
                std::erase_if(map.portals.edit(index).*list, isGone);
    const auto stopFollowers = [&](auto& list) {
        for (std::size_t index = 0; index < list.size(); ++index)
            if (const auto& behaviour = list[index].behaviour;
                behaviour && behaviour->kind == BehaviourKind::Follow && isGone(behaviour->leader))
                list.edit(index).behaviour.reset();
    };
    stopFollowers(map.agents);
    stopFollowers(map.spawners);
}

Map withoutRuntimeAgents(Map map) {
    if (!map.runtimeAgents.empty()) {
        map.runtimeAgents.clear();
        dropLooseEnds(map);
    }
    return map;
}

std::unordered_set<std::string_view> takenIds(const Map& map) {
    std::unordered_set<std::string_view> taken;
    const auto take = [&](const auto&... lists) {
        (std::ranges::for_each(lists, [&](const auto& thing) { taken.insert(thing.id); }), ...);
    };
    take(map.agents, map.agentTypes, map.surfaces, map.portals, map.spawners, map.obstacles, map.markers,
         map.runtimeAgents);
    return taken;
}

std::string freeId(const Map& map, std::string_view stem, std::size_t first) {
    const auto taken = takenIds(map);
    for (std::size_t number = first;; ++number)
        if (std::string id = std::string(stem) + "-" + std::to_string(number); !taken.contains(id))
            return id;
}

} // namespace waywright
