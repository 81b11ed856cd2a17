#include <waywright/map/map.h>

#include <stdexcept>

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
    throw std::logic_error("the map has no world surface");
}

} // namespace waywright
