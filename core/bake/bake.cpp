#include "world_baker.h"

#include <waywright/bake/bake.h>

namespace waywright {

World bake(const Map& map) {
    return World(detail::bakeWorld(map, detail::Baking::Once));
}

World bakeOnDemand(const Map& map) {
    return World(detail::bakeWorld(map, detail::Baking::OnDemand));
}

World rebake(const World& before, const Map& map) {
    return World(detail::updateWorld(before.data(), map));
}

} // namespace waywright
