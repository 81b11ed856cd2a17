#pragma once

#include <waywright/map/map.h>

namespace waywright::oracle {

/// The same ground as a map of one surface, with a block of four lots cut out of it, each in coordinates of its own,
/// and a seam along each of their sides. By its seed, the cuts run along the borders of cells or aslant.
Map cutIntoLots(const Map& whole, int seed);

} // namespace waywright::oracle
