#pragma once

#include <waywright/nav/world.h>

namespace waywright {

/// Builds the navigation data of a map that passes checkStructure(). To follow a map that changes, use LiveWorld.
World bake(const Map& map);

} // namespace waywright
