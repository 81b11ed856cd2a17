#include <waywright/bake/bake.h>

#include "world_baker.h"

namespace waywright {

World bake(const Map& map) {
    return World(detail::bakeWorld(map, false));
}

} // namespace waywright
