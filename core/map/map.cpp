#include <waywright/map/map.h>

#include <cstdlib>

namespace waywright {

Map Map::blank(int width, int height) {
    Map map;
    map.surfaces.push_back({.id = "world", .cells = {width, height}});
    return map;
}

SurfaceIndex Map::worldIndex() const {
    for (SurfaceIndex index = 0; index < surfaces.size(); ++index)
        if (surfaces[index].kind == SurfaceKind::World)
            return index;
    assert(!"the map has no world surface");
    std::abort();
}

std::size_t Map::slotOfRuntimeAgent(std::string_view id) const {
    std::size_t first = 0;
    for (std::size_t end = runtimeAgents.size(); first < end;)
        if (const std::size_t middle = (first + end) / 2; runtimeAgents[middle].id < id)
            first = middle + 1;
        else
            end = middle;
    return first;
}

const RuntimeAgent* Map::findRuntimeAgent(std::string_view id) const {
    const std::size_t slot = slotOfRuntimeAgent(id);
    return slot < runtimeAgents.size() && runtimeAgents[slot].id == id ? &runtimeAgents[slot] : nullptr;
}

} // namespace waywright
