#pragma once

#include <waywright/base/random.h>
#include <waywright/map/map.h>

namespace waywright {

/// Hills and a plateau with cliffs, two banks of a river with bridges and a ferry, houses with floors, teleports, and
/// decks. Portals are points or seams, and some are locked, narrow or one-way.
Map randomTown(int seed);

} // namespace waywright
