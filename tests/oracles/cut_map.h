#pragma once

#include <waywright/map/map.h>

namespace waywright::oracle {

/// Cuts a block of four lots out of a one-surface map, each with its own coordinates and a seam on each side, so that
/// the walkable ground is unchanged. The seed decides whether the cuts follow cell borders or are slanted.
Map cutIntoLots(const Map& whole, int seed);

} // namespace waywright::oracle
